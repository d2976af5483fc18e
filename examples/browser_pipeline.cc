// What a browser does for one compute pipeline: createShaderModule, then createComputePipeline.
#include <cstdio>
#include <optional>
#include <utility>

#include "umber/reflection.h"
#include "umber/utf16.h"

namespace {

constexpr char kPageSource[] = R"(
@id(0) override width: u32;

@group(0) @binding(0) var<storage, read_write> values: array<f32>;
var<workgroup> tile: array<f32, width>;

@compute @workgroup_size(width)
fn reverse(@builtin(local_invocation_index) i: u32) {
  tile[i] = values[i];
  workgroupBarrier();
  values[i] = tile[width - 1 - i];
}
)";

constexpr uint64_t kMaxWorkgroupBytes = 16384;  // One of the device's limits.

// A page counts in UTF-16.
void TellPage(const std::vector<umber::Diagnostic>& diagnostics) {
  for (const umber::Diagnostic& diagnostic : diagnostics) {
    const umber::Utf16Range range = umber::ToUtf16(kPageSource, diagnostic.location);
    std::printf("%u:%u: %s\n", diagnostic.location.line, range.column, diagnostic.message.c_str());
  }
}

// Any number of these may run at once, on other threads. Returns the SPIR-V for the driver.
std::optional<std::string> CreatePipeline(const umber::Shader& shader, double width) {
  // The page named no entry point, so the stage must have exactly one.
  std::vector<umber::EntryPointSummary> choices = shader.EntryPoints();
  std::erase_if(choices,
                [](const auto& each) { return each.stage != umber::ShaderStage::kCompute; });
  if (choices.size() != 1) return std::nullopt;

  // The guards are on by default. No name from the page reaches the driver.
  const umber::GenerateOptions options = {.entry_point = choices[0].name,
                                          .new_entry_point_name = "main",
                                          .overrides = {{"0", width}},
                                          .rename_all = true,
                                          .spirv = {.relaxed_uniform_layout = true}};

  const umber::ReflectResult reflected = shader.Reflect(options);
  TellPage(reflected.diagnostics);
  if (reflected.status != umber::Status::kOk) return std::nullopt;
  const umber::EntryPointReflection& entry = reflected.reflection.entry_points[0];
  if (entry.workgroup->bytes > kMaxWorkgroupBytes) {
    std::printf("the pipeline needs too much workgroup memory\n");
    return std::nullopt;
  }
  // These make the layout for `layout: "auto"`, or are checked against the page's.
  for (const umber::ResourceBinding& binding : entry.bindings) {
    std::printf("group %u, binding %u: at least %u bytes\n", binding.slot.group,
                binding.slot.binding, binding.minimum_size);
  }

  umber::Output output = shader.Generate(options);
  TellPage(output.diagnostics);
  if (output.status != umber::Status::kOk) return std::nullopt;
  return std::move(output.bytes);
}

}  // namespace

int main() {
  const umber::ReadOptions device = {.extensions = {{"f16"}}};
  const umber::ReadResult module = umber::Shader::ReadWgsl(kPageSource, device);
  TellPage(module.diagnostics);
  if (!module.shader) return 1;

  const std::optional<std::string> spirv = CreatePipeline(*module.shader, 64);
  if (!spirv) return 1;
  std::printf("%zu bytes of SPIR-V\n", spirv->size());

  // These values make errors that only a pipeline can have.
  return CreatePipeline(*module.shader, 0) || CreatePipeline(*module.shader, 8192) ? 1 : 0;
}
