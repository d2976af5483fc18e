// What an instruction depends on and changes, beyond its operands and its result.
#ifndef UMBER_CORE_ANALYSIS_EFFECTS_H_
#define UMBER_CORE_ANALYSIS_EFFECTS_H_

#include <cstdint>

#include "core/ir/module.h"

namespace umber::core {

// A set of address spaces.
using Spaces = uint32_t;
constexpr Spaces SpaceBit(Space space) { return Spaces{1} << Index(space); }

// Buffers, textures and addresses may all lead to the same memory.
inline constexpr Spaces kDeviceSpaces =
    SpaceBit(Space::kStorage) | SpaceBit(Space::kTexel) | SpaceBit(Space::kDevice);
// What other invocations may write.
inline constexpr Spaces kSharedSpaces = kDeviceSpaces | SpaceBit(Space::kWorkgroup) |
                                        SpaceBit(Space::kTaskPayload) | SpaceBit(Space::kOutput);
inline constexpr Spaces kAllSpaces = 2 * SpaceBit(Space::kDevice) - 1;

struct Effects {
  Spaces reads = 0;   // Memory that never changes is in neither set.
  Spaces writes = 0;  // A barrier counts as writing what it lets other invocations' writes reach.
  bool observable = false;  // It must run even if its result is unused.
  // Another with the same operands gives the same result, unless what it reads has been written.
  bool repeatable = false;
  // It may also run where the source would not have run it.
  bool speculatable = false;
};

// A Call is taken to do anything, and a control instruction nothing.
Effects EffectsOf(const Module& module, const Body& body, const Instruction& instruction);

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_EFFECTS_H_
