// What a module's directives and @diagnostic attributes set.
#ifndef UMBER_WGSL_LANGUAGE_DIRECTIVES_H_
#define UMBER_WGSL_LANGUAGE_DIRECTIVES_H_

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
  kWideAtomics,
  kBindingArrays,  // The options alone decide whether it is on.
};

inline constexpr std::string_view kExtensionNames[] = {
    "f16",
    "clip_distances",
    "dual_source_blending",
    "subgroups",
    "primitive_index",
    "subgroup_size_control",
    "atomic_vec2u_min_max",
    "wgpu_binding_array",
};

enum class LanguageFeature : uint8_t {
  kReadableStorageTextures,
  kPackedDotProduct,
  kUnrestrictedPointerParameters,
  kPointerCompositeAccess,
  kStandardUniformLayout,
  kSubgroupId,
  kSubgroupUniformity,
  kHandleLet,
  kTierOneFormats,
  kLinearIndexing,
  kImmediates,
  kDepthModes,
  kBufferView,
  kSwizzleAssignment,
};

inline constexpr std::string_view kLanguageFeatureNames[] = {
    "readonly_and_readwrite_storage_textures",
    "packed_4x8_integer_dot_product",
    "unrestricted_pointer_parameters",
    "pointer_composite_access",
    "uniform_buffer_standard_layout",
    "subgroup_id",
    "subgroup_uniformity",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "linear_indexing",
    "immediate_address_space",
    "fragment_depth",
    "buffer_view",
    "swizzle_assignment",
};

template <typename Member>
class SmallSet {
 public:
  void Add(Member member) { bits_ |= 1U << Index(member); }
  bool Has(Member member) const { return (bits_ >> Index(member) & 1) != 0; }
  bool empty() const { return bits_ == 0; }

 private:
  uint32_t bits_ = 0;
};

using Extensions = SmallSet<Extension>;

// What the device lacks.
struct Unavailable {
  Extensions extensions;
  SmallSet<LanguageFeature> features;
};

enum class DiagnosticRule : uint8_t {
  kDerivativeUniformity,
  kSubgroupUniformity,
  kUnreachableCode
};

// The last rule has the two-part name that pages already give it, `chromium.unreachable_code`.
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

#endif  // UMBER_WGSL_LANGUAGE_DIRECTIVES_H_
