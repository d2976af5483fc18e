// What a browser sets for WGSL: the device's features, and the pipeline's layout.
#include <optional>
#include <vector>

#include "base/split.h"
#include "options/settings.h"
#include "umber/umber_c.h"
#include "umber/workarounds.h"

namespace umber::options {
namespace {

constexpr Flag ForWgsl(std::string_view name, std::string_view value, std::string_view help) {
  return {name, value, help, Scope::kWgsl};
}

// An optional list says what is allowed. Without the list, everything is.
template <auto kField>
bool LimitToList(Settings& settings, Value value) {
  auto& list = FieldOf(settings, kField);
  if (value.number == 0) {
    list.reset();
  } else if (!list) {
    list.emplace();
  }
  return true;
}

template <typename T, typename Item>
bool Allow(std::optional<std::vector<T>>& list, Value value, Item item) {
  if (!list) list.emplace();
  if (value.text != "none") list->emplace_back(item);
  return true;
}

// `FROM=TO`, or for an external texture, `FROM=TO+SECOND_PLANE+PARAMETERS`.
bool AddBindingMapping(Settings& settings, Value value) {
  std::string_view row = value.text;
  BindingMapping& mapping = settings.generate.bindings.emplace_back();
  if (!ParseSlot(TakeUntil(row, '='), mapping.from)) return false;
  if (!ParseSlot(TakeUntil(row, '+'), mapping.to)) return false;
  return row.empty() || (ParseSlot(TakeUntil(row, '+'), mapping.second_plane.emplace()) &&
                         ParseSlot(row, mapping.parameters.emplace()));
}

bool SetDepthRangeOffset(Settings& settings, Value value) {
  std::optional<uint32_t>& offset = settings.generate.spirv.depth_range_offset;
  offset = value.number;
  if (value.number == UINT32_MAX && value.text.empty()) offset.reset();  // C's way to say none.
  return true;
}

bool FromSlot(Value& value) { return ParseSlot(value.text, value.slot); }

// `SLOT=NUMBER`.
bool FromSlotAndNumber(Value& value) {
  return ParseSlot(TakeUntil(value.text, '='), value.slot) && FromDecimal(value);
}

template <auto kOwner, auto kList>
bool AddSlot(Settings& settings, Value value) {
  (settings.generate.*kOwner.*kList).push_back(value.slot);
  return true;
}

EmbedderConstants& ConstantsOf(Settings& settings) {
  std::optional<EmbedderConstants>& constants = settings.generate.constants;
  return constants ? *constants : constants.emplace();
}

template <auto kField>
bool SetConstant(Settings& settings, Value value) {
  return Set(ConstantsOf(settings).*kField, value.number);
}

template <auto kList>
bool AddBufferConstant(Settings& settings, Value value) {
  (ConstantsOf(settings).*kList).push_back({value.slot, value.number});
  return true;
}

bool AddWorkaround(Settings& settings, Value value) {
  std::vector<std::string>& chosen = settings.generate.workarounds;
  const size_t old_size = chosen.size();
  for (const Workaround& each : Workarounds()) {
    if (value.text == "all" || value.text == each.name) chosen.emplace_back(each.name);
  }
  return chosen.size() != old_size;
}

constexpr Setting kWgslOptions[] = {
    {ForWgsl("--extensions", "NAME,...", "Allow 'enable' of only these extensions, or 'none'"),
     [](Settings& s, Value v) { return Allow(s.wgsl.extensions, v, v.text); },
     CText(UMBER_OPTION_WGSL_ADD_EXTENSION)},
    {{}, LimitToList<&ReadOptions::extensions>, CSwitch(UMBER_OPTION_WGSL_LIMIT_EXTENSIONS)},
    {ForWgsl("--language-features", "NAME,...", "Allow only these language features, or 'none'"),
     [](Settings& s, Value v) { return Allow(s.wgsl.language_features, v, v.text); },
     CText(UMBER_OPTION_WGSL_ADD_LANGUAGE_FEATURE)},
    {{},
     LimitToList<&ReadOptions::language_features>,
     CSwitch(UMBER_OPTION_WGSL_LIMIT_LANGUAGE_FEATURES)},
    {ForWgsl("--binding-arrays", "", "Allow binding_array"),
     SetNumber<&ReadOptions::binding_arrays>, CSwitch(UMBER_OPTION_WGSL_BINDING_ARRAYS)},
    {ForWgsl("--allow-unreachable-code", "", "Do not warn of code that cannot be reached"),
     SetNumber<&ReadOptions::warn_of_unreachable_code>,
     CSwitch(UMBER_OPTION_WGSL_WARN_OF_UNREACHABLE_CODE), Means<false>},
    {ForWgsl("--hdr-video", "", "Let external textures be HLG or PQ"),
     SetNumber<&GenerateOptions::hdr_video>, CSwitch(UMBER_OPTION_HDR_VIDEO)},
    {ForWgsl("--workarounds", "NAME,...", "Avoid these faults of drivers, or 'all'"), AddWorkaround,
     CText(UMBER_OPTION_ADD_WORKAROUND)},
    {ForWgsl("--bindings", "SLOT=SLOT,...", "Move these resources"), AddBindingMapping},

    {ForWgsl("--constants-slot", "SLOT", "Put the embedder's constants in this uniform buffer"),
     [](Settings& s, Value v) { return Set(ConstantsOf(s).slot, v.slot); },
     CSlot(UMBER_OPTION_CONSTANTS_SLOT), FromSlot},
    {ForWgsl("--constants-size", "BYTES", "Declare the constants with at least this many bytes"),
     SetConstant<&EmbedderConstants::size>, CNumber(UMBER_OPTION_CONSTANTS_SIZE), FromDecimal},
    {ForWgsl("--constants-immediate-data", "OFFSET",
             "Where the shader's own immediate data is among the constants"),
     SetConstant<&EmbedderConstants::immediate_data>,
     CNumber(UMBER_OPTION_CONSTANTS_IMMEDIATE_DATA), FromDecimal},
    {ForWgsl("--constants-first-vertex", "OFFSET", "Where the first vertex is"),
     SetConstant<&EmbedderConstants::first_vertex>, CNumber(UMBER_OPTION_CONSTANTS_FIRST_VERTEX),
     FromDecimal},
    {ForWgsl("--constants-first-instance", "OFFSET", "Where the first instance is"),
     SetConstant<&EmbedderConstants::first_instance>,
     CNumber(UMBER_OPTION_CONSTANTS_FIRST_INSTANCE), FromDecimal},
    {ForWgsl("--constants-workgroup-count", "OFFSET", "Where the three workgroup counts are"),
     SetConstant<&EmbedderConstants::workgroup_count>,
     CNumber(UMBER_OPTION_CONSTANTS_WORKGROUP_COUNT), FromDecimal},
    {ForWgsl("--constants-depth-range", "OFFSET", "Where the two floats that clamp frag_depth are"),
     SetConstant<&EmbedderConstants::depth_range>, CNumber(UMBER_OPTION_CONSTANTS_DEPTH_RANGE),
     FromDecimal},
    {ForWgsl("--constants-buffer-sizes", "SLOT=OFFSET,...", "Where these buffers' sizes are"),
     AddBufferConstant<&EmbedderConstants::buffer_sizes>,
     {CKey::kSlotAndNumber, UMBER_OPTION_CONSTANTS_BUFFER_SIZE},
     FromSlotAndNumber},
    {ForWgsl("--constants-buffer-offsets", "SLOT=OFFSET,...", "Where their dynamic offsets are"),
     AddBufferConstant<&EmbedderConstants::buffer_offsets>,
     {CKey::kSlotAndNumber, UMBER_OPTION_CONSTANTS_BUFFER_OFFSET},
     FromSlotAndNumber},

    {{"--disable-runtime-array-clamps", "", "Do not guard indices into runtime-sized arrays"},
     SetNumber<&GuardOptions::runtime_arrays>,
     CSwitch(UMBER_OPTION_GUARD_RUNTIME_ARRAYS),
     Means<false>},
    {{"--disable-texture-clamps", "", "Do not guard the arguments of texture loads"},
     SetNumber<&GuardOptions::textures>,
     CSwitch(UMBER_OPTION_GUARD_TEXTURES),
     Means<false>},
    {ForWgsl("--disable-loop-bounds", "", "Do not make every loop end"),
     SetNumber<&GuardOptions::loops>, CSwitch(UMBER_OPTION_GUARD_LOOPS), Means<false>},
    {ForWgsl("--disable-division-guards", "", "Leave integer division by zero to the device"),
     SetNumber<&GuardOptions::integer_division>, CSwitch(UMBER_OPTION_GUARD_INTEGER_DIVISION),
     Means<false>},
    {ForWgsl("--disable-range-analysis", "", "Clamp even the indices that are proved in range"),
     SetNumber<&GuardOptions::range_analysis>, CSwitch(UMBER_OPTION_GUARD_RANGE_ANALYSIS),
     Means<false>},
    {ForWgsl("--bounded-buffers", "SLOT,...", "Clamp no index into these buffers"),
     AddSlot<&GenerateOptions::guards, &GuardOptions::bounded_buffers>,
     CSlot(UMBER_OPTION_GUARD_ADD_BOUNDED_BUFFER), FromSlot},

    {ForWgsl("--spirv-open-overrides", "",
             "Make specialization constants of the overrides that are not set"),
     SetSpirv<&SpirvOptions::open_overrides>, CSwitch(UMBER_OPTION_SPIRV_OPEN_OVERRIDES)},
    {ForWgsl("--spirv-no-16bit-io", "", "Pass f16 between stages as f32"),
     SetSpirv<&SpirvOptions::io_16bit>, CSwitch(UMBER_OPTION_SPIRV_IO_16BIT), Means<false>},
    {ForWgsl("--spirv-no-16bit-uniforms", "", "Read a uniform buffer that holds an f16 as words"),
     SetSpirv<&SpirvOptions::uniform_16bit>, CSwitch(UMBER_OPTION_SPIRV_UNIFORM_16BIT),
     Means<false>},
    {ForWgsl("--spirv-no-16bit-immediates", "", "Likewise for immediate data"),
     SetSpirv<&SpirvOptions::immediate_16bit>, CSwitch(UMBER_OPTION_SPIRV_IMMEDIATE_16BIT),
     Means<false>},
    {ForWgsl("--spirv-integer-dot-product", "", "Use the device's packed dot products"),
     SetSpirv<&SpirvOptions::integer_dot_product>, CSwitch(UMBER_OPTION_SPIRV_INTEGER_DOT_PRODUCT)},
    {ForWgsl("--spirv-workgroup-initializers", "", "Have the driver zero workgroup variables"),
     SetSpirv<&SpirvOptions::workgroup_initializers>,
     CSwitch(UMBER_OPTION_SPIRV_WORKGROUP_INITIALIZERS)},
    {ForWgsl("--spirv-relaxed-uniform-layout", "",
             "Give tightly packed uniform buffers their own types"),
     SetSpirv<&SpirvOptions::relaxed_uniform_layout>,
     CSwitch(UMBER_OPTION_SPIRV_RELAXED_UNIFORM_LAYOUT)},
    {ForWgsl("--spirv-vulkan-memory-model", "", "Use Vulkan's memory model"),
     SetSpirv<&SpirvOptions::vulkan_memory_model>, CSwitch(UMBER_OPTION_SPIRV_VULKAN_MEMORY_MODEL)},
    {ForWgsl("--spirv-maximal-reconvergence", "", "Ask for maximal reconvergence"),
     SetSpirv<&SpirvOptions::maximal_reconvergence>},
    {ForWgsl("--spirv-subgroup-uniform-control-flow", "", "Or for that weaker promise"),
     SetSpirv<&SpirvOptions::subgroup_uniform_control_flow>,
     CSwitch(UMBER_OPTION_SPIRV_SUBGROUP_UNIFORM_CONTROL_FLOW)},
    {ForWgsl("--spirv-static-samplers", "SLOT,...", "These textures have immutable samplers"),
     AddSlot<&GenerateOptions::spirv, &SpirvOptions::static_sampler_textures>,
     CSlot(UMBER_OPTION_SPIRV_ADD_STATIC_SAMPLER_TEXTURE), FromSlot},
    {ForWgsl("--spirv-point-size", "", "Write a point size of 1"),
     SetSpirv<&SpirvOptions::point_size>, CSwitch(UMBER_OPTION_SPIRV_POINT_SIZE)},
    {ForWgsl("--spirv-depth-range", "OFFSET",
             "Clamp frag_depth to the two floats there in the push constants"),
     SetDepthRangeOffset, CNumber(UMBER_OPTION_SPIRV_DEPTH_RANGE_OFFSET), FromDecimal},

    {ForWgsl("--hlsl-root-constant-space", "NUMBER",
             "The register space of root constants; by default 1000"),
     SetNumber<&HlslOptions::root_constant_space>,
     CNumber(UMBER_OPTION_DIRECT3D_ROOT_CONSTANT_SPACE), FromDecimal},
    {ForWgsl("--hlsl-offset-draw-indices", "",
             "Add the first vertex and instance, from root constants"),
     SetNumber<&HlslOptions::offset_draw_indices>,
     CSwitch(UMBER_OPTION_DIRECT3D_OFFSET_DRAW_INDICES)},
    {ForWgsl("--hlsl-fragment-locations", "NUMBER,...",
             "Keep only these outputs of a vertex shader, or 'none'"),
     [](Settings& s, Value v) { return Allow(s.generate.hlsl.fragment_locations, v, v.number); },
     CNumber(UMBER_OPTION_DIRECT3D_ADD_FRAGMENT_LOCATION),
     [](Value& v) { return v.text == "none" || FromDecimal(v); }},
    {{},
     LimitToList<&HlslOptions::fragment_locations>,
     CSwitch(UMBER_OPTION_DIRECT3D_LIMIT_FRAGMENT_LOCATIONS)},
    {ForWgsl("--hlsl-snorm10-locations", "NUMBER,...",
             "Decode these vertex inputs from snorm10-10-10-2"),
     AddNumber<&HlslOptions::snorm10_locations>,
     CNumber(UMBER_OPTION_DIRECT3D_ADD_SNORM10_LOCATION), FromDecimal},
    {ForWgsl("--hlsl-sized-buffers", "SLOT,...", "Take these buffers' sizes from root constants"),
     AddSlot<&GenerateOptions::hlsl, &HlslOptions::sized_buffers>,
     CSlot(UMBER_OPTION_DIRECT3D_ADD_SIZED_BUFFER), FromSlot},
};

}  // namespace

std::span<const Setting> WgslOptions() { return kWgslOptions; }

}  // namespace umber::options
