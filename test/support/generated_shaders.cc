#include "test/support/generated_shaders.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "umber/hlsl.h"
#include "umber/reflection.h"

namespace umber::test {
namespace {

std::string WithNumber(const std::string& text, uint32_t number) {
  return absl::StrReplaceAll(text, {{"$-", absl::StrCat(number - 1)}, {"$", absl::StrCat(number)}});
}

Outcome FailureOf(const std::vector<Diagnostic>& diagnostics) {
  const auto error = std::ranges::find(diagnostics, Severity::kError, &Diagnostic::severity);
  return {.error = error->message};
}

ReadResult Read(Language language, const std::string& source, Format format,
                const ReadLimits& limits) {
  if (language == Language::kWgsl) return Shader::ReadWgsl(source, {.limits = limits});
  return Shader::ReadHlsl(source, {.load_include = [&](const std::string&) { return source; },
                                   .profile = "cs_6_0",
                                   .for_spirv = format == Format::kSpirv,
                                   .limits = limits});
}

}  // namespace

std::string Expand(std::string_view pattern, uint32_t n) {
  const std::vector<std::string> parts = absl::StrSplit(std::string(pattern), '`');
  std::string text;
  for (size_t part = 0; part < parts.size(); ++part) {
    for (uint32_t i = part % 2 == 0 ? n : 1; i <= n; ++i) text += WithNumber(parts[part], i);
  }
  return text;
}

std::string Pattern::Source(uint32_t n) const {
  const std::string start =
      language == Language::kWgsl
          ? "@group(0) @binding(0) var<storage, read_write> o: array<i32>;\n"
            "@compute @workgroup_size(1) fn main() { var x = o[0]; var b = x > 0;\n"
          : "RWStructuredBuffer<int> o;\n"
            "[numthreads(1, 1, 1)] void main() { int x = o[0]; bool b = x > 0;\n";
  return Expand(declarations, n) + "\n" + start + Expand(statements, n) + "\no[1] = x; }";
}

Outcome Translate(Language language, const std::string& source, Format format,
                  const ReadLimits& read_limits, const GenerateLimits& generate_limits) {
  const ReadResult read = Read(language, source, format, read_limits);
  if (!read.shader) return FailureOf(read.diagnostics);
  const GenerateOptions options = {
      .format = format, .entry_point = "main", .limits = generate_limits};
  const Output output = read.shader->Generate(options);
  if (output.status != Status::kOk) return FailureOf(output.diagnostics);
  const ReflectResult reflected = read.shader->Reflect(options);
  if (reflected.status != Status::kOk) return FailureOf(reflected.diagnostics);
  return {.output_bytes = output.bytes.size()};
}

}  // namespace umber::test
