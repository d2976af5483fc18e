#include "spirv/writer/raise/kill_on_discard.h"

namespace umber::spirv::writer {

using core::Op;

core::Replacement KillOnDiscard(core::Rewriter& b, const core::Instruction&) {
  if (!b.module().from_hlsl() || b.context().target_demotes ||
      b.options().demote_to_helper != DemoteToHelper::kAuto) {
    return core::kKeep;
  }
  // Kill must end its block.
  const Op next = b.old_function().body.op(b.old_position() + 1);
  const bool is_last = next == Op::kEndIf || next == Op::kElse;
  if (!is_last) b.If(core::ConstId::kTrue);
  b.Add(Op::kKill);
  if (!is_last) b.EndIf();
  return core::kDone;
}

}  // namespace umber::spirv::writer
