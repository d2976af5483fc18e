// The simplifications that need only an instruction and the definitions of its operands. Readers,
// passes and the optimizer all use these, so they agree about what folds.
#ifndef UMBER_CORE_IR_SIMPLIFY_H_
#define UMBER_CORE_IR_SIMPLIFY_H_

#include "core/ir/builder.h"

namespace umber::core {

// The constant that an operation on constants gives. Absent if an operand is not constant, or if
// the result is undefined or outside a function's domain, which is left for the target to compute.
Value Fold(Module& module, const Instruction& instruction);

// A value that equals the instruction's, or absent. It may add a simpler instruction. It folds,
// sees through a Construct or a Splat to the part that went in, and drops an integer's identities.
Value Simplify(Builder& b, const Instruction& instruction);

// Adds the instruction, unless it simplifies.
Value AddSimplified(Builder& b, Op op, TypeId type, std::initializer_list<Value> operands);

// The opcodes that Simplify can change.
inline constexpr Features kSimplifiable = Features::With(ops::kMoves | ops::kNumeric);

// Whether both are constants, and each component of `low` is less than that of `high`.
bool AreOrdered(Module& module, Value low, Value high);

}  // namespace umber::core

#endif  // UMBER_CORE_IR_SIMPLIFY_H_
