// The optimizer's simplifications. A rule looks at an instruction and at the definitions of its
// operands. It returns a value that equals the instruction's, which it may add, or else nothing.
//
// No rule changes a result: floats are never reassociated, and comparisons respect NaNs. Unless
// floats are strict, the sign of a zero may be lost, and a computed value times zero is zero, as in
// any driver.
#ifndef UMBER_CORE_OPTIMIZE_RULES_H_
#define UMBER_CORE_OPTIMIZE_RULES_H_

#include "core/optimize/draft.h"

namespace umber::core {

Value ApplyRules(Draft& b, const Instruction& instruction);

// vector_rules.cc
Value SimplifyExtract(Draft& b, const Instruction& extract);
Value SimplifyLoad(Draft& b, const Instruction& load);
Value SimplifyIndex(Draft& b, const Instruction& index);
// For Construct, Swizzle and Insert.
Value SimplifyRearrangement(Draft& b, const Instruction& instruction);

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_RULES_H_
