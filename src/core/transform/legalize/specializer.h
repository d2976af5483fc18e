// Copies one function for what its caller knows, evaluating on the way whatever is wanted. It walks
// the body once in order, with a fact for each variable that it follows.
#ifndef UMBER_CORE_TRANSFORM_LEGALIZE_SPECIALIZER_H_
#define UMBER_CORE_TRANSFORM_LEGALIZE_SPECIALIZER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/transform/legalize/demand.h"
#include "core/transform/legalize/facts.h"

namespace umber::core {

// What a caller knows. It holds the callee's id; a fact for each static, if the callee uses those;
// and, for each parameter that the callee follows, a fact of its value or of what it points to. A
// pointer into a static has, in place of that, the length of its Location and then the Location.
using CallKey = std::vector<uint32_t>;

// The copy of a function for one CallKey.
struct Instance {
  FunctionId id;
  Function function = {};
  Fact result = Fact::kNothing;
  std::vector<Fact> afterwards = {};  // Of the statics, and of what its parameters point to.
  std::vector<SourceOffset> unset_uses = {};
};

// What all of a module's specializers share.
struct Legalization {
  explicit Legalization(PassContext& context) : context(context), facts(context) {}

  PassContext& context;
  Facts facts;
  std::vector<Demand> demands;
  // The private variables that hold resources, in order of id, and their types before tags.
  std::vector<GlobalId> statics;
  std::vector<TypeId> static_types;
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

  // A variable's slot, and then the indices of a part of it.
  using Location = absl::InlinedVector<uint32_t, 8>;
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
  Location Locate(Value pointer) const;
  Fact Read(const Location& location);
  void Write(const Location& location, Fact fact);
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
  Value Lane(Value tag, uint32_t lane);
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
  absl::flat_hash_map<uint32_t, Location> static_parameters_;
  std::vector<TypeId> slot_types_;
  State state_;
  State returned_;
  std::vector<Construct> open_;
  uint32_t loop_ = 0;  // The innermost loop's place in `open_`, and likewise a loop's or switch's.
  uint32_t breakable_ = 0;
  std::vector<bool> not_unrollable_;  // By position.
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_LEGALIZE_SPECIALIZER_H_
