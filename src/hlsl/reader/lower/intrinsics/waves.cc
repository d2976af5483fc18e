// The wave and quad functions that are more than one operation.
#include "hlsl/reader/lower/intrinsics/call.h"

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

}  // namespace

Value LowerWave(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  switch (call.row.action) {
    case Action::kAllEqual:
      return ByComponents(b, call.type, call[0], {}, [&](Value component, Value) {
        return b.Add(Op::kSubgroupAllEqual, core::kBool, {component});
      });
    case Action::kMatch: return Match(call);
    case Action::kPartitionedCountBits:
      return b.Add(Op::kSubgroupPartitionedAdd, call.type,
                   {b.Convert(call.type, call[0]), call[1]});
    case Action::kQuadVote: {
      const Value row = b.Binary(call.row.op(), call[0], b.Unary(Op::kQuadSwapX, call[0]));
      return b.Binary(call.row.op(), row, b.Unary(Op::kQuadSwapY, row));
    }
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::hlsl::reader
