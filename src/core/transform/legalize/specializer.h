// Copies one function for what its caller knows, evaluating on the way whatever is wanted. It walks
// the body once in order, with a fact for each variable that it follows.
#ifndef UMBER_CORE_TRANSFORM_LEGALIZE_SPECIALIZER_H_
#define UMBER_CORE_TRANSFORM_LEGALIZE_SPECIALIZER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/transform/legalize/demand.h"
#include "core/transform/legalize/facts.h"
#include "core/transform/legalize/statics.h"

namespace umber::core {

// What a caller knows, which picks a copy of the callee.
struct CallKey {
  // A fact of a parameter's value or of what it points to; or the part of a static that it names.
  struct Argument {
    Fact fact = Fact::kNothing;
    VariablePart in_static = {};

    friend bool operator==(const Argument&, const Argument&) = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Argument& argument) {
      return Hash::combine(std::move(hash), argument.fact, argument.in_static);
    }
  };

  FunctionId callee;
  Fact statics = Fact::kNothing;         // Nothing, unless the callee uses those.
  std::vector<Argument> arguments = {};  // One for each parameter that the callee follows.

  friend bool operator==(const CallKey&, const CallKey&) = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const CallKey& key) {
    return Hash::combine(std::move(hash), key.callee, key.statics, key.arguments);
  }
};

// A use of a resource that has not been set, or not on every path.
struct UnsetUse {
  SourceOffset location = kNoOffset;
  bool on_every_path = true;
};

// The copy of a function for one CallKey.
struct Instance {
  FunctionId id;
  Function function = {};
  Fact result = Fact::kNothing;
  std::vector<Fact> afterwards = {};  // Of the statics, and of what its parameters point to.
  bool writes_afterwards = false;     // Whether it stores a resource in any of those.
  std::vector<UnsetUse> unset_uses = {};
};

// What all of a module's specializers share.
struct Legalization {
  Legalization(PassContext& context, const CallGraph& calls, std::span<const FunctionId> order)
      : context(context),
        facts(context),
        demands(FindDemand(context.module, calls, order, facts)),
        statics(context.module, facts) {}

  PassContext& context;
  Facts facts;
  std::vector<Demand> demands;
  Statics statics;
  std::vector<Instance> instances;
  absl::flat_hash_map<CallKey, uint32_t> instance_of;
};

class Specializer {
 public:
  // Of a loop that is unrolled.
  static constexpr uint32_t kMaxIterations = 1024;
  // Iterations whose condition is not known. `i < n && i < 8` ends in time.
  static constexpr uint32_t kMaxUndecidedTests = 32;

  Specializer(Legalization& shared, CallKey key, FunctionId copy);

  // Goes on until the copy is whole, and has joined the shared instances, or until a call needs an
  // instance that does not exist. It then gives that key, and tries the call again next time.
  std::optional<CallKey> Run();

 private:
  static constexpr uint32_t kNoSlot = ~uint32_t{0};

  // What a value of the old body became.
  struct Known {
    Value value = {};  // Absent if the fact is exact, and has not been materialized.
    Fact fact = Fact::kNothing;
    uint32_t slot = kNoSlot;  // Of the variable that a pointer leads into, if that is followed.
    bool deferred = false;    // A pointer into a resource that each use has to choose.
  };

  using Operands = absl::InlinedVector<Value, 16>;

  // The facts of the variables in scope, by slot.
  struct State {
    bool reachable = false;
    std::vector<Fact> slots = {};
  };

  enum class Form : uint8_t {
    kKept,
    kResolved,  // An `if` on a constant, or a loop whose iterations simply follow each other.
    kWrapped,   // An unrolled loop. Each iteration is a loop that runs once, for jumps to leave.
  };

