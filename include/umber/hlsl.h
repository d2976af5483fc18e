// Settings for reading HLSL, and its preprocessor. Most match an option of DXC.
#ifndef UMBER_HLSL_H_
#define UMBER_HLSL_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "umber/umber.h"

namespace umber {

inline constexpr uint32_t kHlsl202x = 2029;  // The draft after 2021, as DXC numbers it.
inline constexpr uint32_t kHlslVersions[] = {2016, 2017, 2018, 2021, kHlsl202x};

// How buffers are laid out for Vulkan.
enum class BufferLayout : uint8_t {
  kRelaxed,  // std140 and std430, with vectors aligned as their scalars where Vulkan allows it.
  kOpenGl,   // std140 and std430.
  kDirectX,
  kScalar,
};

// Added to the numbers of one class of registers. Of several for a space, the last counts.
struct RegisterShift {
  char register_class = 't';  // One of b, s, t and u.
  int32_t shift = 0;
  std::optional<uint32_t> space;  // Every space, if there is none.
};

struct RegisterBinding {
  char register_class = 't';
  uint32_t number = 0;
  uint32_t space = 0;
  ResourceSlot descriptor;
};

// How HLSL's interface becomes Vulkan's.
struct VulkanOptions {
  BufferLayout layout = BufferLayout::kRelaxed;
  bool legacy_buffer_matrix_order = false;  // Byte-address buffers hold matrices row by row.
  bool unknown_image_formats = false;       // Do not infer a format from the texel's type.

  std::vector<RegisterShift> shifts;
  bool shift_unregistered = false;  // Shift the resources that name no register, too.
  // Unless it is empty, it must cover every resource, and nothing else assigns bindings.
  std::vector<RegisterBinding> register_bindings;
  std::optional<ResourceSlot> globals_binding;
  std::optional<ResourceSlot> resource_heap_binding;
  std::optional<ResourceSlot> sampler_heap_binding;
  std::optional<ResourceSlot> counter_heap_binding;
  bool flatten_resource_arrays = false;  // Give each element a binding of its own.
  bool preserve_bindings = false;        // Keep the resources that the entry point does not use.

  bool preserve_interface = false;  // Keep the inputs that the entry point does not use.
  bool alphabetical_locations = false;
  bool pack_locations = false;
  bool invert_y = false;
  bool reciprocal_position_w = false;
  bool subtract_base_vertex = false;
  bool subtract_base_instance = false;

  bool reflect = false;  // Write semantics, resources' types and their counters.
};

// Keeps what reads have learned about the headers that they share, so that later ones are quicker.
// It changes no output and no diagnostic. Threads may share one, and so may reads with any options.
class HlslCache;

// When the cache would hold more than `max_bytes`, it starts again from nothing.
std::shared_ptr<HlslCache> MakeHlslCache(size_t max_bytes = size_t{128} << 20);

// Start from the defaults and set fields by name: later releases add fields.
struct HlslReadOptions {
  std::string file_name = "<input>";  // Shown in diagnostics, and where includes start from.

  std::vector<std::string> defines;  // Each is `NAME`, `NAME=TEXT` or `NAME(a,b)=TEXT`.
  std::vector<std::string> include_folders;
  // Includes' paths keep their `.` and `..`, as in DXC, and a missing one may be asked for again.
  bool includes_as_spelled = false;
  // Returns a file's bytes, or nothing if there is no such file. It is asked once for each path,
  // which has forward slashes and no needless `.` or `..`. Without it, no include is found.
  std::function<std::optional<std::string>(const std::string& path)> load_include;

  bool legacy_macro_expansion = false;  // As FXC does, expand the arguments that `##` joins.
  bool ignore_line_directives = false;

  std::string profile;      // Such as `ps_6_0`. It may be empty when only preprocessing.
  uint32_t version = 2021;  // One of kHlslVersions.
  bool enable_16bit_types = false;
  // Picks the ABI: Vulkan's layouts, bindings, locations and macros, or else Direct3D's. Either way
  // the shader can generate both SPIR-V and HLSL, unless it has something that one of them lacks.
  bool for_spirv = true;
  // The source can depend on these, so they replace GenerateOptions::spirv.
  SpirvOptions spirv = {.version = SpirvVersion::k1_0};
  VulkanOptions vulkan;

  std::string entry_point = "main";  // A library has its own.
  bool row_major_matrices = false;   // Where the source does not say.
  uint32_t default_space = 0;        // Likewise.
  bool finite_math_only = false;     // Assume that no float is a NaN or an infinity.

  // For a debugger: keep every variable, and the code whose results nothing uses.
  bool keep_unused_code = false;

  bool warnings = true;
  bool warnings_are_errors = false;
  // Each is what follows `-Wno-`: a warning, a group, `everything`, or `error=` and one of those.
  std::vector<std::string> disabled_warnings;
  // Likewise for `-W`. The narrowest name decides, and this list wins a tie.
  std::vector<std::string> enabled_warnings;

  ReadLimits limits;

  bool validate_ir = false;  // Check the IR that the reader built.
  Observer observer;

  std::shared_ptr<HlslCache> cache;  // It may be null.
};

// The source after preprocessing, with `#line` directives that say where each line came from.
Output PreprocessHlsl(std::string source, const HlslReadOptions& options);

}  // namespace umber

#endif  // UMBER_HLSL_H_
