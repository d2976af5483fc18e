// Limits on an HLSL source, besides ReadLimits. Each is far above what real shaders need.
#ifndef UMBER_HLSL_READER_LIMITS_H_
#define UMBER_HLSL_READER_LIMITS_H_

#include <cstdint>

#include "umber/limits.h"

namespace umber::hlsl::reader {

// These bound recursion: macros within arguments, and the nesting of a condition.
inline constexpr uint32_t kMaxArgumentDepth = 256;
inline constexpr uint32_t kMaxConditionDepth = 256;

// Of the tokens that unfinished macros hold at once, and of the new words that macros have made.
// It bounds memory, as ReadLimits::macro_tokens bounds time.
inline constexpr uint32_t kMaxHeldMacroTokens = 8'000'000;

// Instructions that take aggregates apart and put them together, or that repeat a function.
constexpr uint64_t MaxLoweringWork(const ReadLimits& limits) { return limits.tokens / 2; }

// Of a name or a number, which messages quote and each template instance reads again.
inline constexpr uint32_t kMaxWordBytes = 1024;

// On average, by the parser, as it tries whether a `<` opens template arguments.
inline constexpr uint64_t kMaxRereadsOfToken = 8;

// In one declaration. Those before its type count once for each of its names.
inline constexpr uint32_t kMaxAttributes = 256;

// In a conversion between structs or arrays that hold objects.
inline constexpr uint32_t kMaxComparedLeaves = 1 << 16;

// Levels of arrays and structs in a type.
inline constexpr uint32_t kMaxTypeDepth = 128;
// Of the checker's recursion, through expressions and the templates that they instantiate.
inline constexpr uint32_t kMaxCheckDepth = 1024;
// Some levels count as more than one, since they take more stack here or in lowering.
inline constexpr uint32_t kCallLevels = 4;
inline constexpr uint32_t kIndexLevels = 2;
inline constexpr uint32_t kInstanceLevels = 2;

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LIMITS_H_
