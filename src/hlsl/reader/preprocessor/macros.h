// The macros that are defined.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_MACROS_H_
#define UMBER_HLSL_READER_PREPROCESSOR_MACROS_H_

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/arena.h"
#include "hlsl/reader/origins.h"
#include "hlsl/reader/preprocessor/scanner.h"
#include "hlsl/reader/warnings.h"

namespace umber::hlsl::reader {

struct Macro {
  enum class Kind : uint8_t {
    kObject,
    kFunction,
    kVariadic,
    // Those that the preprocessor computes.
    kLine,
    kFile,
    kCounter,
    kPragma,
    kHasInclude,
  };

  Kind kind = Kind::kObject;
  bool expanding = false;
  uint32_t parameter_count = 0;  // The variadic one included.
  SourceOffset offset = kNoOffset;
  // `#`, `##` and the parentheses of `__VA_OPT__` are folded away.
  std::span<const Token> body = {};
};

class Macros {
 public:
  Macros(Symbols& symbols, Origins& origins, Warnings& warnings, uint32_t max_tokens);

  // A macro never moves, and outlives its definition.
  Macro* Find(Symbol name) const {
    return Index(name) < by_name_.size() ? by_name_[Index(name)] : nullptr;
  }

  std::span<Macro* const> by_name() const { return by_name_; }

  // Reads the rest of a `#define`.
  void Define(const Token& name, Scanner& scanner);
  void Undefine(Symbol name) { Set(name, nullptr); }

  // `#pragma push_macro` and `pop_macro`.
  void Save(Symbol name) { saved_[name].push_back(Find(name)); }
  void Restore(Symbol name);

 private:
  void Set(Symbol name, Macro* macro);
  void AddParameter(Symbol name);
  bool ReadParameters(Scanner& scanner, Macro& macro);
  bool ReadBody(Token token, Scanner& scanner, const Macro& macro);
  bool FoldOptions();
  bool AsParameter(Token& token, TokenKind kind) const;

  Symbols& symbols_;
  Origins& origins_;
  Warnings& warnings_;
  const uint32_t max_tokens_;  // In one definition.
  const Symbol option_ = symbols_.InternStable("__VA_OPT__");
  std::deque<Macro> macros_;
  std::vector<Macro*> by_name_;
  std::map<Symbol, std::vector<Macro*>> saved_;
  Arena arena_;

  // Of the definition being read.
  std::vector<Symbol> parameters_;
  std::vector<uint16_t> positions_;  // In `parameters_`, by symbol. Those of other names are stale.
  std::vector<Token> body_;
};

// DXC's own macros and the options', as `#define` lines. Reports an option that is not valid.
std::string PredefinedMacros(const HlslReadOptions& options, Diagnostics& diagnostics);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_MACROS_H_
