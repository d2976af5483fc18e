// Splits one file into preprocessing tokens. Comments may hold any bytes.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_SCANNER_H_
#define UMBER_HLSL_READER_PREPROCESSOR_SCANNER_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "base/word_reader.h"
#include "hlsl/reader/token.h"

namespace umber::hlsl::reader {

struct Macro;

using SymbolCache = WordCache<10>;

struct Lexeme {
  TokenKind kind;
  size_t size;
};

// The token that starts a text, which must end in a zero byte and hold no line splice.
Lexeme FirstLexeme(const char* text);

class Scanner {
 public:
  Scanner(const SourceFile& file, Symbols& symbols, SymbolCache& words)
      : begin_(file.text.c_str()),
        end_(begin_ + file.text.size()),
        at_(begin_),
        base_(file.base),
        symbols_(&symbols),
        words_(&words) {}

  // Gives kEnd at the end of a line, and stays there.
  Token NextInLine();
  // Writes tokens, across lines, up to one that needs more care: a directive, a quote, a splice or
  // a macro's name. Returns how many. `macros` is by symbol. Most of a source goes this short way.
  size_t TakePlainTokens(std::span<Macro* const> macros, bool& at_line_start,
                         std::span<Token> room);
  // Moves past the current line's end. Returns false at the end of the file.
  bool NextLine();

  // Moves to the end of the line, and returns the text passed without its outer blanks.
  std::string_view SkipRestOfLine();
  // Moves past the `#` of the next directive, from the end of a line. Returns false if there is
  // none.
  bool SkipToDirective();

  // `"name"` or `<name>` with its delimiters, in which a backslash is an ordinary character.
  std::optional<std::string_view> TakeHeaderName();

  SourceOffset offset() const { return OffsetOf(at_); }
  // To the end of a token that it would have reached.
  void MoveTo(SourceOffset offset) { at_ = begin_ + (offset - base_); }
  // Where a comment starts that the file does not close, once it has been passed.
  std::optional<SourceOffset> open_comment() const { return open_comment_; }

 private:
  SourceOffset OffsetOf(const char* at) const {
    return base_ + static_cast<SourceOffset>(at - begin_);
  }
  Symbol Intern(std::string_view word, const TextEnd& end);
  bool SkipBlanks();
  bool SkipBlanksAndComments();
  bool SkipComment();
  void SkipBlockComment(const char* text);
  void RescanAcrossSplices(Token& token, const char* start);

  const char* begin_;
  const char* end_;
  const char* at_;
  SourceOffset base_;
  Symbols* symbols_;
  SymbolCache* words_;
  std::optional<SourceOffset> open_comment_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_SCANNER_H_
