// From a program's source to SPIR-V, by each route.
#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "spirv/tools/spirv_tools.h"
#include "test/execution/harness/program.h"
#include "umber/umber.h"
#include "umber/workarounds.h"

namespace umber::test {
namespace {

std::string Generate(const ReadResult& read, const GenerateOptions& options) {
  if (!read.shader) throw std::runtime_error(FormatDiagnostics(read.diagnostics));
  Output output = read.shader->Generate(options);
  if (output.status != Status::kOk) throw std::runtime_error(FormatDiagnostics(output.diagnostics));
  GenerateOptions split = options;
  split.split_sweeps = true;
  if (options.validate_ir && read.shader->Generate(split).bytes != output.bytes) {
    throw std::runtime_error("sharing a sweep changes the output");
  }
  return std::move(output.bytes);
}

std::string Validated(std::string bytes, spirv::tools::SpirvRules rules) {
  const std::string problem = spirv::tools::ValidateSpirv(bytes, rules);
  if (!problem.empty()) throw std::runtime_error(problem);
  return bytes;
}

std::string PrefixOf(VkShaderStageFlagBits stage) {
  switch (stage) {
    case VK_SHADER_STAGE_VERTEX_BIT: return "vs_";
    case VK_SHADER_STAGE_FRAGMENT_BIT: return "ps_";
    case VK_SHADER_STAGE_GEOMETRY_BIT: return "gs_";
    case VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT: return "hs_";
    case VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT: return "ds_";
    case VK_SHADER_STAGE_TASK_BIT_EXT: return "as_";
    case VK_SHADER_STAGE_MESH_BIT_EXT: return "ms_";
    default: return "cs_";
  }
}

HlslReadOptions DefaultHlslOptions() {
  HlslReadOptions options;
  options.spirv.version = SpirvVersion::k1_3;
  return options;
}

HlslReadOptions ReadOptionsFor(const Program& program, VkShaderStageFlagBits stage,
                               const char* entry_point) {
  HlslReadOptions hlsl = program.hlsl.value_or(DefaultHlslOptions());
  hlsl.profile = PrefixOf(stage) + program.shader_model;
  hlsl.entry_point = entry_point;
  hlsl.validate_ir = program.validate_ir;
  hlsl.vulkan.invert_y &= stage != VK_SHADER_STAGE_FRAGMENT_BIT;
  return hlsl;
}

// It rewrites `discard` if the SPIR-V would have, and takes immediate data as push constants.
std::string WgslAsHlsl(const ReadResult& read, GenerateOptions options, Format format) {
  options.format = format;
  if (options.demote_to_helper == DemoteToHelper::kAuto &&
      options.spirv.version < SpirvVersion::k1_6) {
    options.demote_to_helper = DemoteToHelper::kAlways;
  }
  std::string text = Generate(read, options);
  constexpr std::string_view kImmediates = " : register(b0, space1000)";
  if (const size_t at = text.find(kImmediates); at != std::string::npos) {
    text.erase(at, kImmediates.size());
    text.insert(text.rfind("cbuffer", at), "[[vk::push_constant]] ");
  }
  return text;
}

bool ThroughWgsl() { return std::getenv("UMBER_THROUGH_WGSL") != nullptr; }

std::string AsWgsl(const ReadResult& read, const Program& program, const char* entry_point) {
  if (program.options.spirv.open_overrides) Skip("it is a test of SPIR-V");
  GenerateOptions options = {.format = Format::kWgsl, .entry_point = entry_point};
  options.validate_ir = program.validate_ir;
  options.wgsl = program.options.wgsl;
  options.wgsl.minify = program.route == Route::kMinifiedWgsl;
  if (options.wgsl.minify) options.optimization = Optimization::kOn;
  try {
    return Generate(read, options);
  } catch (const std::runtime_error& error) {
    const std::string message = error.what();
    if (!ThroughWgsl() || !program.hlsl ||
        message.find("has no equivalent in WGSL") == std::string::npos)
      throw;
    Skip(message);
  }
}

}  // namespace

void Skip(const std::string& reason) {
  [&] { GTEST_SKIP() << reason; }();
  // GoogleTest takes this to mean that the result is recorded already.
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}

bool ThroughHlsl() { return std::getenv("UMBER_THROUGH_HLSL") != nullptr; }

bool ThroughGlsl() { return std::getenv("UMBER_THROUGH_GLSL") != nullptr; }

Route DefaultRoute(bool is_hlsl) {
  if (ThroughGlsl()) return Route::kGlsl;
  if (ThroughHlsl()) return Route::kHlsl;
  if (ThroughWgsl()) return Route::kWgsl;
  if (std::getenv("UMBER_OTHER_OPTIMIZATION") == nullptr) return Route::kDirect;
  return is_hlsl ? Route::kUnoptimized : Route::kOptimized;
}

Program Hlsl(std::string source, std::vector<Binding> bindings) {
  Program program = {
      .source = std::move(source), .bindings = std::move(bindings), .hlsl = DefaultHlslOptions()};
  program.route = DefaultRoute(/*is_hlsl=*/true);
  return program;
}

Written Write(const Program& program, VkShaderStageFlagBits stage, const char* entry_point) {
  GenerateOptions options = program.options;
  options.entry_point = entry_point;
  options.validate_ir = program.validate_ir;
  const ReadResult read =
      program.hlsl ? Shader::ReadHlsl(program.source, ReadOptionsFor(program, stage, entry_point))
                   : Shader::ReadWgsl(program.source, {.binding_arrays = true});
  if (!read.shader) return {FormatDiagnostics(read.diagnostics)};
  ReflectResult reflected = read.shader->Reflect(options);
  if (reflected.status != Status::kOk) return {FormatDiagnostics(reflected.diagnostics)};
  return {"", Generate(read, options), std::move(reflected.reflection.entry_points[0])};
}

std::string Translate(const Program& program, VkShaderStageFlagBits stage,
                      const char* entry_point) {
  if (!program.modules.empty()) {
    const std::vector<uint32_t>& words = program.modules.at(entry_point);
    return Validated({reinterpret_cast<const char*>(words.data()), 4 * words.size()}, {});
  }
  GenerateOptions generate = program.options;
  generate.entry_point = entry_point;
  generate.validate_ir = program.validate_ir;
  if (!program.hlsl && std::getenv("UMBER_ALL_WORKAROUNDS") != nullptr) {
    for (const Workaround& each : Workarounds()) generate.workarounds.emplace_back(each.name);
  }
  HlslReadOptions hlsl = ReadOptionsFor(program, stage, entry_point);

  std::string source = program.source;
  bool is_hlsl = program.hlsl.has_value();
  const auto read = [&] {
    return is_hlsl ? Shader::ReadHlsl(source, hlsl)
                   : Shader::ReadWgsl(source,
                                      {.binding_arrays = true, .validate_ir = program.validate_ir});
  };
  const bool for_fxc = program.route == Route::kHlslFxc;
  if (program.route == Route::kUnoptimized) generate.optimization = Optimization::kOff;
  if (program.route == Route::kOptimized || program.route == Route::kOptimizedHlsl) {
    generate.optimization = Optimization::kOn;
  }
  if (for_fxc || program.route == Route::kHlsl || program.route == Route::kOptimizedHlsl) {
    hlsl.for_spirv = false;
    const Format format = for_fxc ? Format::kHlslFxc : Format::kHlsl;
    source = is_hlsl ? Generate(read(), {.format = format,
                                         .optimization = generate.optimization,
                                         .validate_ir = program.validate_ir})
                     : WgslAsHlsl(read(), generate, format);
    // Before 2021, as in FXC, `&&`, `||` and `?:` evaluate every operand.
    hlsl.version = for_fxc ? 2018 : 2021;
    if (!is_hlsl) {
      // Vulkan must behave as Direct3D does.
      hlsl.enable_16bit_types = !for_fxc;
      hlsl.vulkan.reciprocal_position_w = stage == VK_SHADER_STAGE_FRAGMENT_BIT;
      generate.demote_to_helper = DemoteToHelper::kNever;
      generate.constants.reset();
      generate.workarounds.clear();
    }
    if (program.route == Route::kOptimizedHlsl) generate.optimization = Optimization::kOff;
    is_hlsl = true;
  }

  if (program.route == Route::kWgsl || program.route == Route::kMinifiedWgsl) {
    source = AsWgsl(read(), program, entry_point);
    is_hlsl = false;
  }

  hlsl.for_spirv = true;
  return Validated(Generate(read(), generate),
                   {.scalar_layout = hlsl.vulkan.layout >= BufferLayout::kDirectX,
                    .standard_uniform_layout = generate.spirv.relaxed_uniform_layout});
}

}  // namespace umber::test
