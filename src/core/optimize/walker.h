// Writes the draft of one function, in a single walk that goes into each call that is inlined and
// round each loop that is unrolled. It knows the variables' values on the way, so it never looks at
// a branch that a constant rules out.
//
// Control flow can nest thousands deep, so the walk has a stack of its own and does not recurse.
#ifndef UMBER_CORE_OPTIMIZE_WALKER_H_
#define UMBER_CORE_OPTIMIZE_WALKER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/id_table.h"
#include "core/optimize/draft.h"
#include "core/optimize/plan.h"
#include "core/optimize/variables.h"

namespace umber::core {

// What the walks of one module's functions may spend between them, in instructions visited.
struct Allowance {
  uint64_t unrolling;  // Once it is gone, loops stay loops.
  uint64_t work;       // Once it is gone, the walk fails.
};

class Walker {
 public:
  Walker(Draft& draft, const Plan& plan, SlotLayout& layout, Allowance& allowance, bool keeps_names)
      : b_(draft),
        module_(draft.module()),
        plan_(plan),
        layout_(layout),
        allowance_(allowance),
        keeps_names_(keeps_names),
        variables_(draft, layout) {}

  // `statics` become variables of the function. Returns false if the allowance ran out.
  bool Run(FunctionId id, std::span<const GlobalId> statics);

 private:
  static constexpr uint32_t kNone = Draft::kNone;

  // A call that is being inlined, or the function itself.
  struct Frame {
    const Body* body;
    const FunctionPlan* plan;
    uint32_t first_value;  // In `values_`.
    uint32_t first_place;
    uint32_t construct;   // Its place on the stack.
    uint32_t call;        // In the caller.
    bool is_last = true;  // When it returns, so does the function that is being written.
  };

  enum class Kind : uint8_t {
    kIf,
    kChosenBranch,  // Of an `if` on a constant.
    kSwitch,
    kLoop,
    kCall,  // Of a function that only returns at its end.

    // These are *blocks*: code that a jump can leave early. If one does, the block is a switch with
    // only a default, and otherwise it dissolves.
    kCallBlock,
    kChosenCase,  // Of a switch on a constant.
    kUnrolledLoop,
    kIteration,  // The body of an unrolled loop that has a Continue.
  };

  // The innermost targets on the stack, for each kind of jump.
  struct Targets {
    uint32_t of_break = kNone;
    uint32_t of_continue = kNone;
    uint32_t in_draft = kNone;  // What a Break in the draft would leave.
  };

  struct LoopPhi {
    uint32_t slot;
    Value phi;
    bool is_lost = false;  // The slot is unknown at the end of an iteration.
  };

  struct Construct {
    Kind kind;
    uint32_t first = 0;  // Its first marker.
    uint32_t next = 0;   // Where the walk goes on if the current part cannot.
    Targets outer_targets = {};
    uint32_t slot_count = 0;  // Before anything of its own was declared.
    Place result = {};        // Of an `if` or a call. Its type is void if there is none.

    // These are for a construct that is in the draft.
    uint32_t id = 0;
    uint32_t scope = 0;  // Its first.
    Checkpoint checkpoint = {};
    Checkpoint outer_checkpoint = {};
    Junction exit = {};
    Junction onward = {};  // The paths that continue, or that fall through.
    // The blocks that a jump was heading for when it had to leave this construct first.
    std::vector<uint32_t> pending_exits = {};

    Value condition = {};  // Of an `if`, unless it must stay a branch.
    bool in_last_part = false;
    uint32_t flag_slot = 0;  // Of a block: whether a jump is on its way out of it.

    // These are for loops.
    std::vector<LoopPhi> phis = {};
    uint32_t visible_slots = 0;   // In the continuing part.
    uint32_t visible_values = 0;  // Likewise, as a position in the draft.
    uint32_t test = 0;            // The While that decides whether to unroll another iteration.
    uint32_t iterations = 0;
    bool has_continue = false;
    bool is_closed = false;  // Its back edge has been added.
  };

  // An instruction of the draft counts for more than a step, since it takes memory.
  uint64_t Work() const { return steps_ + variables_.work() + uint64_t{8} * b_.size(); }
  uint64_t UnrollingSteps() const { return steps_ > planned_steps_ ? steps_ - planned_steps_ : 0; }

  // walker.cc
  Value Map(Value old) const {
    if (old.is_local()) return values_[frame_.first_value + old.local()];
    return old.is_global() && has_statics_ ? MapGlobal(old) : old;
  }
  Value MapGlobal(Value global) const;
  void Define(uint32_t position, Value value) { values_[frame_.first_value + position] = value; }
  Value AddPlace(const Place& place);
  Place* PlaceOf(Value mapped) {
    return mapped.kind() == Value::Kind::kLiteral ? &places_[mapped.literal()] : nullptr;
  }
  std::span<const Value> MapOperands(const Instruction& instruction);
  Value Visit(const Instruction& instruction, uint32_t position);
  void StoreByParts(Value pointer, Value value, Flags flags);
  void EnterFunction(FunctionId id, uint32_t call);
  Value Call(const Instruction& call, uint32_t position);
  void Return(const Instruction& instruction);
  void EndCall();

  // walk_branches.cc
  void Control(const Instruction& instruction, uint32_t position);
  Construct& top() { return stack_[depth_ - 1]; }
  Construct& Push(Kind kind, uint32_t first, TypeId result = kVoid);
  Value Pop();
  void Open(Op op, std::span<const Value> operands, Flags flags);
  void EndPart();
  void StartPart(Op op, std::span<const Value> operands = {}, Flags flags = 0);
  Value Close(Op op);
  void Arrive(Construct& construct, Junction& junction, uint32_t slot_end = 0);
  void BeginIf(const Instruction& instruction, uint32_t position);
  void Else(uint32_t position);
  Value EndIf();
  void BeginSwitch(const Instruction& instruction, uint32_t position);
  void Case(const Instruction& instruction, uint32_t position);
  void OpenBlock();
  Value CloseBlock();
  void Leave(uint32_t target);
  void LeaveIf(Value condition, uint32_t target);
  Value PopAndResumeExits();

  // walk_loops.cc
  void BeginLoop(uint32_t position);
  bool PrepareToUnroll(Construct& loop);
  void KeepLoop(uint32_t position);
  void AddLoopPhis(Construct& loop, uint32_t first_slot, uint32_t count);
  void Test(const Instruction& instruction, uint32_t position);
  void DecideIteration(Value condition);
  void Continue();
  void Continuing(uint32_t position);
  void EnterContinuing();
  void CloseBackEdge();
  void EndLoop();

  Draft& b_;
  const Module& module_;
  const Plan& plan_;
  SlotLayout& layout_;
  Allowance& allowance_;
  const bool keeps_names_;
  Variables variables_;

  Frame frame_ = {};
  std::vector<Frame> callers_;
  uint32_t position_ = 0;  // Of the next instruction.
  bool reachable_ = true;
  uint64_t steps_ = 0;
  uint64_t planned_steps_ = 0;  // Those of a walk that unrolls nothing.

  // What each frame's values became. A pointer into a followed variable is a literal, which is a
  // place in `places_`.
  std::vector<Value> values_;
  std::vector<Place> places_;
  IdTable<GlobalId, Value> statics_;
  bool has_statics_ = false;
  uint32_t static_slot_count_ = 0;
  std::vector<Value> operands_;

  // Entries past `depth_` are kept for their memory.
  std::vector<Construct> stack_;
  uint32_t depth_ = 0;
  Targets targets_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_WALKER_H_
