// Limits on an HLSL source, besides ReadLimits. Each is far above what real shaders need.
#ifndef UMBER_HLSL_READER_LIMITS_H_
#define UMBER_HLSL_READER_LIMITS_H_

#include <cstdint>

namespace umber::hlsl {

// These bound recursion: macros within arguments, and the nesting of a condition.
inline constexpr uint32_t kMaxArgumentDepth = 256;
inline constexpr uint32_t kMaxConditionDepth = 256;

// Instructions that take aggregates apart and put them together, or that repeat a function.
inline constexpr uint64_t kMaxLoweringWork = 4'000'000;

// On average, by the parser, as it tries whether a `<` opens template arguments.
inline constexpr uint64_t kMaxRereadsOfToken = 8;

// Levels of arrays and structs in a type.
inline constexpr uint32_t kMaxTypeDepth = 128;
// Of the checker's recursion, through expressions and the templates that they instantiate.
inline constexpr uint32_t kMaxCheckDepth = 1024;

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_LIMITS_H_
