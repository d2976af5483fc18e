// A file's tokens, kept so that later reads of the same text need not scan it again.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_SCANNED_FILE_H_
#define UMBER_HLSL_READER_PREPROCESSOR_SCANNED_FILE_H_

#include <cstdint>
#include <memory>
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
  size_t bytes() const { return text().size() + tokens_.capacity() * sizeof(ScannedToken); }

 private:
  friend class TokenReplay;

  struct ScannedToken {
    TokenKind kind = TokenKind::kEnd;
    bool follows_space = false;
    bool is_plain = false;  // Scanner::TakePlainTokens gives it, from the end of the one before.
    uint32_t word = 0;      // Equal texts have equal numbers. It is 0 for punctuation.
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  SourceFile file_;
  std::vector<ScannedToken> tokens_;  // The last is not plain, and ends after the text.
  uint32_t word_count_ = 0;
};

// Stands in for Scanner::TakePlainTokens, during one pass over a file.
class TokenReplay {
 public:
  // `source` has the text that was scanned.
  TokenReplay(std::shared_ptr<const ScannedFile> scanned, const SourceFile& source,
              Symbols& symbols);

  // Returns false, and takes nothing, unless the scanner is at the end of a token that was kept.
  bool TakePlainTokens(Scanner& scanner, std::span<Macro* const> macros,
                       std::vector<Token>& tokens);

 private:
  std::shared_ptr<const ScannedFile> scanned_;
  const SourceFile* source_;
  Symbols* symbols_;
  const ScannedFile::ScannedToken* passed_;  // The first token that the scanner is not beyond.
  std::vector<Symbol> symbols_by_word_;      // Each is interned when it is first taken.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_SCANNED_FILE_H_
