#include "hlsl/reader/preprocessor/macros.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/concat.h"

namespace umber::hlsl::reader {
namespace {

using enum TokenKind;

constexpr size_t kMaxParameters = 1024;
// A table by symbol grows by this much more than it must, since most macros have new names.
constexpr size_t kSpareSymbols = 64;

constexpr std::pair<std::string_view, Macro::Kind> kComputed[] = {
    {"__LINE__", Macro::Kind::kLine},
    {"__FILE__", Macro::Kind::kFile},
    {"__COUNTER__", Macro::Kind::kCounter},
    {"_Pragma", Macro::Kind::kPragma},
    {"__has_include", Macro::Kind::kHasInclude},
};

bool AreAlike(const Macro& a, const Macro& b) {
  const auto spelling = [](const Token& token) {
    return std::tuple(token.kind, token.symbol, token.follows_space, token.pastes);
  };
  return a.kind == b.kind && a.parameter_count == b.parameter_count &&
         std::ranges::equal(a.body, b.body, {}, spelling, spelling);
}

}  // namespace

Macros::Macros(Symbols& symbols, Origins& origins, Warnings& warnings, uint32_t max_tokens)
    : symbols_(symbols), origins_(origins), warnings_(warnings), max_tokens_(max_tokens) {
  for (const auto& [name, kind] : kComputed)
    Set(symbols.InternStable(name), &macros_.emplace_back(Macro{kind}));
}

void Macros::Set(Symbol name, Macro* macro) {
  if (Index(name) >= by_name_.size()) by_name_.resize(size_t{Index(name)} + kSpareSymbols);
  by_name_[Index(name)] = macro;
}

void Macros::Restore(Symbol name) {
  std::vector<Macro*>& saved = saved_[name];
  if (saved.empty()) return;
  Set(name, saved.back());
  saved.pop_back();
}

void Macros::Define(const Token& name, Scanner& scanner) {
  Macro macro = {.offset = name.offset};
  parameters_.clear();
  Token first = scanner.NextInLine();
  if (first.kind == kOpenParen && !first.follows_space) {
    if (!ReadParameters(scanner, macro)) return;
    first = scanner.NextInLine();
  }
  first.follows_space = false;
  if (!ReadBody(first, scanner, macro)) return;
  macro.body = arena_.Copy<Token>(body_);

  const Macro* earlier = Find(name.symbol);
  if (earlier != nullptr && !AreAlike(*earlier, macro)) {
    const bool is_reported = warnings_.Report(
        Warn::kMacroRedefined, name,
        Concat("the macro '", symbols_[name.symbol], "' is defined again, differently"));
    if (is_reported && earlier->offset != kNoOffset)
      origins_.diagnostics().Note(Span::At(earlier->offset), "it was defined here");
  }
  Set(name.symbol, &macros_.emplace_back(macro));
}

void Macros::AddParameter(Symbol name) {
  if (Index(name) >= positions_.size()) positions_.resize(size_t{Index(name)} + kSpareSymbols);
  positions_[Index(name)] = static_cast<uint16_t>(parameters_.size());
  parameters_.push_back(name);
}

bool Macros::ReadParameters(Scanner& scanner, Macro& macro) {
  macro.kind = Macro::Kind::kFunction;
  Token token = scanner.NextInLine();
  while (token.kind != kCloseParen || !parameters_.empty()) {
    if (token.kind == kEllipsis) {
      AddParameter(symbols_.InternStable("__VA_ARGS__"));
    } else if (token.kind != kIdentifier || AsParameter(token, kParameter)) {
      origins_.Error(token, "expected a new name for a parameter");
      return false;
    } else if (parameters_.size() == kMaxParameters) {
      origins_.Error(token, Concat("a macro can have at most ", kMaxParameters, " parameters"));
      return false;
    } else {
      AddParameter(token.symbol);
      token = scanner.NextInLine();
    }
    if (token.kind == kEllipsis) {
      macro.kind = Macro::Kind::kVariadic;
      token = scanner.NextInLine();
    }
    if (token.kind == kCloseParen) break;
    if (token.kind != kComma || macro.kind == Macro::Kind::kVariadic) {
      origins_.Error(token, "expected ')' to end the macro's parameters");
      return false;
    }
    token = scanner.NextInLine();
  }
  macro.parameter_count = static_cast<uint32_t>(parameters_.size());
  return true;
}

// If the token names a parameter, gives it `kind` and the parameter's position.
bool Macros::AsParameter(Token& token, TokenKind kind) const {
  if (token.kind != kIdentifier || Index(token.symbol) >= positions_.size()) return false;
  const uint32_t position = positions_[Index(token.symbol)];
  if (position >= parameters_.size() || parameters_[position] != token.symbol) return false;
  token.kind = kind;
  token.symbol = Symbol{position};
  return true;
}

bool Macros::ReadBody(Token token, Scanner& scanner, const Macro& macro) {
  body_.clear();
  const auto is_option = [&](const Token& name) {
    return macro.kind == Macro::Kind::kVariadic && name.kind == kIdentifier &&
           name.symbol == option_;
  };
  bool has_option = false;
  for (; token.kind != kEnd; token = scanner.NextInLine()) {
    if (body_.size() == max_tokens_) {
      origins_.Error(token,
                     Concat("the macro is longer than the limit of ", max_tokens_, " tokens"));
      return false;
    }
    if (token.kind == kHashHash) {
      if (body_.empty()) break;
      body_.back().pastes = true;
    } else if (token.kind == kHash && macro.kind != Macro::Kind::kObject) {
      Token parameter = scanner.NextInLine();
      if (is_option(parameter)) {
        parameter.kind = kStringizedOption;
        has_option = true;
      } else if (!AsParameter(parameter, kStringized)) {
        origins_.Error(token, "'#' must be followed by one of the macro's parameters");
        return false;
      }
      parameter.follows_space = token.follows_space;
      body_.push_back(parameter);
    } else {
      if (!AsParameter(token, kParameter) && is_option(token)) {
        token.kind = kOption;
        has_option = true;
      }
      body_.push_back(token);
    }
  }
  if (token.kind == kEnd && (body_.empty() || !body_.back().pastes))
    return !has_option || FoldOptions();
  origins_.Error(token, "'##' cannot start or end a macro");
  return false;
}

// Drops the parentheses of each `__VA_OPT__`, which then counts its tokens, and takes any `##` that
// follows them.
bool Macros::FoldOptions() {
  const auto is_option = [](const Token& token) {
    return IsOneOf(token.kind, kOption, kStringizedOption);
  };
  size_t kept = 0;
  for (size_t next = 0; next < body_.size(); ++next) {
    Token& option = body_[kept++] = body_[next];
    if (!is_option(option)) continue;
    const auto refuse = [&](std::string_view reason) {
      origins_.Error(option, Concat("'__VA_OPT__' ", reason));
      return false;
    };
    if (option.pastes || ++next == body_.size() || body_[next].kind != kOpenParen)
      return refuse("must be followed by '('");
    const bool starts_with_paste = body_[next].pastes;
    const size_t first = kept;
    for (size_t depth = 0;; body_[kept++] = body_[next]) {
      if (++next == body_.size()) return refuse("has no ')'");
      if (is_option(body_[next])) return refuse("cannot hold another");
      if (body_[next].kind == kOpenParen) ++depth;
      if (body_[next].kind == kCloseParen && depth-- == 0) break;
    }
    if (starts_with_paste || body_[kept - 1].pastes) return refuse("cannot start or end with '##'");
    option.symbol = Symbol{static_cast<uint32_t>(kept - first)};
    option.pastes = body_[next].pastes;
  }
  body_.resize(kept);
  return true;
}

}  // namespace umber::hlsl::reader
