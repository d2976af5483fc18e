// Reads WGSL, and takes each entry point through every writer and reflection. The input's last byte
// is not source: its bits choose options.
#include <algorithm>
#include <bitset>

#include "common/fuzz.h"
#include "umber/workarounds.h"

namespace umber::fuzz {
namespace {

constexpr size_t kMaxEntryPoints = 3;

void Vary(uint8_t byte, GenerateOptions& options) {
  // So a final newline changes nothing.
  const std::bitset<8> bits = byte ^ '\n';
  SpirvOptions& spirv = options.spirv;
  if (bits[0]) options.robustness = options.zero_workgroup_memory = false;
  if (bits[1]) {
    spirv.version = SpirvVersion::k1_6;
    spirv.integer_dot_product = spirv.workgroup_initializers = true;
    options.hlsl.shader_model = HlslShaderModel::k6_9;
  }
  if (bits[2]) {
    spirv.relaxed_uniform_layout = true;
    options.hlsl.shader_model = HlslShaderModel::k6_2;
    spirv.uniform_16bit = spirv.immediate_16bit = false;
    options.hdr_video = options.hlsl.direct3d11 = true;
    for (const Workaround& each : Workarounds()) options.workarounds.emplace_back(each.name);
  }
  if (bits[3]) spirv.vulkan_memory_model = true;
  if (bits[4]) spirv.open_overrides = true;
  if (bits[5]) {
    spirv.io_16bit = false;
    spirv.point_size = options.hlsl.offset_draw_indices = true;
    spirv.depth_range_offset = 64;
    options.hlsl.fragment_locations = {1};
    options.hlsl.sized_buffers = {{0, 0}, {0, 1}};
    options.demote_to_helper = DemoteToHelper::kAlways;
  }
  if (bits[6]) options.debug = {.text = true, .lines = true, .variables = true};
  if (bits[7] && !options.debug.any()) options.rename_all = true;
}

void Translate(std::string_view input, const Shader& shader, const EntryPointSummary& entry_point,
               const cli::Arguments& arguments) {
  GenerateOptions options = arguments.generate;
  options.entry_point = entry_point.name;
  if (options.overrides.empty() && !options.spirv.open_overrides) {
    for (const PipelineConstant& each : entry_point.overrides) {
      if (!each.has_default) options.overrides.push_back({each.name, 2});
    }
  }
  Reflect(shader, options);
  const Output spirv = Generate(shader, options);
  if (Succeeded(spirv)) {
    SaveModule(spirv.bytes, input, arguments);
    RequireNo(spirv::tools::ValidateSpirv(spirv.bytes, arguments.spirv_rules()));
  }

  options.spirv = {};
  for (const Format format :
       {Format::kHlsl, Format::kHlslFxc, Format::kWgsl, Format::kMsl, Format::kGlsl}) {
    options.format = format;
    Succeeded(Generate(shader, options));
  }
}

void Run(std::string_view input) {
  if (input.empty()) return;
  const std::string_view source = input.substr(0, input.size() - 1);
  cli::Arguments arguments = ArgumentsFor(source);
  arguments.input_is_hlsl = false;
  Vary(input.back(), arguments.generate);

  const ReadResult read = Shader::ReadWgsl(std::string(source), arguments.wgsl);
  if (!Succeeded(read)) return;
  std::vector<EntryPointSummary> entry_points = read.shader->EntryPoints();
  entry_points.resize(std::min(entry_points.size(), kMaxEntryPoints));
  for (const Optimization optimization : {Optimization::kOff, Optimization::kOn}) {
    arguments.generate.optimization = optimization;
    for (const EntryPointSummary& each : entry_points) {
      Translate(input, *read.shader, each, arguments);
    }
  }
}

}  // namespace
}  // namespace umber::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  umber::fuzz::Run(umber::fuzz::AsText(data, size));
  return 0;
}
