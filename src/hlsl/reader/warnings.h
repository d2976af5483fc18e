// The kinds of warning, and what the options and pragmas make of each at each place in a source.
#ifndef UMBER_HLSL_READER_WARNINGS_H_
#define UMBER_HLSL_READER_WARNINGS_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/compiler.h"
#include "hlsl/reader/origins.h"
#include "umber/hlsl.h"

// X(enumerator, name, the group that also names it, Standing). The names are DXC's where it has
// one.
// clang-format off
#define UMBER_HLSL_WARNINGS(X)                                              \
  X(ArrayBounds, "array-bounds", "", kUsual)                                \
  X(ConstantConversion, "constant-conversion", "conversion", kUsual)        \
  X(Conversion, "conversion", "", kUsual)                                   \
  X(Directive, "#warnings", "", kUsual)                                     \
  X(IgnoredAttributes, "ignored-attributes", "attributes", kUsual)          \
  X(IgnoredQualifiers, "ignored-qualifiers", "", kUsual)                    \
  X(LiteralConversion, "literal-conversion", "conversion", kUsual)          \
  X(MacroRedefined, "macro-redefined", "", kUsual)                          \
  X(ParameterUsage, "parameter-usage", "", kUsual)                          \
  X(Parentheses, "parentheses", "", kUsual)                                 \
  X(PragmaMessage, "#pragma-messages", "", kAdvice)                         \
  X(ReturnType, "return-type", "", kFault)                                  \
  X(TextureOffset, "texture-offset", "", kUsual)                            \
  X(Uninitialized, "uninitialized", "", kAdvice)                            \
  X(UnknownAttributes, "unknown-attributes", "attributes", kUsual)          \
  X(UnusedResult, "unused-result", "unused-value", kUsual)                  \
  X(VkIgnoredFeatures, "vk-ignored-features", "", kUsual)
// clang-format on

namespace umber::hlsl::reader {

enum class Warn : uint8_t {
#define UMBER_ROW(enumerator, name, group, standing) k##enumerator,
  UMBER_HLSL_WARNINGS(UMBER_ROW)
#undef UMBER_ROW
      kCount
};

class Warnings {
 public:
  Warnings(const HlslReadOptions& options, Origins& origins);

  // If the text is that of a `diagnostic` pragma, it holds from this position among the tokens.
  void TakePragma(std::string_view text, uint32_t position);

  // Returns whether it is on at this position. In the preprocessor, the latest pragmas apply.
  UMBER_COLD bool Report(Warn kind, const Token& token, std::string_view message,
                         uint32_t position = ~uint32_t{0}) const;

 private:
  enum class Level : uint8_t { kOff, kWarning, kError };
  using Levels = std::array<Level, Index(Warn::kCount)>;

  struct Change {
    uint32_t from;
    Levels levels;
  };

  const HlslReadOptions& options_;
  Origins& origins_;
  Levels initial_;
  std::vector<Change> changes_;
  std::vector<Levels> pushed_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_WARNINGS_H_
