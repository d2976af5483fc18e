#include "cli/expectations.h"

#include <utility>

#include "absl/strings/str_split.h"
#include "cli/console.h"
#include "cli/hlsl_files.h"
#include "cli/strings.h"
#include "cli/translation.h"

namespace umber::cli {
namespace {

constexpr std::string_view kFlagsPrefix = "// flags:";
// Of the one file that pins a shader which no writer sees.
constexpr std::string_view kDiagnosticsSuffix = "txt";

void Pin(const std::string& path, std::string_view suffix, const Translation& translation,
         std::string_view code, Expectations& expectations) {
  std::string text = FormatDiagnostics(translation.diagnostics);
  if (translation.status == Status::kInternalError) {
    expectations.problem += text;
    return;
  }
  if (!text.empty() && !code.empty()) text += '\n';
  text += code;
  expectations.files.push_back({Join({path, kExpectationInfix, suffix}), std::move(text)});
}

// HLSL is read anew for each back end, since its layouts and macros depend on the target.
void PinHlsl(const std::string& path, const std::string& source, Arguments& arguments,
             Expectations& expectations) {
  HlslReadOptions& options = arguments.hlsl;
  IncludeLoader includes;
  includes.AttachTo(options);
  // Includes, like diagnostics, are then relative to the shader's folder.
  options.load_include = [load = options.load_include, &path](const std::string& name) {
    return load(path.substr(0, path.rfind('/') + 1) + name);
  };
  options.validate_ir = true;
  for (const OutputFormat& format : OutputFormats()) {
    if (format.expectation_suffix.empty()) continue;
    const bool is_spirv = format.writer == Format::kSpirv;
    if (options.for_spirv && !is_spirv) continue;
    HlslReadOptions for_format = options;
    for_format.for_spirv = is_spirv;
    const ReadResult read = Shader::ReadHlsl(source, for_format);
    Translation translation = {read.status, read.diagnostics};
    if (!read.shader && is_spirv) {
      return Pin(path, kDiagnosticsSuffix, translation, "", expectations);
    }
    if (read.shader) {
      TranslateEntryPoints(*read.shader, options.file_name, format, arguments, translation);
    }
    Pin(path, format.expectation_suffix, translation, LabelAndJoin(translation.outputs, format),
        expectations);
  }
}

}  // namespace

std::string ParseShaderFlags(std::string_view source, Arguments& arguments) {
  while (source.starts_with("//")) {
    const std::string_view line = TakeUntil(source, '\n');
    if (!line.starts_with(kFlagsPrefix)) continue;

    const std::vector<std::string> words = absl::StrSplit(
        std::string(line.substr(kFlagsPrefix.size())), absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    std::vector<const char*> pointers;
    for (const std::string& word : words) pointers.push_back(word.c_str());
    std::string problem = ParseArguments(pointers, Origin::kShader, arguments);
    if (!problem.empty()) return problem;
  }
  return {};
}

Expectations MakeExpectations(const std::string& path, std::string source) {
  // Diagnostics name no folder, so that they are the same wherever the test runs.
  const std::string name = path.substr(path.rfind('/') + 1);
  const bool is_hlsl = path.ends_with(".hlsl");
  Arguments arguments = {.validate = true};
  std::string problem = ParseShaderFlags(source, arguments);
  if (problem.empty() && is_hlsl) problem = SettleHlslOptions(arguments);
  if (!problem.empty()) {
    const Diagnostic error = FileError(name, "bad flags comment: " + problem);
    return {.problem = FormatDiagnostics({&error, 1})};
  }

  Expectations expectations;
  if (is_hlsl) {
    arguments.input_is_hlsl = true;
    arguments.hlsl.file_name = name;
    PinHlsl(path, source, arguments, expectations);
    return expectations;
  }

  arguments.wgsl.file_name = name;
  arguments.wgsl.validate_ir = true;
  const ReadResult read = Shader::ReadWgsl(std::move(source), arguments.wgsl);
  const Translation reading = {read.status, read.diagnostics};
  if (!read.shader ||
      (read.shader->EntryPointNames().empty() && arguments.generate.entry_point.empty())) {
    Pin(path, kDiagnosticsSuffix, reading, "", expectations);
    return expectations;
  }
  for (const OutputFormat& format : OutputFormats()) {
    if (format.expectation_suffix.empty()) continue;
    Translation translation = reading;
    TranslateEntryPoints(*read.shader, name, format, arguments, translation);
    Pin(path, format.expectation_suffix, translation, LabelAndJoin(translation.outputs, format),
        expectations);
  }
  return expectations;
}

}  // namespace umber::cli
