// Turns `a && b` and `a || b` back into one operation, where evaluating `b` needlessly would change
// nothing. Text then reads as the source did, and means the same whether or not the target's
// operators short-circuit.
//
//   If %a
//     %b = Less %x, %y           %b = Less %x, %y
//     Yield %b              =>   %c = And %a, %b
//   Else
//     Yield false
//   %c = EndIf
#ifndef UMBER_CORE_TRANSFORM_FLATTEN_SHORT_CIRCUITS_H_
#define UMBER_CORE_TRANSFORM_FLATTEN_SHORT_CIRCUITS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

Replacement FlattenShortCircuit(Rewriter& b, const Instruction& end);

inline constexpr Pass kFlattenShortCircuits = {
    .name = "FlattenShortCircuits",
    .triggers = {Op::kYield},
    .also_sees = {Op::kEndIf},
    .forbids = {Op::kAccessGuarded, Op::kDivGuarded, Op::kRemGuarded},
    .rule = FlattenShortCircuit,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_FLATTEN_SHORT_CIRCUITS_H_
