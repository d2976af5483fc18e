#include "cli/formats.h"

#include "cli/arguments.h"

namespace umber::cli {
namespace {

std::string RunSpirvValidator(std::string_view bytes, const Arguments& arguments) {
  if (!spirv::tools::IsLinked()) return {};  // The npm package has no room for it.
  return spirv::tools::ValidateSpirv(bytes, arguments.spirv_rules());
}

std::string ReadWgslBack(std::string_view text, const Arguments& arguments) {
  const ReadResult read = Shader::ReadWgsl(std::string(text), {.file_name = "<output>",
                                                               .binding_arrays = true,
                                                               .warn_of_unreachable_code = false,
                                                               .limits = arguments.wgsl.limits});
  return read.shader ? std::string() : "invalid WGSL: " + FormatDiagnostics(read.diagnostics);
}

std::string RunSpirvVal(std::string_view bytes, const Arguments& arguments) {
  return JudgeSpirv(arguments.judges.spirv_val, bytes, arguments.spirv_rules());
}

std::string RunDxc(std::string_view text, const Arguments& arguments) {
  return JudgeHlsl(arguments.judges.dxc, text);
}

std::string RunFxc(std::string_view text, const Arguments& arguments) {
  return JudgeHlsl(arguments.judges.fxc, text);
}

std::string RunGlslang(std::string_view text, const Arguments& arguments) {
  return JudgeGlsl(arguments.judges.glslang, text);
}

std::string RunMetal(std::string_view text, const Arguments& arguments) {
  return JudgeMsl(arguments.judges.xcrun, text);
}

constexpr OutputFormat kFormats[] = {
    {
        .name = "spirv",
        .extension = ".spv",
        .help = "SPIR-V",
        .writer = Format::kSpirv,
        .validate = RunSpirvValidator,
        .judge = RunSpirvVal,
    },
    {
        .name = "spvasm",
        .extension = ".spvasm",
        .help = "SPIR-V assembly; the default for standard output",
        .writer = Format::kSpirv,
        .validate = RunSpirvValidator,
        .judge = RunSpirvVal,
        .convert = spirv::tools::DisassembleSpirv,
        .comment = ";",
        .expectation_suffix = "spvasm",
    },
    {
        .name = "hlsl",
        .extension = ".hlsl",
        .help = "HLSL 2021, for DXC",
        .writer = Format::kHlsl,
        .judge = RunDxc,
        .comment = "//",
        .expectation_suffix = "dxc.hlsl",
    },
    {
        .name = "hlsl-fxc",
        .help = "HLSL for FXC and shader model 5.1",
        .writer = Format::kHlslFxc,
        .judge = RunFxc,
        .comment = "//",
        .expectation_suffix = "fxc.hlsl",
    },
    {
        .name = "wgsl",
        .extension = ".wgsl",
        .help = "WGSL, for WebGPU",
        .writer = Format::kWgsl,
        .validate = ReadWgslBack,
        .comment = "//",
        .expectation_suffix = "wgsl",
    },
    {
        .name = "msl",
        .extension = ".metal",
        .help = "Metal's shading language",
        .writer = Format::kMsl,
        .judge = RunMetal,
        .comment = "//",
        .expectation_suffix = "msl",
    },
    {
        .name = "glsl",
        .extension = ".glsl",
        .help = "GLSL ES 3.1, or desktop GLSL",
        .writer = Format::kGlsl,
        .judge = RunGlslang,
        .comment = "//",
        .expectation_suffix = "glsl",
    },
    {
        .name = "ir",
        .extension = ".ir",
        .help = "Umber's IR, as the reader built it",
        .print_module = [](const Shader& shader) { return shader.ToTextIr(); },
        .comment = "//",
    },
    {
        .name = "none",
        .help = "Nothing: only check the shader",
    },
};

}  // namespace

std::span<const OutputFormat> OutputFormats() { return kFormats; }

const OutputFormat* FindFormat(std::string_view name) {
  for (const OutputFormat& format : kFormats) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

const OutputFormat* FindFormatOfPath(std::string_view path) {
  for (const OutputFormat& format : kFormats) {
    if (!format.extension.empty() && path.ends_with(format.extension)) return &format;
  }
  return nullptr;
}

}  // namespace umber::cli
