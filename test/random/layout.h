// Where a buffer keeps each lane: by WGSL's rules, or by the default ones of `dxc -spirv`.
#ifndef UMBER_TEST_RANDOM_LAYOUT_H_
#define UMBER_TEST_RANDOM_LAYOUT_H_

#include <vector>

#include "test/random/tree.h"

namespace umber::test::random {

// All in words.
struct Layout {
  std::vector<int> offsets;  // By lane.
  int size = 0;
  int align = 1;
};

Layout LayOut(const Type& type, Language language, Space space);

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_LAYOUT_H_
