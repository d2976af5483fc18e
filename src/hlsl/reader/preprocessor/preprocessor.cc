// Reads files line by line, carries out directives, and feeds the other lines to the expander.
#include "hlsl/reader/preprocessor/preprocessor.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "base/concat.h"
#include "base/name_suggester.h"
#include "hlsl/reader/cache.h"
#include "hlsl/reader/limits.h"
#include "hlsl/reader/preprocessor/condition.h"
#include "hlsl/reader/preprocessor/expander.h"
#include "hlsl/reader/preprocessor/include_files.h"

namespace umber::hlsl::reader {
namespace {

using enum TokenKind;

enum class Directive : uint8_t {
  kIf,
  kIfdef,
  kIfndef,
  kElif,
  kElse,
  kEndif,
  kDefine,
  kUndef,
  kInclude,
  kIncludeNext,
  kLine,
  kPragma,
  kError,
  kWarning,
  kUnknown,
};

constexpr std::string_view kDirectiveNames[] = {
    "if",    "ifdef",   "ifndef",       "elif", "else",   "endif", "define",
    "undef", "include", "include_next", "line", "pragma", "error", "warning"};

class Preprocessor {
 public:
  Preprocessor(const HlslReadOptions& options, Symbols& symbols, Origins& origins,
               Warnings& warnings)
      : options_(options),
        symbols_(symbols),
        origins_(origins),
        warnings_(warnings),
        files_(options, origins),
        macros_(symbols, origins, warnings, options.limits.tokens),
        expander_(symbols, macros_, origins, reader_, options.limits.macro_tokens,
                  options.legacy_macro_expansion),
        source_budget_(MaxSourceBytes(options.limits)) {
    for (size_t i = 0; i < directives_.size(); ++i)
      directives_[i] = symbols.InternStable(kDirectiveNames[i]);
  }

  Preprocessed Run(std::string source) {
    Open(files_.AddMainFile(std::move(source)), {});
    std::string predefined = PredefinedMacros(options_, origins_.diagnostics());
    if (origins_.failed()) return {};
    predefined_.source = &origins_.AddFile("<command line>", std::move(predefined), kNoOffset);
    Open(predefined_, {});
    // Room that goes unused costs little, since nothing touches it.
    constexpr size_t kBytesPerToken = 2;
    constexpr size_t kTypicalTokensInHeaders = 1 << 16;
    Preprocessed result;
    auto& [tokens, pragmas] = result;
    tokens.Reserve(open_.front().file->source->text.size() / kBytesPerToken);
    for (Token token = expander_.Next(); token.kind != kEnd; token = expander_.Next()) {
      if (token.kind == kPragma && TakePragma(token)) continue;
      const size_t allowed = options_.limits.tokens - tokens.size() - pragmas.size();
      if (allowed == 0) {
        RefuseLength(token);
        break;
      }
      if (open_.size() > 1) tokens.Reserve(kTypicalTokensInHeaders);
      if (token.kind == kPragma) {
        const auto position = static_cast<uint32_t>(tokens.size());
        warnings_.TakePragma(symbols_[token.symbol], position);
        pragmas.push_back({TokenId{position}, token});
      } else {
        tokens.Add(token);
      }
      if (!expander_.Drain() || stopped_ || open_.empty()) continue;
      const std::span<Token> spare = tokens.Spare();
      tokens.Keep(TakePlainTokens(open_.back(), spare.first(std::min(spare.size(), allowed - 1))));
    }
    RefuseLongWords(tokens);
    // What is missing at the end is reported at the last token.
    const Token last = tokens.size() != 0 ? tokens.end()[-1] : Token();
    tokens.Add({.offset = last.offset, .expansion = last.expansion});
    return result;
  }

 private:
  struct OpenFile {
    // How much of the file is known to lie within one `#ifndef`.
    enum class Guard : uint8_t { kNothingYet, kOpen, kClosed, kNone };

