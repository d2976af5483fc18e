// What the checker and its parts share: the program, the scopes, where the walk is, how much work
// is left, and the reporting of errors.
#ifndef UMBER_HLSL_READER_CHECK_CHECKER_PART_H_
#define UMBER_HLSL_READER_CHECK_CHECKER_PART_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/compiler.h"
#include "base/concat.h"
#include "core/ir/module.h"
#include "hlsl/reader/check/scopes.h"
#include "hlsl/reader/limits.h"

namespace umber::hlsl::reader {

using Exprs = std::span<const Expr* const>;

// A list of statements that is being built.
class StmtList {
 public:
  StmtList() = default;
  StmtList(const StmtList&) = delete;
  StmtList& operator=(const StmtList&) = delete;

  void Append(Stmt* stmt) {
    *end_ = stmt;
    end_ = &stmt->next;
  }
  const Stmt* first() const { return first_; }

 private:
  const Stmt* first_ = nullptr;
  const Stmt** end_ = &first_;
};

// The fields of the struct or buffer block that is being defined.
struct OpenRecord {
  RecordInfo& record;
  std::span<Field> room;
  const Expr* block = nullptr;  // A buffer block's contents.
  Field* last_inherited = nullptr;
  bool ends_bit_fields = false;  // The last member was a bit-field of no width.
};

struct OpenSwitch {
  const Type* selector;
  std::vector<Stmt*> stmts = {};
};

struct CheckContext {
  Scope* scope = nullptr;
  const Instantiation* instantiation = nullptr;
  FunctionInfo* function = nullptr;
  StmtList* block = nullptr;  // Where statements go.
  OpenRecord* record = nullptr;
  OpenSwitch* labels = nullptr;  // Where a label may stand.
  // The start of the outermost loop, or else of the statement: code that may run after any write in
  // it.
  TokenId unordered_from = {};
  bool in_loop = false;
  bool in_switch = false;
  bool unevaluated = false;   // In `sizeof` or `decltype`.
  bool substituting = false;  // An error only rules out a template, and is not reported.
};

struct CheckState {
  CheckState(Program& program, size_t token_count);

  Program& program;
  Work work;
  Scopes scopes;
  CheckContext context;
  const Expr* error;  // Stands for any expression that has one.
  uint32_t depth = 0;
  uint32_t deepest = 0;  // That the current chain of operators reaches.
  bool gave_up = false;
  // Counts whatever checking a definition may do that outlasts it, such as making an instance, or
  // that depends on the stage. One that does none of it is inert.
  uint32_t effects = 0;
};

class CheckerPart {
 public:
  // Puts the context back when it ends.
  class ContextChange {
   public:
    explicit ContextChange(CheckerPart& part) : context_(part.context_), outer_(context_) {}
    ContextChange(CheckerPart& part, const CheckContext& context) : ContextChange(part) {
      context_ = context;
    }
    ~ContextChange() { context_ = outer_; }
    ContextChange(const ContextChange&) = delete;
    ContextChange& operator=(const ContextChange&) = delete;

   private:
    CheckContext& context_;
    CheckContext outer_;
  };

  // One step of recursion. It is false, after an error, once depth or work passes its limit.
  class Step {
   public:
    Step(CheckerPart& part, TokenId token, uint32_t levels = 1)
        : state_(part.state_), levels_(levels) {
      state_.depth += levels;
      state_.deepest = std::max(state_.deepest, state_.depth);
      state_.work.CountSteps(1);
      if (state_.depth > kMaxCheckDepth || state_.work.exhausted()) part.GiveUp(token);
    }
    ~Step() { state_.depth -= levels_; }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;

    explicit operator bool() const { return !state_.gave_up; }

   private:
    CheckState& state_;
    uint32_t levels_;
  };

 protected:
  explicit CheckerPart(CheckState& state)
      : state_(state),
        program_(state.program),
        types_(program_.types),
        symbols_(program_.module.symbols),
        arena_(program_.arena),
        work_(state.work),
        scopes_(state.scopes),
        context_(state.context) {}

  // Returns the expression that stands for an error.
  UMBER_COLD const Expr* Error(TokenId token, std::string message);
  UMBER_COLD const Type* TypeError(TokenId token, std::string message) {
    return Error(token, std::move(message))->type;
  }
  UMBER_COLD void Note(TokenId token, std::string message);
  UMBER_COLD void NoteRivals(TokenId one, TokenId other);
  UMBER_COLD void NoteInstances();
  UMBER_COLD void Warning(TokenId token, Warn kind, std::string_view message);
  // Reports the limit that has been passed, and silences all further errors.
  UMBER_COLD void GiveUp(TokenId token);
  // A search that runs out of work is cut short, so its result must not be used.
  bool RequireWorkLeft(TokenId token);
  // Whether one aggregate converts to another that holds objects is decided leaf by leaf.
  void CountLeafComparisons(const Type* to);
  UMBER_COLD std::string Quoted(const Type* type) const;
  UMBER_COLD std::string Quoted(Symbol name) const;

  CheckContext InstanceContext(Scope* scope, TokenId token, Symbol name,
                               TemplateArguments arguments);
  CheckContext SubstitutionContext(Scope* scope) const;

  CheckState& state_;
  Program& program_;
  Types& types_;
  Symbols& symbols_;
  Arena& arena_;
  Work& work_;
  Scopes& scopes_;
  CheckContext& context_;
};

inline bool Failed(const Type* type) { return type->Is(TypeKind::kError); }
inline bool Failed(const Expr* expression) { return Failed(expression->type); }

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_CHECKER_PART_H_
