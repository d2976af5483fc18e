// Reads HLSL with each ABI, and with the options in its `// flags:` comments, and takes it through
// every writer and reflection.
#include <algorithm>

#include "common/fuzz.h"

namespace umber::fuzz {
namespace {

// With these, the shader answers for the module's validity.
bool HasInlineSpirv(std::string_view source) {
  constexpr std::string_view kMarks[] = {"ext_", "Spirv"};
  return std::ranges::any_of(
      kMarks, [&](std::string_view mark) { return source.find(mark) != std::string_view::npos; });
}

void Write(std::string_view source, const Shader& shader, cli::Arguments arguments) {
  Reflect(shader, arguments.generate);
  const Output spirv = Generate(shader, arguments.generate);
  if (Succeeded(spirv) && !HasInlineSpirv(source)) {
    SaveModule(spirv.bytes, source, arguments);
    const std::string problem = spirv::tools::ValidateSpirv(spirv.bytes, arguments.spirv_rules());
    if (!problem.empty() && !spirv::tools::IsTooNew(spirv.bytes, problem)) RequireNo(problem);
  }
  for (const Format format :
       {Format::kHlsl, Format::kHlslFxc, Format::kWgsl, Format::kMsl, Format::kGlsl}) {
    arguments.generate.format = format;
    Succeeded(Generate(shader, arguments.generate));
  }
  Reflect(shader, arguments.generate);
}

// Returns whether the source could be read.
bool Translate(std::string_view source, cli::Arguments arguments) {
  const ReadResult read = Shader::ReadHlsl(std::string(source), arguments.hlsl);
  if (!Succeeded(read)) return false;
  for (const Optimization optimization : {Optimization::kOff, Optimization::kOn}) {
    arguments.generate.optimization = optimization;
    Write(source, *read.shader, arguments);
  }
  return true;
}

void Run(std::string_view source) {
  cli::Arguments arguments = ArgumentsFor(source);
  arguments.input_is_hlsl = true;
  if (arguments.hlsl.profile.empty()) arguments.hlsl.profile = "cs_6_6";
  arguments.hlsl.for_spirv = true;
  if (!Translate(source, arguments)) return;
  arguments.hlsl.for_spirv = false;
  arguments.hlsl.vulkan.layout = BufferLayout::kDirectX;  // The validator must know that.
  Translate(source, arguments);
}

}  // namespace
}  // namespace umber::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  umber::fuzz::Run(umber::fuzz::AsText(data, size));
  return 0;
}