    IncludeFile* file;
    Scanner scanner;
    size_t outer_conditionals;
    bool at_line_start = true;
    Guard guard = Guard::kNothingYet;
    Symbol guard_macro = Symbol::kNone;
    std::optional<TokenReplay> replay = {};
  };

  struct Conditional {
    Token directive;
    bool taken = false;
    bool has_else = false;
  };

  struct Reader {
    Preprocessor* preprocessor;
    Token operator()() const { return preprocessor->ReadToken(); }
  };

  Scanner& scanner() { return open_.back().scanner; }
  size_t open_conditionals() const {
    return conditionals_.size() - open_.back().outer_conditionals;
  }

  bool SpendBytes(size_t bytes, const Token& place) {
    if (source_budget_.Spend(bytes)) return true;
    Stop(place, Concat("the source and its includes pass the limit of ", source_budget_.limit(),
                       " bytes"));
    return false;
  }

  void Open(IncludeFile& file, const Token& directive) {
    if (open_.size() > options_.limits.include_depth) {
      return Stop(directive,
                  Concat("includes are nested more than ", options_.limits.include_depth, " deep"));
    }
    // Even an empty file takes some work.
    constexpr size_t kLeastCost = 128;
    const size_t cost = std::max(file.source->text.size(), open_.empty() ? 0 : kLeastCost);
    if (&file != &predefined_ && !SpendBytes(cost, {.offset = file.source->base})) return;
    open_.push_back({&file, Scanner(*file.source, symbols_, words_), conditionals_.size()});
    open_names_.push_back(file.source->name);
    if (options_.cache == nullptr || &file == &predefined_) return;
    if (std::shared_ptr<const ScannedFile> scanned = options_.cache->Scan(*file.source))
      open_.back().replay.emplace(std::move(scanned), *file.source, symbols_);
  }

  void Close() {
    const OpenFile& file = open_.back();
    if (const std::optional<SourceOffset> comment = file.scanner.open_comment()) {
      origins_.Error({.offset = *comment}, "this comment is never closed");
    } else if (open_conditionals() != 0) {
      origins_.Error(conditionals_.back().directive, "this conditional has no '#endif'");
    }
    if (file.guard == OpenFile::Guard::kClosed) file.file->guard = file.guard_macro;
    conditionals_.resize(file.outer_conditionals);
    open_.pop_back();
    open_names_.pop_back();
  }

  // For an error after which nothing else would make sense.
  void Stop(const Token& place, std::string message) {
    origins_.Error(place, std::move(message));
    stopped_ = true;
  }

  void RefuseLength(const Token& place) {
    Stop(place,
         Concat("the source is longer than the limit of ", options_.limits.tokens, " tokens"));
  }

  void RefuseLongWords(std::span<const Token> tokens) {
    const auto is_long = [&](Symbol symbol) { return symbols_[symbol].size() > kMaxWordBytes; };
    // There are far fewer symbols than tokens.
    uint32_t symbol = 0;
    while (symbol < symbols_.size() && !is_long(Symbol{symbol})) ++symbol;
    if (symbol == symbols_.size()) return;
    for (const Token& token : tokens) {
      if ((token.kind != kIdentifier && token.kind != kNumber) || !is_long(token.symbol)) continue;
      return Stop(token, Concat("this is longer than the limit of ", kMaxWordBytes, " bytes"));
    }
  }

  size_t TakePlainTokens(OpenFile& file, std::span<Token> room) {
    std::optional<size_t> count;
    if (file.replay && !file.at_line_start)
      count = file.replay->TakePlainTokens(file.scanner, macros_.by_name(), room);
    if (!count) count = file.scanner.TakePlainTokens(macros_.by_name(), file.at_line_start, room);
    if (*count != 0 && file.guard != OpenFile::Guard::kOpen) file.guard = OpenFile::Guard::kNone;
    return *count;
  }

