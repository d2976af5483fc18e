// Settings for reading a shader and for generating code from it. Start from the defaults and set
// fields by name: later releases add fields.
#ifndef UMBER_OPTIONS_H_
#define UMBER_OPTIONS_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "umber/limits.h"

namespace umber {

// Called as each stage or pass ends. All are debugging aids: names and text IR may change.
struct Observer {
  std::function<void(std::string_view stage, uint64_t nanoseconds)> on_time;
  std::function<void(std::string_view stage, std::string_view text_ir)> on_ir;
  // After `on_time`, for a pass that runs only when something in the shader needs it.
  std::function<void(std::string_view stage, std::string_view what_asked)> on_need;
};

// A list of names that has none. In an optional list, `{}` would mean that there is no list.
inline std::vector<std::string> EmptyList() { return {}; }

struct ReadOptions {
  std::string file_name = "<input>";  // Shown in diagnostics.
  // What the device has, by the names in `enable` and in `requires`. Without a list, it has all;
  // for none, set `EmptyList()`. A name that Umber does not know is ignored.
  std::optional<std::vector<std::string>> extensions;
  std::optional<std::vector<std::string>> language_features;
  // Allow `enable wgpu_binding_array`, which is not WebGPU's, whatever `extensions` says.
  bool binding_arrays = false;
  bool warn_of_unreachable_code = true;
  ReadLimits limits;

  bool validate_ir = false;  // Check the IR that the reader built.
  Observer observer;
};

enum class Format : uint8_t {
  kSpirv,
  kHlsl,     // HLSL 2021, for DXC.
  kHlslFxc,  // Shader model 5.1, for FXC.
  kWgsl,
  kMsl,
  kGlsl,
};

constexpr bool IsHlsl(Format format) {
  return format == Format::kHlsl || format == Format::kHlslFxc;
}

// How `discard` keeps an invocation running for its neighbours' derivatives.
enum class DemoteToHelper : uint8_t {
  kAuto,    // Rewrite the shader wherever the target has no demote of its own.
  kAlways,  // Rewrite the shader.
  kNever,   // Use the target's own.
};

// Whether Umber's optimizer runs. docs/optimizer.md says what it does.
enum class Optimization : uint8_t {
  kAuto,  // For SPIR-V from HLSL, as with DXC, unless debug information is to show variables.
  kOn,
  kOff,
};

// A value for an `override`. `key` is its name, or its `@id` in decimal.
struct OverrideValue {
  std::string key;
  double value = 0;
};

// WGSL's group and binding, Vulkan's descriptor set and binding, or Direct3D's register space and
// number.
struct ResourceSlot {
  // The `binding` of a register that the source leaves for Direct3D's compiler to choose.
  static constexpr uint32_t kUnassigned = ~uint32_t{0};

  uint32_t group = 0;
  uint32_t binding = 0;

  friend bool operator==(ResourceSlot, ResourceSlot) = default;
};

// Where one of WGSL's resources goes in the target.
struct BindingMapping {
  ResourceSlot from;
  ResourceSlot to;
  // An external texture's other texture and its uniform buffer. Without them, each has the slot
  // that it would have with no mapping.
  std::optional<ResourceSlot> second_plane;
  std::optional<ResourceSlot> parameters;
};

// A u32 among the embedder's constants that belongs to one of WGSL's storage buffers.
struct BufferConstant {
  ResourceSlot buffer;  // As the source has it, before any binding map.
  uint32_t offset = 0;
};

// One block that holds the shader's `var<immediate>` and the values that the embedder supplies.
// Each offset is in bytes, and a multiple of 4. docs/browsers.md says which target reads which.
struct EmbedderConstants {
  // A uniform buffer's. Without it, the block is where the target has immediate data.
  std::optional<ResourceSlot> slot;
  uint32_t size = 0;            // The block is declared with at least this many bytes.
  uint32_t immediate_data = 0;  // Where the shader's own data starts.

