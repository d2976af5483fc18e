#include "api/c/options.h"

#include <algorithm>
#include <limits>
#include <string_view>

#include "base/id.h"

namespace umber {
namespace {

static_assert(UMBER_FORMAT_HLSL_FXC == Index(Format::kHlslFxc));
static_assert(UMBER_DEMOTE_NEVER == Index(DemoteToHelper::kNever));
static_assert(UMBER_DENORMALS_FLUSH_TO_ZERO == Index(Denormals::kFlushToZero));
static_assert(UMBER_LAYOUT_SCALAR == Index(BufferLayout::kScalar));

template <typename T>
void Set(T& field, uint32_t value) {
  field = static_cast<T>(value);
}

template <auto kField>
void SetGenerate(umber_options& options, uint32_t value) {
  Set(options.generate.*kField, value);
}

template <auto kField>
void SetDebug(umber_options& options, uint32_t value) {
  Set(options.generate.debug.*kField, value);
}

template <auto kField>
void SetDirect3d(umber_options& options, uint32_t value) {
  Set(options.generate.hlsl.*kField, value);
}

template <auto kField>
void SetHlsl(umber_options& options, uint32_t value) {
  Set(options.hlsl.*kField, value);
}

template <auto kField>
void SetVulkan(umber_options& options, uint32_t value) {
  Set(options.hlsl.vulkan.*kField, value);
}

template <auto kField>
void SetSpirv(umber_options& options, uint32_t value) {
  Set(options.generate.spirv.*kField, value);
  Set(options.hlsl.spirv.*kField, value);
}

void SetFormat(umber_options& options, uint32_t value) {
  Set(options.generate.format, value);
  options.hlsl.for_spirv = value == UMBER_FORMAT_SPIRV;
}

void SetValidation(umber_options& options, uint32_t value) {
  options.generate.validate_ir = options.wgsl.validate_ir = options.hlsl.validate_ir = value != 0;
}

template <auto kField>
void SetReadLimit(umber_options& options, uint32_t value) {
  options.wgsl.limits.*kField = options.hlsl.limits.*kField = value;
}

template <auto kField>
void SetGenerateLimit(umber_options& options, uint32_t value) {
  options.generate.limits.*kField = value;
}

void SetDepthRangeOffset(umber_options& options, uint32_t value) {
  options.generate.spirv.depth_range_offset = value;
  if (value == UINT32_MAX) options.generate.spirv.depth_range_offset.reset();
}

// Without a list, everything is allowed.
template <typename T>
void Limit(std::optional<std::vector<T>>& list, bool is_limited) {
  if (!is_limited) {
    list.reset();
  } else if (!list) {
    list.emplace();
  }
}

template <typename T, typename Item>
void Allow(std::optional<std::vector<T>>& list, Item item) {
  Limit(list, true);
  list->emplace_back(item);
}

template <auto kField>
void LimitWgsl(umber_options& options, uint32_t value) {
  Limit(options.wgsl.*kField, value != 0);
}

void LimitFragmentLocations(umber_options& options, uint32_t value) {
  Limit(options.generate.hlsl.fragment_locations, value != 0);
}

void AddFragmentLocation(umber_options& options, uint32_t value) {
  Allow(options.generate.hlsl.fragment_locations, value);
}

struct NumberOption {
  uint32_t option;
  uint32_t greatest;
  void (*set)(umber_options&, uint32_t);
};

constexpr uint32_t kAny = std::numeric_limits<uint32_t>::max();

constexpr NumberOption kNumberOptions[] = {
    {UMBER_OPTION_FORMAT, UMBER_FORMAT_HLSL_FXC, SetFormat},
    {UMBER_OPTION_ROBUSTNESS, 1, SetGenerate<&GenerateOptions::robustness>},
    {UMBER_OPTION_ZERO_WORKGROUP_MEMORY, 1, SetGenerate<&GenerateOptions::zero_workgroup_memory>},
    {UMBER_OPTION_RENAME_ALL, 1, SetGenerate<&GenerateOptions::rename_all>},
    {UMBER_OPTION_DEMOTE_TO_HELPER, UMBER_DEMOTE_NEVER,
     SetGenerate<&GenerateOptions::demote_to_helper>},
    {UMBER_OPTION_VALIDATE_IR, 1, SetValidation},
    {UMBER_OPTION_DEBUG_TEXT, 1, SetDebug<&DebugOptions::text>},
    {UMBER_OPTION_DEBUG_LINES, 1, SetDebug<&DebugOptions::lines>},
    {UMBER_OPTION_DEBUG_VARIABLES, 1, SetDebug<&DebugOptions::variables>},
    {UMBER_OPTION_WGSL_LIMIT_EXTENSIONS, 1, LimitWgsl<&ReadOptions::extensions>},
    {UMBER_OPTION_WGSL_LIMIT_LANGUAGE_FEATURES, 1, LimitWgsl<&ReadOptions::language_features>},
    {UMBER_OPTION_SPIRV_MINOR_VERSION, Index(SpirvVersion::k1_6), SetSpirv<&SpirvOptions::version>},
    {UMBER_OPTION_SPIRV_UNIVERSAL, 1, SetSpirv<&SpirvOptions::universal>},
    {UMBER_OPTION_SPIRV_MAX_ID, kAny, SetSpirv<&SpirvOptions::max_id>},
    {UMBER_OPTION_SPIRV_VULKAN_MEMORY_MODEL, 1, SetSpirv<&SpirvOptions::vulkan_memory_model>},
    {UMBER_OPTION_SPIRV_MAXIMAL_RECONVERGENCE, 1, SetSpirv<&SpirvOptions::maximal_reconvergence>},
    {UMBER_OPTION_SPIRV_STRICT_FLOATS, 1, SetSpirv<&SpirvOptions::strict_floats>},
    {UMBER_OPTION_SPIRV_DENORMALS, UMBER_DENORMALS_FLUSH_TO_ZERO,
     SetSpirv<&SpirvOptions::denormals>},
    {UMBER_OPTION_SPIRV_IO_16BIT, 1, SetSpirv<&SpirvOptions::io_16bit>},
    {UMBER_OPTION_SPIRV_INTEGER_DOT_PRODUCT, 1, SetSpirv<&SpirvOptions::integer_dot_product>},
    {UMBER_OPTION_SPIRV_WORKGROUP_INITIALIZERS, 1, SetSpirv<&SpirvOptions::workgroup_initializers>},
    {UMBER_OPTION_SPIRV_RELAXED_UNIFORM_LAYOUT, 1, SetSpirv<&SpirvOptions::relaxed_uniform_layout>},
    {UMBER_OPTION_SPIRV_POINT_SIZE, 1, SetSpirv<&SpirvOptions::point_size>},
    {UMBER_OPTION_SPIRV_DEPTH_RANGE_OFFSET, kAny, SetDepthRangeOffset},
    {UMBER_OPTION_SPIRV_OPEN_OVERRIDES, 1, SetSpirv<&SpirvOptions::open_overrides>},
    {UMBER_OPTION_SPIRV_SPELL_OUT_ZEROS, 1, SetSpirv<&SpirvOptions::spell_out_zeros>},
    {UMBER_OPTION_DIRECT3D_MINOR_SHADER_MODEL, Index(HlslShaderModel::k6_9),
     SetDirect3d<&HlslOptions::shader_model>},
    {UMBER_OPTION_DIRECT3D_ROOT_CONSTANT_SPACE, kAny,
     SetDirect3d<&HlslOptions::root_constant_space>},
    {UMBER_OPTION_DIRECT3D_OFFSET_DRAW_INDICES, 1, SetDirect3d<&HlslOptions::offset_draw_indices>},
    {UMBER_OPTION_DIRECT3D_LIMIT_FRAGMENT_LOCATIONS, 1, LimitFragmentLocations},
    {UMBER_OPTION_DIRECT3D_ADD_FRAGMENT_LOCATION, kAny, AddFragmentLocation},
    {UMBER_OPTION_HLSL_VERSION, kAny, SetHlsl<&HlslReadOptions::version>},
    {UMBER_OPTION_HLSL_ENABLE_16BIT_TYPES, 1, SetHlsl<&HlslReadOptions::enable_16bit_types>},
    {UMBER_OPTION_HLSL_ROW_MAJOR_MATRICES, 1, SetHlsl<&HlslReadOptions::row_major_matrices>},
    {UMBER_OPTION_HLSL_DEFAULT_SPACE, kAny, SetHlsl<&HlslReadOptions::default_space>},
    {UMBER_OPTION_HLSL_FINITE_MATH_ONLY, 1, SetHlsl<&HlslReadOptions::finite_math_only>},
    {UMBER_OPTION_HLSL_KEEP_UNUSED_CODE, 1, SetHlsl<&HlslReadOptions::keep_unused_code>},
    {UMBER_OPTION_HLSL_WARNINGS, 1, SetHlsl<&HlslReadOptions::warnings>},
    {UMBER_OPTION_HLSL_WARNINGS_ARE_ERRORS, 1, SetHlsl<&HlslReadOptions::warnings_are_errors>},
    {UMBER_OPTION_VULKAN_LAYOUT, UMBER_LAYOUT_SCALAR, SetVulkan<&VulkanOptions::layout>},
    {UMBER_OPTION_VULKAN_LEGACY_BUFFER_MATRIX_ORDER, 1,
     SetVulkan<&VulkanOptions::legacy_buffer_matrix_order>},
    {UMBER_OPTION_VULKAN_UNKNOWN_IMAGE_FORMATS, 1,
     SetVulkan<&VulkanOptions::unknown_image_formats>},
    {UMBER_OPTION_VULKAN_SHIFT_UNREGISTERED, 1, SetVulkan<&VulkanOptions::shift_unregistered>},
    {UMBER_OPTION_VULKAN_FLATTEN_RESOURCE_ARRAYS, 1,
     SetVulkan<&VulkanOptions::flatten_resource_arrays>},
    {UMBER_OPTION_VULKAN_PRESERVE_BINDINGS, 1, SetVulkan<&VulkanOptions::preserve_bindings>},
    {UMBER_OPTION_VULKAN_PRESERVE_INTERFACE, 1, SetVulkan<&VulkanOptions::preserve_interface>},
    {UMBER_OPTION_VULKAN_ALPHABETICAL_LOCATIONS, 1,
     SetVulkan<&VulkanOptions::alphabetical_locations>},
    {UMBER_OPTION_VULKAN_PACK_LOCATIONS, 1, SetVulkan<&VulkanOptions::pack_locations>},
    {UMBER_OPTION_VULKAN_INVERT_Y, 1, SetVulkan<&VulkanOptions::invert_y>},
    {UMBER_OPTION_VULKAN_RECIPROCAL_POSITION_W, 1,
     SetVulkan<&VulkanOptions::reciprocal_position_w>},
    {UMBER_OPTION_VULKAN_SUBTRACT_BASE_VERTEX, 1, SetVulkan<&VulkanOptions::subtract_base_vertex>},
    {UMBER_OPTION_VULKAN_SUBTRACT_BASE_INSTANCE, 1,
     SetVulkan<&VulkanOptions::subtract_base_instance>},
    {UMBER_OPTION_VULKAN_REFLECT, 1, SetVulkan<&VulkanOptions::reflect>},
    {UMBER_OPTION_MAX_SOURCE_BYTES, kAny, SetReadLimit<&ReadLimits::source_bytes>},
    {UMBER_OPTION_MAX_NESTING, kAny, SetReadLimit<&ReadLimits::nesting>},
    {UMBER_OPTION_MAX_TOKENS, kAny, SetReadLimit<&ReadLimits::tokens>},
    {UMBER_OPTION_MAX_TYPE_BYTES, kAny, SetReadLimit<&ReadLimits::type_bytes>},
    {UMBER_OPTION_MAX_INCLUDE_DEPTH, kAny, SetReadLimit<&ReadLimits::include_depth>},
    {UMBER_OPTION_MAX_MACRO_TOKENS, kAny, SetReadLimit<&ReadLimits::macro_tokens>},
    {UMBER_OPTION_MAX_INSTANTIATION_STEPS, kAny, SetReadLimit<&ReadLimits::instantiation_steps>},
    {UMBER_OPTION_MAX_ADDED_INSTRUCTIONS, kAny,
     SetGenerateLimit<&GenerateLimits::added_instructions>},
    {UMBER_OPTION_MAX_OUTPUT_BYTES, kAny, SetGenerateLimit<&GenerateLimits::output_bytes>},
};

bool IsRegisterClass(char c) { return std::string_view("bstu").find(c) != std::string_view::npos; }

}  // namespace
}  // namespace umber

