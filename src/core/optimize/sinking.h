// Finds the values that only one branch needs, so that the other paths do not compute them.
#ifndef UMBER_CORE_OPTIMIZE_SINKING_H_
#define UMBER_CORE_OPTIMIZE_SINKING_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/optimize/liveness.h"

namespace umber::core {

// An instruction of the draft, and the marker of the branch that it moves to the start of.
struct Sunk {
  uint32_t marker;
  uint32_t position;
};

// In order. Nothing moves into a loop.
std::vector<Sunk> FindSunk(const Draft& draft, std::span<const Components> needed);

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_SINKING_H_