  struct Construct {
    Op op;
    Form form = Form::kKept;
    uint32_t first = 0;  // Its first marker, and its next.
    uint32_t next = 0;
    uint32_t outer_loop = 0;
    uint32_t outer_breakable = 0;
    uint32_t slot_count = 0;
    uint32_t outer_conditional_slots = 0;
    State entry = {};
    State exit = {};    // Of the paths that have left it, or of an `if`'s other branch.
    State onward = {};  // Of the paths that continue or fall through.
    std::optional<Known> yielded = {};
    std::optional<uint32_t> chosen_case = {};

    // A loop may start again.
    uint32_t code_size = 0;
    uint32_t unset_use_count = 0;
    uint32_t iterations = 0;
    uint32_t undecided_tests = 0;
    Value done = {};  // A variable that says that a wrapped loop has been left.
    bool guarded = false;
    bool in_continuing = false;
  };

  // An operand that is a resource, or a deferred pointer.
  struct Choice {
    uint32_t operand;
    Value old;
  };
  using Choices = absl::InlinedVector<Choice, 2>;

  // specializer.cc
  void AddParameters();
  void Finish();
  Known Lookup(Value old) const;
  Fact FactOf(Value old) const { return Lookup(old).fact; }
  Value ValueOf(Value old);
  Known Settle(Value value, Fact fact) const;
  uint32_t IndexOf(Value old) const;
  uint32_t AddSlot(TypeId type, Fact fact);
  VariablePart Locate(Value pointer) const;
  Fact Read(const VariablePart& location);
  void Write(const VariablePart& location, Fact fact);
  void Assign(const VariablePart& location, Fact fact);
  Known Evaluate(const Instruction& instruction);
  Known EvaluateMemory(const Instruction& instruction);
  Known EvaluateComposite(const Instruction& instruction);
  Fact Fold(const Instruction& instruction);
  Known Copy(const Instruction& instruction, Fact fact = Fact::kNothing);
  CallKey KeyOf(const Instruction& call);
  Known Call(const Instruction& call, const Instance& instance);

  // specializer_resources.cc
  bool NeedsChoice(Value old) const;
  Known LoadResource(Value pointer, TypeId type);
  Known Pick(Fact view, TypeId view_type, std::span<const Value> indices, TypeId type);
  Value TagsFrom(GlobalId global, Value first, TypeId type);
  Known Use(const Instruction& instruction);
  Value AddChosen(const Instruction& instruction, Operands& operands,
                  std::span<const Choice> choices);
  Value ResourceBehind(Value old) const;
  Value Reach(Value old, Source source);
  Value LoadSource(Value old, Source source);

  // specializer_control.cc
  void Control(const Instruction& instruction);
  Construct& Open(Op op);
  void Close();
  void Merge(State& into, const State& from);
  void Leave(State& target);
  void BeginIf(const Instruction& instruction);
  void Else();
  void Yield(Value old);
  void EndIf(TypeId type);
  void BeginSwitch(const Instruction& instruction);
  void Case(const Instruction& instruction);
  void Return(const Instruction& instruction);

  // specializer_loops.cc
  void BeginLoop();
  void StartLoop(Construct& loop, Form form);
  void StartIteration(Construct& loop);
  void Break();
  void Test(const Instruction& instruction);
  void Continuing();
  void EndLoop();
  void EndIteration(Construct& loop);

  Legalization& shared_;
  Facts& facts_;
  Module& module_;
  const CallKey key_;
  const Function& old_function_;
  const Body& old_;
  const Demand& demand_;
  Instance instance_;
  Builder b_;

  uint32_t position_ = 0;  // Of the instruction after the current one.
  std::vector<Known> known_;
  absl::flat_hash_map<uint32_t, VariablePart> static_parameters_;
  std::vector<TypeId> slot_types_;
  // The variables that were declared outside the innermost construct that only run time decides.
  uint32_t conditional_slots_ = 0;
  State state_;
  State returned_;
  std::vector<Construct> open_;
  uint32_t loop_ = 0;  // The innermost loop's place in `open_`, and likewise a loop's or switch's.
  uint32_t breakable_ = 0;
  std::vector<bool> not_unrollable_;  // By position.
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_LEGALIZE_SPECIALIZER_H_
