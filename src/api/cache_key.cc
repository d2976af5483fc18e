// Spells options as bytes. No value's bytes start another's, so different options never share a
// key.
#include <array>
#include <bit>
#include <type_traits>

#include "umber/umber.h"

namespace umber {
namespace {

// The names bind to a struct's fields by position, so this stops compiling when the struct gains
// one.
#define UMBER_KEY_FIELDS(Type, ...)    \
  void Add(const Type& value) {        \
    const auto& [__VA_ARGS__] = value; \
    AddAll(__VA_ARGS__);               \
  }

class KeyWriter {
 public:
  template <typename Options>
  static std::string KeyOf(const Options& options) {
    KeyWriter writer;
    writer.AddAll(std::string(Version()), options);
    return std::move(writer.key_);
  }

 private:
  void AddAll(const auto&... values) { (Add(values), ...); }

  template <typename Scalar>
  requires std::is_arithmetic_v<Scalar> || std::is_enum_v<Scalar>
  void Add(Scalar value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(Scalar)>>(value);
    key_.append(bytes.data(), bytes.size());
  }
  void Add(const std::string& text) {
    Add(uint64_t{text.size()});
    key_ += text;
  }
  template <typename Element>
  void Add(const std::vector<Element>& list) {
    Add(uint64_t{list.size()});
    for (const Element& element : list) Add(element);
  }
  template <typename Held>
  void Add(const std::optional<Held>& optional) {
    Add(optional.has_value());
    if (optional) Add(*optional);
  }
  void Add(const Observer& /*observer*/) {}

  UMBER_KEY_FIELDS(ReadLimits, source_bytes, tokens, nesting, type_bytes, include_depth,
                   macro_tokens, instantiation_steps)
  UMBER_KEY_FIELDS(ReadOptions, file_name, extensions, language_features, binding_arrays,
                   warn_of_unreachable_code, limits, validate_ir, observer)

  UMBER_KEY_FIELDS(OverrideValue, key, number)
  UMBER_KEY_FIELDS(ResourceSlot, group, binding)
  UMBER_KEY_FIELDS(BindingMapping, from, to, second_plane, parameters)
  UMBER_KEY_FIELDS(BufferConstant, buffer, offset)
  UMBER_KEY_FIELDS(EmbedderConstants, slot, size, immediate_data, first_vertex, first_instance,
                   workgroup_count, depth_range, buffer_sizes, buffer_offsets)
  UMBER_KEY_FIELDS(GuardOptions, runtime_arrays, textures, loops, integer_division, range_analysis,
                   bounded_buffers)
  UMBER_KEY_FIELDS(SpirvOptions, version, universal, extensions, max_id, vulkan_memory_model,
                   maximal_reconvergence, strict_floats, denormals, spell_out_zeros, io_16bit,
                   integer_dot_product, workgroup_initializers, relaxed_uniform_layout,
                   uniform_16bit, immediate_16bit, subgroup_uniform_control_flow,
                   static_sampler_textures, point_size, depth_range_offset, open_overrides)
  UMBER_KEY_FIELDS(HlslOptions, shader_model, root_constant_space, offset_draw_indices,
                   fragment_locations, sized_buffers, snorm10_locations, direct3d11, hlsl_2018)
  UMBER_KEY_FIELDS(MslBinding, slot, table, index)
  UMBER_KEY_FIELDS(MslArgumentBuffer, group, index)
  UMBER_KEY_FIELDS(MslVertexAttribute, location, format, buffer, offset, stride, per_instance)
  UMBER_KEY_FIELDS(MslOptions, version, bindings, argument_buffers, immediate_buffer, sizes_buffer,
                   vertex_attributes, sample_mask, point_size)
  UMBER_KEY_FIELDS(GlslOptions, version, flip_y, remap_z, bgra_locations)
  UMBER_KEY_FIELDS(StorageFormat, texture, format)
  UMBER_KEY_FIELDS(WgslOutputOptions, all_entry_points, minify, storage_formats,
                   move_colliding_bindings)
  UMBER_KEY_FIELDS(DebugOptions, file_names, text, lines, variables, tool, command_line)
  UMBER_KEY_FIELDS(GenerateLimits, added_instructions, output_bytes)
  UMBER_KEY_FIELDS(GenerateOptions, format, entry_point, new_entry_point_name, overrides, bindings,
                   constants, hdr_video, robustness, zero_workgroup_memory, rename_all,
                   demote_to_helper, optimization, guards, workarounds, spirv, hlsl, msl, glsl,
                   wgsl, debug, limits, validate_ir, split_sweeps, observer)

  std::string key_;
};

#undef UMBER_KEY_FIELDS

}  // namespace

std::string CacheKey(const ReadOptions& options) { return KeyWriter::KeyOf(options); }
std::string CacheKey(const GenerateOptions& options) { return KeyWriter::KeyOf(options); }

}  // namespace umber
