// Parses preprocessed HLSL.
#ifndef UMBER_HLSL_READER_SYNTAX_PARSE_H_
#define UMBER_HLSL_READER_SYNTAX_PARSE_H_

#include <span>
#include <vector>

#include "base/arena.h"
#include "hlsl/reader/inert_definition.h"
#include "hlsl/reader/syntax/tree.h"

namespace umber::hlsl::reader {

// A `#pragma pack_matrix`, which holds from a token on.
struct PackMatrix {
  TokenId from;
  Modifier order;
};

std::vector<PackMatrix> FindPackMatrix(std::span<const Pragma> pragmas, const Symbols& symbols);

// The declarations of tokens that end with kEnd, but for those in `skipped`. It stops at the first
// error. `inert`, if any, receives the definitions that are inert as far as parsing can tell.
Decls Parse(std::span<const Token> tokens, std::span<const InertDefinition> skipped,
            Symbols& symbols, Reporter& reporter, Arena& arena,
            std::vector<InertDefinition>* inert);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_SYNTAX_PARSE_H_
