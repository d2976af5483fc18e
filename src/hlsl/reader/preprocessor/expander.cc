#include "hlsl/reader/preprocessor/expander.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "hlsl/reader/limits.h"

namespace umber::hlsl::reader {
namespace {

using enum TokenKind;

void AppendEscaped(std::string_view text, std::string& result) {
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '\n' ? ' ' : c;
  }
}

bool IsPlacemarker(const Token& token) { return token.kind == kPlacemarker; }

uint32_t SizeOf(const std::vector<Token>& tokens) { return static_cast<uint32_t>(tokens.size()); }

}  // namespace

std::string JoinSpellings(std::span<const Token> tokens, const Symbols& symbols) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.follows_space && !text.empty()) text += ' ';
    text += Spelling(token, symbols);
  }
  return text;
}

std::string Quoted(std::string_view text) {
  std::string literal = "\"";
  AppendEscaped(text, literal);
  return literal + '"';
}

std::string Unquoted(std::string_view literal) {
  std::string text;
  for (size_t i = 1; i + 1 < literal.size(); ++i) {
    if (literal[i] == '\\' && (literal[i + 1] == '\\' || literal[i + 1] == '"')) ++i;
    text += literal[i];
  }
  return text;
}

std::vector<Token> Expander::TakeBuffer() {
  if (spare_buffers_.empty()) return {};
  std::vector<Token> buffer = std::move(spare_buffers_.back());
  spare_buffers_.pop_back();
  buffer.clear();
  return buffer;
}

void Expander::ReturnBuffer(std::vector<Token>& buffer) {
  constexpr size_t kMaxSpareTokens = 1 << 12;
  std::vector<Token> spare = std::move(buffer);
  if (spare.capacity() <= kMaxSpareTokens) spare_buffers_.push_back(std::move(spare));
}

void Expander::Stop(const Token& place, std::string message) {
  if (!std::exchange(stopped_, true)) origins_.Error(place, std::move(message));
}

void Expander::Spend(uint64_t units, const Token& place) {
  if (budget_.Spend(units)) return;
  Stop(place, Concat("macros expand to more than the limit of ", budget_.limit(), " tokens"));
}

void Expander::Hold(size_t tokens, const Token& place) {
  held_ += tokens;
  if (held_ + new_words_ <= kMaxHeldMacroTokens) return;
  Stop(place,
       Concat("macros hold more than the limit of ", kMaxHeldMacroTokens, " tokens at once"));
}

// A new word takes its memory for good.
Symbol Expander::InternNew(std::string_view text, const Token& place) {
  constexpr size_t kTokensForEachWord = 3;
  const uint32_t known = symbols_.size();
  const Symbol symbol = symbols_.Intern(text);
  if (symbols_.size() != known) {
    new_words_ += kTokensForEachWord + text.size() / sizeof(Token);
    Hold(0, place);
  }
  return symbol;
}

// Whatever reads a long token pays for each copy of it.
void Expander::SpendOnText(const Token& token) {
  constexpr size_t kLongToken = 64;
  const size_t size = symbols_[token.symbol].size();
  if (size > kLongToken) Spend(size / 4, token);
}

void Expander::LeaveContext() {
  Context& context = contexts_.back();
  context.macro->expanding = false;
  held_ -= context.tokens.size();
  ReturnBuffer(context.tokens);
  contexts_.pop_back();
}

Token Expander::NextUnexpanded() {
  if (stopped_) return {};
  while (!contexts_.empty()) {
    Context& context = contexts_.back();
    if (context.next < context.tokens.size()) return context.tokens[context.next++];
    if (context.macro == nullptr) return {};
    LeaveContext();
  }
  return unread_ ? *std::exchange(unread_, std::nullopt) : read_();
}

// Only for the token that NextUnexpanded has just given.
void Expander::Unread(const Token& token) {
  if (contexts_.empty()) {
    unread_ = token;
  } else if (token.kind != kEnd) {
    --contexts_.back().next;
  }
}

