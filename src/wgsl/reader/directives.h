// What a module's directives and @diagnostic attributes set.
#ifndef UMBER_WGSL_READER_DIRECTIVES_H_
#define UMBER_WGSL_READER_DIRECTIVES_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/id.h"
#include "base/source.h"
#include "umber/diagnostic.h"

namespace umber::wgsl {

enum class Extension : uint8_t {
  kF16,
  kClipDistances,
  kDualSourceBlending,
  kSubgroups,
  kPrimitiveIndex,
  kSubgroupSizeControl,
};

inline constexpr std::string_view kExtensionNames[] = {
    "f16",       "clip_distances",  "dual_source_blending",
    "subgroups", "primitive_index", "subgroup_size_control",
};

class Extensions {
 public:
  void Enable(Extension extension) { bits_ |= 1U << Index(extension); }
  bool Has(Extension extension) const { return (bits_ >> Index(extension) & 1) != 0; }

 private:
  uint32_t bits_ = 0;
};

enum class DiagnosticRule : uint8_t { kDerivativeUniformity, kSubgroupUniformity };

inline constexpr std::string_view kDiagnosticRuleNames[] = {"derivative_uniformity",
                                                            "subgroup_uniformity"};

// Ranges nest perfectly. A module's filters are in order of their starts, the outer one first, and
// a directive's range is the whole file.
struct DiagnosticFilter {
  Span range;
  DiagnosticRule rule;
  std::optional<Severity> severity;  // Absent for `off`.
};

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_READER_DIRECTIVES_H_
