// The optimized function, while it is being written. Adding an instruction simplifies it, and gives
// an equal one that is in scope if there is one. The draft is in SSA form: it has two operations of
// its own, for the edges of the control-flow graph and for phis. Finish turns it back into core IR.
#ifndef UMBER_CORE_OPTIMIZE_DRAFT_H_
#define UMBER_CORE_OPTIMIZE_DRAFT_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/intern_index.h"
#include "core/analysis/effects.h"
#include "core/ir/builder.h"

namespace umber::core {

// Where control leaves for a place at which paths join. It comes just before the jump or the
// marker.
// A writer's dialect leaves these two numbers free.
inline constexpr Op kEdge = DialectOp(kMaxDialectOps - 2);
inline constexpr Op kPhi = DialectOp(kMaxDialectOps - 1);

// The longest vector whose components are followed one by one.
inline constexpr uint32_t kMaxComponents = 4;

class Draft final : public Builder {
 public:
  static constexpr uint32_t kNone = ~uint32_t{0};

  // What the draft knows of each instruction.
  struct Node {
    uint32_t scope;
    uint32_t next = kNone;  // In program order, which is not always the order of adding.
    // Of a read, the version of the memory that it reads. Of a phi, its place among the phis. Of a
    // Var or a construct's instruction, the next store to it or instruction of it.
    uint32_t detail = kNone;
    bool can_sink = false;        // It gives the same result wherever it runs.
    bool is_overwritten = false;  // Of a store.
  };

  // A branch, a case, a loop's body or its continuing part.
  struct Scope {
    uint32_t parent;
    uint32_t construct;
    uint32_t marker = kNone;  // The instruction that it follows.
    uint32_t limit = kNone;   // Its values from this position on are no longer available.
    uint32_t cost = 0;        // Of running its code where the source would not have.
    bool dissolved = false;   // Its code belongs to its parent.
  };

  // An `if`, a loop or a switch.
  struct Construct {
    uint32_t entry;         // The edge that comes before its first marker.
    uint32_t before_entry;  // Some instruction before that, or kNone.
    bool is_loop = false;
    uint32_t first_instruction = kNone;  // Of its markers and the jumps to it, linked by `detail`.
  };

  struct Input {
    uint32_t edge;
    Value value;  // Absent if it is undefined.
  };
  struct Phi {
    uint32_t position;
    uint32_t construct;
    Flags place;  // The flags of its variable, which say where in the construct it is.
    uint32_t first_input;
    uint32_t input_count;
    Value replacement = {};
  };

  // The cost of what cannot be speculated at all.
  static constexpr uint32_t kUnspeculatable = 1 << 10;

  Draft(Module& module, bool strict_floats, uint32_t expected_size);

  bool strict_floats() const { return strict_floats_; }
  uint32_t size() const { return body().size(); }

  // Adds an instruction whose effects are known better than its opcode tells.
  Value AddWithEffects(const Instruction& instruction, const Effects& effects);
  // Says that this memory may have changed.
  void Invalidate(Spaces spaces);
  // Makes an instruction stay, though it has no effect.
  void Keep(Value instruction) { roots_.push_back(instruction.local()); }

  // Whether what the pointer leads to may be read or written by parts. An element that is appended
  // or consumed moves whole, since a target may have one operation for that.
  bool CanSplitAccess(Value pointer) const;
  // A part of what a repeatable Load of a struct or an array gave, as a load of only that part.
  Value LoadPart(Value load, std::span<const Value> indices);

  // Starts a construct, which has no marker and no scope yet.
  uint32_t AddConstruct();
  // Adds a marker of the construct, or a jump to it.
  Value AddControl(uint32_t construct, Op op, std::span<const Value> operands = {},
                   Flags flags = 0);
  uint32_t AddEdge() { return Record(Append(kEdge, kVoid, {}, 0)).local(); }
  uint32_t EntryOf(uint32_t construct) const { return constructs_[construct].entry; }

  uint32_t OpenScope(uint32_t construct);
  void CloseScope();
  uint32_t scope() const { return scope_; }
  bool IsInScope(uint32_t position, uint32_t scope) const { return ScopeOf(position) == scope; }
  uint32_t CostOf(uint32_t scope) const { return scopes_[scope].cost; }
  // Of a closed scope, whose construct is then dropped.
  void Dissolve(uint32_t scope) { scopes_[scope].dissolved = true; }
  // Hides the values that the current scope has had since `position`.
  void Hide(uint32_t position) { scopes_[scope_].limit = position; }
  // Whether the value can be used here.
  bool IsAvailable(Value value) const {
    return !value.is_local() || value.local() < scopes_[ScopeOf(value.local())].limit;
  }

  Value AddPhi(TypeId type, uint32_t construct, Flags place, std::span<const Input> inputs);
  std::span<Input> InputsOf(Value phi);
  void ReplacePhi(Value phi, Value value) { phis_[nodes_[phi.local()].detail].replacement = value; }
  // The value itself, unless it is a phi that has been replaced.
  Value Resolve(Value value) const {
    while (value.is_local() && body().op(value.local()) == kPhi && PhiAt(value.local()).replacement)
      value = PhiAt(value.local()).replacement;
    return value;
  }

  std::span<const Node> nodes() const { return nodes_; }
  std::span<const Phi> phis() const { return phis_; }
  const Phi& PhiAt(uint32_t position) const { return phis_[nodes_[position].detail]; }
  std::span<const Input> InputsOf(const Phi& phi) const {
    return std::span(inputs_).subspan(phi.first_input, phi.input_count);
  }
  std::span<const Construct> constructs() const { return constructs_; }
  // The instructions that must stay whatever else does.
  std::span<const uint32_t> roots() const { return roots_; }
  std::span<const Scope> scopes() const { return scopes_; }
  uint32_t ScopeOf(uint32_t position) const {
    uint32_t scope = nodes_[position].scope;
    while (scopes_[scope].dissolved) scope = scopes_[scope].parent;
    return scope;
  }
  // The innermost construct around an instruction, or kNone.
  uint32_t ConstructAround(uint32_t position) const { return scopes_[ScopeOf(position)].construct; }

 private:
  Value AddIntercepted(const Instruction& instruction) override;
  Value Record(Value added);
  // Adds an instruction after another one, in that one's scope.
  Value Insert(const Instruction& instruction, uint32_t after, uint32_t scope);
  Value AddBeforeLoops(const Instruction& instruction);
  void NoteStore(Value store);
  void MergeStores(Value store);
  uint32_t VersionOf(Spaces spaces) const;
  // The latest instruction that equals this one, or kNone, for the caller to replace. It lasts
  // until
  // the next call.
  uint32_t& Lookup(const Instruction& instruction, uint32_t version);

  Function function_;
  const bool strict_floats_;
  std::vector<Node> nodes_;
  std::vector<Scope> scopes_;
  std::vector<Construct> constructs_;
  std::vector<Phi> phis_;
  std::vector<Input> inputs_;
  std::vector<uint32_t> roots_;
  // The latest stores to parts of one variable, by part, if nothing can have read them yet.
  std::vector<uint32_t> unread_stores_;
  Value stored_variable_;
  // The position of the latest of each set of equal instructions. An earlier one is out of scope.
  std::vector<uint32_t> latest_;
  InternIndex index_;  // Of `latest_`.
  uint32_t versions_[Index(Space::kDevice) + 1] = {};
  uint32_t scope_ = 0;
  uint32_t loop_depth_ = 0;
  uint32_t last_ = kNone;  // The instruction that the next one follows.
};

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_DRAFT_H_
