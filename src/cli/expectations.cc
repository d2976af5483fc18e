#include "cli/expectations.h"

#include <utility>

#include "absl/strings/str_split.h"
#include "base/concat.h"
#include "base/saved_text.h"
#include "base/split.h"
#include "cli/console.h"
#include "cli/includes.h"
#include "cli/translation.h"

namespace umber::cli {
namespace {

constexpr std::string_view kFlagsPrefix = "// flags:";
// Of the one file that pins a shader which no writer sees.
constexpr std::string_view kDiagnosticsSuffix = "txt";

void Pin(const std::string& path, std::string_view suffix, const dxc::Outcome& outcome,
         std::string_view code, Expectations& expectations) {
  std::string text = FormatDiagnostics(outcome.diagnostics);
  if (outcome.status == Status::kInternalError) {
    expectations.problem += text;
    return;
  }
  if (!text.empty() && !code.empty()) text += '\n';
  text += code;
  expectations.files.push_back({Concat(path, kExpectationInfix, suffix), std::move(text)});
}

// HLSL is read anew for each back end, since its layouts and macros depend on the target.
void PinHlsl(const std::string& path, const std::string& source, Arguments& arguments,
             Expectations& expectations) {
  // Includes, like diagnostics, are relative to the shader's folder.
  IncludeLoader includes;
  arguments.hlsl.load_include = [&](const std::string& name) {
    return includes.Load(path.substr(0, path.rfind('/') + 1) + name);
  };
  const bool is_only_for_spirv = arguments.hlsl.for_spirv;
  for (const OutputFormat& format : OutputFormats()) {
    const bool is_spirv = format.writer == Format::kSpirv;
    if (format.expectation_suffix.empty() || (is_only_for_spirv && !is_spirv)) continue;
    const dxc::Result result = TranslateHlsl(source, &format, arguments);
    if (!result.shader && is_spirv) return Pin(path, kDiagnosticsSuffix, result, "", expectations);
    Pin(path, format.expectation_suffix, result, result.ok() ? result.blobs.front().bytes : "",
        expectations);
  }
}

}  // namespace

std::string ParseShaderFlags(std::string_view source, Arguments& arguments) {
  std::string text(source);
  NormalizeSavedText(text);
  for (source = text; source.starts_with("//");) {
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
  Arguments arguments;
  arguments.wgsl.file_name = arguments.hlsl.file_name = name;
  arguments.wgsl.validate_ir = arguments.hlsl.validate_ir = arguments.generate.validate_ir = true;
  std::string problem = ParseShaderFlags(source, arguments);
  if (problem.empty() && is_hlsl) problem = dxc::Settle(arguments);
  if (!problem.empty()) {
    const Diagnostic error = FileError(name, "bad flags comment: " + problem);
    return {.problem = FormatDiagnostics({&error, 1})};
  }

  Expectations expectations;
  if (is_hlsl) {
    PinHlsl(path, source, arguments, expectations);
    return expectations;
  }

  const ReadResult read = Shader::ReadWgsl(std::move(source), arguments.wgsl);
  const dxc::Outcome reading = {read.status, read.diagnostics};
  if (!read.shader || ChooseEntryPoints(*read.shader, arguments).empty()) {
    Pin(path, kDiagnosticsSuffix, reading, "", expectations);
    return expectations;
  }
  for (const OutputFormat& format : OutputFormats()) {
    if (format.expectation_suffix.empty()) continue;
    dxc::Outcome outcome = reading;
    std::string code;
    TranslateEntryPoints(*read.shader, format, arguments, outcome,
                         [&](const std::string& entry_point, const std::string& bytes) {
                           code += EntryPointLabel(entry_point, format, /*is_first=*/code.empty()) +
                                   bytes;
                         });
    Pin(path, format.expectation_suffix, outcome, code, expectations);
  }
  return expectations;
}

}  // namespace umber::cli
