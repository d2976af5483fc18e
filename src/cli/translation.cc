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

// Validates and converts a writer's output. Returns what is wrong with it, or an empty string.
std::string Finish(const OutputFormat& format, const Arguments& arguments, std::string& bytes) {
  std::string problem =
      arguments.validate ? format.validate(bytes, arguments.compilers) : std::string();
  if (problem.empty() && format.convert != nullptr && !format.convert(bytes)) {
    return Join({"cannot convert the output to ", format.name});
  }
  return problem;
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
    const std::string problem = is_stable ? Finish(format, arguments, output.bytes)
                                          : "validating the IR changes the output";
    if (problem.empty()) {
      translation.outputs.push_back({options.entry_point, std::move(output.bytes)});
    } else {
      const std::string message =
          Join({"internal error: entry point '", options.entry_point, "': ", problem});
      translation.Fail(Status::kInternalError, FileError(file_name, message));
    }
  };

  if (!options.entry_point.empty()) return translate();
  for (std::string& name : shader.EntryPointNames()) {
    options.entry_point = std::move(name);
    translate();
  }
}

std::string LabelAndJoin(std::span<const EntryPointOutput> outputs, const OutputFormat& format) {
  std::string text;
  for (const EntryPointOutput& output : outputs) {
    if (!text.empty()) text += '\n';
    text += Join({format.comment, " Entry point: ", output.entry_point, "\n", output.bytes});
  }
  return text;
}

}  // namespace umber::cli
