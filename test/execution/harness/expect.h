// The two forms that most execution tests take: a table of expressions, and a picture.
#ifndef UMBER_TEST_EXECUTION_HARNESS_EXPECT_H_
#define UMBER_TEST_EXECUTION_HARNESS_EXPECT_H_

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "test/execution/harness/program.h"

namespace umber::test {

// The expression gives one 32-bit number, or a vector or array of as many as are expected.
// `i(x)`, `u(x)` and `f(x)` give x as an i32, u32 or f32 that no compiler can fold. In HLSL
// there are at most four numbers.
struct Row {
  std::string expression;
  Words expected;
};

// Evaluates the rows in order, in one invocation of a compute shader. The program has no entry
// point, and declares what the rows use. Group 1 is taken.
void ExpectValues(const Program& program, const std::vector<Row>& rows);

// The same, in the top left pixel of a drawing. `pixel` is the fragment's position, (0.5, 0.5).
void ExpectFragmentValues(const Program& program, const std::vector<Row>& rows);

// Checks each texel of a two-dimensional texture.
void ExpectPixels(const Texture& texture, const std::function<Words(int x, int y)>& expected);

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_EXPECT_H_