  std::optional<uint32_t> first_vertex;     // A u32, which is added to `vertex_index`.
  std::optional<uint32_t> first_instance;   // Likewise for `instance_index`.
  std::optional<uint32_t> workgroup_count;  // Three u32s.
  std::optional<uint32_t> depth_range;      // Two f32s, to which `frag_depth` is clamped.
  // The bytes that the shader may use of a buffer: at least its reflected `minimum_size`.
  std::vector<BufferConstant> buffer_sizes;
  // Dynamic offsets, in bytes, which are added to each access. Without a size, such a buffer runs
  // to the end of its descriptor.
  std::vector<BufferConstant> buffer_offsets;
};

// Each guard may be turned off for a device that gives the same protection itself. All but
// `integer_division` also need `GenerateOptions::robustness`.
struct GuardOptions {
  bool runtime_arrays = true;  // Clamp indices into runtime-sized arrays.
  bool textures = true;        // Clamp the coordinates, layer, level and sample of a texture load.
  bool loops = true;           // Make each loop end.
  bool integer_division = true;
  bool range_analysis = true;  // Leave out the clamp of an index that is proved to be in range.
  // Buffers, by the source's slots, in which no index is clamped.
  std::vector<ResourceSlot> bounded_buffers;
};

// WGSL needs 1.3 or later.
enum class SpirvVersion : uint8_t { k1_0, k1_1, k1_2, k1_3, k1_4, k1_5, k1_6 };

// What becomes of 32-bit floats that are too small to be normal.
enum class Denormals : uint8_t { kAny, kPreserve, kFlushToZero };

struct SpirvOptions {
  SpirvVersion version = SpirvVersion::k1_3;
  bool universal = false;  // The target is not Vulkan, so a library may export functions.
  // Unless it is empty, the only extensions that may be used. "KHR" stands for all of Khronos's.
  std::vector<std::string> extensions;

  uint32_t max_id = 0x3fffff;
  bool vulkan_memory_model = false;
  bool maximal_reconvergence = false;
  bool strict_floats = false;  // No contraction, and signed zeros, infinities and NaNs are kept.
  Denormals denormals = Denormals::kAny;
  // Write a zero of up to 1,024 parts by its parts. SPIRV-Tools 2023.1 crashes as it optimizes a
  // product with a matrix that came from OpConstantNull.
  bool spell_out_zeros = false;

  // The rest are for WGSL. First, the device's features: docs/spirv.md has Vulkan's names.
  bool io_16bit = true;  // Without it, f16 inputs and outputs are 32 bits wide.
  bool integer_dot_product = false;
  bool workgroup_initializers = false;  // The driver zeroes workgroup variables when asked.
  bool relaxed_uniform_layout = false;
  // Without one of these, such data that holds an f16 is read as words.
  bool uniform_16bit = true;
  bool immediate_16bit = true;
  bool subgroup_uniform_control_flow = false;  // Unused where there is maximal reconvergence.
  // Textures, by the source's slots, whose descriptors hold an immutable sampler, so that a sampler
  // may be mapped to the same slot. That of an external texture converts from YCbCr.
  std::vector<ResourceSlot> static_sampler_textures;

  bool point_size = false;  // A vertex shader writes a point size of 1, as points need.
  // Clamp `frag_depth` to the two floats at this byte offset in the push constants.
  std::optional<uint32_t> depth_range_offset;
  // Make a specialization constant of each override that is given no value. One that cannot be gets
  // a warning that says why.
  bool open_overrides = false;
};

enum class HlslShaderModel : uint8_t { k6_0, k6_1, k6_2, k6_3, k6_4, k6_5, k6_6, k6_7, k6_8, k6_9 };

// docs/hlsl-output.md describes what the application must bind.
struct HlslOptions {
  HlslShaderModel shader_model = HlslShaderModel::k6_6;  // For DXC.
  // The register space of immediate data (b0), the draw's or dispatch's constants (b1), and the
  // sizes of buffers (b2).
  uint32_t root_constant_space = 1000;
  // Add the draw's first vertex and first instance, which Direct3D leaves out, to the indices.
  bool offset_draw_indices = false;
  // The locations that the fragment stage declares. A vertex shader then outputs no others.
  std::optional<std::vector<uint32_t>> fragment_locations;
  // WGSL's storage buffers, by the source's slots, whose sizes in bytes b2 holds in this order.
  std::vector<ResourceSlot> sized_buffers;
  // The vertex inputs that are `snorm10-10-10-2`, and are fetched as R10G10B10A2_UINT.
  std::vector<uint32_t> snorm10_locations;
  bool direct3d11 = false;  // For FXC: shader model 5.0, which has no register spaces.
  bool hlsl_2018 = false;   // For DXC: that version of the language, and not 2021.
};

enum class MslVersion : uint8_t { k2_2, k2_3, k2_4, k3_0, k3_1, k3_2 };

// Metal numbers each of these from zero.
enum class MslTable : uint8_t { kBuffer, kTexture, kSampler };

// The index of the resource of this kind that has the slot, after any binding map.
struct MslBinding {
  ResourceSlot slot;
  MslTable table = MslTable::kBuffer;
  uint32_t index = 0;
};

// Holds those of a group's resources that no MslBinding lists.
struct MslArgumentBuffer {
  uint32_t group = 0;
  uint32_t index = 0;  // Among the buffers.
};

// Where the vertex input at a location lies in a buffer.
struct MslVertexAttribute {
  uint32_t location = 0;
  std::string format;   // As WebGPU names it, such as "float32x3".
  uint32_t buffer = 0;  // An index among the buffers.
  uint32_t offset = 0;  // In bytes, as the stride is.
  uint32_t stride = 0;
  bool per_instance = false;
};

// docs/msl.md describes what the application must bind.
struct MslOptions {
  MslVersion version = MslVersion::k3_0;
  // A resource that neither of these two places takes the lowest free index, in order of slot.
  std::vector<MslBinding> bindings;
  std::vector<MslArgumentBuffer> argument_buffers;
  std::optional<uint32_t> immediate_buffer;  // Without it, the lowest index that is left.
  uint32_t sizes_buffer = 30;
  // Unless it is empty, a vertex shader reads its inputs from the buffers itself.
  std::vector<MslVertexAttribute> vertex_attributes;
  uint32_t sample_mask = ~uint32_t{0};  // A fragment covers only these samples.
  bool point_size = false;              // A vertex shader writes a point size of 1, as points need.
};

enum class GlslVersion : uint8_t { kEs310, k450 };

// docs/glsl.md describes what the application must bind and set.
struct GlslOptions {
  GlslVersion version = GlslVersion::kEs310;
  // Negate a position's y, so that a framebuffer's first row is its top, as in WebGPU and Direct3D.
  bool flip_y = true;
  // Move a position's z from the range 0 to w into OpenGL's, from -w to w.
  bool remap_z = true;
  // The vertex inputs whose buffers hold blue, green, red and alpha in that order.
  std::vector<uint32_t> bgra_locations;
};

// The texel format of one storage texture, by the texture's name in the source.
struct StorageFormat {
  std::string texture;
  std::string format;  // As WGSL spells it, such as "rgba8unorm".
};

// docs/wgsl-output.md describes these.
struct WgslOutputOptions {
  bool all_entry_points = false;  // Write one module that has them all, in place of `entry_point`.
  bool minify = false;            // Shorten every name but the interface's, and drop spaces.

