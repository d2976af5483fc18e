// The statements that HLSL spells in its own way.
#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {

void Printer::PrintHints(uint32_t position) {
  const Instruction opener = (*body_)[position];
  if (opener.op != core::Op::kLoop) {
    out_ << (opener.Has(core::kPreferBranch) ? "[branch] " : "[flatten] ");
  } else if (opener.Has(core::kPreferBranch) || opener.operands.empty()) {
    out_ << (opener.Has(core::kPreferBranch) ? "[loop] " : "[unroll] ");
  } else {
    // DXC takes a count as a limit on the iterations, so it gets one only where that is harmless.
    if (!loops_) loops_.emplace(module_, *body_);
    const uint32_t count = opener.operand().literal();
    if (loops_->EndsWithin(position, count)) out_ << "[unroll(" << count << ")] ";
  }
}

void Printer::PrintExit(core::Op op) {
  if (op == core::Op::kFallthrough) {
    if (fxc_) Refuse("falling into the next case is not implemented for FXC");
    return;
  }
  if (op != core::Op::kUnreachable) Line() << "discard;\n";
  // FXC wants a value returned on every path, even on one that is never taken.
  if (op != core::Op::kDemote) PrintDeadReturn();
}

}  // namespace umber::hlsl::writer
