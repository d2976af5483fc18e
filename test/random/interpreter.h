// Works out what a generated program must compute. It shares no code with Umber.
//
// Where HLSL leaves the order open, it takes that of `dxc -spirv`: operands and arguments from the
// left, and an assignment's value before its place. An index out of range is clamped.
#ifndef UMBER_TEST_RANDOM_INTERPRETER_H_
#define UMBER_TEST_RANDOM_INTERPRETER_H_

#include <optional>

#include "test/random/tree.h"

namespace umber::test::random {

// The storage buffer's final contents. Absent if the program is of no use as a test: it runs too
// long, a float grows too large to be exact, or it matters when an `inout` argument is copied in.
std::optional<Lanes> Interpret(const Tree& tree);

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_INTERPRETER_H_
