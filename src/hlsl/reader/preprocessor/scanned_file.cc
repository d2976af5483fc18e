#include "hlsl/reader/preprocessor/scanned_file.h"

#include <utility>

#include "base/word_reader.h"

namespace umber::hlsl::reader {

ScannedFile::ScannedFile(std::string text) : file_{"", std::move(text), 0} {
  constexpr size_t kLongestRun = 1024;
  Symbols symbols;
  SymbolCache words;
  Scanner scanner(file_, symbols);
  std::vector<Token> run;
  run.reserve(kLongestRun);
  for (;;) {
    const Token first = scanner.NextInLine();
    if (first.kind == TokenKind::kEnd) {
      if (scanner.NextLine()) continue;
      break;
    }
    tokens_.push_back({.end = scanner.offset()});
    bool at_line_start = false;
    scanner.TakePlainTokens(words, {}, at_line_start, run);
    for (const Token& token : run) {
      const auto size = static_cast<uint32_t>(Spelling(token, symbols).size());
      tokens_.push_back({token.kind, token.follows_space, true, Index(token.symbol), token.offset,
                         token.offset + size});
    }
    run.clear();
  }
  tokens_.push_back({.end = kNoOffset});
  tokens_.shrink_to_fit();
  word_count_ = symbols.size();
}

TokenReplay::TokenReplay(std::shared_ptr<const ScannedFile> scanned, const SourceFile& source,
                         Symbols& symbols)
    : scanned_(std::move(scanned)),
      source_(&source),
      symbols_(&symbols),
      passed_(scanned_->tokens_.data()),
      symbols_by_word_(scanned_->word_count_) {}

bool TokenReplay::TakePlainTokens(Scanner& scanner, std::span<Macro* const> macros,
                                  std::vector<Token>& tokens) {
  const SourceOffset base = source_->base;
  const uint32_t position = scanner.offset() - base;
  const ScannedFile::ScannedToken* token = passed_;
  while (token->end < position) ++token;
  passed_ = token;
  if (token->end != position) return false;

  Symbol* const known = symbols_by_word_.data();
  // The caller holds the tokens to a limit whenever they need more room.
  for (++token; token->is_plain && tokens.size() != tokens.capacity(); ++token) {
    Symbol symbol = known[token->word];
    if (token->word != 0) {
      if (symbol == Symbol::kNone) {
        const std::string_view text(source_->text.data() + token->begin, token->end - token->begin);
        symbol = known[token->word] = symbols_->InternStable(text);
      }
      if (Index(symbol) < macros.size() && macros[Index(symbol)] != nullptr) break;
    }
    tokens.push_back({.kind = token->kind,
                      .follows_space = token->follows_space,
                      .symbol = symbol,
                      .offset = base + token->begin});
  }
  passed_ = token - 1;
  scanner.MoveTo(base + passed_->end);
  return true;
}

}  // namespace umber::hlsl::reader
