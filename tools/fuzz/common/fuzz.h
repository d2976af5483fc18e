// What the fuzzers share.
#ifndef UMBER_TOOLS_FUZZ_COMMON_FUZZ_H_
#define UMBER_TOOLS_FUZZ_COMMON_FUZZ_H_

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "base/concat.h"
#include "cli/arguments.h"
#include "cli/golden/shader_flags.h"
#include "cli/json.h"
#include "cli/output_files.h"
#include "umber/reflection.h"

namespace umber::fuzz {

inline std::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// Stops with a finding, unless `problem` is empty.
inline void RequireNo(std::string_view problem) {
  if (problem.empty()) return;
  std::fprintf(stderr, "finding: %.*s\n", static_cast<int>(problem.size()), problem.data());
  std::abort();
}

inline void Require(bool condition, std::string_view problem) {
  if (!condition) RequireNo(problem);
}

// Whether a call to the library succeeded. It may fail, if it blames the input and says why.
template <typename Result>
bool Succeeded(const Result& result) {
  const std::string text = FormatDiagnostics(result.diagnostics);
  Require(result.status != Status::kInternalError, text);
  Require(result.status == Status::kOk || !text.empty(), "a failure has no diagnostic");
  return result.status == Status::kOk;
}

// The options in the source's `// flags:` comments, as far as they are valid, with limits that keep
// each run short. Every include is the source itself, so no file is opened.
inline cli::Arguments ArgumentsFor(std::string_view source) {
  cli::Arguments arguments;
  cli::ParseShaderFlags(source, arguments);
  arguments.wgsl.limits = arguments.hlsl.limits = {
      .source_bytes = 100'000,
      .include_depth = 8,
      .macro_tokens = 50'000,
      .instantiation_steps = 100'000,
  };
  arguments.generate.limits = {.added_instructions = 10'000, .output_bytes = 1 << 20};
  arguments.wgsl.validate_ir = arguments.hlsl.validate_ir = arguments.generate.validate_ir = true;
  arguments.hlsl.load_include = [source](const std::string&) { return std::string(source); };
  return arguments;
}

// Generates with the sweeps that passes share, and again with a sweep for each pass. The budget is
// spent differently, so one of the two may run out of it where the other does not.
inline Output Generate(const Shader& shader, GenerateOptions options) {
  Output shared = shader.Generate(options);
  options.split_sweeps = true;
  const Output split = shader.Generate(options);
  if (Succeeded(split) && Succeeded(shared)) {
    Require(shared.bytes == split.bytes, "sharing a sweep changes the output");
  }
  return shared;
}

// If UMBER_FUZZ_MODULES names a folder, saves the module there for another validator, with its
// source and with the rules that it is held to, as spirv-val spells them.
inline void SaveModule(const std::string& module, std::string_view source,
                       const cli::Arguments& arguments) {
  static const char* const folder = std::getenv("UMBER_FUZZ_MODULES");
  if (folder == nullptr) return;
  const spirv::tools::SpirvRules rules = arguments.spirv_rules();
  const std::string flags =
      Concat(rules.relaxed_layout ? " --relax-block-layout" : "",
             rules.scalar_layout ? " --scalar-block-layout" : "",
             rules.standard_uniform_layout ? " --uniform-buffer-standard-layout" : "",
             rules.universal ? " --target-env spv1.5" : "");
  const std::string stem = Concat(folder, "/", std::hash<std::string>()(module));
  Require(!cli::WriteFile(stem + ".source", std::string(source)) &&
              !cli::WriteFile(stem + ".flags", flags) && !cli::WriteFile(stem + ".spv", module),
          "cannot save a module");
}

inline void Reflect(const Shader& shader, const GenerateOptions& options) {
  const ReflectResult result = shader.Reflect(options);
  if (Succeeded(result)) cli::ReflectionToJson(result.reflection);
}

}  // namespace umber::fuzz

#endif  // UMBER_TOOLS_FUZZ_COMMON_FUZZ_H_