  Token ReadToken() {
    while (!open_.empty() && !stopped_) {
      OpenFile& file = open_.back();
      Token token = file.scanner.NextInLine();
      const bool starts_line = std::exchange(file.at_line_start, token.kind == kEnd);
      if (token.kind == kEnd) {
        if (!file.scanner.NextLine()) Close();
        continue;
      }
      if (starts_line && token.kind == kHash) {
        token = RunDirective();
        if (token.kind == kEnd) continue;
        return token;
      }
      if (file.guard != OpenFile::Guard::kOpen) file.guard = OpenFile::Guard::kNone;
      token.follows_space |= starts_line;
      return token;
    }
    return {};
  }

  Directive Classify(const Token& name) const {
    if (name.kind != kIdentifier)
      return name.kind == kNumber ? Directive::kLine : Directive::kUnknown;
    return static_cast<Directive>(std::ranges::find(directives_, name.symbol) -
                                  directives_.begin());
  }

  // From after the `#` to the end of the line. Returns a kPragma, or else kEnd.
  Token RunDirective() {
    const Token name = scanner().NextInLine();
    if (name.kind == kEnd) return {};
    const Directive directive = Classify(name);
    OpenFile& file = open_.back();
    const bool may_open_guard =
        directive == Directive::kIfndef && file.guard == OpenFile::Guard::kNothingYet;
    if (file.guard != OpenFile::Guard::kOpen) {
      file.guard = may_open_guard ? OpenFile::Guard::kOpen : OpenFile::Guard::kNone;
    }

    switch (directive) {
      case Directive::kIf: BeginConditional(name, ReadCondition()); break;
      case Directive::kIfdef:
      case Directive::kIfndef: {
        const Symbol macro = ReadMacroName().symbol;
        if (may_open_guard) file.guard_macro = macro;
        BeginConditional(name,
                         (macros_.Find(macro) != nullptr) == (directive == Directive::kIfdef));
        break;
      }
      case Directive::kElif:
      case Directive::kElse:
      case Directive::kEndif:
        if (!ContinueConditional(name, directive)) SkipGroups();
        break;
      case Directive::kDefine:
        if (const Token macro = ReadMacroName(); macro.kind != kEnd)
          macros_.Define(macro, scanner());
        break;
      case Directive::kUndef: macros_.Undefine(ReadMacroName().symbol); break;
      case Directive::kInclude:
      case Directive::kIncludeNext: Include(name, directive == Directive::kIncludeNext); return {};
      case Directive::kLine:
        if (!options_.ignore_line_directives) Renumber(name);
        break;
      case Directive::kPragma: return ReadPragma(name);
      case Directive::kError:
        origins_.Error(name, Concat("#error ", scanner().SkipRestOfLine()));
        break;
      case Directive::kWarning:
        warnings_.Report(Warn::kDirective, name, Concat("#warning ", scanner().SkipRestOfLine()));
        break;
      case Directive::kUnknown: RefuseDirective(name); break;
    }
    scanner().SkipRestOfLine();
    return {};
  }

  void RefuseDirective(const Token& name) {
    const std::string_view text = Spelling(name, symbols_);
    origins_.Error(name, Concat("'", text, "' is not a directive",
                                NameSuggester(text).Consider(kDirectiveNames).Hint()));
  }

  // Gives kEnd after an error.
  Token ReadMacroName() {
    const Token name = scanner().NextInLine();
    if (name.kind == kIdentifier && symbols_[name.symbol] != "defined") return name;
    origins_.Error(name, "expected a macro's name");
    return {};
  }

  void AddToLine(const Token& token) {
    if (line_.size() < options_.limits.tokens) {
      line_.push_back(token);
    } else if (!stopped_) {
      RefuseLength(token);
    }
  }

  // Adds the rest of the line to `line_`, and returns its kEnd.
  Token ReadLine() {
    for (;;) {
      const Token token = scanner().NextInLine();
      if (token.kind == kEnd) return token;
      AddToLine(token);
    }
  }

