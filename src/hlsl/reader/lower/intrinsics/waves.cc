// The wave and quad functions that are more than one operation.
#include "hlsl/reader/lower/intrinsics/call.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using core::Op;
using core::TypeId;
using core::Value;

Value Match(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const core::Type type = b.types()[b.TypeOf(call[0])];
  if (type.kind != core::TypeKind::kMatrix) return b.Add(Op::kSubgroupMatch, call.type, {call[0]});
  Value mask;
  for (uint32_t i = 0; i < type.count; ++i) {
    const Value row = b.Add(Op::kSubgroupMatch, call.type, {b.Extract(call[0], i)});
    mask = i == 0 ? row : b.Binary(Op::kAnd, mask, row);
  }
  return mask;
}

// Before SPIR-V 1.5 the lane must be a constant, so all four are read and one is picked.
Value ReadQuadLane(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const HlslReadOptions& options = call.f.program().options;
  if (call[1].is_constant() || !options.for_spirv || options.spirv.version >= SpirvVersion::k1_5) {
    return ApplyByRows(call, Op::kQuadBroadcast);
  }
  return b.ByRows(call.type, {call[0]}, [&](TypeId type, std::span<const Value> in) {
    const TypeId bools = b.types().WithScalar(type, core::Scalar::kBool);
    Value picked = b.Add(Op::kQuadBroadcast, type, {in[0], b.U32(0)});
    for (uint32_t lane = 1; lane < 4; ++lane) {
      const Value other = b.Add(Op::kQuadBroadcast, type, {in[0], b.U32(lane)});
      picked = b.Select(b.Splat(bools, b.Binary(Op::kEqual, call[1], b.U32(lane))), other, picked);
    }
    return picked;
  });
}

}  // namespace

Value LowerWave(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  switch (call.row.action) {
    case Action::kAllEqual:
      return ByLanes(b, call.type, call[0], {}, [&](Value lane, Value) {
        return b.Add(Op::kSubgroupAllEqual, core::kBool, {lane});
      });
    case Action::kMatch: return Match(call);
    case Action::kPartitionedCountBits:
      return b.Add(Op::kSubgroupPartitionedAdd, call.type,
                   {b.Convert(call.type, call[0]), call[1]});
    case Action::kQuadVote: {
      const Value row = b.Binary(call.row.op(), call[0], b.Unary(Op::kQuadSwapX, call[0]));
      return b.Binary(call.row.op(), row, b.Unary(Op::kQuadSwapY, row));
    }
    case Action::kQuadRead: return ReadQuadLane(call);
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::hlsl::reader
