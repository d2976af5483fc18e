#include "spirv/writer/raise/fit_version.h"

#include "core/transform/stage_values.h"

namespace umber::spirv::writer {
namespace {

using core::Op;
using core::Value;

Value ReadAnyQuadLane(core::Builder& b, core::TypeId type, Value value, Value lane) {
  const core::TypeId bools = b.types().WithScalar(type, core::Scalar::kBool);
  lane = b.AsUnsigned(lane);
  Value picked = b.Add(Op::kQuadBroadcast, type, {value, b.U32(0)});
  for (uint32_t i = 1; i < 4; ++i) {
    const Value other = b.Add(Op::kQuadBroadcast, type, {value, b.U32(i)});
    picked = b.Select(b.Splat(bools, b.Binary(Op::kEqual, lane, b.U32(i))), other, picked);
  }
  return picked;
}

}  // namespace

void RequireSubgroups(core::Rewriter& b) {
  Diagnostics& diagnostics = b.context().diagnostics;
  if (b.options().spirv.version >= SpirvVersion::k1_3 || diagnostics.failed()) return;
  diagnostics.Error(Span::At(b.location()),
                    "a wave operation needs Vulkan 1.1 or later: add -fspv-target-env=vulkan1.1");
}

core::Replacement FitVersion(core::Rewriter& b, const core::Instruction& instruction) {
  const SpirvVersion version = b.options().spirv.version;
  if (instruction.op == Op::kIsHelper) {
    // Only from 1.6 does the built-in value follow a discard.
    if (version < SpirvVersion::k1_6) return core::kKeep;
    return AddBuiltinInput(b, core::Builtin::kHelperInvocation, core::kBool);
  }
  RequireSubgroups(b);
  if (instruction.op != Op::kQuadBroadcast || version >= SpirvVersion::k1_5 ||
      b.AsConstant(instruction.rhs())) {
    return core::kKeep;
  }
  return ReadAnyQuadLane(b, instruction.type, instruction.lhs(), instruction.rhs());
}

}  // namespace umber::spirv::writer
