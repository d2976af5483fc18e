#include "spirv/writer/raise/conditional_polyfills.h"

#include "core/ir/simplify.h"
#include "core/transform/polyfills.h"
#include "core/transform/stage_values.h"

namespace umber::spirv::writer {
namespace {

// SPIR-V's smoothstep is undefined unless its edges ascend.
Replacement ShortenSmoothstep(Rewriter& b, const Instruction& call) {
  const Value low = call.argument(0);
  const Value high = call.argument(1);
  if (AreOrdered(b.module(), low, high)) return kKeep;
  const auto above_low = [&](Value value) {
    return low == b.Zero(call.type) ? value : AddSimplified(b, Op::kSub, call.type, {value, low});
  };
  const Value distance = above_low(call.argument(2));
  const Value ratio = b.Binary(Op::kDiv, distance, above_low(high));
  return b.Add(Op::kSmoothstep, call.type,
               {b.Number(call.type, 0), b.Number(call.type, 1), b.Unary(Op::kSaturate, ratio)});
}

Value ReadAnyQuadLane(Builder& b, TypeId type, Value value, Value lane) {
  const TypeId bools = b.types().WithScalar(type, Scalar::kBool);
  lane = b.AsUnsigned(lane);
  Value picked = b.Add(Op::kQuadBroadcast, type, {value, b.U32(0)});
  for (uint32_t i = 1; i < 4; ++i) {
    const Value other = b.Add(Op::kQuadBroadcast, type, {value, b.U32(i)});
    picked = b.Select(b.Splat(bools, b.Binary(Op::kEqual, lane, b.U32(i))), other, picked);
  }
  return picked;
}

}  // namespace

Replacement PolyfillIfLacking(Rewriter& b, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kSmoothstep:
      if (b.context().optimizes() && !b.context().target.strict_floats &&
          !instruction.Has(core::kPrecise)) {
        return ShortenSmoothstep(b, instruction);
      }
      break;
    case Op::kCopyLogical:
      // A matrix's layouts are all one type in SPIR-V.
      if (b.types()[instruction.type].kind == TypeKind::kMatrix) return kKeep;
      break;
    default:
      if (b.options().spirv.integer_dot_product) return kKeep;
  }
  return Polyfill(b, instruction);
}

void RequireSubgroups(Rewriter& b) {
  Diagnostics& diagnostics = b.context().diagnostics;
  if (b.options().spirv.version >= SpirvVersion::k1_3 || diagnostics.failed()) return;
  diagnostics.Error(Span::At(b.location()),
                    "a wave operation needs Vulkan 1.1 or later: add -fspv-target-env=vulkan1.1");
}

Replacement FitVersion(Rewriter& b, const Instruction& instruction) {
  const SpirvVersion version = b.options().spirv.version;
  if (instruction.op == Op::kIsHelper) {
    // Only from 1.6 does the built-in value follow a discard.
    if (version < SpirvVersion::k1_6) return kKeep;
    return AddBuiltinInput(b, Builtin::kHelperInvocation, core::kBool);
  }
  RequireSubgroups(b);
  if (instruction.op != Op::kQuadBroadcast || version >= SpirvVersion::k1_5 ||
      b.AsConstant(instruction.rhs())) {
    return kKeep;
  }
  return ReadAnyQuadLane(b, instruction.type, instruction.lhs(), instruction.rhs());
}

}  // namespace umber::spirv::writer
