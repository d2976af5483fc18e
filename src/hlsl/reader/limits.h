// Limits on an HLSL source. Each is far above what real shaders need.
#ifndef UMBER_HLSL_READER_LIMITS_H_
#define UMBER_HLSL_READER_LIMITS_H_

#include <cstdint>

namespace umber::hlsl {

// Over all files, each counted as often as it is read.
inline constexpr uint64_t kMaxSourceBytes = 256 << 20;
inline constexpr uint32_t kMaxIncludeDepth = 200;

// Tokens that macros copy, and bytes that they paste or stringize.
inline constexpr uint64_t kMaxExpansionWork = 16'000'000;

// These bound recursion: macros within arguments, and the nesting of a condition.
inline constexpr uint32_t kMaxArgumentDepth = 256;
inline constexpr uint32_t kMaxConditionDepth = 256;

// Instructions that take aggregates apart and put them together, or that repeat a function.
inline constexpr uint64_t kMaxLoweringWork = 4'000'000;

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_LIMITS_H_
