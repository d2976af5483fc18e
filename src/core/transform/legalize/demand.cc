#include "core/transform/legalize/demand.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/constant/evaluate.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

// A sweep over an instruction costs this fraction of adding one.
constexpr uint32_t kSweptPerUnit = 16;

// Works backwards from each offset, and each choice between resources, to what decides it.
class Slicer {
 public:
  Slicer(const Module& module, const CallGraph& calls, std::vector<Demand>& demands, Facts& facts)
      : module_(module), calls_(calls), demands_(demands), facts_(facts), queued_(demands.size()) {}

  // Offsets come first, because only what they depend on unrolls loops.
  void Run(std::span<const FunctionId> order) {
    for (const bool for_choices : {false, true}) {
      for_choices_ = for_choices;
      queue_.clear();
      for (const FunctionId id : order) {
        const Function& function = module_.functions[id];
        if (for_choices ? ChoosesResources(function)
                        : function.features.Has(Trait::kVariableOffset)) {
          Enqueue(id);
        }
      }
      if (!queue_.empty() && callers_.empty()) FindCallers(order);
      for (size_t next = 0; next < queue_.size(); ++next) {
        queued_[Index(queue_[next])] = false;
        if (!Slice(queue_[next])) return;
      }
    }
  }

 private:
  using Callers = absl::InlinedVector<FunctionId, 4>;

  // A construct whose end the sweep has passed.
  struct Construct {
    bool decides = false;  // Whether something that is wanted depends on its running.
    bool in_unrolled = false;
    bool yields = false;
    uint32_t first_written = ~uint32_t{0};  // The earliest wanted variable that it writes.
  };

  void FindCallers(std::span<const FunctionId> order) {
    callers_.resize(demands_.size());
    for (const FunctionId id : order) {
      for (const FunctionId callee : calls_.Callees(id)) {
        Callers& callers = callers_[Index(callee)];
        if (callers.empty() || callers.back() != id) callers.push_back(id);
      }
    }
  }

  // Whether it stores, yields or returns a resource.
  bool PassesResource(const Body& body, const Instruction& instruction) const {
    const Op op = instruction.op;
    return (op == Op::kStore || op == Op::kYield || op == Op::kReturn) &&
           !instruction.operands.empty() &&
           facts_.HasResources(module_.TypeOf(body, instruction.operands.back()));
  }

  // Whether it indexes resources that are not a global's.
  bool PicksResource(const Instruction& instruction) const {
    return (instruction.op == Op::kAccess || instruction.op == Op::kIndex) &&
           SpaceOf(instruction.type) != Space::kHandle && facts_.HasResources(instruction.type) &&
           std::ranges::any_of(instruction.indices(), &Value::is_local);
  }

  bool ChoosesResources(const Function& function) const {
    if (!function.features.Has(Trait::kIndirectHandle) &&
        !facts_.HasResources(function.return_type)) {
      return false;
    }
    uint32_t depth = 0;
    for (uint32_t i = 0; i < function.body.size(); ++i) {
      const Instruction instruction = function.body[i];
      depth += instruction.op == Op::kIf || instruction.op == Op::kSwitch;
      depth -= instruction.op == Op::kEndIf || instruction.op == Op::kEndSwitch;
      if (PicksResource(instruction) || (depth > 0 && PassesResource(function.body, instruction))) {
        return true;
      }
    }
    return false;
  }

  Demand& Prepare(FunctionId id) {
    Demand& demand = demands_[Index(id)];
    if (demand.wanted.empty()) {
      demand.wanted.resize(module_.functions[id].body.size());
      demand.structure = Structure(module_.functions[id].body);
    }
    return demand;
  }

  void Enqueue(FunctionId id) {
    Prepare(id);
    if (!queued_[Index(id)]) queue_.push_back(id);
    queued_[Index(id)] = true;
  }

  void WantParameter(FunctionId id, uint32_t position) {
    if (std::exchange(Prepare(id).wanted[position], true)) return;
    Enqueue(id);
    for (const FunctionId caller : callers_[Index(id)]) Enqueue(caller);
  }

  bool Slice(FunctionId id) {
    id_ = id;
    body_ = &module_.functions[id].body;
    demand_ = &demands_[Index(id)];
    facts_.location = module_.functions[id].span.begin;
    do {
      if (!facts_.Spend(body_->size() / kSweptPerUnit)) return false;
      again_ = false;
      open_ = {Construct()};
      for (position_ = body_->size(); position_-- > 0;) Visit((*body_)[position_]);
    } while (again_);
    return true;
  }

  // What the sweep has passed may depend on a variable, a parameter or a loop.
  void Want(Value value) {
    if (!value.is_local() || demand_->wanted[value.local()]) return;
    const TypeId type = body_->type(value.local());
    if (IsPointer(type) && SpaceOf(type) != Space::kFunction) return;
    const Op op = body_->op(value.local());
    again_ |= op == Op::kVar || op == Op::kParam || op == Op::kLoop;
    if (op == Op::kParam) return WantParameter(id_, value.local());
    demand_->wanted[value.local()] = true;
  }

  void WantOperands(const Instruction& instruction) {
    for (const Value operand : instruction.operands) Want(operand);
  }

  bool IsWanted(Value value) const { return value.is_local() && demand_->wanted[value.local()]; }

  void NoteWrite(Value variable) {
    open_.back().decides = true;
    open_.back().first_written = std::min(open_.back().first_written, variable.local());
  }

