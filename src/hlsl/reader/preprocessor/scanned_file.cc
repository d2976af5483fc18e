#include "hlsl/reader/preprocessor/scanned_file.h"

#include <utility>

#include "base/room.h"

namespace umber::hlsl::reader {

ScannedFile::ScannedFile(std::string text) : file_{"", std::move(text), 0} {
  constexpr size_t kLongestRun = 2048;
  Symbols words;
  words.InternStable("#");  // It becomes kNotPlain.
  SymbolCache cache;
  Scanner scanner(file_, words, cache);
  const Room<Token> run(kLongestRun);
  tokens_.push_back({.symbol = kNotPlain, .offset = 0});
  for (;;) {
    if (scanner.NextInLine().kind == TokenKind::kEnd) {
      if (scanner.NextLine()) continue;
      break;
    }
    tokens_.push_back({.symbol = kNotPlain, .offset = scanner.offset()});
    bool at_line_start = false;
    const size_t count = scanner.TakePlainTokens({}, at_line_start, {run.data(), kLongestRun});
    tokens_.insert(tokens_.end(), run.data(), run.data() + count);
  }
  tokens_.push_back({.symbol = kNotPlain, .offset = kNoOffset});
  tokens_.shrink_to_fit();
  word_sizes_.resize(words.size());
  for (uint32_t i = 0; i < words.size(); ++i)
    word_sizes_[i] = static_cast<uint32_t>(words[Symbol{i}].size());
}

SourceOffset ScannedFile::EndOf(const Token& token) const {
  return token.offset + (HasText(token.kind) ? word_sizes_[Index(token.symbol)]
                                             : static_cast<uint32_t>(Spelling(token.kind).size()));
}

TokenReplay::TokenReplay(std::shared_ptr<const ScannedFile> scanned, const SourceFile& source,
                         Symbols& symbols)
    : scanned_(std::move(scanned)),
      source_(&source),
      symbols_(&symbols),
      next_(scanned_->tokens_.data() + 1),
      symbols_by_word_(scanned_->word_sizes_.size(), kUnmet) {
  symbols_by_word_[Index(Symbol::kNone)] = Symbol::kNone;
}

std::optional<size_t> TokenReplay::TakePlainTokens(Scanner& scanner, std::span<Macro* const> macros,
                                                   std::span<Token> room) {
  const SourceOffset base = source_->base;
  const uint32_t position = scanner.offset() - base;
  const Token* token = next_;
  while (token->offset < position) ++token;
  if (token->offset == position && token->symbol == ScannedFile::kNotPlain) ++token;
  next_ = token;
  if (scanned_->EndOf(token[-1]) != position) return std::nullopt;

  Symbol* const known = symbols_by_word_.data();
  for (Token& taken : room) {
    const uint32_t word = Index(token->symbol);
    Symbol symbol = known[word];
    if (symbol == kUnmet) [[unlikely]] {
      if (token->symbol == ScannedFile::kNotPlain) break;
      symbol = known[word] = symbols_->InternStable(
          {source_->text.data() + token->offset, scanned_->word_sizes_[word]});
    }
    if (Index(symbol) < macros.size() && macros[Index(symbol)] != nullptr) break;
    taken = *token++;
    taken.symbol = symbol;
    taken.offset += base;
  }
  scanner.MoveTo(base + scanned_->EndOf(token[-1]));
  return token - std::exchange(next_, token);
}

}  // namespace umber::hlsl::reader
