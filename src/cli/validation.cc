#include "cli/validation.h"

namespace umber::cli {
namespace {

// Giving each pass a sweep of its own, and validating after each, must not change the result.
bool IsSameWithSplitSweeps(const Shader& shader, GenerateOptions options, std::string_view output) {
  options.split_sweeps = !options.split_sweeps;
  options.observer = {};
  const Output other = shader.Generate(options);
  // It spends the budget differently, and so may run out.
  return other.status == Status::kBadInput || other.bytes == output;
}

std::string ReadWgslBack(std::string_view text, const ReadLimits& limits) {
  const ReadResult read = Shader::ReadWgsl(std::string(text), {.file_name = "<output>",
                                                               .binding_arrays = true,
                                                               .warn_of_unreachable_code = false,
                                                               .limits = limits});
  return read.shader ? std::string() : "invalid WGSL: " + FormatDiagnostics(read.diagnostics);
}

}  // namespace

std::string FindFault(const Shader& shader, const GenerateOptions& options, std::string_view output,
                      const Arguments& arguments, dxc::Outcome& outcome) {
  if (!IsSameWithSplitSweeps(shader, options, output)) return "sharing a sweep changes the output";
  if (options.format == Format::kWgsl) return ReadWgslBack(output, arguments.wgsl.limits);
  // The npm package has no room for the validator, and HLSL can need a newer one than is linked.
  if (options.format == Format::kSpirv && spirv::tools::IsLinked()) {
    std::string problem = spirv::tools::ValidateSpirv(output, arguments.spirv_rules());
    if (!problem.empty() &&
        !(arguments.input_is_hlsl && dxc::WarnIfTooNew(output, problem, arguments, outcome))) {
      return problem;
    }
  }
  return AskJudge(arguments.judges, options.format, output, arguments.spirv_rules());
}

}  // namespace umber::cli
