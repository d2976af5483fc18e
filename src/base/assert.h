// Assertions state Umber's own invariants. A user's mistake is a diagnostic, never an assertion.
#ifndef UMBER_BASE_ASSERT_H_
#define UMBER_BASE_ASSERT_H_

#include <cassert>
#include <cstdlib>

#define UMBER_ASSERT(condition) assert(condition)

// Stops in every build, since going on could emit wrong code.
#define UMBER_UNREACHABLE() (assert(false && "unreachable"), std::abort())

#endif  // UMBER_BASE_ASSERT_H_
