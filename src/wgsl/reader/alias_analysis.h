// WGSL's alias analysis: a call must not give a function two ways to the same variable if it
// writes through either. It follows the functions as they are checked, callees first.
#ifndef UMBER_WGSL_READER_ALIAS_ANALYSIS_H_
#define UMBER_WGSL_READER_ALIAS_ANALYSIS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/diagnostics.h"
#include "core/ir/module.h"

namespace umber::wgsl {

class AliasAnalysis {
 public:
  // A root is a Var, a Param or a global.
  struct PointerArgument {
    uint32_t position;
    core::Value root;
    Span span;
  };

  AliasAnalysis(const core::Module& module, Diagnostics& diagnostics)
      : module_(module), diagnostics_(diagnostics) {}

  // Functions must begin in the order of their ids.
  void BeginFunction();
  void AddParameter() { parameters_.push_back(core::Access::kNone); }

  void NoteAccess(core::Value root, core::Access access) {
    if (root.is_global()) {
      uses_.push_back({root, access});
      return;
    }
    const size_t slot = size_t{functions_.back().first_parameter} + root.local();
    if (slot < parameters_.size()) parameters_[slot] = Union(parameters_[slot], access);
  }

  // Reports a call that breaks the rule.
  void NoteCall(core::FunctionId callee, std::span<const PointerArgument> arguments);

 private:
  // An access to a global, or a call.
  struct Use {
    core::Value target;
    core::Access access;
  };

  struct FunctionStart {
    uint32_t first_use;
    uint32_t first_parameter;
  };

  static core::Access Union(core::Access a, core::Access b) {
    return static_cast<core::Access>(Index(a) | Index(b));
  }

  core::Access AccessThrough(core::FunctionId function, const PointerArgument& argument) const;
  core::Access AccessByName(core::FunctionId function, core::GlobalId global);
  bool CheckAgainstEarlier(core::FunctionId callee, const PointerArgument& argument,
                           std::span<const PointerArgument> earlier);
  void CheckAgainstGlobal(core::FunctionId callee, const PointerArgument& argument);

  const core::Module& module_;
  Diagnostics& diagnostics_;
  std::vector<FunctionStart> functions_;
  std::vector<Use> uses_;
  std::vector<core::Access> parameters_;
  // By global, then by function, callees included. Filled only as far as a call has needed.
  std::vector<std::vector<core::Access>> accesses_by_name_;
};

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_READER_ALIAS_ANALYSIS_H_
