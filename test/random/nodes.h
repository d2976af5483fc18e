// Builds the nodes of a tree, and answers questions about them. Nothing here is random.
#ifndef UMBER_TEST_RANDOM_NODES_H_
#define UMBER_TEST_RANDOM_NODES_H_

#include <vector>

#include "test/random/tree.h"

namespace umber::test::random {

// A scalar, or a vector with the number in each lane.
Expression Number(const Type* type, int64_t number);
Expression Named(const Variable* variable);
// A member, or an element at a constant index.
Expression PartOf(const Expression& whole, int index);
Expression Operate(Operation operation, const Type* type, std::vector<Expression> operands);
// The result has the type of `left`.
Expression WithNumber(const Expression& left, Operation operation, int64_t right);
Expression Convert(const Expression& value, Scalar to);
Expression Assign(const Expression& place, const Expression& value,
                  Operation operation = Operation::kNone);

Statement Evaluate(const Expression& effect);

// Whether WGSL counts it as a const-expression, for which more things are errors.
bool IsConstant(const Expression& expression);
// The variable or parameter through which WGSL's alias analysis sees a place.
const Variable* RootOf(const Expression& place);

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_NODES_H_
