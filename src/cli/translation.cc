#include "cli/translation.h"

#include <algorithm>
#include <utility>

#include "cli/console.h"
#include "cli/strings.h"

namespace umber::cli {
namespace {

// Entry points that share a function share its problems, which are worth reporting once.
void AddNewDiagnostics(std::vector<Diagnostic>& found, std::vector<Diagnostic>& known) {
  for (Diagnostic& diagnostic : found) {
    const bool is_known = std::any_of(known.begin(), known.end(), [&](const Diagnostic& other) {
      return other.location.offset == diagnostic.location.offset &&
             other.message == diagnostic.message;
    });
    if (!is_known) known.push_back(std::move(diagnostic));
  }
}

// Validation gives each pass a sweep of its own, which must not change the result.
bool IsSameWithoutValidation(const Shader& shader, GenerateOptions options,
                             const std::string& bytes) {
  options.validate_ir = false;
  options.observer = {};
  return shader.Generate(options).bytes == bytes;
}

Diagnostic FileWarning(std::string_view file, std::string message) {
  Diagnostic warning = FileError(file, std::move(message));
  warning.severity = Severity::kWarning;
  return warning;
}

bool WantsOptimizer(const Arguments& arguments) {
  return !arguments.optimizer_flags.empty() && !arguments.optimization_disabled;
}

// Returns a warning, or an empty string.
std::string Optimize(const Arguments& arguments, std::string& bytes) {
  if (arguments.hlsl.vulkan.preserve_interface) {
    return "the module is not optimized, since that could remove unused inputs";
  }
  const std::string problem =
      OptimizeSpirv({.flags = arguments.optimizer_flags,
                     .rules = arguments.spirv_rules(),
                     .max_id = arguments.hlsl.spirv.max_id,
                     .preserve_bindings = arguments.hlsl.vulkan.preserve_bindings},
                    bytes);
  if (problem.empty()) return {};
  return Join({"the module is not optimized; the linked SPIRV-Tools may be too old: ", problem});
}

// Validates, optimizes and converts a writer's output. Returns what is wrong with it, or an empty
// string.
std::string Finish(const OutputFormat& format, const Arguments& arguments, std::string& bytes,
                   std::string& warning) {
  const bool is_spirv = format.writer == Format::kSpirv;
  const bool optimize = is_spirv && WantsOptimizer(arguments);
  const bool may_be_too_new =
      is_spirv && arguments.input_is_hlsl && (arguments.validate || optimize);
  if (may_be_too_new && !CanReadSpirv(bytes)) {
    warning = "the linked SPIRV-Tools is too old to read the module, which is written as it is";
  } else {
    if (arguments.validate) {
      if (std::string problem = format.validate(bytes, arguments); !problem.empty()) return problem;
    }
    if (optimize) warning = Optimize(arguments, bytes);
  }
  if (format.convert != nullptr && !format.convert(bytes)) {
    return Join({"cannot convert the output to ", format.name});
  }
  return {};
}

}  // namespace

void Translation::Fail(Status failure, Diagnostic error) {
  status = std::max(status, failure);
  diagnostics.push_back(std::move(error));
}

void TranslateEntryPoints(const Shader& shader, std::string_view file_name,
                          const OutputFormat& format, const Arguments& arguments,
                          Translation& translation) {
  GenerateOptions options = arguments.generate;
  options.format = *format.writer;
  options.validate_ir = arguments.validate;

  const auto translate = [&] {
    Output output = shader.Generate(options);
    translation.status = std::max(translation.status, output.status);
    AddNewDiagnostics(output.diagnostics, translation.diagnostics);
    if (output.status != Status::kOk) return;

    const bool is_stable =
        !arguments.validate || IsSameWithoutValidation(shader, options, output.bytes);
    std::string warning;
    const std::string problem = is_stable ? Finish(format, arguments, output.bytes, warning)
                                          : "validating the IR changes the output";
    if (!warning.empty() && arguments.hlsl.warnings) {
      translation.diagnostics.push_back(FileWarning(file_name, std::move(warning)));
    }
    if (problem.empty()) {
      translation.outputs.push_back({options.entry_point, std::move(output.bytes)});
    } else {
      const std::string& name = options.entry_point;
      const std::string where = name.empty() ? "" : Join({"entry point '", name, "': "});
      const std::string message = Join({"internal error: ", where, problem});
      translation.Fail(Status::kInternalError, FileError(file_name, message));
    }
  };

  // HLSL was read for one entry point, or for a library that stays whole.
  if (!options.entry_point.empty() || arguments.input_is_hlsl) return translate();
  for (std::string& name : shader.EntryPointNames()) {
    options.entry_point = std::move(name);
    translate();
  }
}

std::string LabelAndJoin(std::span<const EntryPointOutput> outputs, const OutputFormat& format) {
  std::string text;
  for (const EntryPointOutput& output : outputs) {
    if (!text.empty()) text += '\n';
    if (!output.entry_point.empty()) {
      text += Join({format.comment, " Entry point: ", output.entry_point, "\n"});
    }
    text += output.bytes;
  }
  return text;
}

}  // namespace umber::cli
