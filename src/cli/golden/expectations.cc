#include "cli/golden/expectations.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/concat.h"
#include "cli/console.h"
#include "cli/golden/shader_flags.h"
#include "cli/validation.h"

namespace umber::cli {
namespace {

// Of the one file that pins a shader which no writer sees.
constexpr std::string_view kDiagnosticsSuffix = "txt";
constexpr std::string_view kReflectionSuffix = "json";

class Pinner {
 public:
  Pinner(const ShaderTest& test, TestContext& context)
      : test_(test),
        variant_(*test.variant),
        includes_(context.includes),
        folder_(test.shader.substr(0, test.shader.rfind('/') + 1)),
        is_hlsl_(!test.shader.ends_with(".wgsl")) {
    // Diagnostics name no folder, so that they are the same wherever the test runs.
    arguments_.wgsl.file_name = arguments_.hlsl.file_name = test.shader.substr(folder_.size());
    arguments_.wgsl.validate_ir = arguments_.hlsl.validate_ir = true;
    arguments_.generate.validate_ir = true;
    arguments_.find_fault = FindFault;
    arguments_.hlsl.include_folders = variant_.include_folders;
    arguments_.judges = context.judges;
  }

  Expectations Run() {
    std::optional<Diagnostic> error = ReadFile(test_.shader, source_);
    if (const std::string problem = error ? "" : Configure(); !problem.empty()) {
      error = FileError(arguments_.hlsl.file_name, problem);
    }
    if (error) return {.problem = FormatDiagnostics({&*error, 1})};
    if (is_hlsl_) {
      PinHlsl();
    } else {
      PinWgsl();
    }
    return std::move(expectations_);
  }

 private:
  bool Wants(std::string_view format) const {
    return std::ranges::count(variant_.formats, format) != 0;
  }

  // Returns what is wrong with the options, or an empty string.
  std::string Configure() {
    std::string problem = ApplyFlags(variant_.flags, arguments_);
    if (problem.empty()) problem = ParseShaderFlags(source_, arguments_);
    if (problem.empty()) problem = ApplyFlags(variant_.last_flags, arguments_);
    if (!problem.empty()) return "bad flags: " + problem;

    if (!is_hlsl_ && arguments_.input_is_hlsl) return "DXC's options do not apply to WGSL";
    if (is_hlsl_) problem = dxc::Settle(arguments_);
    if (problem == dxc::kNeedsProfile) {
      problem += Concat("; give it in a '// flags:' comment or in ", kSettingsName,
                        ", whose 'exclude' leaves out headers");
    }
    if (!problem.empty()) return problem;
    const bool is_for_vulkan = is_hlsl_ && arguments_.hlsl.for_spirv;
    for (const OutputFormat& format : OutputFormats()) {
      if (!Wants(format.name) || (is_for_vulkan && IsHlsl(*format.writer))) continue;
      formats_.push_back(&format);
    }
    if (!formats_.empty()) return {};
    if (!Wants(kReflectionFormat)) return "'-spirv' rules out each of the shader's formats";
    formats_.push_back(FindFormat("spvasm"));  // Reflection needs a target.
    return {};
  }

  bool MayPin(const dxc::Outcome& outcome) const {
    if (outcome.ok()) return true;
    // An error with no place blames the options. But once they have served one format, it only
    // says that another format lacks a feature.
    const auto is_usage_error = [&](const Diagnostic& each) {
      return each.severity == Severity::kError &&
             ((each.location.line == 0 && !has_translated_) || ReportsMissingInclude(each.message));
    };
    return outcome.status == Status::kBadInput && variant_.allows_errors &&
           std::ranges::none_of(outcome.diagnostics, is_usage_error);
  }

  void Pin(std::string_view suffix, const dxc::Outcome& outcome, std::string_view code) {
    std::string text = FormatDiagnostics(outcome.diagnostics);
    if (!MayPin(outcome)) {
      if (!expectations_.problem.ends_with(text)) expectations_.problem += text;
      return;
    }
    if (!text.empty() && !code.empty()) text += '\n';
    expectations_.files.push_back({Concat(test_.path_prefix(), suffix), Concat(text, code)});
  }

  // Reflection describes the first format.
  void PinFormat(const OutputFormat& format, const Shader* shader, const dxc::Outcome& outcome,
                 std::string_view code) {
    const bool is_wanted = Wants(format.name);
    if (is_wanted) Pin(format.expectation_suffix, outcome, code);
    if (&format != formats_.front()) return;
    if (Wants(kReflectionFormat) && outcome.ok()) {
      PinReflection(*shader, format);
    } else if (!is_wanted) {
      Pin(kDiagnosticsSuffix, outcome, "");
    }
    has_translated_ = outcome.ok();
  }

  void PinReflection(const Shader& shader, const OutputFormat& format) {
    arguments_.format = &format;
    dxc::Outcome outcome;
    std::string json;
    ReflectEntryPoints(shader, arguments_, outcome,
                       [&](const std::string&, const std::string& each) { json += each; });
    Pin(outcome.ok() ? kReflectionSuffix : kDiagnosticsSuffix, outcome, outcome.ok() ? json : "");
  }

  // HLSL is read anew for each back end, since its layouts and macros depend on the target.
  void PinHlsl() {
    for (const OutputFormat* format : formats_) {
      dxc::Result result = TranslateHlslWithFiles(source_, format, arguments_, &includes_, folder_);
      for (const std::string& name : result.includes) {
        expectations_.includes.push_back(
            std::filesystem::path(PathOfInclude(folder_, name)).lexically_normal());
      }
      if (!result.shader && format == formats_.front()) return Pin(kDiagnosticsSuffix, result, "");
      PinFormat(*format, result.shader ? &*result.shader : nullptr, result,
                result.ok() ? result.blobs.front().bytes : "");
    }
  }

  void PinWgsl() {
    const dxc::Result read = ReadWgsl(std::move(source_), arguments_);
    if (!read.shader || ChooseEntryPoints(*read.shader, arguments_).empty()) {
      return Pin(kDiagnosticsSuffix, read, "");
    }
    for (const OutputFormat* format : formats_) {
      dxc::Outcome outcome = {read.status, read.diagnostics};
      std::string code;
      TranslateEntryPoints(*read.shader, *format, arguments_, outcome,
                           [&](const std::string& name, const std::string& bytes) {
                             code += EntryPointLabel(name, *format, code.empty()) + bytes;
                           });
      PinFormat(*format, &*read.shader, outcome, code);
    }
  }

  const ShaderTest& test_;
  const Variant& variant_;
  IncludeCache& includes_;
  const std::string folder_;  // Empty, or with a last slash.
  const bool is_hlsl_;
  std::string source_;
  Arguments arguments_;
  std::vector<const OutputFormat*> formats_;
  bool has_translated_ = false;  // To the first format.
  Expectations expectations_;
};

}  // namespace

Expectations MakeExpectations(const ShaderTest& test, TestContext& context) {
  return Pinner(test, context).Run();
}

}  // namespace umber::cli
