#include "hlsl/reader/preprocessor/scanner.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "absl/strings/ascii.h"
#include "base/compiler.h"

namespace umber::hlsl::reader {
namespace {

using enum TokenKind;

enum ByteClass : uint8_t {
  kBlank = 1 << 0,
  kDigit = 1 << 1,
  kLetter = 1 << 2,
  kStopsSkipping = 1 << 3,   // May end a line, or start something that hides a line's end.
  kMayStartBlank = 1 << 4,   // A comment or a splice.
  kLonePunctuator = 1 << 5,  // Is a token, unless the next byte extends it.
  kExtendsPunctuator = 1 << 6,
};

constexpr char kSkippingStops[] = "\n/\\\"'";

constexpr std::array<uint8_t, 256> kClasses = [] {
  std::array<uint8_t, 256> classes = {};
  const auto mark = [&](std::string_view bytes, ByteClass byte_class) {
    for (const char c : bytes) classes[static_cast<uint8_t>(c)] |= byte_class;
  };
  mark(" \t\r\v\f", kBlank);
  mark("0123456789", kDigit);
  mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$", kLetter);
  for (size_t byte = 0x80; byte < classes.size(); ++byte) classes[byte] = kLetter;
  mark(kSkippingStops, kStopsSkipping);
  mark("/\\", kMayStartBlank);
  mark("()[]{},;?:~!*%+-<>=&^|", kLonePunctuator);
  mark(":+-<>=&|\\", kExtendsPunctuator);
  classes[0] = kStopsSkipping;
  return classes;
}();

constexpr bool Is(char c, uint8_t classes) {
  return (kClasses[static_cast<uint8_t>(c)] & classes) != 0;
}

// The punctuators that start with one byte, longest first, ending in an empty one.
struct Punctuator {
  std::array<char, 3> text = {};
  uint8_t size = 0;
  TokenKind kind = kStray;
};

constexpr std::array<std::array<Punctuator, 5>, 128> kPunctuators = [] {
  std::array<std::array<Punctuator, 5>, 128> table = {};
  for (uint8_t size = 3; size >= 1; --size) {
    for (uint32_t i = 0; i < Index(kEnd); ++i) {
      const std::string_view text = Spelling(static_cast<TokenKind>(i));
      if (text.size() != size) continue;
      Punctuator* slot = table[static_cast<uint8_t>(text[0])].data();
      while (slot->size != 0) ++slot;
      *slot = {{}, size, static_cast<TokenKind>(i)};
      for (size_t j = 0; j < size; ++j) slot->text[j] = text[j];
    }
  }
  return table;
}();

// By byte, the punctuator that it is alone.
constexpr std::array<TokenKind, 128> kLoneKinds = [] {
  std::array<TokenKind, 128> kinds = {};
  for (const auto& punctuators : kPunctuators) {
    for (const Punctuator& punctuator : punctuators) {
      if (punctuator.size == 1) kinds[static_cast<uint8_t>(punctuator.text[0])] = punctuator.kind;
    }
  }
  return kinds;
}();

// A quick test that spares most punctuators the search for a longer one.
bool IsLonePunctuator(const char* at) {
  if (*at == '.') return Is(at[1], kLetter);
  return Is(*at, kLonePunctuator) && !Is(at[1], kExtendsPunctuator);
}

const char* AfterSpaces(const char* at) {
  while (*at == ' ') ++at;
  return at;
}

size_t NameSizeAt(const char* at, const TextEnd& end) {
  size_t size = end.WordSizeAt(at);
  while (Is(at[size], kLetter | kDigit)) ++size;
  return size;
}

// The end of the backslash and line break at `at`, or `at` if that is not what is there.
const char* AfterSplice(const char* at) {
  if (*at != '\\') return at;
  const char* next = at + 1;
  while (Is(*next, kBlank)) ++next;
  return *next == '\n' ? next + 1 : at;
}

const char* AfterSplices(const char* at) {
  while (AfterSplice(at) != at) at = AfterSplice(at);
  return at;
}

// Null if the line ends first.
const char* AfterQuoted(const char* at) {
  const char quote = *at;
  bool escaped = false;
  for (at = AfterSplices(at + 1); *at != '\n' && *at != '\0'; at = AfterSplices(at + 1)) {
    if (*at == quote && !escaped) return at + 1;
    escaped = *at == '\\' && !escaped;
    while (!escaped && !Is(at[1], kStopsSkipping)) ++at;
  }
  return nullptr;
}

const char* AfterNumber(const char* at) {
  for (++at;; ++at) {
    const char previous = absl::ascii_tolower(at[-1]);
    const bool exponent_sign = (*at == '+' || *at == '-') && (previous == 'e' || previous == 'p');
    // HLSL writes infinity as 1.#INF.
    const bool infinity = *at == '#' && previous == '.' && std::strncmp(at, "#INF", 4) == 0;
    if (!Is(*at, kDigit | kLetter) && *at != '.' && !exponent_sign && !infinity) return at;
  }
}

// The line break that ends it, or else `end`.
const char* AfterLineComment(const char* at, const char* end) {
  while (const auto* line_end = static_cast<const char*>(std::memchr(at, '\n', end - at))) {
    const char* last = line_end - 1;
    while (Is(*last, kBlank)) --last;
    if (*last != '\\') return line_end;
    at = line_end + 1;
  }
  return end;
}

std::string WithoutSplices(const char* at, const char* end) {
  std::string text;
  for (; (at = AfterSplices(at)) < end; ++at) text += *at;
  return text;
}

}  // namespace

UMBER_NOINLINE Lexeme FirstLexeme(const char* text) {
  const auto until = [&](TokenKind kind, const char* end) {
    return Lexeme{kind, static_cast<size_t>(end - text)};
  };
  if (Is(*text, kLetter)) {
    const char* end = text + 1;
    while (Is(*end, kDigit | kLetter)) ++end;
    return until(kIdentifier, end);
  }
  if (Is(text[*text == '.' ? 1 : 0], kDigit)) return until(kNumber, AfterNumber(text));
  for (const Punctuator& punctuator : kPunctuators[static_cast<uint8_t>(*text)]) {
    if (punctuator.size == 0) break;
    const bool matches =
        punctuator.size == 1 ||
        (text[1] == punctuator.text[1] && (punctuator.size == 2 || text[2] == punctuator.text[2]));
    if (matches) return {punctuator.kind, punctuator.size};
  }
  if (*text != '"' && *text != '\'') return {kStray, 1};
  if (const char* end = AfterQuoted(text)) return until(*text == '"' ? kString : kCharacter, end);
  return {kStray, std::strcspn(text, "\r\n")};
}

inline Symbol Scanner::Intern(std::string_view word, const TextEnd& end) {
  return Symbol{words_->Recall(word, end, [&] { return Index(symbols_->InternStable(word)); })};
}

// Returns whether it passed a blank or a comment.
inline bool Scanner::SkipBlanks() {
  const char* start = at_;
  while (Is(*at_, kBlank)) ++at_;
  const bool skipped = at_ != start;
  return (Is(*at_, kMayStartBlank) && SkipBlanksAndComments()) || skipped;
}

Token Scanner::NextInLine() {
  Token token;
  token.follows_space = SkipBlanks();
  token.offset = offset();
  if (*at_ == '\n' || at_ == end_) return token;
  if (IsLonePunctuator(at_)) {
    token.kind = kLoneKinds[static_cast<uint8_t>(*at_++)];
    return token;
  }
  const char* start = at_;
  const TextEnd end({start, end_});
  const Lexeme lexeme =
      Is(*start, kLetter) ? Lexeme{kIdentifier, NameSizeAt(start, end)} : FirstLexeme(start);
  token.kind = lexeme.kind;
  at_ += lexeme.size;
  if (IsOneOf(lexeme.kind, kString, kCharacter, kStray)) {
    const std::string_view text(start, lexeme.size);
    const bool is_spliced = lexeme.kind != kStray && text.find('\n') != std::string_view::npos;
    token.symbol =
        is_spliced ? symbols_->Intern(WithoutSplices(start, at_)) : symbols_->InternStable(text);
  } else if (*at_ == '\\') {
    RescanAcrossSplices(token, start);
  } else if (HasText(lexeme.kind)) {
    token.symbol = Intern({start, lexeme.size}, end);
  }
  return token;
}

UMBER_FLATTEN size_t Scanner::TakePlainTokens(std::span<Macro* const> macros, bool& at_line_start,
                                              std::span<Token> room) {
  const TextEnd end({at_, end_});
  // No token is shorter than a byte, so the room cannot run out before this.
  const char* const limit = at_ + std::min<size_t>(room.size(), end_ - at_);
  const char* const begin = begin_;
  const SourceOffset base = base_;
  // It stays after the last token or line break, so that stopping loses nothing.
  const char* taken = at_;
  const char* line_start = at_line_start ? taken : nullptr;
  bool follows_space = at_line_start;
  Token* next = room.data();
  for (const char* at = taken; at < limit;) {
    Lexeme lexeme{kIdentifier, 1};
    Symbol symbol = Symbol::kNone;
    if (Is(*at, kLetter)) {
      lexeme.size = NameSizeAt(at, end);
      if (at[lexeme.size] == '\\') break;
      symbol = Intern({at, lexeme.size}, end);
      if (Index(symbol) < macros.size() && macros[Index(symbol)] != nullptr) break;
    } else if (Is(*at, kBlank)) {
      at = AfterSpaces(at + 1);
      follows_space = true;
      continue;
    } else if (IsLonePunctuator(at)) {
      lexeme.kind = kLoneKinds[static_cast<uint8_t>(*at)];
    } else if (*at == '\n') {
      taken = line_start = at + 1;
      at = AfterSpaces(line_start);
      follows_space = true;
      continue;
    } else if (*at == '/' && at[1] == '/') {
      at = AfterLineComment(at, end_);
      continue;
    } else if (*at == '/' ? at[1] == '*' : Is(*at, kStopsSkipping) || *at == '#') {
      break;
    } else {
      lexeme = FirstLexeme(at);
      if (at[lexeme.size] == '\\' || lexeme.kind == kStray) break;
      if (lexeme.kind == kNumber) symbol = Intern({at, lexeme.size}, end);
    }
    *next++ = {.kind = lexeme.kind,
               .follows_space = follows_space,
               .symbol = symbol,
               .offset = base + static_cast<SourceOffset>(at - begin)};
    taken = at + lexeme.size;
    follows_space = *taken == ' ';
    at = taken + follows_space;
  }
  at_ = taken;
  at_line_start = taken == line_start;
  return next - room.data();
}

// A splice may fall within a token. This takes bytes from beyond it while the token grows by them.
void Scanner::RescanAcrossSplices(Token& token, const char* start) {
  constexpr size_t kMaxSize = 1024;
  std::string text(start, at_);
  for (const char* next = AfterSplices(at_); next != end_ && text.size() < kMaxSize;
       next = AfterSplices(at_)) {
    text += *next;
    const Lexeme longer = FirstLexeme(text.c_str());
    if (longer.size != text.size()) {
      text.pop_back();
      break;
    }
    token.kind = longer.kind;
    at_ = next + 1;
  }
  if (HasText(token.kind)) token.symbol = symbols_->Intern(text);
}

bool Scanner::NextLine() {
  if (at_ == end_) return false;
  ++at_;
  return true;
}

bool Scanner::SkipBlanksAndComments() {
  for (bool skipped = false;; skipped = true) {
    at_ = AfterSplices(at_);
    if (Is(*at_, kBlank)) {
      ++at_;
    } else if (*at_ != '/' || !SkipComment()) {
      return skipped;
    }
  }
}

// At a slash. Returns false if no comment starts there.
bool Scanner::SkipComment() {
  const char* second = AfterSplices(at_ + 1);
  if (*second == '/') at_ = AfterLineComment(at_, end_);
  if (*second == '*') SkipBlockComment(second + 1);
  return *second == '/' || *second == '*';
}

void Scanner::SkipBlockComment(const char* text) {
  while (const auto* star = static_cast<const char*>(std::memchr(text, '*', end_ - text))) {
    while (star[1] == '*') ++star;
    text = AfterSplices(star + 1);
    if (*text != '/') continue;
    at_ = text + 1;
    return;
  }
  open_comment_ = offset();
  at_ = end_;
}

std::string_view Scanner::SkipRestOfLine() {
  const char* start = at_;
  for (;;) {
    if (!Is(*at_, kStopsSkipping)) at_ += std::strcspn(at_, kSkippingStops);
    if (*at_ == '\n' || at_ == end_) break;
    if (*at_ == '"' || *at_ == '\'') {
      at_ += FirstLexeme(at_).size;
    } else if (AfterSplice(at_) != at_) {
      at_ = AfterSplice(at_);
    } else if (*at_ != '/' || !SkipComment()) {
      ++at_;
    }
  }
  const char* end = at_;
  while (start != end && Is(*start, kBlank)) ++start;
  while (start != end && Is(end[-1], kBlank)) --end;
  return {start, end};
}

bool Scanner::SkipToDirective() {
  while (NextLine()) {
    SkipBlanks();
    if (*at_ == '#') {
      ++at_;
      return true;
    }
    SkipRestOfLine();
  }
  return false;
}

std::optional<std::string_view> Scanner::TakeHeaderName() {
  SkipBlanks();
  if (*at_ != '"' && *at_ != '<') return std::nullopt;
  const size_t size = std::strcspn(at_ + 1, *at_ == '"' ? "\"\n" : ">\n") + 2;
  if (at_[size - 1] != '"' && at_[size - 1] != '>') return std::nullopt;
  at_ += size;
  return std::string_view(at_ - size, size);
}

}  // namespace umber::hlsl::reader
