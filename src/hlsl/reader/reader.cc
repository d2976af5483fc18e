#include "hlsl/reader/reader.h"

#include <memory>
#include <utility>

#include "base/stopwatch.h"
#include "hlsl/reader/check/checker.h"
#include "hlsl/reader/lower/module_lowering.h"
#include "hlsl/reader/preprocessor/preprocessor.h"
#include "hlsl/reader/pruner.h"
#include "hlsl/reader/syntax/parser.h"

namespace umber::hlsl::reader {

namespace {

// Direct3D's ABI is one setting of Vulkan's options.
HlslReadOptions WithDirect3dAbi(HlslReadOptions options) {
  options.vulkan = {.layout = BufferLayout::kDirectX,
                    .preserve_bindings = options.vulkan.preserve_bindings,
                    .preserve_interface = true};
  return options;
}

std::vector<PackMatrix> FindPackMatrix(std::span<const Pragma> pragmas, const Symbols& symbols) {
  std::vector<PackMatrix> found;
  for (const auto& [from, token] : pragmas) {
    const std::string_view text = symbols[token.symbol];
    if (!text.starts_with("pack_matrix")) continue;
    if (text.find("row_major") != text.npos) found.push_back({from, kRowMajor});
    if (text.find("column_major") != text.npos) found.push_back({from, kColumnMajor});
  }
  return found;
}

// Tokens hold symbols.
void ClearAllButSymbols(core::Module& module) {
  Symbols symbols = std::move(module.symbols);
  std::destroy_at(&module);
  std::construct_at(&module)->symbols = std::move(symbols);
}

class Reader {
 public:
  Reader(const HlslReadOptions& options, Sources& sources, core::Module& module, Settled& settled,
         Diagnostics& diagnostics)
      : options_(options),
        module_(module),
        settled_(settled),
        diagnostics_(diagnostics),
        stopwatch_(options.observer),
        origins_(sources, module.symbols, diagnostics),
        warnings_(options, origins_) {}

  bool Read(std::string source) {
    const Preprocessed preprocessed =
        Preprocess(std::move(source), options_, module_.symbols, origins_, warnings_);
    if (options_.profile.empty()) diagnostics_.Error({}, "HLSL needs a profile, such as 'ps_6_0'");
    if (diagnostics_.failed()) return false;
    stopwatch_.Lap("Preprocess");

    tokens_ = preprocessed.tokens;
    pragmas_ = FindPackMatrix(preprocessed.pragmas, module_.symbols);
    return options_.cache != nullptr ? ReadPruned() : ReadTokens({});
  }

 private:
  bool ReadPruned() {
    const Pruner pruner(options_, tokens_, pragmas_, module_.symbols);
    const std::vector<InertDefinition> skipped = pruner.FindUnnamed();
    Diagnostics before = diagnostics_;
    if (ReadTokens(skipped)) {
      pruner.Remember(inert_);
      return true;
    }
    if (skipped.empty()) return false;
    // An error may suggest a function that was skipped, and a string may name one.
    diagnostics_.GoBackTo(std::move(before));
    ClearAllButSymbols(module_);
    return ReadTokens({});
  }

  bool ReadTokens(std::span<const InertDefinition> skipped) {
    module_.source_language = core::Language::kHlsl;
    module_.resources_are_values = true;
    settled_ = {options_.spirv};
    inert_.clear();
    Reporter reporter(tokens_, options_, origins_, warnings_, settled_.obstacles);
    Program program{options_, options_.for_spirv ? Abi::kVulkan : Abi::kDirect3d,
                    *ParseProfile(options_.profile), reporter, module_};
    const Decls declarations = Parser(tokens_, skipped, module_.symbols, reporter, program.arena,
                                      options_.cache != nullptr ? &inert_ : nullptr)
                                   .ParseSource();
    if (diagnostics_.failed()) return false;
    stopwatch_.Lap("Parse");

    ModuleLowering lowering(program);
    const auto fold = [&](const Expr& expression) { return lowering.Fold(expression); };
    Check(declarations, pragmas_, tokens_.size(), skipped, program, fold, inert_);
    if (diagnostics_.failed()) return false;
    stopwatch_.Lap("Check");

    LowerEntryPoints(lowering);
    settled_.spirv.vulkan_memory_model |= program.needs_vulkan_memory_model;
    stopwatch_.Lap("Lower");
    return !diagnostics_.failed();
  }

  const HlslReadOptions& options_;
  core::Module& module_;
  Settled& settled_;
  Diagnostics& diagnostics_;
  Stopwatch stopwatch_;
  Origins origins_;
  Warnings warnings_;
  std::span<const Token> tokens_;
  std::vector<PackMatrix> pragmas_;
  std::vector<InertDefinition> inert_;
};

}  // namespace

bool Read(std::string source, const HlslReadOptions& options, Sources& sources,
          core::Module& module, Settled& settled, Diagnostics& diagnostics) {
  const auto read = [&](const HlslReadOptions& with_abi) {
    return Reader(with_abi, sources, module, settled, diagnostics).Read(std::move(source));
  };
  return options.for_spirv ? read(options) : read(WithDirect3dAbi(options));
}

}  // namespace umber::hlsl::reader
