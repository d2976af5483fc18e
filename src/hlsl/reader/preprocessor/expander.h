// Expands macros. A macro's result is pushed as a context, and is read again with whatever
// follows it; the macro cannot expand again until its context has been left.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_EXPANDER_H_
#define UMBER_HLSL_READER_PREPROCESSOR_EXPANDER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "base/budget.h"
#include "base/compiler.h"
#include "hlsl/reader/preprocessor/macros.h"

namespace umber::hlsl::reader {

// The tokens' text, with one space where they had any.
std::string JoinSpellings(std::span<const Token> tokens, const Symbols& symbols);
// A string literal with this text.
std::string Quoted(std::string_view text);
// The text of a string literal, in which only `\\` and `\"` are escapes.
std::string Unquoted(std::string_view literal);

class Expander {
 public:
  // `read` gives the tokens that follow all contexts, and then kEnd.
  Expander(Symbols& symbols, Macros& macros, Origins& origins, absl::FunctionRef<Token()> read,
           uint32_t max_tokens, bool expands_pasted_arguments)
      : symbols_(symbols),
        macros_(macros),
        origins_(origins),
        read_(read),
        expands_pasted_arguments_(expands_pasted_arguments),
        budget_(max_tokens) {}

  // `_Pragma("text")` comes out as a kPragma.
  Token Next();

  // Appends the expansion of the tokens, which no call of a macro may reach beyond. In a condition,
  // the operand of `defined` is left alone.
  void ExpandAll(std::span<const Token> tokens, bool is_condition, std::vector<Token>& result);

  // Leaves the contexts that have been read. Returns whether the next token is then the next that
  // `read` gives, just as it is.
  bool Drain() {
    while (!contexts_.empty() && contexts_.back().next == contexts_.back().tokens.size())
      LeaveContext();
    return contexts_.empty() && !unread_ && !space_pending_ && !stopped_;
  }

  // After a limit has been passed, Next gives only kEnd.
  bool stopped() const { return stopped_; }

 private:
  struct Context {
    std::vector<Token> tokens;
    uint32_t next;
    Macro* macro;  // Null for ExpandAll's, which ends in kEnd and is never left by reading.
  };

  // A call's arguments, as ranges of `tokens`.
  struct Arguments {
    struct Range {
      uint32_t begin = 0;
      uint32_t end = 0;
    };
    struct Argument {
      Range written;
      std::optional<Range> expanded;  // Made when first needed.
    };

    std::span<const Token> operator[](Range range) const {
      return {tokens.data() + range.begin, tokens.data() + range.end};
    }

    std::vector<Token> tokens;
    absl::InlinedVector<Argument, 4> list;
    bool omits_variadic = false;
  };

  // One use of a macro, whose body is being copied.
  struct Use {
    const Token& name;
    const Macro& macro;
    Arguments& arguments;
    ExpansionId expansion;
    bool has_placemarker = false;
  };

  void LeaveContext();
  Token NextUnexpanded();
  void Unread(const Token& token);
  bool Expand(Token& name, Macro& macro);
  void ExpandComputed(Token& name, Macro::Kind kind);
  void ReadPragmaOperator(Token& name);
  bool ReadArguments(const Token& name, const Macro& macro, Arguments& arguments);
  bool CheckArgumentCount(const Token& name, const Macro& macro, Arguments& arguments);
  void CopyBody(Use& use, std::span<const Token> body, std::vector<Token>& result);
  UMBER_NOINLINE void CopyOption(Use& use, const Token& option, std::span<const Token> body,
                                 std::vector<Token>& result);
  std::span<const Token> Expanded(Arguments& arguments, uint32_t position);
  Token Stringize(const Token& parameter, std::span<const Token> argument);
  void Paste(std::vector<Token>& result, size_t right);
  void SpendOnText(const Token& token);
  void Spend(uint64_t units, const Token& place);
  // Counts tokens that take memory, until they are taken from `held_` again.
  void Hold(size_t tokens, const Token& place);
  Symbol InternNew(std::string_view text, const Token& place);
  UMBER_COLD void Stop(const Token& place, std::string message);

  std::vector<Token> TakeBuffer();
  void ReturnBuffer(std::vector<Token>& buffer);

  Symbols& symbols_;
  Macros& macros_;
  Origins& origins_;
  absl::FunctionRef<Token()> read_;
  const bool expands_pasted_arguments_;
  Symbol defined_ = symbols_.InternStable("defined");

  std::vector<Context> contexts_;
  std::optional<Token> unread_;  // From `read_`.
  std::vector<std::vector<Token>> spare_buffers_;
  bool space_pending_ = false;  // From before a macro that expanded to nothing.
  uint32_t depth_ = 0;
  uint32_t counter_ = 0;
  Budget budget_;
  size_t held_ = 0;
  size_t new_words_ = 0;  // What they take, in tokens.
  bool stopped_ = false;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_EXPANDER_H_
