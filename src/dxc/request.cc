#include "dxc/request.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "base/concat.h"
#include "base/split.h"
#include "dxc/hand_over.h"

namespace umber::dxc {
namespace {

using options::Set;
using options::SetNumber;
using options::SetText;
using options::Value;

constexpr options::Flag ForOutput(std::string_view name, std::string_view value,
                                  std::string_view help) {
  return {name, value, help, options::Scope::kCommandLine};
}

bool Ignore(Request&, Value) { return true; }

bool SetOptimizationLevel(Request& request, Value value) {
  request.generate.optimization = value.number == 0 ? Optimization::kOff : Optimization::kOn;
  request.keeps_unused_inputs = value.number == 0;
  return true;
}

bool AskForQuickest(Request& request, Value) {
  request.generate.optimization = Optimization::kOff;
  return true;
}

bool SetOptimizerFlags(Request& request, Value value) {
  request.optimizer_flags.clear();
  while (!value.text.empty()) request.optimizer_flags.emplace_back(TakeUntil(value.text, ','));
  return true;
}

constexpr options::Option<Request> kRequestOptions[] = {
    {ForOutput("-Fo", "FILE", "Where to write the SPIR-V"),
     [](Request& r, Value v) { return Set(r.output, v.text) && Set(r.output_is_object, true); }},
    {ForOutput("-Fc", "FILE", "Write its assembly"), SetText<&Request::assembly>},
    {ForOutput("-Fh", "FILE", "Write it as a C array"), SetText<&Request::header>},
    {ForOutput("-Vn", "NAME", "That array's name; by default g_ and the entry point's"),
     SetText<&Request::header_variable>},
    {ForOutput("-Fe", "FILE", "Write diagnostics here, not on standard error"),
     SetText<&Request::diagnostics>},
    {ForOutput("-P", "", "Preprocess, and stop"), SetNumber<&Request::preprocess_only>},
    {ForOutput("-Fi", "FILE", "Where -P writes; the same as -o"), SetText<&Request::output>},
    {ForOutput("-M", "", "Print a Make rule for the included files, and stop"),
     SetNumber<&Request::only_dependencies>},
    {ForOutput("-MD", "", "Also write that rule, to the input's name with .d"),
     SetNumber<&Request::wants_dependencies>},
    {ForOutput("-MF", "FILE", "Also write that rule, to this file"),
     SetText<&Request::dependencies>},
    {ForOutput("-H", "", "List the included files, on standard error"),
     SetNumber<&Request::list_includes>},
    {ForOutput("-Vi", "", ""), SetNumber<&Request::list_includes>},

    {{"-Zi", "", "Write the source's text and lines"}, SetNumber<&Request::wants_usual_debugging>},
    {{"-O", "0|1|2|3", "Optimize, unless it is 0; by default 3 for SPIR-V"}, SetOptimizationLevel},
    {{"-O1experimental", "", "Translate as quickly as possible, without optimizing"},
     AskForQuickest},
    {{"-Od", "", "Never optimize"}, SetNumber<&Request::optimization_disabled>},
    {{"-Oconfig", "FLAG[,FLAG]...", "Run these of spirv-opt's passes instead"}, SetOptimizerFlags},

    // These change nothing that a pipeline can see.
    {{"-Cc"}, Ignore},
    {{"-Ges"}, Ignore},
    {{"-Gfa"}, Ignore},
    {{"-Gfp"}, Ignore},
    {{"-Lx"}, Ignore},
    {{"-Ni"}, Ignore},
    {{"-No"}, Ignore},
    {{"-Qembed_debug"}, Ignore},
    {{"-Qstrip_debug"}, Ignore},
    {{"-Qstrip_priv"}, Ignore},
    {{"-Qstrip_reflect"}, Ignore},
    {{"-Qstrip_rootsignature"}, Ignore},
    {{"-Vd"}, Ignore},
    {{"-Zsb"}, Ignore},
    {{"-Zss"}, Ignore},
    {{"-all-resources-bound"}, Ignore},
    {{"-all_resources_bound"}, Ignore},
    {{"-disable-payload-qualifiers"}, Ignore},
    {{"-enable-payload-qualifiers"}, Ignore},
    {{"-fcgl"}, Ignore},
    {{"-fdiagnostics-show-option"}, Ignore},
    {{"-fno-diagnostics-show-option"}, Ignore},
    {{"-fspv-fix-func-call-arguments"}, Ignore},
    {{"-fspv-reduce-load-size"}, Ignore},
    {{"-nologo"}, Ignore},
    {{"-pack-prefix-stable"}, Ignore},
    {{"-res-may-alias"}, Ignore},
    {{"-rootsig-define", "NAME"}, Ignore},
    {{"-validator-version", "VERSION"}, Ignore},
    {{"-force-rootsig-ver", "VERSION"}, Ignore},
};

// HLSL output is for the shader model of the profile, such as `ps_6_2`.
void FollowShaderModelOfProfile(Request& request) {
  const std::string& profile = request.hlsl.profile;
  if (profile.find("_6_") + 4 == profile.size() && absl::ascii_isdigit(profile.back())) {
    Set(request.generate.hlsl.shader_model, profile.back() - '0');
  }
}

}  // namespace

std::span<const options::Option<Request>> RequestOptions() { return kRequestOptions; }

spirv::tools::SpirvRules Request::spirv_rules() const {
  const BufferLayout layout = hlsl.vulkan.layout;
  return {.relaxed_layout = input_is_hlsl,
          .scalar_layout = layout == BufferLayout::kDirectX || layout == BufferLayout::kScalar,
          .standard_uniform_layout = generate.spirv.relaxed_uniform_layout,
          .universal = hlsl.spirv.universal};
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
  std::string problem = options::ParseWords(words, {}, request, options::CommonOptions(),
                                            options::HlslInputOptions(), RequestOptions());
  if (!problem.empty()) return problem;
  if (!request.input.empty()) request.hlsl.file_name = request.input;
  RecordCommandLine(words, request);
  if (!request.only_preprocesses()) {
    if (request.hlsl.profile.empty()) return std::string(kNeedsProfile);
    if (!request.hlsl.for_spirv) return std::string(kWritesNoDxil);
  }
  return Settle(request);
}

}  // namespace umber::dxc
