// Limits on a module, besides ReadLimits. Each is at least what WGSL guarantees.
#ifndef UMBER_WGSL_READER_LIMITS_H_
#define UMBER_WGSL_READER_LIMITS_H_

#include <cstdint>

#include "umber/limits.h"

namespace umber::wgsl::reader {

// These bound recursion, in the reader and in the passes.
inline constexpr uint32_t kMaxBlockDepth = 255;
inline constexpr uint32_t kMaxTypeDepth = 255;

// Any number of messages may quote a name.
inline constexpr uint32_t kMaxNameBytes = 1024;

// These are SPIR-V's own.
inline constexpr uint32_t kMaxParameters = 255;
inline constexpr uint32_t kMaxStructMembers = 16383;
inline constexpr uint32_t kMaxCaseSelectors = 16383;
inline constexpr uint32_t kMaxArrayConstructorElements = 32767;

// These bound the work that can grow faster than the source: following calls and mentions for each
// entry point and each pointer argument, and the uniformity graph.
constexpr uint64_t MaxTraversalSteps(const ReadLimits& limits) {
  return uint64_t{8} * limits.tokens;
}
constexpr uint64_t MaxUniformityNodes(const ReadLimits& limits) {
  return uint64_t{2} * limits.tokens;
}

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_LIMITS_H_
