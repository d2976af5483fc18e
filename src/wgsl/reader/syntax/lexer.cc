#include "wgsl/reader/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/code_points.h"
#include "base/compiler.h"
#include "base/concat.h"
#include "base/word_reader.h"
#include "wgsl/reader/limits.h"

namespace umber::wgsl::reader {
namespace {

using enum TokenKind;

// XID_Start and XID_Continue in Unicode 14.
#include "wgsl/reader/syntax/identifier_tables.inc"

bool IsMember(std::span<const char32_t> edges, char32_t c) {
  return (std::ranges::upper_bound(edges, c) - edges.begin()) % 2 == 1;
}

constexpr bool IsBlank(char32_t c) {
  return c == ' ' || c == '\t' || c == 0x200e || c == 0x200f || IsLineBreak(c);
}

// What a token that starts with a byte can be.
enum class Start : uint8_t {
  kOther,
  kBlank,
  kWord,
  kDigit,
  kDot,
  kSlash,
  kLeftAngle,
  kRightAngle,
  kSingle,    // One character long, always.
  kOperator,  // May go on with `=`, or with itself.
};

struct ByteInfo {
  Start start = Start::kOther;
  TokenKind alone = kEnd;
  TokenKind with_equal = kEnd;
  TokenKind doubled = kEnd;
};

constexpr std::array<ByteInfo, 256> kBytes = [] {
  std::array<ByteInfo, 256> bytes;
  for (uint32_t i = Index(kStar); i <= Index(kCloseBrace); ++i) {
    const auto kind = static_cast<TokenKind>(i);
    const std::string_view text = Spelling(kind);
    ByteInfo& info = bytes[static_cast<uint8_t>(text[0])];
    if (text.size() == 1) info.alone = kind;
    if (text.size() == 2 && text[1] == '=') info.with_equal = kind;
    if (text.size() == 2 && text[1] == text[0]) info.doubled = kind;
    info.start = info.with_equal == kEnd ? Start::kSingle : Start::kOperator;
  }
  for (char32_t c = 0; c < 0x80; ++c) {
    if (IsBlank(c)) bytes[c].start = Start::kBlank;
    if (IsInWord(static_cast<char>(c))) bytes[c].start = c <= '9' ? Start::kDigit : Start::kWord;
  }
  bytes['.'].start = Start::kDot;
  bytes['/'].start = Start::kSlash;
  bytes['<'].start = Start::kLeftAngle;
  bytes['>'].start = Start::kRightAngle;
  return bytes;
}();

constexpr uint8_t Byte(const char* at) { return static_cast<uint8_t>(*at); }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsLetter(char c, char lower_case) { return (c | 0x20) == lower_case; }
constexpr bool IsHexDigit(char c) { return IsDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

const char* SkipDigits(const char* at, bool hex) {
  while (hex ? IsHexDigit(*at) : IsDigit(*at)) ++at;
  return at;
}

// A token, apart from its place.
struct Lexeme {
  Lexeme(uint32_t essence, size_t size) : essence(essence), size(size) {}
  Lexeme(TokenKind kind, size_t size)
      : Lexeme(Token::Essence(kind, static_cast<uint32_t>(size)), size) {}

  uint32_t essence;
  size_t size;
};

// The text ends in a zero byte, which no scan passes. A function that skips returns where it stops.
class Lexer {
 public:
  Lexer(const SourceFile& file, Symbols& symbols, Diagnostics& diagnostics, Tokens& result)
      : text_(file.text.c_str()),
        end_(text_ + file.text.size()),
        text_end_(file.text),
        symbols_(symbols),
        diagnostics_(diagnostics),
        first_(result.tokens.data()),
        words_(result.words) {}

  // Returns the number of tokens. This runs for each, so its steps are inlined.
  UMBER_NOINLINE UMBER_FLATTEN size_t Run() {
    const char* at = text_;
    Token* next = first_;
    const auto add = [&](Lexeme lexeme) {
      *next++ = Token(lexeme.essence, OffsetOf(at));
      at += lexeme.size;
    };
    for (;;) {
      while (*at == ' ') ++at;
      const ByteInfo& info = kBytes[Byte(at)];
      // Most tokens are of these two sorts.
      if (info.start == Start::kWord) {
        add(ScanWord(at));
        continue;
      }
      if (info.start == Start::kSingle) {
        add(Punctuation(info.alone, 1));
        continue;
      }
      switch (info.start) {
        case Start::kBlank: at = SkipIndent(at + 1); break;
        case Start::kOperator: add(ScanOperator(info, at)); break;
        case Start::kDigit: add(ScanNumber(at)); break;
        case Start::kDot: add(IsDigit(at[1]) ? ScanNumber(at) : Lexeme(kDot, 1)); break;
        case Start::kLeftAngle: add(ScanLeftAngle(at, next)); break;
        case Start::kRightAngle: add(ScanRightAngle(at)); break;
        case Start::kSlash:
          if (at[1] == '/') {
            at = SkipLineComment(at + 2);
          } else if (at[1] == '*') {
            at = SkipBlockComment(at);
          } else {
            add(ScanOperator(info, at));
          }
          break;
        case Start::kOther:
          if (at == end_) {
            add({kEnd, 0});
            return next - first_;
          }
          if (StartsWideWord(at)) {
            add(ScanAnyWord(at));
          } else {
            at = SkipOther(at);
          }
          break;
        default: UMBER_ASSUME_UNREACHABLE();
      }
    }
  }

 private:
  // A `<` that may start a template list.
  struct Candidate {
    Token* token;
    uint32_t depth;
  };

  SourceOffset OffsetOf(const char* at) const { return static_cast<SourceOffset>(at - text_); }
  Span SpanOf(const char* begin, const char* end) const { return {OffsetOf(begin), OffsetOf(end)}; }
  CodePoint Decode(const char* at) const { return FirstCodePoint({at, end_}); }

  Lexeme Punctuation(TokenKind kind, size_t size) {
    if (!candidates_.empty()) TrackNesting(kind);
    return {kind, size};
  }

  const char* SkipIndent(const char* at) const {
    static_assert(std::endian::native == std::endian::little);
    constexpr uint64_t kSpaces = 0x2020202020202020;
    for (uint64_t bytes = 0; text_end_.HasBlockAt(at); at += sizeof(bytes)) {
      std::memcpy(&bytes, at, sizeof(bytes));
      if (bytes != kSpaces) return at + std::countr_zero(bytes ^ kSpaces) / 8;
    }
    return at;
  }

  // Most words are short and ASCII, and have been seen before.
  Lexeme ScanWord(const char* at) {
    if (!text_end_.HasBlockAt(at)) return ScanAnyWord(at);
    const std::string_view text(at, TextEnd::WordSizeInBlock(at));
    if (text.size() == TextEnd::kBlockBytes || Byte(at + text.size()) >= 0x80) {
      return ScanAnyWord(at);
    }
    return {essences_.RecallInBlock(text, [&] { return EssenceOf(text); }), text.size()};
  }

  UMBER_NOINLINE Lexeme ScanAnyWord(const char* begin) {
    const char* at = begin + text_end_.WordSizeAt(begin);
    if (Byte(at) >= 0x80) at = SkipRestOfUnicodeWord(at);
    const std::string_view text(begin, at);
    return {EssenceOf(text), text.size()};
  }

  UMBER_NOINLINE UMBER_FLATTEN uint32_t EssenceOf(std::string_view text) {
    const uint32_t symbol = Index(symbols_.InternStable(text));
    if (symbol == words_.size()) AddWord(text);
    return Token::Essence(words_[symbol].token, symbol);
  }

  void AddWord(std::string_view text) {
    words_.emplace_back(LookUpWord(text)).size = static_cast<uint32_t>(text.size());
    if (text.starts_with("__") || text.size() > kMaxNameBytes) RefuseWord(text);
  }

  UMBER_COLD UMBER_NOINLINE void RefuseWord(std::string_view text) {
    diagnostics_.Error(SpanOf(text.data(), text.data() + text.size()),
                       text.starts_with("__")
                           ? "a name must not start with two underscores"
                           : Concat("a name can have at most ", kMaxNameBytes, " bytes"));
  }

  UMBER_COLD UMBER_NOINLINE const char* SkipRestOfUnicodeWord(const char* at) const {
    while (at != end_ && IsMember(kContinueEdges, Decode(at).value)) at += Decode(at).size;
    return at;
  }

  // Most numbers are decimal, with no exponent and no suffix but `u`.
  Lexeme ScanNumber(const char* begin) {
    const char* at = SkipDigits(begin, /*hex=*/false);
    TokenKind kind = kInteger;
    if (*at == '.') {
      kind = kFloat;
      at = SkipDigits(at + 1, /*hex=*/false);
    } else if (*begin == '0' && at - begin > 1) {
      return ScanAnyNumber(begin);
    } else if (*at == 'u') {
      ++at;
    }
    const Start next = kBytes[Byte(at)].start;
    const bool goes_on = next == Start::kWord || next == Start::kDigit;
    if (goes_on || at - begin > ptrdiff_t{Token::kMaxData}) return ScanAnyNumber(begin);
    return Lexeme(kind, at - begin);
  }

  UMBER_NOINLINE Lexeme ScanAnyNumber(const char* begin) {
    const bool hex = begin[0] == '0' && IsLetter(begin[1], 'x') &&
                     (IsHexDigit(begin[2]) || (begin[2] == '.' && IsHexDigit(begin[3])));
    const char* at = SkipDigits(hex ? begin + 2 : begin, hex);
    const bool leading_zero = !hex && begin[0] == '0' && at - begin > 1;
    bool is_float = *at == '.';
    if (is_float) at = SkipDigits(at + 1, hex);

    bool has_exponent = false;
    if (IsLetter(*at, hex ? 'p' : 'e')) {
      const char* digits = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
      has_exponent = IsDigit(*digits);
      if (has_exponent) at = SkipDigits(digits, /*hex=*/false);
    }
    is_float = is_float || has_exponent;
    const bool octal_lookalike = leading_zero && !is_float;

    if ((*at == 'f' || *at == 'h') && (!hex || has_exponent)) {
      is_float = true;
      ++at;
    } else if ((*at == 'i' || *at == 'u') && !is_float) {
      ++at;
    }
    if (octal_lookalike || IsInWord(*at) || at - begin > ptrdiff_t{Token::kMaxData}) {
      return RefuseNumber(begin, at, octal_lookalike);
    }
    return Lexeme(is_float ? kFloat : kInteger, at - begin);
  }

  // No rule of the grammar lets a word follow a number, so the two can be reported as one. The
  // token only marks their end, since nothing is parsed after an error here.
  UMBER_COLD UMBER_NOINLINE Lexeme RefuseNumber(const char* begin, const char* at,
                                                bool octal_lookalike) {
    at += text_end_.WordSizeAt(at);
    diagnostics_.Error(SpanOf(begin, at), octal_lookalike ? "a number must not have a leading zero"
                                                          : "this is not a valid number");
    return Lexeme(kInteger, at - begin);
  }

  Lexeme ScanOperator(const ByteInfo& info, const char* at) {
    if (at[1] == '=') return Punctuation(info.with_equal, 2);
    if (at[1] == at[0] && info.doubled != kEnd) return Punctuation(info.doubled, 2);
    if (at[0] == '-' && at[1] == '>') return {kArrow, 2};
    return Punctuation(info.alone, 1);
  }

  Lexeme ScanAngle(const char* at) {
    const ByteInfo& info = kBytes[Byte(at)];
    const bool shift_assignment = at[1] == at[0] && at[2] == '=';
    if (shift_assignment) return Punctuation(CompoundAssignmentOf(info.doubled), 3);
    return ScanOperator(info, at);
  }

  // `token` is where it will go.
  Lexeme ScanLeftAngle(const char* at, Token* token) {
    if (at[1] == '<' || at[1] == '=') return ScanAngle(at);
    const TokenKind previous = token == first_ ? kEnd : token[-1].kind();
    if (IsWord(previous) && previous != kTrue && previous != kFalse)
      candidates_.push_back({token, depth_});
    return {kLess, 1};
  }

  Lexeme ScanRightAngle(const char* at) {
    if (candidates_.empty() || candidates_.back().depth != depth_) return ScanAngle(at);
    Token& open = *candidates_.back().token;
    open = Token(kOpenTemplate, open.begin(), 1);
    candidates_.pop_back();
    return {kCloseTemplate, 1};
  }

  // Only differences in depth matter, so it is followed only while there are candidates.
  void TrackNesting(TokenKind kind) {
    switch (kind) {
      case kOpenParen:
      case kOpenBracket: ++depth_; break;
      case kCloseParen:
      case kCloseBracket:
        DropInnermostCandidates();
        --depth_;
        break;
      case kAndAnd:
      case kOrOr: DropInnermostCandidates(); break;
      case kEqual:
      case kSemicolon:
      case kColon:
      case kOpenBrace: candidates_.clear(); break;
      default:
        if (IsCompoundAssignment(kind)) candidates_.clear();
    }
  }

  void DropInnermostCandidates() {
    while (!candidates_.empty() && candidates_.back().depth == depth_) candidates_.pop_back();
  }

  const char* SkipLineComment(const char* at) {
    for (;;) {
      at = SkipPlainText(at, end_);
      if (*at == '\n' || at == end_ || IsLineBreak(Decode(at).value)) return at;
      at = SkipCommentCharacter(at);
    }
  }

  UMBER_NOINLINE const char* SkipBlockComment(const char* begin) {
    const char* at = begin + 2;
    for (uint32_t depth = 1; depth != 0;) {
      while (static_cast<signed char>(*at) > 0 && *at != '*' && *at != '/') ++at;
      if (at == end_) {
        diagnostics_.Error(SpanOf(begin, begin + 2), "this comment is never closed");
        break;
      }
      const bool opens = at[0] == '/' && at[1] == '*';
      const bool closes = at[0] == '*' && at[1] == '/';
      if (opens) ++depth;
      if (closes) --depth;
      at = opens || closes ? at + 2 : SkipCommentCharacter(at);
    }
    return at;
  }

  const char* SkipCommentCharacter(const char* at) {
    const CodePoint c = Decode(at);
    return c.value == 0 || c.value == CodePoint::kInvalid ? RefuseCharacter(at) : at + c.size;
  }

  UMBER_COLD UMBER_NOINLINE bool StartsWideWord(const char* at) const {
    return IsMember(kStartEdges, Decode(at).value);
  }

  UMBER_COLD UMBER_NOINLINE const char* SkipOther(const char* at) {
    const CodePoint c = Decode(at);
    return IsBlank(c.value) ? at + c.size : RefuseCharacter(at);
  }

  // Reports a run of like characters once.
  UMBER_COLD UMBER_NOINLINE const char* RefuseCharacter(const char* begin) {
    const char32_t c = Decode(begin).value;
    const char* at = begin;
    while (at != end_ && Decode(at).value == c) at += Decode(at).size;

    std::string message;
    if (c == CodePoint::kInvalid) {
      message = "this is not valid UTF-8, which WGSL requires";
    } else if (c == 0xfeff) {
      message = "WGSL does not allow a byte-order mark; save the file as UTF-8 without one";
    } else if (c > ' ' && c < 0x7f) {
      message = Concat("'", std::string_view(begin, 1), "' is not part of WGSL");
    } else {
      const std::string digits = absl::StrCat(absl::Hex(uint32_t{c}, absl::kZeroPad4));
      message = Concat("the character U+", absl::AsciiStrToUpper(digits), " is not allowed here");
    }
    diagnostics_.Error(SpanOf(begin, at), std::move(message));
    // No more would be shown, and a file that is not text could have millions.
    return diagnostics_.error_count() > Diagnostics::kMaxKept ? end_ : at;
  }

  const char* const text_;
  const char* const end_;
  const TextEnd text_end_;
  Symbols& symbols_;
  Diagnostics& diagnostics_;
  Token* const first_;
  std::vector<Word>& words_;
  std::vector<Candidate> candidates_;
  uint32_t depth_ = 0;
  WordCache<10> essences_;
};

}  // namespace

bool Lex(const SourceFile& file, Symbols& symbols, Diagnostics& diagnostics, Tokens& result) {
  UMBER_ASSERT(file.base == 0 && symbols.size() == 1);
  const std::string_view text = file.text;
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    diagnostics.Error(
        {0, 2}, "the file starts with a UTF-16 byte-order mark; save it as UTF-8 without one");
    return false;
  }

  // Distinct words grow far more slowly than the text does.
  const auto expected_words = static_cast<uint32_t>(std::min<size_t>(64 + text.size() / 32, 1024));
  symbols.Reserve(expected_words);
  result.words.reserve(expected_words);
  result.words.emplace_back();
  // Each token but the last takes a byte at least, and only the pages that are used take memory.
  result.tokens = Room<Token>(text.size() + 1);
  result.count = Lexer(file, symbols, diagnostics, result).Run();
  return !diagnostics.failed();
}

}  // namespace umber::wgsl::reader
