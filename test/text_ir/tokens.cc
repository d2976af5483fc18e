#include "test/text_ir/tokens.h"

#include <algorithm>
#include <string>

#include "base/concat.h"
#include "core/ir/text/syntax.h"

namespace umber::core::text {
namespace {

bool IsWordByte(char c) { return IsNameByte(c) || c == '.' || c == '+' || c == '-'; }

bool IsSigil(char c) {
  return c == kLocalSigil || c == kGlobalSigil || c == kStructSigil || c == kOverrideSigil ||
         c == kConstantSigil;
}

size_t TokenSize(std::string_view text) {
  size_t size = 1;
  if (text[0] == '"') {
    while (size < text.size() && text[size] != '"') size += text[size] == '\\' ? 2 : 1;
    return std::min(size + 1, text.size());
  }
  if (IsWordByte(text[0]) || IsSigil(text[0])) {
    while (size < text.size() && IsWordByte(text[size])) ++size;
  }
  return size;
}

}  // namespace

Tokens::Tokens(const SourceFile& file, Diagnostics& diagnostics)
    : file_(file), diagnostics_(diagnostics) {
  std::string_view rest = file.text;
  while (!rest.empty()) {
    if (rest.starts_with("//")) {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
    } else if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r') {
      rest.remove_prefix(1);
    } else {
      tokens_.push_back(rest.substr(0, TokenSize(rest)));
      rest.remove_prefix(tokens_.back().size());
    }
  }
  end_ = rest;
}

std::string_view Tokens::Take() { return next_ < tokens_.size() ? tokens_[next_++] : end_; }

bool Tokens::Accept(std::string_view text) {
  if (Peek() != text) return false;
  ++next_;
  return true;
}

void Tokens::Expect(std::string_view text) {
  if (!Accept(text)) Fail(Peek(), Concat("'", text, "'"));
}

void Tokens::ExpectLineEnd() {
  if (!AtLineEnd()) Fail(Peek(), "the end of the line");
  while (Peek() == "\n") Take();
}

bool Tokens::NextInBlock() {
  ExpectLineEnd();
  if (!Peek().empty() && Peek() != "}") return true;
  Expect("}");
  return false;
}

uint32_t Tokens::Number(uint32_t least, uint32_t most) {
  const std::string_view token = Take();
  const std::optional<uint32_t> number = ToNumber<uint32_t>(token);
  if (number && *number >= least && *number <= most) return *number;
  Fail(token, Concat("a number from ", least, " to ", most));
  return least;
}

std::optional<uint32_t> Tokens::NumberAfter(std::string_view keyword, uint32_t most) {
  if (!Accept(keyword)) return std::nullopt;
  return Number(0, most);
}

uint32_t Tokens::ChooseIndex(std::span<const std::string_view> names) {
  const std::string_view token = Take();
  const auto found = std::find(names.begin(), names.end(), token);
  if (found != names.end()) return static_cast<uint32_t>(found - names.begin());
  std::string choices = "one of:";
  for (const std::string_view name : names) choices.append(" ").append(name);
  Fail(token, choices);
  return 0;
}

void Tokens::Fail(std::string_view token, std::string_view what) {
  if (failed_) return;
  failed_ = true;
  next_ = tokens_.size();
  diagnostics_.Error(SpanOf(token), std::string("expected ").append(what));
}

Span Tokens::SpanOf(std::string_view token) const {
  const auto begin = file_.base + static_cast<SourceOffset>(token.data() - file_.text.data());
  return {begin, begin + static_cast<SourceOffset>(token.size())};
}

}  // namespace umber::core::text