  std::span<const Token> ExpandLine(bool is_condition) {
    expanded_.clear();
    expander_.ExpandAll(line_, is_condition, expanded_);
    line_.clear();
    return expanded_;
  }

  bool ReadCondition() {
    Token token = scanner().NextInLine();
    for (; token.kind != kEnd; token = scanner().NextInLine()) {
      const Macro* macro = token.kind == kIdentifier ? macros_.Find(token.symbol) : nullptr;
      AddToLine(token);
      if (macro != nullptr && macro->kind == Macro::Kind::kHasInclude) ReadHasInclude();
    }
    ExpandLine(/*is_condition=*/true);
    expanded_.push_back(token);
    return !expander_.stopped() && EvaluateCondition(expanded_, symbols_, macros_, origins_);
  }

  // Replaces the name that ends `line_`, unless it is not called, as in `defined(__has_include)`.
  void ReadHasInclude() {
    const Scanner before = scanner();
    if (scanner().NextInLine().kind != kOpenParen) {
      scanner() = before;
      return;
    }
    Token& result = line_.back();
    const std::optional<std::string_view> header = scanner().TakeHeaderName();
    if (!header || scanner().NextInLine().kind != kCloseParen) {
      origins_.Error(result, "'__has_include' takes a name in quotes or angle brackets");
    }
    const bool found = header && files_.Find(*header, open_names_, result.offset) != nullptr;
    result.kind = kNumber;
    result.symbol = symbols_.InternStable(found ? "1" : "0");
  }

  void BeginConditional(const Token& directive, bool is_true) {
    conditionals_.push_back({directive, is_true});
    if (!is_true) SkipGroups();
  }

  // Returns whether the lines that follow are read.
  bool ContinueConditional(const Token& name, Directive directive) {
    if (open_conditionals() == 0) {
      origins_.Error(name, Concat("'#", symbols_[name.symbol], "' has no '#if'"));
      return true;
    }
    OpenFile::Guard& guard = open_.back().guard;
    if (open_conditionals() == 1 && guard == OpenFile::Guard::kOpen) {
      guard = directive == Directive::kEndif ? OpenFile::Guard::kClosed : OpenFile::Guard::kNone;
    }
    if (directive == Directive::kEndif) {
      conditionals_.pop_back();
      return true;
    }
    Conditional& conditional = conditionals_.back();
    if (conditional.has_else)
      origins_.Error(name, Concat("'#", symbols_[name.symbol], "' follows '#else'"));
    conditional.has_else |= directive == Directive::kElse;
    if (conditional.taken) return false;
    conditional.taken = directive == Directive::kElse || ReadCondition();
    return conditional.taken;
  }

  // Passes lines until the innermost conditional ends, or has a group that is read.
  void SkipGroups() {
    for (size_t depth = 0;;) {
      scanner().SkipRestOfLine();
      if (!scanner().SkipToDirective()) return;
      const Token name = scanner().NextInLine();
      const Directive directive = Classify(name);
      if (IsOneOf(directive, Directive::kIf, Directive::kIfdef, Directive::kIfndef)) {
        ++depth;
      } else if (depth != 0) {
        if (directive == Directive::kEndif) --depth;
      } else if (IsOneOf(directive, Directive::kElif, Directive::kElse, Directive::kEndif) &&
                 ContinueConditional(name, directive)) {
        return;
      }
    }
  }

  void Include(const Token& directive, bool is_next) {
    std::string header(scanner().TakeHeaderName().value_or(""));
    if (header.empty()) {
      ReadLine();
      header = JoinSpellings(ExpandLine(/*is_condition=*/false), symbols_);
    }
    scanner().SkipRestOfLine();
    const bool is_delimited = (header.starts_with('"') && header.ends_with('"')) ||
                              (header.starts_with('<') && header.ends_with('>'));
    if (!is_delimited || header.size() <= 2) {
      origins_.Error(directive, "'#include' takes a name in quotes or angle brackets");
      return;
    }
    IncludeFile* file = is_next ? files_.FindNext(header, *open_.back().file, directive.offset)
                                : files_.Find(header, open_names_, directive.offset);
    if (file == nullptr) return Stop(directive, Concat("cannot find ", header));
    if (!file->once && macros_.Find(file->guard) == nullptr) Open(*file, directive);
  }

