#include "spirv/writer/raise/conditional_polyfills.h"

#include "core/ir/simplify.h"
#include "core/transform/polyfills.h"

namespace umber::spirv::writer {
namespace {

using core::Op;
using core::Value;

// SPIR-V's smoothstep is undefined unless its edges ascend.
core::Replacement ShortenSmoothstep(core::Rewriter& b, const core::Instruction& call) {
  const Value low = call.argument(0);
  const Value high = call.argument(1);
  if (AreOrdered(b.module(), low, high)) return core::kKeep;
  const auto above_low = [&](Value value) {
    return low == b.Zero(call.type) ? value : AddSimplified(b, Op::kSub, call.type, {value, low});
  };
  const Value distance = above_low(call.argument(2));
  const Value ratio = b.Binary(Op::kDiv, distance, above_low(high));
  return b.Add(Op::kSmoothstep, call.type,
               {b.Number(call.type, 0), b.Number(call.type, 1), b.Unary(Op::kSaturate, ratio)});
}

}  // namespace

core::Replacement PolyfillIfLacking(core::Rewriter& b, const core::Instruction& instruction) {
  switch (instruction.op) {
    case Op::kSmoothstep:
      if (b.context().optimizes() && !b.context().target.strict_floats &&
          !instruction.Has(core::kPrecise)) {
        return ShortenSmoothstep(b, instruction);
      }
      break;
    case Op::kCopyLogical:
      // A matrix's layouts are all one type in SPIR-V.
      if (b.types()[instruction.type].kind == core::TypeKind::kMatrix) return core::kKeep;
      break;
    default:
      if (b.options().spirv.integer_dot_product) return core::kKeep;
  }
  return Polyfill(b, instruction);
}

}  // namespace umber::spirv::writer