  // The rest supply what HLSL does not say. Of two formats for one texture, the last counts.
  std::vector<StorageFormat> storage_formats;
  // A resource whose binding is taken gets a higher one, which reflection reports.
  bool move_colliding_bindings = false;
};

// What a debugger is told. The HLSL writer heeds only `lines`, and writes `#line`.
struct DebugOptions {
  bool file_names = false;
  bool text = false;   // Each source file's name and text.
  bool lines = false;  // Each instruction's file and line.
  // Those, and functions, types and variables, as NonSemantic.Shader.DebugInfo.100.
  bool variables = false;
  bool tool = false;         // Say what made the module, from SPIR-V 1.1.
  std::string command_line;  // For `tool` and `variables`.

  bool any() const { return file_names || text || lines || variables || tool; }
};

struct GenerateOptions {
  Format format = Format::kSpirv;
  std::string entry_point;           // May be empty when the module has only one.
  std::string new_entry_point_name;  // In the output, if it is to differ from the source's.
  std::vector<OverrideValue> overrides;
  // For WGSL. A resource that is not listed keeps its slot, and of two rows for one, the last
  // counts.
  std::vector<BindingMapping> bindings;
  std::optional<EmbedderConstants> constants;  // For WGSL.
  bool hdr_video = false;  // External textures' parameters can ask for HLG and PQ.

  bool robustness = true;             // Clamp indices and texture coordinates, and bound loops.
  bool zero_workgroup_memory = true;  // Zero workgroup variables as the shader starts.
  bool rename_all = false;            // Leave out every name but the entry point's.
  DemoteToHelper demote_to_helper = DemoteToHelper::kAuto;
  Optimization optimization = Optimization::kAuto;
  GuardOptions guards;
  std::vector<std::string>
      workarounds;  // For drivers' faults, by the names in umber/workarounds.h.

  SpirvOptions spirv;
  HlslOptions hlsl;
  MslOptions msl;
  GlslOptions glsl;
  WgslOutputOptions wgsl;
  DebugOptions debug;
  GenerateLimits limits;

  bool validate_ir = false;  // Check the IR after each pass, or each sweep that passes share.
  // Run each pass by itself, for validation and the observer to see. The output is the same.
  bool split_sweeps = false;
  Observer observer;
};

// Bytes that stand for Umber's release and every option but the observer, to compare, hash or store
// as part of a cache's key. Options that differ give keys that differ.
std::string CacheKey(const ReadOptions& options);
std::string CacheKey(const GenerateOptions& options);

}  // namespace umber

#endif  // UMBER_OPTIONS_H_
