#include "hlsl/reader/reader.h"

#include <utility>

#include "base/concat.h"
#include "base/stopwatch.h"
#include "hlsl/reader/check/check.h"
#include "hlsl/reader/preprocessor/preprocessor.h"

namespace umber::hlsl::reader {

namespace {

// Direct3D's ABI is one setting of Vulkan's options.
HlslReadOptions WithDirect3dAbi(HlslReadOptions options) {
  options.vulkan = {.layout = BufferLayout::kDirectX,
                    .preserve_bindings = options.vulkan.preserve_bindings,
                    .preserve_interface = true};
  return options;
}

bool ReadWithAbi(std::string source, const HlslReadOptions& options, Sources& sources,
                 core::Module& module, Settled& settled, Diagnostics& diagnostics) {
  Stopwatch stopwatch(options.observer);
  Origins origins(sources, module.symbols, diagnostics);
  Warnings warnings(options, origins);
  std::vector<Token> tokens =
      Preprocess(std::move(source), options, module.symbols, origins, warnings, diagnostics);
  if (options.profile.empty()) diagnostics.Error({}, "HLSL needs a profile, such as 'ps_6_0'");
  if (diagnostics.failed()) return false;
  stopwatch.Lap("Preprocess");

  const std::vector<PackMatrix> pragmas = TakePragmas(tokens, module.symbols);
  Token end = tokens.empty() ? Token() : tokens.back();
  end.kind = TokenKind::kEnd;
  tokens.push_back(end);
  Reporter reporter(tokens, options, origins, warnings, settled.obstacles, diagnostics);
  Program program{options, options.for_spirv ? Abi::kVulkan : Abi::kDirect3d,
                  *ParseProfile(options.profile), reporter, module};
  const Decls declarations = Parse(tokens, module.symbols, reporter, program.arena);
  if (diagnostics.failed()) return false;
  stopwatch.Lap("Parse");

  Lowerer lowerer(program);
  Check(declarations, pragmas, tokens.size(), program, lowerer);
  if (diagnostics.failed()) return false;
  stopwatch.Lap("Check");

  lowerer.LowerEntryPoints();
  settled.spirv.vulkan_memory_model |= program.needs_vulkan_memory_model;
  stopwatch.Lap("Lower");
  return !diagnostics.failed();
}

}  // namespace

bool Read(std::string source, const HlslReadOptions& options, Sources& sources,
          core::Module& module, Settled& settled, Diagnostics& diagnostics) {
  module.source_language = core::Language::kHlsl;
  module.resources_are_values = true;
  settled = {options.spirv};
  if (options.for_spirv)
    return ReadWithAbi(std::move(source), options, sources, module, settled, diagnostics);
  return ReadWithAbi(std::move(source), WithDirect3dAbi(options), sources, module, settled,
                     diagnostics);
}

}  // namespace umber::hlsl::reader
