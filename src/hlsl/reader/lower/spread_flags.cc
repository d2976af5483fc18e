// Two things that a source says of one value, and that hold for others through variables and calls.
// A variable counts as a whole, and what holds in a function for one caller holds for all: marking
// too much costs only speed.
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/analysis/contraction.h"
#include "core/analysis/pointers.h"
#include "core/ir/builder.h"
#include "hlsl/reader/lower/module_lowering.h"

namespace umber::hlsl::reader {
namespace {

using core::Instruction;

enum class Direction : uint8_t { kToOperands, kToUses };

// A graph with a node for each global, each function's result and each instruction.
class Spreader {
 public:
  Spreader(core::Module& module, core::InstructionFlag flag, Direction direction)
      : module_(module), flag_(flag), direction_(direction), first_local_(module.functions.size()) {
    uint32_t count = module.globals.size() + module.functions.size();
    for (const FunctionId id : module.live_functions) {
      first_local_[Index(id)] = count;
      count += module.functions[id].body.size();
    }
    last_edge_.resize(count);
    edges_.reserve(2 * size_t{count});
    for (const FunctionId id : module.live_functions) AddFunction(id);
  }

  // Leaves the flag on the instructions that it reaches and that `keeps` accepts, in their order.
  void Run(absl::FunctionRef<bool(const core::Body&, const Instruction&)> keeps) {
    const std::vector<bool> reached = Reach();
    for (const FunctionId id : module_.live_functions) {
      core::Builder b(module_, module_.functions.Edit(id));
      for (uint32_t i = 0; i < b.body().size(); ++i) {
        if (!reached[first_local_[Index(id)] + i]) continue;
        const Instruction instruction = b.body()[i];
        const core::Flags others = instruction.flags & ~flag_;
        b.SetFlags(i, keeps(b.body(), instruction) ? others | flag_ : others);
      }
    }
  }

 private:
  struct Edge {
    uint32_t target;
    uint32_t previous;  // From the same node, plus one.
  };

  uint32_t Node(FunctionId function, Value value) const {
    if (value.is_local()) return first_local_[Index(function)] + value.local();
    return value.is_global() ? value.index() : module_.globals.size() + value.index();
  }

  void Depend(uint32_t use, uint32_t operand) {
    if (direction_ == Direction::kToUses) std::swap(use, operand);
    edges_.push_back({operand, last_edge_[use]});
    last_edge_[use] = static_cast<uint32_t>(edges_.size());
  }

  void Depend(uint32_t use, FunctionId function, Value operand) {
    if (operand.is_local() || operand.is_global()) Depend(use, Node(function, operand));
  }

  // What is written through a pointer matters only in memory that is the invocation's own.
  void DependOnWrite(FunctionId function, Value pointer, uint32_t written) {
    const core::Body& body = module_.functions[function].body;
    if (SpaceOf(module_.TypeOf(body, pointer)) > Space::kWorkgroup) return;
    Depend(Node(function, RootOf(body, pointer)), written);
  }

  void AddFunction(FunctionId id) {
    const core::Body& body = module_.functions[id].body;
    std::vector<uint32_t> yields;
    for (uint32_t i = 0; i < body.size(); ++i) {
      const Instruction instruction = body[i];
      const uint32_t self = Node(id, Value::Local(i));
      if (instruction.Has(flag_)) pending_.push_back(self);
      if (instruction.op == Op::kCall) {
        AddCall(id, self, instruction);
      } else if (instruction.op == Op::kStore) {
        Depend(self, id, instruction.stored_value());
        DependOnWrite(id, instruction.pointer(), self);
      } else if (instruction.op == Op::kReturn) {
        Depend(Node(id, id), id, instruction.optional_value());
      } else {
        for (const Value operand : instruction.operands) Depend(self, id, operand);
      }
      if (instruction.op == Op::kYield) yields.push_back(self);
      if (instruction.op != Op::kEndIf || instruction.type == core::kVoid) continue;
      for (int branch = 0; branch < 2; ++branch, yields.pop_back()) Depend(self, yields.back());
    }
  }

  void AddCall(FunctionId caller, uint32_t self, const Instruction& call) {
    const core::Body& body = module_.functions[caller].body;
    Depend(self, Node(caller, call.callee()));
    uint32_t parameter = first_local_[Index(call.callee())];
    for (const Value argument : call.call_arguments()) {
      Depend(parameter, caller, argument);
      if (IsPointer(module_.TypeOf(body, argument))) DependOnWrite(caller, argument, parameter);
      ++parameter;
    }
  }

  std::vector<bool> Reach() {
    std::vector<bool> reached(last_edge_.size());
    while (!pending_.empty()) {
      const uint32_t node = pending_.back();
      pending_.pop_back();
      if (reached[node]) continue;
      reached[node] = true;
      for (uint32_t edge = last_edge_[node]; edge != 0; edge = edges_[edge - 1].previous) {
        pending_.push_back(edges_[edge - 1].target);
      }
    }
    return reached;
  }

  core::Module& module_;
  const core::InstructionFlag flag_;
  const Direction direction_;
  std::vector<uint32_t> first_local_;  // By function.
  std::vector<uint32_t> last_edge_;    // By node, plus one.
  std::vector<Edge> edges_;
  std::vector<uint32_t> pending_;
};

}  // namespace

// Starts from the values and pointers that have core::kPrecise, and adds that flag to the float
// arithmetic that they depend on.
void ModuleLowering::SpreadPrecise() {
  Spreader(ir(), core::kPrecise, Direction::kToOperands)
      .Run([&](const core::Body&, const Instruction& instruction) {
        return instruction.Has(core::kPrecise) || IsContractible(ir(), instruction);
      });
}

// Starts from the indices that have core::kNonUniform, and leaves that flag on just the resources
// that depend on them, and on the pointers to and into those.
void ModuleLowering::SpreadNonUniform() {
  Spreader(ir(), core::kNonUniform, Direction::kToUses)
      .Run([&](const core::Body& body, const Instruction& instruction) {
        if (ir().types[Pointee(instruction.type)].Has(core::kHasHandle)) return true;
        return IsPointer(instruction.type) && instruction.op != Op::kVar &&
               !instruction.operands.empty() && instruction.base().is_local() &&
               body[instruction.base().local()].Has(core::kNonUniform);
      });
}

}  // namespace umber::hlsl::reader