Token Expander::Next() {
  for (;;) {
    Token token = NextUnexpanded();
    token.follows_space |= std::exchange(space_pending_, false);
    if (HasText(token.kind) && !contexts_.empty()) SpendOnText(token);
    if (token.kind != kIdentifier || token.never_expands) return token;
    Macro* macro = macros_.Find(token.symbol);
    if (macro == nullptr || !Expand(token, *macro)) return token;
  }
}

void Expander::ExpandAll(std::span<const Token> tokens, bool is_condition,
                         std::vector<Token>& result) {
  if (tokens.empty()) return;
  if (depth_ == kMaxArgumentDepth) {
    return Stop(tokens[0],
                Concat("macros are nested in arguments more than ", kMaxArgumentDepth, " deep"));
  }
  ++depth_;
  const size_t outer_contexts = contexts_.size();
  const bool outer_space = std::exchange(space_pending_, false);
  contexts_.push_back({TakeBuffer(), 0, nullptr});
  contexts_.back().tokens.assign(tokens.begin(), tokens.end());
  // The input is held twice, since the caller has it too.
  const size_t held = held_;
  Hold(2 * tokens.size(), tokens[0]);
  for (Token token = Next(); token.kind != kEnd; token = Next()) {
    result.push_back(token);
    Hold(1, token);
    if (!is_condition || token.kind != kIdentifier || token.symbol != defined_) continue;
    result.push_back(NextUnexpanded());
    if (result.back().kind == kOpenParen) result.push_back(NextUnexpanded());
  }
  ReturnBuffer(contexts_.back().tokens);
  contexts_.resize(outer_contexts);
  held_ = held;
  space_pending_ = outer_space;
  --depth_;
}

// Returns whether the name has been replaced by a context. If not, it stands, perhaps changed.
bool Expander::Expand(Token& name, Macro& macro) {
  if (macro.expanding) {
    name.never_expands = true;
    return false;
  }
  if (macro.kind > Macro::Kind::kVariadic) {
    ExpandComputed(name, macro.kind);
    return false;
  }

  Arguments arguments;
  if (macro.kind != Macro::Kind::kObject) {
    const Token next = NextUnexpanded();
    if (next.kind != kOpenParen) {
      Unread(next);
      return false;
    }
    arguments.tokens = TakeBuffer();
    if (!ReadArguments(name, macro, arguments) || !CheckArgumentCount(name, macro, arguments))
      return true;
  }
  Use use{name, macro, arguments, origins_.AddExpansion(name)};
  Spend(macro.body.size() + 1, name);
  // The count is made exact once the result is whole.
  const size_t held = held_;
  std::vector<Token> result = TakeBuffer();
  CopyBody(use, macro.body, result);
  if (use.has_placemarker) std::erase_if(result, IsPlacemarker);
  held_ = held;
  Hold(result.size(), name);
  if (macro.kind != Macro::Kind::kObject) ReturnBuffer(arguments.tokens);
  if (!result.empty()) result[0].follows_space = false;
  space_pending_ = name.follows_space;
  macro.expanding = true;
  contexts_.push_back({std::move(result), 0, &macro});
  return true;
}

void Expander::ExpandComputed(Token& name, Macro::Kind kind) {
  if (kind == Macro::Kind::kHasInclude) return;  // A condition replaces it before expanding.
  if (kind == Macro::Kind::kPragma) return ReadPragmaOperator(name);
  std::string text;
  if (kind == Macro::Kind::kCounter) {
    text = Concat(counter_++);
  } else {
    const Origins::Line line = origins_.LineAt(origins_.OutermostOffset(name));
    text = kind == Macro::Kind::kLine ? Concat(line.number) : Quoted(line.file);
  }
  name.kind = kind == Macro::Kind::kFile ? kString : kNumber;
  name.symbol = InternNew(text, name);
  SpendOnText(name);
}

