#include "wgsl/reader/analysis/alias_analysis.h"

#include "base/concat.h"

namespace umber::wgsl::reader {
namespace {

bool Conflict(Access a, Access b) {
  return a != Access::kNone && b != Access::kNone && (CanWrite(a) || CanWrite(b));
}

std::string_view Verb(Access access) { return CanWrite(access) ? "writes" : "reads"; }

}  // namespace

void AliasAnalysis::BeginFunction() {
  if (functions_.empty()) uses_.reserve(64);
  functions_.push_back(
      {static_cast<uint32_t>(uses_.size()), static_cast<uint32_t>(parameters_.size())});
}

void AliasAnalysis::NoteCall(FunctionId callee, std::span<const PointerArgument> arguments) {
  uses_.push_back({callee, Access::kNone});
  for (size_t i = 0; i < arguments.size(); ++i) {
    const PointerArgument& argument = arguments[i];
    const Access access = AccessThrough(callee, argument);
    if (access == Access::kNone) continue;
    NoteAccess(argument.root, access);
    if (!CheckAgainstEarlier(callee, argument, arguments.first(i))) return;
    if (argument.root.is_global()) CheckAgainstGlobal(callee, argument);
  }
}

Access AliasAnalysis::AccessThrough(FunctionId function, const PointerArgument& argument) const {
  return parameters_[functions_[Index(function)].first_parameter + argument.position];
}

// What the function and all that it calls do to the global.
Access AliasAnalysis::AccessByName(FunctionId function, GlobalId global, Span span) {
  Access access = Access::kNone;
  ++searches_;
  to_visit_.assign(1, function);
  while (!to_visit_.empty()) {
    const FunctionId next = to_visit_.back();
    to_visit_.pop_back();
    if (std::exchange(functions_[Index(next)].last_search, searches_) == searches_) continue;
    if (const auto known = accesses_by_name_.find({next, global});
        known != accesses_by_name_.end()) {
      access = Union(access, known->second);
      continue;
    }
    const uint32_t first = functions_[Index(next)].first_use;
    const uint32_t count = functions_[Index(next) + 1].first_use - first;
    if (!budget_.Spend(count + 1, diagnostics_, span, "looking for aliases")) return Access::kNone;
    for (const Use& use : std::span(uses_).subspan(first, count)) {
      if (use.target == Value(global)) access = Union(access, use.access);
      if (!use.target.is_global()) to_visit_.push_back(use.target.function());
    }
  }
  return accesses_by_name_[{function, global}] = access;
}

bool AliasAnalysis::CheckAgainstEarlier(FunctionId callee, const PointerArgument& argument,
                                        std::span<const PointerArgument> earlier) {
  const Access access = AccessThrough(callee, argument);
  for (const PointerArgument& other : earlier) {
    const Access other_access = AccessThrough(callee, other);
    if (other.root != argument.root || !Conflict(access, other_access)) continue;
    const std::string_view name = module_.symbols[module_.functions[callee].name];
    diagnostics_
        .Error(argument.span, Concat("two arguments point into the same variable, and '", name,
                                     "' ", Verb(access), " through this one"))
        .Note(other.span, Concat("it ", Verb(other_access), " through this one"));
    return false;
  }
  return true;
}

void AliasAnalysis::CheckAgainstGlobal(FunctionId callee, const PointerArgument& argument) {
  const core::Global& global = module_.globals[argument.root.global()];
  if (!CanWrite(AccessOf(global.type))) return;
  const Access access = AccessThrough(callee, argument);
  const Access by_name = AccessByName(callee, argument.root.global(), argument.span);
  if (!Conflict(access, by_name)) return;
  const core::Function& function = module_.functions[callee];
  diagnostics_
      .Error(argument.span,
             Concat("'", module_.symbols[function.name], "' ", Verb(access), " '",
                    module_.symbols[global.name], "' through this pointer, and also ",
                    Verb(by_name), " it by name"))
      .Note(function.span, "the other access is in this function, or in one that it calls");
}

}  // namespace umber::wgsl::reader
