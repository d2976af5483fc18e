// The wave and quad functions that are more than one operation.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {

Value LowerWave(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  switch (call.row.action) {
    case Action::kAllEqual:
      return ByComponents(b, call.type, call[0], {}, [&](Value component, Value) {
        return b.Add(Op::kSubgroupAllEqual, core::kBool, {component});
      });
    case Action::kMatch:
      return FoldRows(b, Op::kAnd, call[0],
                      [&](Value row) { return b.Add(Op::kSubgroupMatch, call.type, {row}); });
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
