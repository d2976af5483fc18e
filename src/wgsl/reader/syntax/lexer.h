// Splits WGSL into tokens, and discovers template lists on the way.
#ifndef UMBER_WGSL_READER_SYNTAX_LEXER_H_
#define UMBER_WGSL_READER_SYNTAX_LEXER_H_

#include <vector>

#include "base/diagnostics.h"
#include "base/room.h"
#include "base/symbols.h"
#include "wgsl/language/token.h"
#include "wgsl/language/words.h"

namespace umber::wgsl::reader {

struct Tokens {
  Room<Token> tokens;
  size_t count = 0;         // With the last, which is kEnd.
  std::vector<Word> words;  // By Symbol, for every word among the tokens.
};

// `symbols` must be empty, and the text within MaxSourceBytes.
// Returns false if it reported an error.
bool Lex(const SourceFile& file, Symbols& symbols, Diagnostics& diagnostics, Tokens& result);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_SYNTAX_LEXER_H_