void Expander::ReadPragmaOperator(Token& name) {
  // Within an argument it waits, because it acts once for each time that the argument is used.
  if (depth_ != 0) return;
  std::vector<Token> operand = TakeBuffer();
  Arguments arguments;
  const Macro one_parameter = {.kind = Macro::Kind::kVariadic, .parameter_count = 1};
  if (NextUnexpanded().kind == kOpenParen && ReadArguments(name, one_parameter, arguments)) {
    ExpandAll(arguments.tokens, /*is_condition=*/false, operand);
  }
  if (operand.size() != 1 || operand[0].kind != kString) {
    origins_.Error(name, "'_Pragma' takes one string, in parentheses");
    return;
  }
  name.kind = kPragma;
  name.symbol = symbols_.Intern(Unquoted(symbols_[operand[0].symbol]));
}

// From after the opening parenthesis.
bool Expander::ReadArguments(const Token& name, const Macro& macro, Arguments& arguments) {
  const bool is_variadic = macro.kind == Macro::Kind::kVariadic;
  uint32_t begin = 0;
  for (uint32_t depth = 0;;) {
    Token token = NextUnexpanded();
    if (token.kind == kEnd) {
      if (!stopped_)
        origins_.Error(name, Concat("this call of '", symbols_[name.symbol], "' has no ')'"));
      return false;
    }
    const bool takes_commas = is_variadic && arguments.list.size() + 1 == macro.parameter_count;
    if (depth == 0 && (token.kind == kCloseParen || (token.kind == kComma && !takes_commas))) {
      arguments.list.push_back({{begin, SizeOf(arguments.tokens)}});
      begin = SizeOf(arguments.tokens);
      if (token.kind == kCloseParen) break;
      continue;
    }
    if (token.kind == kOpenParen) ++depth;
    if (token.kind == kCloseParen) --depth;
    // The macro's context may have been left by the time that this is expanded.
    const Macro* named = token.kind == kIdentifier ? macros_.Find(token.symbol) : nullptr;
    token.never_expands |= named != nullptr && named->expanding;
    arguments.tokens.push_back(token);
    Spend(1, name);
  }
  return true;
}

bool Expander::CheckArgumentCount(const Token& name, const Macro& macro, Arguments& arguments) {
  const bool is_variadic = macro.kind == Macro::Kind::kVariadic;
  const bool is_empty = arguments.list.size() == 1 && arguments.tokens.empty();
  if (is_empty && macro.parameter_count == (is_variadic ? 1 : 0)) arguments.list.clear();
  if (is_variadic && arguments.list.size() + 1 == macro.parameter_count) {
    arguments.list.emplace_back();
    arguments.omits_variadic = true;
  }
  if (arguments.list.size() == macro.parameter_count) return true;
  const uint32_t wanted = macro.parameter_count - (is_variadic ? 1 : 0);
  origins_
      .Error(name, Concat("'", symbols_[name.symbol], "' takes ", is_variadic ? "at least " : "",
                          wanted, wanted == 1 ? " argument" : " arguments", ", but is given ",
                          arguments.list.size()))
      .Note(Span::At(macro.offset), "it is defined here");
  return false;
}

std::span<const Token> Expander::Expanded(Arguments& arguments, uint32_t position) {
  Arguments::Argument& argument = arguments.list[position];
  if (!argument.expanded) {
    const auto names_macro = [&](const Token& token) {
      return token.kind == kIdentifier && macros_.Find(token.symbol) != nullptr;
    };
    argument.expanded = argument.written;
    if (std::ranges::any_of(arguments[argument.written], names_macro)) {
      // ExpandAll copies its input before it appends.
      const uint32_t begin = SizeOf(arguments.tokens);
      ExpandAll(arguments[argument.written], /*is_condition=*/false, arguments.tokens);
      argument.expanded = {begin, SizeOf(arguments.tokens)};
    }
  }
  return arguments[*argument.expanded];
}

