#include "dxc/request.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "base/concat.h"
#include "dxc/hand_over.h"

namespace umber::dxc {
namespace {

// HLSL output is for the shader model of the profile, such as `ps_6_2`.
void FollowShaderModelOfProfile(Request& request) {
  const std::string& profile = request.hlsl.profile;
  if (profile.find("_6_") + 4 == profile.size() && absl::ascii_isdigit(profile.back())) {
    options::Set(request.generate.hlsl.shader_model, profile.back() - '0');
  }
}

}  // namespace

spirv::tools::SpirvRules Request::spirv_rules() const {
  const BufferLayout layout = hlsl.vulkan.layout;
  return {.relaxed_layout = input_is_hlsl,
          .scalar_layout = layout == BufferLayout::kDirectX || layout == BufferLayout::kScalar,
          .standard_uniform_layout = generate.spirv.relaxed_uniform_layout,
          .universal = hlsl.spirv.universal};
}

std::string Request::Format(std::span<const Diagnostic> reports, bool color) const {
  size_t shown = 0;
  for (uint32_t errors = 0; shown < reports.size() && (error_limit == 0 || errors < error_limit);
       ++shown) {
    errors += reports[shown].severity == Severity::kError;
  }
  return FormatDiagnostics(reports.first(shown), color, place_style);
}

void RecordCommandLine(std::span<const char* const> words, Request& request) {
  DebugOptions& debug = request.generate.debug;
  if (!debug.any() && !request.wants_usual_debugging) return;
  for (const char* word : words) {
    debug.command_line.append(debug.command_line.empty() ? "" : " ").append(word);
  }
}

std::string Settle(Request& request) {
  HlslReadOptions& hlsl = request.hlsl;
  request.input_is_hlsl = true;
  if (request.only_preprocesses()) return {};
  if (hlsl.profile.empty()) return std::string(kNeedsProfile);
  if (!request.wgsl_option.empty()) return Concat("'", request.wgsl_option, "' is for WGSL");
  if (!request.names_shader_model) FollowShaderModelOfProfile(request);
  // A module that is read from HLSL has only the entry point that it was read for.
  if (!request.generate.entry_point.empty()) {
    hlsl.entry_point = std::exchange(request.generate.entry_point, {});
  }

  DebugOptions& debug = request.generate.debug;
  if (request.wants_usual_debugging && !debug.any()) debug.text = debug.lines = debug.tool = true;

  const std::vector<std::string>& flags = request.optimizer_flags;
  if (!flags.empty() && !spirv::tools::AreOptimizerFlags(flags)) {
    return "'-Oconfig' names an unknown pass";
  }
  const bool is_told_not_to_optimize = request.keeps_unused_inputs || request.optimization_disabled;
  if (is_told_not_to_optimize || !flags.empty()) request.generate.optimization = Optimization::kOff;
  hlsl.keep_unused_code = debug.variables || is_told_not_to_optimize;
  hlsl.spirv.spell_out_zeros = request.runs_spirv_opt();
  hlsl.vulkan.preserve_interface |=
      is_told_not_to_optimize || (hlsl.spirv.strict_floats && flags.empty());
  return {};
}

std::string ParseRequest(std::span<const char* const> words, Request& request) {
  request.input_is_hlsl = true;
  std::string problem = options::ParseWords(words, {}, request, [&](options::Match& match) {
    match.Search(options::CommonOptions(), request);
    match.Search(options::HlslInputOptions(), request);
    match.Search(RequestOptions(), request);
  });
  if (!problem.empty()) return problem;
  if (!request.input.empty()) request.hlsl.file_name = request.input;
  RecordCommandLine(words, request);
  const HlslReadOptions& hlsl = request.hlsl;
  const bool asks_for_dxil =
      !request.only_preprocesses() && !hlsl.profile.empty() && !hlsl.for_spirv;
  return asks_for_dxil ? std::string(kWritesNoDxil) : Settle(request);
}

}  // namespace umber::dxc