  // `#line 7 "name"`, or `# 7 "name"`, which may be followed by flags.
  void Renumber(const Token& directive) {
    if (directive.kind == kNumber) line_.push_back(directive);
    const Token end = ReadLine();
    const std::span<const Token> tokens = ExpandLine(/*is_condition=*/false);
    const std::string_view digits = tokens.empty() ? "" : Spelling(tokens[0], symbols_);
    int32_t number = 0;
    if (!absl::SimpleAtoi({digits.data(), digits.size()}, &number) ||
        (tokens.size() > 1 && tokens[1].kind != kString)) {
      origins_.Error(directive,
                     "'#line' takes a line's number, and may then take a file's name in quotes");
      return;
    }
    const SourceFile& source = *open_.back().file->source;
    if (end.offset == source.base + source.text.size()) return;
    const bool has_name = tokens.size() > 1;
    std::string name = has_name ? Unquoted(symbols_[tokens[1].symbol])
                                : std::string(origins_.LineAt(directive.offset).file);
    // Each mark keeps its own copy of the name.
    if (!has_name && !SpendBytes(name.size() / 4, directive)) return;
    origins_.RenumberFrom(end.offset + 1, static_cast<uint32_t>(number), std::move(name));
  }

  Token ReadPragma(Token directive) {
    ReadLine();
    // Of DXC's pragmas, only this one expands macros.
    const bool expands = !line_.empty() && Spelling(line_[0], symbols_) == "message";
    directive.kind = kPragma;
    directive.symbol = symbols_.Intern(
        JoinSpellings(expands ? ExpandLine(/*is_condition=*/false) : line_, symbols_));
    line_.clear();
    return TakePragma(directive) ? Token() : directive;
  }

  // Carries out a pragma that is the preprocessor's, and returns whether it is.
  bool TakePragma(const Token& pragma) {
    const std::string_view text = symbols_[pragma.symbol];
    const std::string_view name = text.substr(0, text.find_first_of(" ("));
    const size_t quote = std::min(text.find('"'), text.size());
    const std::string operand = Unquoted(text.substr(quote, text.rfind('"') + 1 - quote));
    if (name == "once") {
      if (!open_.empty()) open_.back().file->once = true;
    } else if (name == "message") {
      warnings_.Report(Warn::kPragmaMessage, pragma, operand);
    } else if (name == "push_macro") {
      macros_.Save(symbols_.Intern(operand));
    } else if (name == "pop_macro") {
      macros_.Restore(symbols_.Intern(operand));
    } else {
      return text.empty();
    }
    return true;
  }

  const HlslReadOptions& options_;
  Symbols& symbols_;
  SymbolCache words_;
  Origins& origins_;
  Warnings& warnings_;
  IncludeFiles files_;
  Macros macros_;
  Reader reader_{this};
  Expander expander_;
  std::array<Symbol, std::size(kDirectiveNames)> directives_;

  IncludeFile predefined_;
  std::vector<OpenFile> open_;
  std::vector<std::string_view> open_names_;
  std::vector<Conditional> conditionals_;
  Budget source_budget_;
  bool stopped_ = false;

  // A directive's tokens, before and after expansion.
  std::vector<Token> line_;
  std::vector<Token> expanded_;
};

}  // namespace

Preprocessed Preprocess(std::string source, const HlslReadOptions& options, Symbols& symbols,
                        Origins& origins, Warnings& warnings) {
  constexpr uint32_t kSymbolsInSmallShader = 512;
  symbols.Reserve(kSymbolsInSmallShader);
  return Preprocessor(options, symbols, origins, warnings).Run(std::move(source));
}

}  // namespace umber::hlsl::reader
