// What a browser sets for WGSL: the device's features, and the pipeline's layout.
#include <optional>
#include <string>
#include <vector>

#include "cli/option.h"
#include "cli/strings.h"

namespace umber::cli {
namespace {

using Value = OptionValue;

bool SetNames(std::optional<std::vector<std::string>>& names, std::string_view list) {
  if (!names) names.emplace();
  while (list != "none" && !list.empty()) names->emplace_back(TakeUntil(list, ','));
  return true;
}

bool ParseSlot(std::string_view text, ResourceSlot& slot) {
  return ParseNumber(TakeUntil(text, '.'), slot.group) && ParseNumber(text, slot.binding);
}

// An external texture's row may go on, as `FROM=TO+SECOND_PLANE+PARAMETERS`.
bool AddBindings(Arguments& arguments, Value value) {
  for (std::string_view list = value.text; !list.empty();) {
    std::string_view row = TakeUntil(list, ',');
    BindingMapping& mapping = arguments.generate.bindings.emplace_back();
    if (!ParseSlot(TakeUntil(row, '='), mapping.from)) return false;
    if (!ParseSlot(TakeUntil(row, '+'), mapping.to)) return false;
    if (row.empty()) continue;
    if (!ParseSlot(TakeUntil(row, '+'), mapping.second_plane.emplace())) return false;
    if (!ParseSlot(row, mapping.parameters.emplace())) return false;
  }
  return true;
}

bool AddSizedBuffers(Arguments& arguments, Value value) {
  std::vector<ResourceSlot>& buffers = arguments.generate.hlsl.sized_buffers;
  for (std::string_view list = value.text; !list.empty();) {
    if (!ParseSlot(TakeUntil(list, ','), buffers.emplace_back())) return false;
  }
  return true;
}

bool SetFragmentLocations(Arguments& arguments, Value value) {
  std::vector<uint32_t>& locations = arguments.generate.hlsl.fragment_locations.emplace();
  if (value.text == "none") return true;
  for (std::string_view list = value.text; !list.empty();) {
    if (!ParseNumber(TakeUntil(list, ','), locations.emplace_back())) return false;
  }
  return true;
}

template <auto kField, bool kSetting = true>
bool SetSpirv(Arguments& arguments, Value) {
  return Set(arguments.generate.spirv.*kField, kSetting);
}

constexpr Option kWgslOptions[] = {
    {"--extensions", "", "NAME,...", kShaderToo, "Allow 'enable' of only these, or 'none'",
     [](Arguments& a, Value v) { return SetNames(a.wgsl.extensions, v.text); }},
    {"--language-features", "", "NAME,...", kShaderToo, "Allow only these, or 'none'",
     [](Arguments& a, Value v) { return SetNames(a.wgsl.language_features, v.text); }},
    {"--bindings", "", "SLOT=SLOT,...", kShaderToo, "Move these resources", AddBindings},
    {"--spirv-open-overrides", "", "", kShaderToo,
     "Make specialization constants of the overrides that are not set",
     SetSpirv<&SpirvOptions::open_overrides>},
    {"--spirv-no-16bit-io", "", "", kShaderToo, "Pass f16 between stages as f32",
     SetSpirv<&SpirvOptions::io_16bit, false>},
    {"--spirv-integer-dot-product", "", "", kShaderToo, "Use the device's packed dot products",
     SetSpirv<&SpirvOptions::integer_dot_product>},
    {"--spirv-workgroup-initializers", "", "", kShaderToo,
     "Have the driver zero workgroup variables", SetSpirv<&SpirvOptions::workgroup_initializers>},
    {"--spirv-relaxed-uniform-layout", "", "", kShaderToo,
     "Give tightly packed uniform buffers their own types",
     SetSpirv<&SpirvOptions::relaxed_uniform_layout>},
    {"--spirv-vulkan-memory-model", "", "", kShaderToo, "Use Vulkan's memory model",
     SetSpirv<&SpirvOptions::vulkan_memory_model>},
    {"--spirv-point-size", "", "", kShaderToo, "Write a point size of 1",
     SetSpirv<&SpirvOptions::point_size>},
    {"--spirv-depth-range", "", "OFFSET", kShaderToo,
     "Clamp frag_depth to the two floats there in the push constants",
     [](Arguments& a, Value v) {
       return ParseNumber(v.text, a.generate.spirv.depth_range_offset.emplace());
     }},
    {"--hlsl-root-constant-space", "", "NUMBER", kShaderToo,
     "The register space of root constants; by default 1000",
     [](Arguments& a, Value v) {
       return ParseNumber(v.text, a.generate.hlsl.root_constant_space);
     }},
    {"--hlsl-offset-draw-indices", "", "", kShaderToo,
     "Add the first vertex and instance, from root constants",
     [](Arguments& a, Value) { return Set(a.generate.hlsl.offset_draw_indices, true); }},
    {"--hlsl-fragment-locations", "", "NUMBER,...", kShaderToo,
     "Keep only these outputs of a vertex shader, or 'none'", SetFragmentLocations},
    {"--hlsl-sized-buffers", "", "SLOT,...", kShaderToo,
     "Take these buffers' sizes from root constants", AddSizedBuffers},
};

}  // namespace

std::span<const Option> WgslOptions() { return kWgslOptions; }

}  // namespace umber::cli
