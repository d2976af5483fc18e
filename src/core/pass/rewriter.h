// Rebuilds a function, letting rules replace instructions on the way.
//
// A rule sees an instruction whose operands already name values of the new body. It either
// returns kKeep having added nothing, or adds any instructions and returns the value that stands
// for the old result (kDone where there is none).
#ifndef UMBER_CORE_PASS_REWRITER_H_
#define UMBER_CORE_PASS_REWRITER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/analysis/loops.h"
#include "core/ir/builder.h"
#include "core/pass/pass_context.h"

namespace umber::core {

using Replacement = std::optional<Value>;
inline constexpr Replacement kKeep = std::nullopt;
inline constexpr Replacement kDone = Value();

class Rewriter;
using RuleRef = absl::FunctionRef<Replacement(Rewriter&, const Instruction&)>;

class Rewriter final : public Builder {
 public:
  struct Rule;
  using Prologue = absl::FunctionRef<void(Rewriter&)>;

  // One rewriter can serve many functions, one at a time.
  explicit Rewriter(PassContext& context) : Builder(context.module, result_), context_(context) {}

  PassContext& context() const { return context_; }
  const GenerateOptions& options() const { return context_.options; }

  // For a rule that looks ahead or back: the function being read, and the current place in it.
  const Function& old_function() const { return *old_; }
  uint32_t old_position() const { return position_; }
  // Worked out when a rule first asks.
  const Loops& old_loops() {
    return old_loops_ ? *old_loops_ : old_loops_.emplace(module(), old_->body);
  }
  // What an earlier value of the old body became.
  Value Mapped(Value old) const {
    return old.is_local() && old.local() >= unchanged_ ? map_[old.local()] : old;
  }

  // Makes later uses of a value that a rule replaced use `value` instead.
  void Remap(uint32_t old_position, Value value) {
    UMBER_ASSERT(old_position >= unchanged_);
    map_[old_position] = value;
  }

  // Replaces the function, if the rule changes anything in it.
  void Rewrite(FunctionId id, const Features& ops, RuleRef rule);
  // The same in one sweep for several rules, each of which also sees what those before it add.
  // `ops` covers the rules that have work to start with, and `all_ops` covers them all. It skips
  // the loads and stores that are not of buffers.
  void Rewrite(FunctionId id, const Features& ops, const Features& all_ops,
               std::span<const Rule> rules);

  // Once a function has grown by more than this, rules are offered nothing more of it.
  void set_max_growth(uint32_t instructions) { max_growth_ = instructions; }

  // A rewritten copy, which leaves the original as it was. `prologue` runs after the parameters
  // have been rewritten.
  Function Copy(
      const Function& original, const Features& ops, RuleRef rule,
      Prologue prologue = [](Rewriter&) {});
  // Replaces the function by such a copy.
  void Rewrite(FunctionId id, const Features& ops, RuleRef rule, Prologue prologue) {
    module().functions.Replace(id, Copy(module().functions[id], ops, rule, prologue));
  }
  void Prepend(FunctionId id, Prologue prologue) {
    Rewrite(
        id, {}, [](Rewriter&, const Instruction&) { return kKeep; }, prologue);
  }

 private:
  // The instructions that a sweep offers to its rules.
  struct Wanted {
    const Features& ops;
    bool only_buffers = false;  // Among loads and stores.
  };

  uint32_t FindWanted(const Body& body, uint32_t position, uint32_t end, Wanted wanted) const;
  void Replace(FunctionId id, Wanted wanted, const Features& all_ops, std::span<const Rule> rules);
  void Begin(const Function& original, const Features& all_ops, std::span<const Rule> rules);
  void Sweep(uint32_t end, Wanted wanted);
  void CopyUpTo(uint32_t end);
  bool OfferCurrent();
  void MarkPrecise(uint32_t first, uint32_t result);
  Replacement Offer(const Instruction& instruction);
  Value AddIntercepted(const Instruction& instruction) override;
  void MarkChanged();

  PassContext& context_;
  Function result_;
  const Function* old_ = nullptr;
  std::optional<Loops> old_loops_;
  std::span<const Rule> rules_;  // While a rule runs, those after it.
  uint32_t position_ = 0;

  // Locals below `unchanged_` keep their places, and `map_` has the rest.
  static constexpr uint32_t kAll = ~uint32_t{0};
  uint32_t unchanged_ = kAll;
  uint32_t max_growth_ = kAll;
  std::vector<Value> map_;
  std::vector<Value> operands_;
};

struct Rewriter::Rule {
  const Features* ops;  // The opcodes that it sees.
  RuleRef apply;
};

}  // namespace umber::core

#endif  // UMBER_CORE_PASS_REWRITER_H_
