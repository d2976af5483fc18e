// What the optimizer decides before it starts: which functions to inline, which variables it can
// follow, and what each loop and each call may write. It takes one look at each function, callees
// first.
#ifndef UMBER_CORE_OPTIMIZE_PLAN_H_
#define UMBER_CORE_OPTIMIZE_PLAN_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/id_table.h"
#include "core/analysis/effects.h"
#include "core/analysis/structure.h"
#include "core/optimize/slot_layout.h"

namespace umber::core {

// A store, or something in a call, that may change variables of the invocation's own.
struct Write {
  uint32_t position;
  Value root;  // A Var, a parameter or a private global. Absent for every private global.
  uint32_t first_slot = 0;
  uint32_t slot_count = 0;
};

struct FunctionPlan {
  // Whether something other than inlined code needs a pointer into this Var or parameter.
  bool Escapes(uint32_t position) const { return !escaping.empty() && escaping[position]; }
  // Those from one position up to another.
  std::span<const Write> WritesBetween(uint32_t begin, uint32_t end) const;

  bool inlined = false;
  bool returns_early = false;
  bool observable = false;  // It changes something other than its own variables.
  Spaces written_spaces = 0;
  Structure structure;  // Empty if it has no control flow.

  // With what is inlined into it.
  uint64_t size = 0;
  uint32_t depth = 0;  // Of its control flow.

  uint32_t call_count = 0;
  uint32_t deepest_call = 0;  // How much control flow is around a call to it.
  bool must_stay = false;

  std::vector<bool> escaping;       // By position.
  std::vector<Write> writes;        // In order. Only a function that has a loop keeps them.
  std::vector<Write> outer_writes;  // Those that a caller sees.
};

class Plan {
 public:
  // Inlining may add at most `growth` instructions to the module.
  Plan(const Module& module, SlotLayout& layout, uint64_t growth);

  const FunctionPlan& operator[](FunctionId id) const { return functions_[indices_.Get(id)]; }

  // The functions that remain, callees first.
  std::span<const FunctionId> roots() const { return roots_; }
  // The private globals that only code inlined into entry points uses.
  std::span<const GlobalId> local_statics() const { return local_statics_; }
  uint64_t total_size() const { return total_size_; }

 private:
  FunctionPlan& At(FunctionId id) { return functions_[indices_.Get(id)]; }
  void CountCalls(FunctionId id);
  void Summarize(FunctionId id);
  void SummarizeCall(const Body& body, uint32_t position, FunctionPlan& plan);
  Write Locate(const Body& body, uint32_t position, Value pointer, bool& is_exact);
  void Escape(const Body& body, Value pointer, FunctionPlan& plan);
  void FindLocalStatics(std::span<const FunctionId> order);

  const Module& module_;
  SlotLayout& layout_;
  IdTable<FunctionId, uint32_t> indices_;
  std::vector<FunctionPlan> functions_;
  std::vector<FunctionId> roots_;
  IdTable<GlobalId, bool> escaping_statics_;
  std::vector<GlobalId> local_statics_;
  uint64_t total_size_ = 0;
};

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_PLAN_H_
