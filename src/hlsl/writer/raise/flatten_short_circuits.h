// Turns `a && b` and `a || b` back into one operation, where evaluating `b` needlessly would change
// nothing. That reads as the source did, and means the same whether or not the compiler short-
// circuits: DXC does, and FXC does not.
//
//   If %a
//     %b = Less %x, %y           %b = Less %x, %y
//     Yield %b              =>   %c = And %a, %b
//   Else
//     Yield false
//   %c = EndIf
#ifndef UMBER_HLSL_WRITER_RAISE_FLATTEN_SHORT_CIRCUITS_H_
#define UMBER_HLSL_WRITER_RAISE_FLATTEN_SHORT_CIRCUITS_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

core::Replacement FlattenShortCircuit(core::Rewriter& b, const core::Instruction& end);

inline constexpr core::Pass kFlattenShortCircuits = {
    .name = "FlattenShortCircuits",
    .triggers = {core::Op::kYield},
    .also_sees = {core::Op::kEndIf},
    .forbids = {core::Op::kAccessGuarded, core::Op::kDivGuarded, core::Op::kRemGuarded},
    .rule = FlattenShortCircuit,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FLATTEN_SHORT_CIRCUITS_H_
