// Finds what in a draft is needed: what an effect uses, and the control flow around that. A loop is
// taken to end, so one that does nothing is dead too. A vector is followed by its components.
#ifndef UMBER_CORE_OPTIMIZE_LIVENESS_H_
#define UMBER_CORE_OPTIMIZE_LIVENESS_H_

#include <cstdint>
#include <vector>

#include "core/optimize/draft.h"

namespace umber::core {

// A set of a vector's components. Of any other value, none or all.
using Components = uint8_t;
inline constexpr Components kAllComponents = 0xff;

// Which components of each instruction's result are needed. It is dead if none is.
std::vector<Components> FindNeeded(const Draft& draft);

// The components of an operand that these components of the result need.
Components NeededOf(const Draft& draft, const Instruction& instruction, uint32_t operand,
                    Components of_result);

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_LIVENESS_H_
