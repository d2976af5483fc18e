// The options for reading HLSL, which have DXC's names on a command line. Those that choose DXC's
// outputs and optimizer are in dxc/request_options.cc.
#include <algorithm>

#include "base/concat.h"
#include "base/id.h"
#include "options/settings.h"
#include "umber/umber_c.h"

namespace umber::options {
namespace {

static_assert(UMBER_DENORMALS_FLUSH_TO_ZERO == Index(Denormals::kFlushToZero));
static_assert(UMBER_LAYOUT_SCALAR == Index(BufferLayout::kScalar));

template <auto kField>
bool SetSlot(Settings& settings, Value value) {
  return Set(settings.hlsl.vulkan.*kField, value.slot);
}

bool FromBindingAndSet(Value& value) {
  return ParseNumber(value.text, value.slot.binding) &&
         ParseNumber(value.rest[0], value.slot.group);
}

bool FromHexadecimal(Value& value) {
  return ParseNumber(value.text.substr(value.text.starts_with("0x") ? 2 : 0), value.number, 16);
}

bool SetHlslVersion(Settings& settings, Value value) {
  return std::ranges::count(kHlslVersions, value.number) != 0 &&
         Set(settings.hlsl.version, value.number);
}

// Of `-WNAME` and `-Wno-NAME`, the later counts.
template <bool kEnables>
bool NameWarning(Settings& settings, Value value) {
  HlslReadOptions& hlsl = settings.hlsl;
  if (value.text == "error") return Set(hlsl.warnings_are_errors, kEnables);
  std::erase(kEnables ? hlsl.disabled_warnings : hlsl.enabled_warnings, value.text);
  if (!kEnables) std::erase(hlsl.enabled_warnings, Concat("error=", value.text));
  (kEnables ? hlsl.enabled_warnings : hlsl.disabled_warnings).emplace_back(value.text);
  return true;
}

bool SetEnvironment(Settings& settings, Value value) {
  using enum SpirvVersion;
  constexpr SpirvVersion kVersions[] = {k1_0, k1_3, k1_4, k1_5, k1_6, k1_5};
  settings.hlsl.spirv.version = kVersions[value.number];
  settings.hlsl.spirv.universal = value.text.starts_with("universal");
  return true;
}

bool AddSpirvExtension(Settings& settings, Value value) {
  settings.generate.spirv.extensions.emplace_back(value.text);
  settings.hlsl.spirv.extensions.emplace_back(value.text);
  return true;
}

bool AddDebugInformation(Settings& settings, Value value) {
  DebugOptions& debug = settings.generate.debug;
  debug.file_names |= value.text == "file";
  debug.text |= value.text == "line" || value.text.ends_with("source");
  debug.tool |= value.text == "tool";
  debug.variables |= value.text.starts_with("vulkan") || value.text.starts_with("rich");
  debug.lines |= value.text == "line" || debug.variables;
  return true;
}

template <char kRegisterClass>
bool AddShift(Settings& settings, Value value) {
  RegisterShift& shift = settings.hlsl.vulkan.shifts.emplace_back();
  shift.register_class = kRegisterClass;
  const std::string_view space = value.rest[0];
  return ParseNumber(value.text, shift.shift) && shift.shift >= 0 &&
         (space == "all" || ParseNumber(space, shift.space.emplace()));
}

bool AddRegisterBinding(Settings& settings, Value value) {
  RegisterBinding& binding = settings.hlsl.vulkan.register_bindings.emplace_back();
  binding.register_class = value.text[0];
  return ParseNumber(value.text.substr(1), binding.number) &&
         ParseNumber(value.rest[0], binding.space) &&
         ParseNumber(value.rest[1], binding.descriptor.binding) &&
         ParseNumber(value.rest[2], binding.descriptor.group);
}

constexpr Setting kHlslInputOptions[] = {
    {{"-spirv", "", "Write SPIR-V, and define __spirv__"}, SetNumber<&HlslReadOptions::for_spirv>},
    {{"-T", "PROFILE", "The stage and shader model, such as ps_6_0"},
     SetText<&HlslReadOptions::profile>,
     CText(UMBER_OPTION_HLSL_PROFILE)},
    {{"-E", "NAME", "The entry point; by default main"}, SetText<&HlslReadOptions::entry_point>},
    {{"-D", "NAME[=TEXT]", "Define a macro"},
     AddText<&HlslReadOptions::defines>,
     CText(UMBER_OPTION_HLSL_ADD_DEFINE)},
    {{"-I", "FOLDER", "Also look here for included files", Scope::kCommandLine},
     AddText<&HlslReadOptions::include_folders>,
     CText(UMBER_OPTION_HLSL_ADD_INCLUDE_FOLDER)},
    {{"-HV", "2016|2017|2018|2021|202x", "The version of HLSL; by default 2021"},
     SetHlslVersion,
     CNumber(UMBER_OPTION_HLSL_VERSION),
     [](Value& v) { return Set(v.number, kHlslVersions[v.number]); }},
    {{"-enable-16bit-types", "", "Make 'half' and the minimum-precision types 16 bits wide"},
     SetNumber<&HlslReadOptions::enable_16bit_types>,
     CSwitch(UMBER_OPTION_HLSL_ENABLE_16BIT_TYPES)},
    {{"-Zpr", "", "Store matrices row by row"},
     SetNumber<&HlslReadOptions::row_major_matrices>,
     CSwitch(UMBER_OPTION_HLSL_ROW_MAJOR_MATRICES)},
    {{"-Zpc", "", "Store matrices column by column, as by default"},
     SetNumber<&HlslReadOptions::row_major_matrices>,
     {},
     Means<false>},
    {{"-flegacy-macro-expansion", "", "Expand the arguments that ## joins, as FXC does"},
     SetNumber<&HlslReadOptions::legacy_macro_expansion>,
     CSwitch(UMBER_OPTION_HLSL_LEGACY_MACRO_EXPANSION)},
    {{"-ignore-line-directives", "", "Ignore #line"},
     SetNumber<&HlslReadOptions::ignore_line_directives>,
     CSwitch(UMBER_OPTION_HLSL_IGNORE_LINE_DIRECTIVES)},
    {{},
     [](Settings& settings, Value bytes) {
       settings.hlsl.cache = bytes.number != 0 ? MakeHlslCache(bytes.number) : nullptr;
       return true;
     },
     CNumber(UMBER_OPTION_HLSL_CACHE_BYTES)},

    // Warnings.
    {{"-WX", "", "Make warnings errors"},
     SetNumber<&HlslReadOptions::warnings_are_errors>,
     CSwitch(UMBER_OPTION_HLSL_WARNINGS_ARE_ERRORS)},
    {{"-no-warnings", "", "Print no warnings"},
     SetNumber<&HlslReadOptions::warnings>,
     CSwitch(UMBER_OPTION_HLSL_WARNINGS),
     Means<false>},
    {{"-Wno-", "NAME", "Silence a warning, or 'everything'; error=NAME spares one from -WX"},
     NameWarning<false>,
     CText(UMBER_OPTION_HLSL_ADD_DISABLED_WARNING)},
    {{"-W", "NAME", "Turn a warning on again; error=NAME makes it an error"},
     NameWarning<true>,
     CText(UMBER_OPTION_HLSL_ADD_ENABLED_WARNING)},

    // Floats.
    {{"-Gis", "", "Keep to IEEE 754"},
     SetSpirv<&SpirvOptions::strict_floats>,
     CSwitch(UMBER_OPTION_SPIRV_STRICT_FLOATS)},
    {{"-ffinite-math-only", "", "Assume that no float is a NaN or an infinity"},
     SetNumber<&HlslReadOptions::finite_math_only>,
     CSwitch(UMBER_OPTION_HLSL_FINITE_MATH_ONLY)},
    {{"-fno-finite-math-only", "", ""},
     SetNumber<&HlslReadOptions::finite_math_only>,
     {},
     Means<false>},
    {{"-denorm", "any|preserve|ftz", "What becomes of denormal 32-bit floats"},
     SetSpirv<&SpirvOptions::denormals>,
     CNumber(UMBER_OPTION_SPIRV_DENORMALS, UMBER_DENORMALS_FLUSH_TO_ZERO)},

    // The target.
    {{"-fspv-target-env", "vulkan1.0|vulkan1.1|vulkan1.1spirv1.4|vulkan1.2|vulkan1.3|universal1.5",
      "The target environment; by default vulkan1.0"},
     SetEnvironment},
    {{"-fspv-extension", "NAME", "Allow only the extensions so named; KHR names all of Khronos's"},
     AddSpirvExtension,
     CText(UMBER_OPTION_SPIRV_ADD_EXTENSION)},
    {{"-fspv-entrypoint-name", "NAME", "The entry point's name in the output"},
     SetText<&GenerateOptions::new_entry_point_name>},
    {{"-fspv-max-id", "HEX", "The bound on ids; by default 3FFFFF"},
     SetSpirv<&SpirvOptions::max_id>,
     CNumber(UMBER_OPTION_SPIRV_MAX_ID),
     FromHexadecimal},
    {{"-fspv-use-vulkan-memory-model", "", "Use Vulkan's memory model"},
     SetSpirv<&SpirvOptions::vulkan_memory_model>},
    {{"-fspv-enable-maximal-reconvergence", "", "Ask for maximal reconvergence"},
     SetSpirv<&SpirvOptions::maximal_reconvergence>,
     CSwitch(UMBER_OPTION_SPIRV_MAXIMAL_RECONVERGENCE)},
    {{"-fspv-reflect", "", "Write semantics, resources' types and their counters"},
     SetNumber<&VulkanOptions::reflect>,
     CSwitch(UMBER_OPTION_VULKAN_REFLECT)},
    {{"-fspv-debug", "file|source|line|tool|vulkan|vulkan-with-source|rich|rich-with-source",
      "Write this debug information; the last four describe variables"},
     AddDebugInformation},

    // Bindings.
    {{"-fvk-b-shift", "SHIFT SPACE", "Add to the b registers of a space, or of 'all'"},
     AddShift<'b'>},
    {{"-fvk-t-shift", "SHIFT SPACE", "The same for t registers"}, AddShift<'t'>},
    {{"-fvk-s-shift", "SHIFT SPACE", "The same for s registers"}, AddShift<'s'>},
    {{"-fvk-u-shift", "SHIFT SPACE", "The same for u registers"}, AddShift<'u'>},
    {{"-fvk-auto-shift-bindings", "", "Also shift resources that name no register"},
     SetNumber<&VulkanOptions::shift_unregistered>,
     CSwitch(UMBER_OPTION_VULKAN_SHIFT_UNREGISTERED)},
    {{"-fvk-bind-register", "REGISTER SPACE BINDING SET",
      "Bind one register; every resource then needs this", Scope::kAnywhere, "-vkbr"},
     AddRegisterBinding},
    {{"-fvk-bind-globals", "BINDING SET", "Bind $Globals"},
     SetSlot<&VulkanOptions::globals_binding>,
     CSlot(UMBER_OPTION_VULKAN_GLOBALS_BINDING),
     FromBindingAndSet},
    {{"-fvk-bind-resource-heap", "BINDING SET", "Bind ResourceDescriptorHeap"},
     SetSlot<&VulkanOptions::resource_heap_binding>,
     CSlot(UMBER_OPTION_VULKAN_RESOURCE_HEAP_BINDING),
     FromBindingAndSet},
    {{"-fvk-bind-sampler-heap", "BINDING SET", "Bind SamplerDescriptorHeap"},
     SetSlot<&VulkanOptions::sampler_heap_binding>,
     CSlot(UMBER_OPTION_VULKAN_SAMPLER_HEAP_BINDING),
     FromBindingAndSet},
    {{"-fvk-bind-counter-heap", "BINDING SET", "Bind the counters of the heap's buffers"},
     SetSlot<&VulkanOptions::counter_heap_binding>,
     CSlot(UMBER_OPTION_VULKAN_COUNTER_HEAP_BINDING),
     FromBindingAndSet},
    {{"-auto-binding-space", "SPACE", "The space of resources that name none"},
     SetNumber<&HlslReadOptions::default_space>,
     CNumber(UMBER_OPTION_HLSL_DEFAULT_SPACE),
     FromDecimal},
    {{"-fspv-flatten-resource-arrays", "",
      "Give each texture or sampler in an array its own binding"},
     SetNumber<&VulkanOptions::flatten_resource_arrays>,
     CSwitch(UMBER_OPTION_VULKAN_FLATTEN_RESOURCE_ARRAYS)},
    {{"-fspv-preserve-bindings", "", "Keep unused resources"},
     SetNumber<&VulkanOptions::preserve_bindings>,
     CSwitch(UMBER_OPTION_VULKAN_PRESERVE_BINDINGS)},
    {{"-fspv-use-unknown-image-format", "", "Do not infer storage images' formats"},
     SetNumber<&VulkanOptions::unknown_image_formats>,
     CSwitch(UMBER_OPTION_VULKAN_UNKNOWN_IMAGE_FORMATS)},

    // Layouts.
    {{"-fvk-use-dx-layout", "", "Lay out buffers as Direct3D does"},
     SetNumber<&VulkanOptions::layout>,
     CNumber(UMBER_OPTION_VULKAN_LAYOUT, UMBER_LAYOUT_SCALAR),
     Means<BufferLayout::kDirectX>},
    {{"-fvk-use-gl-layout", "", "Lay out buffers by std140 and std430"},
     SetNumber<&VulkanOptions::layout>,
     {},
     Means<BufferLayout::kOpenGl>},
    {{"-fvk-use-scalar-layout", "", "Align everything as its scalars are"},
     SetNumber<&VulkanOptions::layout>,
     {},
     Means<BufferLayout::kScalar>},
    {{"-fspv-use-legacy-buffer-matrix-order", "", "Byte-address buffers hold matrices row by row"},
     SetNumber<&VulkanOptions::legacy_buffer_matrix_order>,
     CSwitch(UMBER_OPTION_VULKAN_LEGACY_BUFFER_MATRIX_ORDER)},

    // Inputs and outputs.
    {{"-fvk-stage-io-order", "decl|alpha",
      "The order of locations; by default, that of declaration"},
     SetNumber<&VulkanOptions::alphabetical_locations>,
     CSwitch(UMBER_OPTION_VULKAN_ALPHABETICAL_LOCATIONS)},
    {{"-pack-optimized", "", "Let values share locations"},
     SetNumber<&VulkanOptions::pack_locations>,
     CSwitch(UMBER_OPTION_VULKAN_PACK_LOCATIONS)},
    {{"-pack_optimized"}, SetNumber<&VulkanOptions::pack_locations>},
    {{"-fspv-preserve-interface", "", "Keep unused inputs"},
     SetNumber<&VulkanOptions::preserve_interface>,
     CSwitch(UMBER_OPTION_VULKAN_PRESERVE_INTERFACE)},
    {{"-fvk-invert-y", "", "Negate the y of SV_Position as it is written"},
     SetNumber<&VulkanOptions::invert_y>,
     CSwitch(UMBER_OPTION_VULKAN_INVERT_Y)},
    {{"-fvk-use-dx-position-w", "", "Give a pixel shader's SV_Position Direct3D's w"},
     SetNumber<&VulkanOptions::reciprocal_position_w>,
     CSwitch(UMBER_OPTION_VULKAN_RECIPROCAL_POSITION_W)},
    {{"-fvk-support-nonzero-base-vertex", "", "Count SV_VertexID from the first vertex"},
     SetNumber<&VulkanOptions::subtract_base_vertex>,
     CSwitch(UMBER_OPTION_VULKAN_SUBTRACT_BASE_VERTEX)},
    {{"-fvk-support-nonzero-base-instance", "", "Count SV_InstanceID from the first instance"},
     SetNumber<&VulkanOptions::subtract_base_instance>,
     CSwitch(UMBER_OPTION_VULKAN_SUBTRACT_BASE_INSTANCE)},

    // On a command line, these follow from other options.
    {{}, SetSpirv<&SpirvOptions::universal>, CSwitch(UMBER_OPTION_SPIRV_UNIVERSAL)},
    {{}, SetSpirv<&SpirvOptions::spell_out_zeros>, CSwitch(UMBER_OPTION_SPIRV_SPELL_OUT_ZEROS)},
    {{},
     SetNumber<&HlslReadOptions::keep_unused_code>,
     CSwitch(UMBER_OPTION_HLSL_KEEP_UNUSED_CODE)},
};

}  // namespace

std::span<const Setting> HlslInputOptions() { return kHlslInputOptions; }

}  // namespace umber::options
