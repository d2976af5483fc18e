// Translates a WGSL shader to SPIR-V twice, with different values for its override.
#include <cstdio>

#include "umber/umber.h"

namespace {

constexpr char kSource[] = R"(
override scale: f32;

@group(0) @binding(0) var<storage, read_write> values: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  values[id.x] *= scale;
}
)";

void Print(const std::vector<umber::Diagnostic>& diagnostics) {
  std::fputs(umber::FormatDiagnostics(diagnostics).c_str(), stderr);
}

}  // namespace

int main() {
  const umber::ReadResult read = umber::Shader::ReadWgsl(kSource, {.file_name = "scale.wgsl"});
  Print(read.diagnostics);
  if (!read.shader) return 1;

  for (const double scale : {0.5, 2.0}) {
    const umber::Output output =
        read.shader->Generate({.entry_point = "main", .overrides = {{"scale", scale}}});
    Print(output.diagnostics);
    if (output.status != umber::Status::kOk) return 1;
    std::printf("scale %g: %zu bytes of SPIR-V\n", scale, output.bytes.size());
  }
  return 0;
}