umber_options* umber_options_create() { return new umber_options; }

umber_options* umber_options_copy(const umber_options* options) {
  return new umber_options(*options);
}

void umber_options_destroy(umber_options* options) { delete options; }

umber_status umber_options_set_number(umber_options* options, uint32_t option, uint32_t value) {
  const auto* row = std::ranges::find(umber::kNumberOptions, option, &umber::NumberOption::option);
  if (row == std::end(umber::kNumberOptions) || value > row->greatest) return UMBER_BAD_INPUT;
  if (option == UMBER_OPTION_HLSL_VERSION && std::ranges::count(umber::kHlslVersions, value) == 0) {
    return UMBER_BAD_INPUT;
  }
  row->set(*options, value);
  return UMBER_OK;
}

umber_status umber_options_set_text(umber_options* options, uint32_t option, const char* text) {
  umber::HlslReadOptions& hlsl = options->hlsl;
  umber::GenerateOptions& generate = options->generate;
  switch (option) {
    case UMBER_OPTION_FILE_NAME: options->wgsl.file_name = hlsl.file_name = text; break;
    case UMBER_OPTION_ENTRY_POINT:
      generate.entry_point = text;
      hlsl.entry_point = *text != '\0' ? text : umber::HlslReadOptions().entry_point;
      break;
    case UMBER_OPTION_NEW_ENTRY_POINT_NAME: generate.new_entry_point_name = text; break;
    case UMBER_OPTION_WGSL_ADD_EXTENSION: umber::Allow(options->wgsl.extensions, text); break;
    case UMBER_OPTION_WGSL_ADD_LANGUAGE_FEATURE:
      umber::Allow(options->wgsl.language_features, text);
      break;
    case UMBER_OPTION_SPIRV_ADD_EXTENSION:
      generate.spirv.extensions.emplace_back(text);
      hlsl.spirv.extensions.emplace_back(text);
      break;
    case UMBER_OPTION_HLSL_PROFILE: hlsl.profile = text; break;
    case UMBER_OPTION_HLSL_ADD_DEFINE: hlsl.defines.emplace_back(text); break;
    case UMBER_OPTION_HLSL_ADD_INCLUDE_FOLDER: hlsl.include_folders.emplace_back(text); break;
    case UMBER_OPTION_HLSL_ADD_DISABLED_WARNING: hlsl.disabled_warnings.emplace_back(text); break;
    default: return UMBER_BAD_INPUT;
  }
  return UMBER_OK;
}

