// The options that Umber shares with DXC.
#include <optional>

#include "absl/strings/ascii.h"
#include "cli/option.h"
#include "cli/strings.h"

namespace umber::cli {
namespace {

using Value = OptionValue;

bool Ignore(Arguments&, Value) { return true; }

bool Append(std::vector<std::string>& list, std::string_view item) {
  list.emplace_back(item);
  return true;
}

// Every warning is on already.
bool EnableWarning(Arguments& arguments, Value value) {
  if (value.text == "error") arguments.hlsl.warnings_are_errors = true;
  return true;
}

bool AddDebugInformation(Arguments& arguments, Value value) {
  DebugOptions& debug = arguments.generate.debug;
  debug.file_names |= value.text == "file";
  debug.text |= value.text == "line" || value.text.ends_with("source");
  debug.lines |= value.text == "line";
  debug.tool |= value.text == "tool";
  debug.variables |= value.text.starts_with("vulkan") || value.text.starts_with("rich");
  debug.lines |= debug.variables;
  return true;
}

bool SetOptimizationLevel(Arguments& arguments, Value value) {
  arguments.optimizer_flags.assign(value.choice == 0 ? 0 : 1, "-O");
  arguments.keeps_unused_inputs = value.choice == 0;
  return true;
}

bool SetOptimizerFlags(Arguments& arguments, Value value) {
  arguments.optimizer_flags.clear();
  for (std::string_view list = value.text; !list.empty();) {
    arguments.optimizer_flags.emplace_back(TakeUntil(list, ','));
  }
  return true;
}

bool SetEnvironment(Arguments& arguments, Value value) {
  using enum SpirvVersion;
  constexpr SpirvVersion kVersions[] = {k1_0, k1_3, k1_4, k1_5, k1_6, k1_5};
  arguments.hlsl.spirv.version = kVersions[value.choice];
  arguments.hlsl.spirv.universal = value.text.starts_with("universal");
  return true;
}

bool SetMaxId(Arguments& arguments, Value value) {
  if (value.text.starts_with("0x")) value.text.remove_prefix(2);
  return ParseNumber(value.text, arguments.hlsl.spirv.max_id, /*base=*/16);
}

bool AddShift(Arguments& arguments, char register_class, Value value) {
  RegisterShift& shift = arguments.hlsl.vulkan.shifts.emplace_back();
  shift.register_class = register_class;
  const std::string_view space = value.rest[0];
  return ParseNumber(value.text, shift.shift) && shift.shift >= 0 &&
         (space == "all" || ParseNumber(space, shift.space.emplace()));
}

bool SetBinding(std::optional<ResourceSlot>& setting, Value value) {
  ResourceSlot& binding = setting.emplace();
  return ParseNumber(value.text, binding.binding) && ParseNumber(value.rest[0], binding.group);
}

bool AddRegisterBinding(Arguments& arguments, Value value) {
  RegisterBinding& binding = arguments.hlsl.vulkan.register_bindings.emplace_back();
  binding.register_class = value.text[0];
  return ParseNumber(value.text.substr(1), binding.number) &&
         ParseNumber(value.rest[0], binding.space) &&
         ParseNumber(value.rest[1], binding.descriptor.binding) &&
         ParseNumber(value.rest[2], binding.descriptor.group);
}

constexpr Option kDxcOptions[] = {
    {"-spirv", "", "", kShaderToo, "Write SPIR-V, and define __spirv__",
     [](Arguments& a, Value) { return Set(a.hlsl.for_spirv, true); }},
    {"-T", "", "PROFILE", kShaderToo, "The stage and shader model, such as ps_6_0",
     [](Arguments& a, Value v) {
       const size_t model = v.text.find("_6_");
       if (!a.names_shader_model && model + 4 == v.text.size() &&
           absl::ascii_isdigit(v.text.back())) {
         Set(a.generate.hlsl.shader_model, v.text.back() - '0');
       }
       return Set(a.hlsl.profile, v.text);
     }},
    {"-E", "", "NAME", kShaderToo, "The entry point; by default main",
     [](Arguments& a, Value v) { return Set(a.hlsl.entry_point, v.text); }},
    {"-D", "", "NAME[=TEXT]", kShaderToo, "Define a macro",
     [](Arguments& a, Value v) { return Append(a.hlsl.defines, v.text); }},
    {"-I", "", "FOLDER", kCommandOnly, "Also look here for included files",
     [](Arguments& a, Value v) { return Append(a.hlsl.include_folders, v.text); }},
    {"-HV", "", "2016|2017|2018|2021|202x", kShaderToo, "The version of HLSL; by default 2021",
     [](Arguments& a, Value v) { return Set(a.hlsl.version, kHlslVersions[v.choice]); }},
    {"-enable-16bit-types", "", "", kShaderToo,
     "Make 'half' and the minimum-precision types 16 bits wide",
     [](Arguments& a, Value) { return Set(a.hlsl.enable_16bit_types, true); }},
    {"-Zpr", "", "", kShaderToo, "Store matrices row by row",
     [](Arguments& a, Value) { return Set(a.hlsl.row_major_matrices, true); }},
    {"-Zpc", "", "", kShaderToo, "Store matrices column by column, as by default",
     [](Arguments& a, Value) { return Set(a.hlsl.row_major_matrices, false); }},
    {"-WX", "", "", kShaderToo, "Make warnings errors",
     [](Arguments& a, Value) { return Set(a.hlsl.warnings_are_errors, true); }},
    {"-no-warnings", "", "", kShaderToo, "Print no warnings",
     [](Arguments& a, Value) { return Set(a.hlsl.warnings, false); }},
    {"-Wno-", "", "NAME", kShaderToo, "Silence one kind of warning",
     [](Arguments& a, Value v) { return Append(a.hlsl.disabled_warnings, v.text); }},
    {"-W", "", "NAME", kShaderToo, "", EnableWarning},

    // Outputs.
    {"-Fo", "", "FILE", kCommandOnly, "Where to write the SPIR-V",
     [](Arguments& a, Value v) { return Set(a.output, v.text) && Set(a.output_is_object, true); }},
    {"-Fc", "", "FILE", kCommandOnly, "Write its assembly",
     [](Arguments& a, Value v) { return Set(a.side.assembly, v.text); }},
    {"-Fh", "", "FILE", kCommandOnly, "Write it as a C array",
     [](Arguments& a, Value v) { return Set(a.side.header, v.text); }},
    {"-Vn", "", "NAME", kCommandOnly, "That array's name; by default g_ and the entry point's",
     [](Arguments& a, Value v) { return Set(a.side.header_variable, v.text); }},
    {"-Fe", "", "FILE", kCommandOnly, "Write diagnostics here, not on standard error",
     [](Arguments& a, Value v) { return Set(a.side.diagnostics, v.text); }},
    {"-P", "", "", kCommandOnly, "Preprocess, and stop",
     [](Arguments& a, Value) { return Set(a.preprocess_only, true); }},
    {"-Fi", "", "FILE", kCommandOnly, "Where -P writes; the same as -o",
     [](Arguments& a, Value v) { return Set(a.output, v.text); }},
    {"-M", "", "", kCommandOnly, "Print a Make rule for the included files, and stop",
     [](Arguments& a, Value) { return Set(a.side.only_dependencies, true); }},
    {"-MD", "", "", kCommandOnly, "Also write that rule, to the input's name with .d",
     [](Arguments& a, Value) { return Set(a.side.wants_dependencies, true); }},
    {"-MF", "", "FILE", kCommandOnly, "Also write that rule, to this file",
     [](Arguments& a, Value v) { return Set(a.side.dependencies, v.text); }},
    {"-H", "", "", kCommandOnly, "List the included files, on standard error",
     [](Arguments& a, Value) { return Set(a.list_includes, true); }},
    {"-Vi", "", "", kCommandOnly, "",
     [](Arguments& a, Value) { return Set(a.list_includes, true); }},

    // Optimization and floats.
    {"-O", "", "0|1|2|3", kShaderToo, "Above 0, run SPIRV-Tools' optimizer; by default 0",
     SetOptimizationLevel},
    {"-O1experimental", "", "", kShaderToo, "", Ignore},
    {"-Od", "", "", kShaderToo, "Never optimize",
     [](Arguments& a, Value) { return Set(a.optimization_disabled, true); }},
    {"-Oconfig", "", "FLAG,...", kShaderToo, "Run these of spirv-opt's passes", SetOptimizerFlags},
    {"-Gis", "", "", kShaderToo, "Keep to IEEE 754",
     [](Arguments& a, Value) { return Set(a.hlsl.spirv.strict_floats, true); }},
    {"-ffinite-math-only", "", "", kShaderToo, "Assume that no float is a NaN or an infinity",
     [](Arguments& a, Value) { return Set(a.hlsl.finite_math_only, true); }},
    {"-fno-finite-math-only", "", "", kShaderToo, "",
     [](Arguments& a, Value) { return Set(a.hlsl.finite_math_only, false); }},
    {"-denorm", "", "any|preserve|ftz", kShaderToo, "What becomes of denormal 32-bit floats",
     [](Arguments& a, Value v) { return Set(a.hlsl.spirv.denormals, v.choice); }},

    // The target.
    {"-fspv-target-env", "",
     "vulkan1.0|vulkan1.1|vulkan1.1spirv1.4|vulkan1.2|vulkan1.3|universal1.5", kShaderToo,
     "By default vulkan1.0", SetEnvironment},
    {"-fspv-extension", "", "NAME", kShaderToo,
     "Allow only the extensions so named; KHR names all of those",
     [](Arguments& a, Value v) { return Append(a.hlsl.spirv.extensions, v.text); }},
    {"-fspv-entrypoint-name", "", "NAME", kShaderToo, "The entry point's name in the output",
     [](Arguments& a, Value v) { return Set(a.generate.new_entry_point_name, v.text); }},
    {"-fspv-max-id", "", "HEX", kShaderToo, "The bound on ids; by default 3FFFFF", SetMaxId},
    {"-fspv-use-vulkan-memory-model", "", "", kShaderToo, "Use Vulkan's memory model",
     [](Arguments& a, Value) { return Set(a.hlsl.spirv.vulkan_memory_model, true); }},
    {"-fspv-enable-maximal-reconvergence", "", "", kShaderToo, "Ask for maximal reconvergence",
     [](Arguments& a, Value) { return Set(a.hlsl.spirv.maximal_reconvergence, true); }},
    {"-fspv-reflect", "", "", kShaderToo, "Write semantics, resources' types and their counters",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.reflect, true); }},
    {"-Zi", "", "", kShaderToo, "Write the source's text and lines",
     [](Arguments& a, Value) { return Set(a.wants_usual_debugging, true); }},
    {"-fspv-debug", "", "file|source|line|tool|vulkan|vulkan-with-source|rich|rich-with-source",
     kShaderToo, "Write this debug information; the last four describe variables",
     AddDebugInformation},

