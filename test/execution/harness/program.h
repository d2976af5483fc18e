// Translates a shader through the public interface, validates the SPIR-V, and runs it to its end.
#ifndef UMBER_TEST_EXECUTION_HARNESS_PROGRAM_H_
#define UMBER_TEST_EXECUTION_HARNESS_PROGRAM_H_

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "test/execution/harness/resources.h"
#include "umber/hlsl.h"
#include "umber/reflection.h"

namespace umber::test {

// How a source becomes the SPIR-V that runs.
enum class Route {
  kDirect,  // With the optimizer if that is the language's default.
  kUnoptimized,
  kOptimized,
  kHlsl,           // It is written as HLSL, and that is read.
  kHlslFxc,        // The same, with the HLSL for FXC.
  kOptimizedHlsl,  // The same, with the optimizer on as it is written, and off as it is read.
  kGlsl,           // It is written as GLSL, which runs on OpenGL.
  kWgsl,           // It is written as WGSL, and that is read.
  kMinifiedWgsl,   // The same, optimized and minified.
};

// Ends the test as skipped.
[[noreturn]] void Skip(const std::string& reason);

// Whether UMBER_THROUGH_HLSL is set, which makes `Route::kHlsl` the default.
bool ThroughHlsl();
// Likewise for UMBER_THROUGH_GLSL and `Route::kGlsl`. If it is `450`, that is the version.
bool ThroughGlsl();
// UMBER_THROUGH_WGSL does so for `Route::kWgsl`, and skips HLSL that WGSL cannot express.
// Otherwise it is `kDirect`, or with UMBER_OTHER_OPTIMIZATION, the opposite of the language's
// default.
Route DefaultRoute(bool is_hlsl = false);

struct Program {
  std::string source;
  std::vector<Binding> bindings;  // Numbered from 0 in each group.
  Words immediates;
  GenerateOptions options;
  std::map<uint32_t, Word> specializations;  // By id.
  // Present if the source is HLSL. Each stage's profile is for `shader_model`.
  std::optional<HlslReadOptions> hlsl;
  std::string shader_model = "6_6";
  Route route = DefaultRoute();
  // Without it, a build with no assertions lets passes share their sweeps, as it does for users.
  bool validate_ir = true;
  // SPIR-V that the test generated itself, by entry point. It takes the place of `source`.
  std::map<std::string, std::vector<uint32_t>> modules;
};

// A resource's register, or its `vk::binding`, must give its place among the bindings.
Program Hlsl(std::string source, std::vector<Binding> bindings = {});

// The validated SPIR-V of an entry point.
std::string Translate(const Program& program, VkShaderStageFlagBits stage, const char* entry_point);

// An entry point in the format that the program's options give.
struct Written {
  std::string refusal;
  std::string text;
  EntryPointReflection interface;
};
Written Write(const Program& program, VkShaderStageFlagBits stage, const char* entry_point);

// Runs the entry point `main`.
void Dispatch(const Program& program, VkExtent3D workgroups = {1, 1, 1});

// One vertex input, with four words for each vertex.
struct Attribute {
  VkFormat format;
  Words values;
};

// What every channel of a colour attachment holds until it is drawn to. Attachments hold floats.
inline constexpr double kClear = -1;
inline constexpr double kClearDepth = 0.5;
inline const Words kUndrawn(4, kClear);

inline constexpr TextureShape kColor = {};

// A list of triangles. As in WebGPU, y points up in clip space, and down in the framebuffer, and
// a triangle whose vertices run counter-clockwise faces the front.
struct Drawing {
  std::vector<Texture> colors;  // By location. At least one.
  std::optional<Texture> depth;
  VkCompareOp depth_test = VK_COMPARE_OP_ALWAYS;
  bool blend_two_sources = false;     // Writes source 0 * (1 - source 1).
  std::vector<Attribute> attributes;  // By location.
  uint32_t vertex_count = 3;
  uint32_t instance_count = 1;
  uint32_t first_vertex = 0;
  uint32_t first_instance = 0;
  bool points = false;  // In place of triangles.

  // The stages that only HLSL has.
  uint32_t patch_points = 0;   // If it is not 0, `hs` and `ds` run.
  bool geometry = false;       // `gs` runs.
  uint32_t mesh_groups = 0;    // If it is not 0, `ms` runs in place of `vs`.
  bool amplification = false;  // `as` runs first.
};

// Clears the attachments, then runs the entry points `vs` and `fs`, and any that the drawing adds.
void Draw(const Program& program, const Drawing& drawing);

// WGSL for a `vs` that covers the framebuffer with one triangle, at depth 0.25.
inline const std::string kCoveringVertexShader = R"(
  @vertex fn vs(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[index], 0.25, 1);
  }
)";

// The same in HLSL.
inline const std::string kCoveringHlslVertexShader = R"(
  float4 vs(uint index : SV_VertexID) : SV_Position {
    return float4(index == 1 ? 3 : -1, index == 2 ? 3 : -1, 0.25, 1);
  }
)";

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_PROGRAM_H_
