// A file's tokens, kept so that later reads of the same text need not scan it again.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_SCANNED_FILE_H_
#define UMBER_HLSL_READER_PREPROCESSOR_SCANNED_FILE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hlsl/reader/preprocessor/scanner.h"

namespace umber::hlsl::reader {

// It depends on the text alone, and never changes.
class ScannedFile {
 public:
  explicit ScannedFile(std::string text);

  const std::string& text() const { return file_.text; }
  size_t bytes() const {
    return text().size() + tokens_.size() * sizeof(Token) + word_sizes_.size() * sizeof(uint32_t);
  }

 private:
  friend class TokenReplay;

  // The word of a token that is not plain. Its kind is kEnd, and its offset is where it ends.
  static constexpr Symbol kNotPlain{1};

  SourceOffset EndOf(const Token& token) const;

  SourceFile file_;
  // Scanner::TakePlainTokens gives each plain one from the end of the one before. Their symbols are
  // *words*, which only this file has. The last is not plain, and ends after the text.
  std::vector<Token> tokens_;
  std::vector<uint32_t> word_sizes_;
};

// Stands in for Scanner::TakePlainTokens, during one pass over a file.
class TokenReplay {
 public:
  // `source` has the text that was scanned.
  TokenReplay(std::shared_ptr<const ScannedFile> scanned, const SourceFile& source,
              Symbols& symbols);

  // Nothing, unless the scanner is at the end of a token that was kept.
  std::optional<size_t> TakePlainTokens(Scanner& scanner, std::span<Macro* const> macros,
                                        std::span<Token> room);

 private:
  static constexpr Symbol kUnmet{~uint32_t{0}};

  std::shared_ptr<const ScannedFile> scanned_;
  const SourceFile* source_;
  Symbols* symbols_;
  const Token* next_;                    // The scanner has passed the tokens before it.
  std::vector<Symbol> symbols_by_word_;  // Each is interned when it is first taken.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_SCANNED_FILE_H_