    // Bindings.
    {"-fvk-b-shift", "", "SHIFT SPACE", kShaderToo,
     "Add to the b registers of a space, or of 'all'",
     [](Arguments& a, Value v) { return AddShift(a, 'b', v); }},
    {"-fvk-t-shift", "", "SHIFT SPACE", kShaderToo, "The same for t registers",
     [](Arguments& a, Value v) { return AddShift(a, 't', v); }},
    {"-fvk-s-shift", "", "SHIFT SPACE", kShaderToo, "The same for s registers",
     [](Arguments& a, Value v) { return AddShift(a, 's', v); }},
    {"-fvk-u-shift", "", "SHIFT SPACE", kShaderToo, "The same for u registers",
     [](Arguments& a, Value v) { return AddShift(a, 'u', v); }},
    {"-fvk-auto-shift-bindings", "", "", kShaderToo, "Also shift resources that name no register",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.shift_unregistered, true); }},
    {"-fvk-bind-register", "-vkbr", "REGISTER SPACE BINDING SET", kShaderToo,
     "Bind one register; every resource then needs this", AddRegisterBinding},
    {"-fvk-bind-globals", "", "BINDING SET", kShaderToo, "Bind $Globals",
     [](Arguments& a, Value v) { return SetBinding(a.hlsl.vulkan.globals_binding, v); }},
    {"-fvk-bind-resource-heap", "", "BINDING SET", kShaderToo, "Bind ResourceDescriptorHeap",
     [](Arguments& a, Value v) { return SetBinding(a.hlsl.vulkan.resource_heap_binding, v); }},
    {"-fvk-bind-sampler-heap", "", "BINDING SET", kShaderToo, "Bind SamplerDescriptorHeap",
     [](Arguments& a, Value v) { return SetBinding(a.hlsl.vulkan.sampler_heap_binding, v); }},
    {"-fvk-bind-counter-heap", "", "BINDING SET", kShaderToo,
     "Bind the counters of the heap's buffers",
     [](Arguments& a, Value v) { return SetBinding(a.hlsl.vulkan.counter_heap_binding, v); }},
    {"-auto-binding-space", "", "SPACE", kShaderToo, "The space of resources that name none",
     [](Arguments& a, Value v) { return ParseNumber(v.text, a.hlsl.default_space); }},
    {"-fspv-flatten-resource-arrays", "", "", kShaderToo,
     "Give each texture or sampler in an array its own binding",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.flatten_resource_arrays, true); }},
    {"-fspv-preserve-bindings", "", "", kShaderToo, "Keep unused resources",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.preserve_bindings, true); }},
    {"-fspv-use-unknown-image-format", "", "", kShaderToo, "Do not infer storage images' formats",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.unknown_image_formats, true); }},

    // Layouts.
    {"-fvk-use-dx-layout", "", "", kShaderToo, "Lay out buffers as Direct3D does",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.layout, BufferLayout::kDirectX); }},
    {"-fvk-use-gl-layout", "", "", kShaderToo, "Lay them out by std140 and std430",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.layout, BufferLayout::kOpenGl); }},
    {"-fvk-use-scalar-layout", "", "", kShaderToo, "Align everything as its scalars are",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.layout, BufferLayout::kScalar); }},
    {"-fspv-use-legacy-buffer-matrix-order", "", "", kShaderToo,
     "Byte-address buffers hold matrices row by row",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.legacy_buffer_matrix_order, true); }},

    // Inputs and outputs.
    {"-fvk-stage-io-order", "", "decl|alpha", kShaderToo,
     "The order of locations; by default, of declaration",
     [](Arguments& a, Value v) { return Set(a.hlsl.vulkan.alphabetical_locations, v.choice); }},
    {"-pack-optimized", "", "", kShaderToo, "Let values share locations",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.pack_locations, true); }},
    {"-fspv-preserve-interface", "", "", kShaderToo, "Keep unused inputs",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.preserve_interface, true); }},
    {"-fvk-invert-y", "", "", kShaderToo, "Negate the y of SV_Position as it is written",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.invert_y, true); }},
    {"-fvk-use-dx-position-w", "", "", kShaderToo, "Give a pixel shader's SV_Position Direct3D's w",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.reciprocal_position_w, true); }},
    {"-fvk-support-nonzero-base-vertex", "", "", kShaderToo,
     "Count SV_VertexID from the first vertex",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.subtract_base_vertex, true); }},
    {"-fvk-support-nonzero-base-instance", "", "", kShaderToo,
     "Count SV_InstanceID from the first instance",
     [](Arguments& a, Value) { return Set(a.hlsl.vulkan.subtract_base_instance, true); }},

    // These change nothing that a pipeline can see.
    {"-Cc", "", "", kShaderToo, "", Ignore},
    {"-Ges", "", "", kShaderToo, "", Ignore},
    {"-Gfa", "", "", kShaderToo, "", Ignore},
    {"-Gfp", "", "", kShaderToo, "", Ignore},
    {"-Lx", "", "", kShaderToo, "", Ignore},
    {"-Ni", "", "", kShaderToo, "", Ignore},
    {"-No", "", "", kShaderToo, "", Ignore},
    {"-Qembed_debug", "", "", kShaderToo, "", Ignore},
    {"-Qstrip_debug", "", "", kShaderToo, "", Ignore},
    {"-Qstrip_priv", "", "", kShaderToo, "", Ignore},
    {"-Qstrip_reflect", "", "", kShaderToo, "", Ignore},
    {"-Qstrip_rootsignature", "", "", kShaderToo, "", Ignore},
    {"-Vd", "", "", kShaderToo, "", Ignore},
    {"-Zsb", "", "", kShaderToo, "", Ignore},
    {"-Zss", "", "", kShaderToo, "", Ignore},
    {"-all-resources-bound", "", "", kShaderToo, "", Ignore},
    {"-all_resources_bound", "", "", kShaderToo, "", Ignore},
    {"-disable-payload-qualifiers", "", "", kShaderToo, "", Ignore},
    {"-enable-payload-qualifiers", "", "", kShaderToo, "", Ignore},
    {"-fcgl", "", "", kShaderToo, "", Ignore},
    {"-fdiagnostics-show-option", "", "", kShaderToo, "", Ignore},
    {"-fno-diagnostics-show-option", "", "", kShaderToo, "", Ignore},
    {"-fspv-fix-func-call-arguments", "", "", kShaderToo, "", Ignore},
    {"-fspv-reduce-load-size", "", "", kShaderToo, "", Ignore},
    {"-nologo", "", "", kShaderToo, "", Ignore},
    {"-pack-prefix-stable", "", "", kShaderToo, "", Ignore},
    {"-res-may-alias", "", "", kShaderToo, "", Ignore},
    {"-rootsig-define", "", "NAME", kShaderToo, "", Ignore},
    {"-validator-version", "", "VERSION", kShaderToo, "", Ignore},
    {"-force-rootsig-ver", "", "VERSION", kShaderToo, "", Ignore},
};

}  // namespace

std::span<const Option> DxcOptions() { return kDxcOptions; }

}  // namespace umber::cli