umber_status umber_options_set_binding(umber_options* options, uint32_t option, uint32_t set,
                                       uint32_t binding) {
  umber::VulkanOptions& vulkan = options->hlsl.vulkan;
  const umber::ResourceSlot value = {set, binding};
  switch (option) {
    case UMBER_OPTION_DIRECT3D_ADD_SIZED_BUFFER:
      options->generate.hlsl.sized_buffers.push_back(value);
      break;
    case UMBER_OPTION_VULKAN_GLOBALS_BINDING: vulkan.globals_binding = value; break;
    case UMBER_OPTION_VULKAN_RESOURCE_HEAP_BINDING: vulkan.resource_heap_binding = value; break;
    case UMBER_OPTION_VULKAN_SAMPLER_HEAP_BINDING: vulkan.sampler_heap_binding = value; break;
    case UMBER_OPTION_VULKAN_COUNTER_HEAP_BINDING: vulkan.counter_heap_binding = value; break;
    default: return UMBER_BAD_INPUT;
  }
  return UMBER_OK;
}

umber_status umber_options_shift_registers(umber_options* options, char register_class,
                                           int64_t space, int32_t shift) {
  if (!umber::IsRegisterClass(register_class) || space < UMBER_NONE || space > umber::kAny) {
    return UMBER_BAD_INPUT;
  }
  umber::RegisterShift rule = {.register_class = register_class, .shift = shift};
  if (space != UMBER_NONE) rule.space = static_cast<uint32_t>(space);
  options->hlsl.vulkan.shifts.push_back(rule);
  return UMBER_OK;
}

