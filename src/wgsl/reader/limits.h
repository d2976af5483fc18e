// Limits on a module, besides ReadLimits. Each is at least what WGSL guarantees.
#ifndef UMBER_WGSL_READER_LIMITS_H_
#define UMBER_WGSL_READER_LIMITS_H_

#include <cstdint>

namespace umber::wgsl {

// These bound recursion, in the reader and in the passes.
inline constexpr uint32_t kMaxBlockDepth = 255;
inline constexpr uint32_t kMaxTypeDepth = 64;

// Any number of messages may quote a name.
inline constexpr uint32_t kMaxNameBytes = 1024;

// These are SPIR-V's own.
inline constexpr uint32_t kMaxParameters = 255;
inline constexpr uint32_t kMaxStructMembers = 16383;
inline constexpr uint32_t kMaxCaseSelectors = 16383;
inline constexpr uint32_t kMaxArrayConstructorElements = 32767;

// These bound the work that can grow faster than the source: following calls and mentions for each
// entry point and each pointer argument, and the uniformity graph.
inline constexpr uint64_t kMaxTraversalSteps = 16'000'000;
inline constexpr uint32_t kMaxUniformityNodes = 4'000'000;

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_READER_LIMITS_H_
