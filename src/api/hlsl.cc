#include "umber/hlsl.h"

#include <utility>

#include "hlsl/reader/preprocessor/preprocessor.h"

namespace umber {

Output PreprocessHlsl(std::string source, const HlslReadOptions& options) {
  Sources sources;
  Symbols symbols;
  Diagnostics diagnostics(sources);
  hlsl::reader::Origins origins(sources, symbols, diagnostics);
  hlsl::reader::Warnings warnings(options, origins);
  const std::vector<hlsl::reader::Token> tokens =
      hlsl::reader::Preprocess(std::move(source), options, symbols, origins, warnings, diagnostics);
  if (diagnostics.failed()) return {Status::kBadInput, {}, diagnostics.Take()};
  return {Status::kOk, PrintTokens(tokens, symbols, origins), diagnostics.Take()};
}

}  // namespace umber
