#include "base/concat.h"
#include "hlsl/reader/preprocessor/expander.h"
#include "hlsl/reader/preprocessor/preprocessor.h"

namespace umber::hlsl::reader {
namespace {

// Whether it is a token that is no part of any longer one.
bool StandsAlone(char c) { return IsOneOf(c, '(', ')', '[', ']', '{', '}', ',', ';'); }

// Whether the two texts, with nothing between them, would be read differently.
bool WouldJoin(std::string_view left, std::string_view right) {
  const char next = right[0];
  // A quote that is not closed takes in whatever follows it.
  if (StandsAlone(left[0]) || (StandsAlone(next) && !IsOneOf(left[0], '"', '\''))) return false;
  if (left == "/" && (next == '/' || next == '*')) return true;
  if (left == "." && next == '.') return true;
  std::string text(left);
  text += right.substr(0, 4);
  return FirstLexeme(text.c_str()).size != left.size();
}

class TokenPrinter {
 public:
  TokenPrinter(const Symbols& symbols, Origins& origins) : symbols_(symbols), origins_(origins) {}

  void Print(const Token& token) {
    const std::string_view spelling = Spelling(token, symbols_);
    const Origins::Line line = origins_.LineAt(origins_.OutermostOffset(token));
    // A macro's result mixes its own line with its arguments' later ones, and never goes back.
    const bool stays = token.expansion != ExpansionId::kNone && !previous_.empty() &&
                       line.file == file_ && line.number < number_;
    // At the start of a line, `#` would be a directive.
    if (!stays && token.kind != TokenKind::kHash) MoveTo(line);

    if (token.kind == TokenKind::kPragma) {
      if (!previous_.empty()) Renumber(line);
      text_ += Concat("#pragma ", spelling);
      EndLine();
      return;
    }
    if (!previous_.empty() && (token.follows_space || WouldJoin(previous_, spelling))) text_ += ' ';
    text_ += spelling;
    previous_ = spelling;
  }

  std::string Finish() {
    if (!previous_.empty()) EndLine();
    return std::move(text_);
  }

 private:
  void EndLine() {
    text_ += '\n';
    previous_ = {};
    ++number_;
  }

  void MoveTo(const Origins::Line& line) {
    constexpr uint32_t kMaxEmptyLines = 8;
    if (line.file != file_ || line.number - number_ > kMaxEmptyLines) Renumber(line);
    while (number_ != line.number) EndLine();
  }

  void Renumber(const Origins::Line& line) {
    if (!previous_.empty()) EndLine();
    text_ += Concat("#line ", line.number, " ", Quoted(line.file), "\n");
    file_ = line.file;
    number_ = line.number;
  }

  const Symbols& symbols_;
  Origins& origins_;
  std::string text_;
  std::string_view previous_;  // On the current line.
  std::string_view file_;
  uint32_t number_ = 0;
};

}  // namespace

std::string PrintTokens(const Preprocessed& source, const Symbols& symbols, Origins& origins) {
  TokenPrinter printer(symbols, origins);
  auto pragma = source.pragmas.begin();
  for (const Token& token : source.tokens) {
    for (; pragma != source.pragmas.end() && source.tokens.begin() + Index(pragma->from) == &token;
         ++pragma)
      printer.Print(pragma->token);
    if (token.kind != TokenKind::kEnd) printer.Print(token);
  }
  return printer.Finish();
}

}  // namespace umber::hlsl::reader
