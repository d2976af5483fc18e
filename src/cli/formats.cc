#include "cli/formats.h"

#include "dxc/request.h"

namespace umber::cli {
namespace {

constexpr OutputFormat kFormats[] = {
    {
        .name = "spirv",
        .extension = ".spv",
        .help = "SPIR-V",
        .writer = Format::kSpirv,
    },
    {
        .name = "spvasm",
        .extension = ".spvasm",
        .help = "SPIR-V assembly; the default for standard output",
        .writer = Format::kSpirv,
        .convert = spirv::tools::DisassembleSpirv,
        .comment = ";",
        .expectation_suffix = "spvasm",
    },
    {
        .name = "hlsl",
        .extension = ".hlsl",
        .help = "HLSL 2021, for DXC",
        .writer = Format::kHlsl,
        .comment = "//",
        .expectation_suffix = "dxc.hlsl",
    },
    {
        .name = "hlsl-fxc",
        .help = "HLSL for FXC and shader model 5.1",
        .writer = Format::kHlslFxc,
        .comment = "//",
        .expectation_suffix = "fxc.hlsl",
    },
    {
        .name = "wgsl",
        .extension = ".wgsl",
        .help = "WGSL, for WebGPU",
        .writer = Format::kWgsl,
        .comment = "//",
        .expectation_suffix = "wgsl",
    },
    {
        .name = "msl",
        .extension = ".metal",
        .help = "Metal's shading language",
        .writer = Format::kMsl,
        .comment = "//",
        .expectation_suffix = "msl",
    },
    {
        .name = "glsl",
        .extension = ".glsl",
        .help = "GLSL ES 3.1, or desktop GLSL",
        .writer = Format::kGlsl,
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
