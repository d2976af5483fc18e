// Defines integer division, shifts, bit fields and conversions to integers for every input, as WGSL
// does. A constant that is safe needs no guard. Every target needs it for WGSL.
//
//                                 %bad = Equal %b, 0u
//                                 %c = Select %bad, 1u, %b
//   %q = DivGuarded %a, %b   =>   %q = Div %a, %c
#ifndef UMBER_CORE_TRANSFORM_GUARD_ARITHMETIC_H_
#define UMBER_CORE_TRANSFORM_GUARD_ARITHMETIC_H_

#include "core/pass/pipeline.h"

namespace umber::core {

// The raw form of a guarded operation on integers. Any other is its own.
constexpr Op Unguarded(Op op) {
  switch (op) {
    case Op::kDivGuarded: return Op::kDiv;
    case Op::kRemGuarded: return Op::kRem;
    case Op::kShlGuarded: return Op::kShl;
    case Op::kShrGuarded: return Op::kShr;
    case Op::kExtractBitsGuarded: return Op::kExtractBits;
    case Op::kInsertBitsGuarded: return Op::kInsertBits;
    default: return op;
  }
}

Replacement GuardArithmetic(Rewriter& b, const Instruction& instruction);

inline constexpr Features kGuardedArithmetic = {
    Op::kDivGuarded,     Op::kRemGuarded,         Op::kShlGuarded,       Op::kShrGuarded,
    Op::kConvertGuarded, Op::kExtractBitsGuarded, Op::kInsertBitsGuarded};

inline constexpr Pass kGuardArithmetic = {
    .name = "GuardArithmetic",
    .triggers = kGuardedArithmetic,
    .removes = kGuardedArithmetic,
    .adds = {Op::kExtractBits, Op::kInsertBits},
    .rule = GuardArithmetic,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_GUARD_ARITHMETIC_H_