umber_status umber_options_bind_register(umber_options* options, char register_class,
                                         uint32_t number, uint32_t space, uint32_t set,
                                         uint32_t binding) {
  if (!umber::IsRegisterClass(register_class)) return UMBER_BAD_INPUT;
  options->hlsl.vulkan.register_bindings.push_back({register_class, number, space, {set, binding}});
  return UMBER_OK;
}

umber_status umber_options_map_binding(umber_options* options, uint32_t part, uint32_t group,
                                       uint32_t binding, uint32_t to_group, uint32_t to_binding) {
  if (part > UMBER_PART_PARAMETERS) return UMBER_BAD_INPUT;
  std::vector<umber::BindingMapping>& map = options->generate.bindings;
  const umber::ResourceSlot from = {group, binding};
  const umber::ResourceSlot to = {to_group, to_binding};
  auto row = std::ranges::find(map, from, &umber::BindingMapping::from);
  if (row == map.end()) row = map.insert(row, {from, from});
  if (part == UMBER_PART_RESOURCE) row->to = to;
  if (part == UMBER_PART_SECOND_PLANE) row->second_plane = to;
  if (part == UMBER_PART_PARAMETERS) row->parameters = to;
  return UMBER_OK;
}

void umber_options_set_override(umber_options* options, const char* key, double value) {
  std::vector<umber::OverrideValue>& overrides = options->generate.overrides;
  std::erase_if(overrides, [&](const umber::OverrideValue& each) { return each.key == key; });
  overrides.push_back({key, value});
}

void umber_options_set_include_loader(umber_options* options, umber_include_loader loader,
                                      void* context) {
  options->hlsl.load_include = nullptr;
  if (loader == nullptr) return;
  options->hlsl.load_include = [=](const std::string& path) -> std::optional<std::string> {
    const char* bytes = nullptr;
    size_t size = 0;
    if (!loader(context, path.c_str(), &bytes, &size)) return std::nullopt;
    return std::string(std::string_view(bytes, size));
  };
}
