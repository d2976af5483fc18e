// Turns `a && b` and `a || b` back into one operation, where `b` only reads and cannot fault. The
// operation does not protect `b`: a printer may give any part of it a statement of its own, and
// some targets' operators do not short-circuit.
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