  void Visit(const Instruction& instruction) {
    const bool wanted = demand_->wanted[position_];
    if (for_choices_) {
      open_.back().decides |= PassesResource(*body_, instruction);
      if (PicksResource(instruction)) {
        for (const Value index : instruction.indices()) Want(index);
      }
    }
    if (instruction.op == Op::kCall) return VisitCall(instruction, wanted);
    if (IsControl(instruction.op)) return VisitControl(instruction, wanted);
    if (instruction.op == Op::kStore) {
      const Value variable = RootOf(*body_, instruction.pointer());
      if (!IsWanted(variable)) return;
      WantOperands(instruction);
      NoteWrite(variable);
    } else if (IsTextureOp(instruction.op)) {
      // A path that is never taken needs no constant.
      open_.back().decides |= instruction.slot(TextureSlot::kOffset).is_local();
      Want(instruction.slot(TextureSlot::kOffset));
    } else if (wanted && (kMemoryOps.Has(instruction.op) || CanEvaluate(instruction.op))) {
      WantOperands(instruction);
    }
  }

  void VisitCall(const Instruction& call, bool wanted) {
    Demand& callee = demands_[Index(call.callee())];
    if (wanted && !std::exchange(callee.wants_result, true)) Enqueue(call.callee());
    for (uint32_t i = 0; i < call.call_arguments().size(); ++i) {
      const Value argument = call.call_arguments()[i];
      if (callee.Wants(i)) Want(argument);
      if (SpaceOf(module_.TypeOf(*body_, argument)) != Space::kFunction) continue;
      const Value variable = RootOf(*body_, argument);
      if (!IsWanted(variable)) continue;
      WantParameter(call.callee(), i);
      NoteWrite(variable);
    }
  }

  void VisitControl(const Instruction& instruction, bool wanted) {
    Construct& inner = open_.back();
    switch (instruction.op) {
      case Op::kEndIf:
      case Op::kEndSwitch:
        open_.push_back({.decides = wanted, .in_unrolled = inner.in_unrolled, .yields = wanted});
        break;
      case Op::kEndLoop:
        open_.push_back({.in_unrolled = demand_->Wants(demand_->structure.First(position_))});
        break;
      case Op::kIf:
      case Op::kSwitch:
      case Op::kLoop:
      case Op::kLoopGuarded: Leave(instruction); break;
      case Op::kYield:
        if (inner.yields) WantOperands(instruction);
        break;
      case Op::kWhile:
      case Op::kBreakIf:
      case Op::kBreak:
      case Op::kContinue:
        if (inner.in_unrolled) WantOperands(instruction);
        inner.decides |= inner.in_unrolled;
        break;
      case Op::kReturn:
        if (demand_->wants_result) WantOperands(instruction);
        inner.decides |= demand_->wants_result || inner.in_unrolled;
        break;
      default: break;
    }
  }

  void Leave(const Instruction& first) {
    const Construct left = open_.back();
    open_.pop_back();
    if (left.decides) WantOperands(first);
    if (first.op == Op::kLoop && left.first_written < position_ && !for_choices_)
      Want(Value::Local(position_));
    // A variable that is declared within it is no concern of what is around it.
    const bool escapes = left.first_written < position_ || first.op != Op::kLoop;
    open_.back().decides |= left.decides && (escapes || demand_->wants_result);
    open_.back().first_written = std::min(open_.back().first_written, left.first_written);
  }

  const Module& module_;
  const CallGraph& calls_;
  std::vector<Demand>& demands_;
  Facts& facts_;
  std::vector<Callers> callers_;
  std::vector<FunctionId> queue_;
  std::vector<bool> queued_;

  bool for_choices_ = false;
  FunctionId id_ = {};
  const Body* body_ = nullptr;
  Demand* demand_ = nullptr;
  uint32_t position_ = 0;
  bool again_ = false;
  std::vector<Construct> open_;
};

// Decides whether to rewrite a function, once that is known of its callees.
void Classify(const Module& module, const CallGraph& calls, FunctionId id, const Facts& facts,
              bool has_statics, std::span<Demand> demands) {
  const Function& function = module.functions[id];
  Demand& demand = demands[Index(id)];
  const Body& body = function.body;
  demand.rewrite = !demand.wanted.empty() || function.features.Has(Trait::kIndirectHandle) ||
                   facts.HasResources(function.return_type);
  for (uint32_t i = 0; i < body.size() && body.op(i) == Op::kParam; ++i) {
    demand.depends_on_caller |= demand.Wants(i) || facts.HasResources(body.type(i));
    demand.uses_statics |= facts.IsStatic(body.type(i));
  }
  for (const FunctionId callee : calls.Callees(id)) {
    demand.rewrite |= demands[Index(callee)].depends_on_caller;
    demand.uses_statics |= demands[Index(callee)].uses_statics;
  }
  for (uint32_t i = 0; has_statics && i < body.size(); ++i) {
    for (const Value operand : body[i].operands) {
      demand.uses_statics |= operand.is_global() && facts.IsStatic(module.TypeOfNonLocal(operand));
    }
  }
  demand.depends_on_caller |= demand.uses_statics;
  demand.rewrite |= demand.uses_statics;
  if (demand.rewrite && demand.structure.empty()) demand.structure = Structure(body);
}

}  // namespace

std::vector<Demand> FindDemand(const Module& module, const CallGraph& calls,
                               std::span<const FunctionId> order, Facts& facts) {
  std::vector<Demand> demands(module.functions.size());
  Slicer(module, calls, demands, facts).Run(order);
  const bool has_statics =
      AnyGlobal(module, [&](const Global& global) { return facts.IsStatic(global.type); });
  for (const FunctionId id : order) Classify(module, calls, id, facts, has_statics, demands);
  return demands;
}

}  // namespace umber::core
