// Limits on an HLSL source, besides ReadLimits. Each is far above what real shaders need.
#ifndef UMBER_HLSL_READER_LIMITS_H_
#define UMBER_HLSL_READER_LIMITS_H_

#include <cstdint>

namespace umber::hlsl {

// These bound recursion: macros within arguments, and the nesting of a condition.
inline constexpr uint32_t kMaxArgumentDepth = 256;
inline constexpr uint32_t kMaxConditionDepth = 256;

// Instructions that take aggregates apart and put them together, or that repeat a function.
inline constexpr uint64_t kMaxLoweringWork = 1'000'000;

// Of a name or a number, which messages quote and each template instance reads again.
inline constexpr uint32_t kMaxWordBytes = 1024;

// On average, by the parser, as it tries whether a `<` opens template arguments.
inline constexpr uint64_t kMaxRereadsOfToken = 8;

// Levels of arrays and structs in a type.
inline constexpr uint32_t kMaxTypeDepth = 128;
// Of the checker's recursion, through expressions and the templates that they instantiate.
inline constexpr uint32_t kMaxCheckDepth = 1024;
// Some levels count as more than one, since they take more stack here or in lowering.
inline constexpr uint32_t kCallLevels = 4;
inline constexpr uint32_t kIndexLevels = 2;
inline constexpr uint32_t kInstanceLevels = 2;

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_LIMITS_H_
