// The meaning of each operation that evaluates all its operands.
#ifndef UMBER_TEST_RANDOM_OPERATIONS_H_
#define UMBER_TEST_RANDOM_OPERATIONS_H_

#include <vector>

#include "test/random/tree.h"

namespace umber::test::random {

// Applies the expression's operation to the values of its operands. What HLSL leaves undefined has
// WGSL's result.
Lanes Apply(const Expression& expression, std::vector<Lanes> values, Language language);

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_OPERATIONS_H_
