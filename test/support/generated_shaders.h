// Long and deep shaders, built from patterns, and their way through the whole library.
#ifndef UMBER_TEST_SUPPORT_GENERATED_SHADERS_H_
#define UMBER_TEST_SUPPORT_GENERATED_SHADERS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "umber/limits.h"
#include "umber/options.h"

namespace umber::test {

enum class Language : uint8_t { kWgsl, kHlsl };
using enum Language;

inline constexpr Format kFormats[] = {Format::kSpirv, Format::kHlsl, Format::kHlslFxc,
                                      Format::kWgsl,  Format::kMsl,  Format::kGlsl};

// What is between backquotes stands for n copies, in which `$` counts from 1 and `$-` is one less.
// Elsewhere `$` is n.
std::string Expand(std::string_view pattern, uint32_t n);

// A compute shader, from two texts to expand. Its statements have the int `x`, the bool `b` and the
// buffer of ints `o`.
struct Pattern {
  Language language;
  std::string_view statements;
  std::string_view declarations = {};

  std::string Source(uint32_t n) const;
};

struct Outcome {
  std::string error;  // The first, or nothing.
  size_t output_bytes = 0;
};

// Reads the source, generates from it and reflects on it. In HLSL, any include is the source.
Outcome Translate(Language language, const std::string& source, Format format = Format::kSpirv,
                  const ReadLimits& read_limits = {}, const GenerateLimits& generate_limits = {});

}  // namespace umber::test

#endif  // UMBER_TEST_SUPPORT_GENERATED_SHADERS_H_
