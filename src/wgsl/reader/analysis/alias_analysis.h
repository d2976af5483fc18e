// WGSL's alias analysis: a call must not give a function two ways to the same variable if it
// writes through either. It follows the functions as they are checked, callees first.
#ifndef UMBER_WGSL_READER_ANALYSIS_ALIAS_ANALYSIS_H_
#define UMBER_WGSL_READER_ANALYSIS_ALIAS_ANALYSIS_H_

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "wgsl/reader/ir_names.h"

namespace umber::wgsl::reader {

class AliasAnalysis {
 public:
  // A root is a Var, a Param or a global.
  struct PointerArgument {
    uint32_t position;
    Value root;
    Span span;
  };

  AliasAnalysis(const core::Module& module, Budget& budget, Diagnostics& diagnostics)
      : module_(module), budget_(budget), diagnostics_(diagnostics) {}

  // Functions must begin in the order of their ids.
  void BeginFunction();
  void AddParameter() { parameters_.push_back(Access::kNone); }

  void NoteAccess(Value root, Access access) {
    if (root.is_global()) {
      uses_.push_back({root, access});
      return;
    }
    const size_t slot = size_t{functions_.back().first_parameter} + root.local();
    if (slot < parameters_.size()) parameters_[slot] = Union(parameters_[slot], access);
  }

  // Reports a call that breaks the rule.
  void NoteCall(FunctionId callee, std::span<const PointerArgument> arguments);

 private:
  // An access to a global, or a call.
  struct Use {
    Value target;
    Access access;
  };

  struct FunctionStart {
    uint32_t first_use;
    uint32_t first_parameter;
    uint32_t last_search = 0;  // That reached it.
  };

  static Access Union(Access a, Access b) { return static_cast<Access>(Index(a) | Index(b)); }

  Access AccessThrough(FunctionId function, const PointerArgument& argument) const;
  Access AccessByName(FunctionId function, GlobalId global, Span span);
  bool CheckAgainstEarlier(FunctionId callee, const PointerArgument& argument,
                           std::span<const PointerArgument> earlier);
  void CheckAgainstGlobal(FunctionId callee, const PointerArgument& argument);

  const core::Module& module_;
  Budget& budget_;
  Diagnostics& diagnostics_;
  std::vector<FunctionStart> functions_;
  std::vector<Use> uses_;
  std::vector<Access> parameters_;

  // What AccessByName has answered.
  std::map<std::pair<FunctionId, GlobalId>, Access> accesses_by_name_;
  uint32_t searches_ = 0;
  std::vector<FunctionId> to_visit_;
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_ANALYSIS_ALIAS_ANALYSIS_H_