void Expander::CopyBody(Use& use, std::span<const Token> body, std::vector<Token>& result) {
  Arguments& arguments = use.arguments;
  bool joins_previous = false;
  for (size_t i = 0; i < body.size(); ++i) {
    Token token = body[i];
    const size_t start = result.size();
    const bool joins_next = std::exchange(token.pastes, false);
    token.expansion = use.expansion;
    if (token.kind == kParameter) {
      const uint32_t position = Index(token.symbol);
      const bool is_pasted = joins_previous || joins_next;
      const std::span<const Token> argument = is_pasted && !expands_pasted_arguments_
                                                  ? arguments[arguments.list[position].written]
                                                  : Expanded(arguments, position);
      Spend(argument.size(), use.name);
      Hold(argument.size(), use.name);
      if (stopped_) return;

      // In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if there is no such argument.
      const bool is_variadic =
          use.macro.kind == Macro::Kind::kVariadic && position + 1 == use.macro.parameter_count;
      if (is_variadic && joins_previous && result.back().kind == kComma) {
        joins_previous = false;
        if (arguments.omits_variadic) result.back().kind = kPlacemarker;
      }
      result.insert(result.end(), argument.begin(), argument.end());
      if (argument.empty() && is_pasted) {
        result.push_back({.kind = kPlacemarker});
        use.has_placemarker = true;
      }
      if (result.size() > start) result[start].follows_space = token.follows_space;
    } else if (token.kind == kStringized) {
      result.push_back(Stringize(token, arguments[arguments.list[Index(token.symbol)].written]));
    } else if (IsOneOf(token.kind, kOption, kStringizedOption)) {
      CopyOption(use, token, body.subspan(i + 1, Index(token.symbol)), result);
      i += Index(token.symbol);
    } else {
      result.push_back(token);
    }
    if (joins_previous) Paste(result, start);
    joins_previous = joins_next;
  }
}

// `__VA_OPT__(body)` is its body if the variable arguments expand to anything. It adds at least a
// placemarker.
void Expander::CopyOption(Use& use, const Token& option, std::span<const Token> body,
                          std::vector<Token>& result) {
  std::vector<Token> copy = TakeBuffer();
  if (!Expanded(use.arguments, use.macro.parameter_count - 1).empty()) CopyBody(use, body, copy);
  if (option.kind == kStringizedOption) {
    std::erase_if(copy, IsPlacemarker);
    result.push_back(Stringize(option, copy));
  } else {
    if (copy.empty()) copy.push_back({.kind = kPlacemarker});
    use.has_placemarker = true;
    copy[0].follows_space = option.follows_space;
    result.insert(result.end(), copy.begin(), copy.end());
  }
  ReturnBuffer(copy);
}

Token Expander::Stringize(const Token& parameter, std::span<const Token> argument) {
  std::string text = "\"";
  for (const Token& token : argument) {
    if (token.follows_space && text.size() > 1) text += ' ';
    if (token.kind == kString || token.kind == kCharacter) {
      AppendEscaped(symbols_[token.symbol], text);
    } else {
      text += Spelling(token, symbols_);
    }
  }
  text += '"';
  Spend(text.size(), parameter);
  return {kString,          parameter.follows_space, false, false, InternNew(text, parameter),
          parameter.offset, parameter.expansion};
}

// Joins the token at `right` to the one before it.
void Expander::Paste(std::vector<Token>& result, size_t right) {
  Token& first = result[right - 1];
  const Token second = result[right];
  if (first.kind == kPlacemarker) {
    const bool follows_space = first.follows_space;
    first = second;
    first.follows_space = follows_space;
  } else if (second.kind != kPlacemarker) {
    std::string text(Spelling(first, symbols_));
    text += Spelling(second, symbols_);
    Spend(text.size() / 8, first);
    const Lexeme lexeme = FirstLexeme(text.c_str());
    if (lexeme.size != text.size() || lexeme.kind == kStray) {
      origins_.Error(first, Concat("pasting gives '", text, "', which is not one token"));
      return;
    }
    first.kind = lexeme.kind;
    first.never_expands = false;
    first.symbol = HasText(lexeme.kind) ? InternNew(text, first) : Symbol::kNone;
  }
  result.erase(result.begin() + static_cast<ptrdiff_t>(right));
}

}  // namespace umber::hlsl::reader
