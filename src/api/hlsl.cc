#include "umber/hlsl.h"

#include <utility>

#include "hlsl/reader/cache.h"
#include "hlsl/reader/preprocessor/preprocessor.h"

namespace umber {

std::shared_ptr<HlslCache> MakeHlslCache(size_t max_bytes) {
  return std::make_shared<HlslCache>(max_bytes);
}

Output PreprocessHlsl(std::string source, const HlslReadOptions& options) {
  Sources sources;
  Symbols symbols;
  Diagnostics diagnostics(sources);
  hlsl::reader::Origins origins(sources, symbols, diagnostics);
  hlsl::reader::Warnings warnings(options, origins);
  const hlsl::reader::Preprocessed tokens =
      hlsl::reader::Preprocess(std::move(source), options, symbols, origins, warnings);
  if (diagnostics.failed()) return {Status::kBadInput, {}, diagnostics.Take()};
  return {Status::kOk, PrintTokens(tokens, symbols, origins), diagnostics.Take()};
}

}  // namespace umber
