// Steps that many passes take.
#ifndef UMBER_CORE_TRANSFORM_PASS_TOOLS_H_
#define UMBER_CORE_TRANSFORM_PASS_TOOLS_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/pass/rewriter.h"

namespace umber::core {

// Applies the rule to `ops`, in each live function that has one of the `triggers`. The helpers that
// the rule adds are taken to be finished.
inline void RewriteFunctions(PassContext& context, const Features& triggers, const Features& ops,
                             RuleRef rule) {
  const Module& module = context.module;
  Rewriter rewriter(context);
  for (size_t i = 0, count = module.live_functions.size(); i < count; ++i) {
    const FunctionId id = module.live_functions[i];
    if (module.functions[id].features.Intersects(triggers)) rewriter.Rewrite(id, ops, rule);
  }
}

inline void RewriteFunctions(PassContext& context, const Features& ops, RuleRef rule) {
  RewriteFunctions(context, ops, ops, rule);
}

// Whether one of these operations in a live function passes the test, which is given its body and
// its position.
template <typename Test>
bool AnyInstruction(const Module& module, const Features& ops, Test test) {
  for (const FunctionId id : module.live_functions) {
    const Function& function = module.functions[id];
    if (!function.features.Intersects(ops)) continue;
    for (uint32_t i = 0; i < function.body.size(); ++i) {
      if (ops.Has(function.body.op(i)) && test(function.body, i)) return true;
    }
  }
  return false;
}

template <typename Visit>
void ForEachInstruction(const Module& module, const Features& ops, Visit visit) {
  AnyInstruction(module, ops, [&](const Body& body, uint32_t position) {
    visit(body, position);
    return false;
  });
}

// The live globals that pass the test.
template <typename Test>
std::vector<GlobalId> FindGlobals(const Module& module, Test test) {
  std::vector<GlobalId> found;
  for (const GlobalId id : module.live_globals) {
    if (test(module.globals[id])) found.push_back(id);
  }
  return found;
}

template <typename Test>
bool AnyGlobal(const Module& module, Test test) {
  return std::ranges::any_of(module.live_globals,
                             [&](GlobalId id) { return test(module.globals[id]); });
}

// The value of an integer constant or a literal. Zero for an index that only run time knows.
inline uint32_t NumberOf(const Module& module, Value value) {
  if (value.is_constant()) return static_cast<uint32_t>(module.constants[value.constant()].bits);
  return value.is_local() ? 0 : value.literal();
}

inline uint32_t NumberOf(const Builder& b, Value value) { return NumberOf(b.module(), value); }

inline bool IsZeroConstant(const Module& module, Value value) {
  return value.is_constant() && module.constants[value.constant()].zero;
}

// Whether it is a constant scalar or vector of integers, each of which passes the test.
template <typename Test>
bool EveryComponent(const Builder& b, Value value, Test test) {
  if (!value.is_constant()) return false;
  for (uint32_t i = 0; i < b.types()[b.TypeOf(value)].count; ++i) {
    if (!test(b.constants()[b.constants().Element(value.constant(), i)].as_int())) return false;
  }
  return true;
}

// Whether a raw division of integers by it is defined for every dividend.
inline bool IsSafeDivisor(const Builder& b, Value divisor) {
  return EveryComponent(b, divisor, [](int64_t number) { return number != 0 && number != -1; });
}

// The type of the part that the indices pick.
inline TypeId TypeAt(const Module& module, TypeId type, std::span<const Value> indices) {
  for (const Value index : indices) type = module.types.Part(type, NumberOf(module, index));
  return type;
}

// A series of Access instructions, as if they were one.
struct AccessChain {
  Value root;
  absl::InlinedVector<Value, 8> indices = {};
};

inline AccessChain ChainOf(const Body& body, Value pointer) {
  AccessChain chain = {pointer};
  while (chain.root.is_local() && body.op(chain.root.local()) == Op::kAccess) {
    const Instruction access = body[chain.root.local()];
    for (size_t i = access.operands.size(); i-- > 1;) chain.indices.push_back(access.operands[i]);
    chain.root = access.base();
  }
  std::ranges::reverse(chain.indices);
  return chain;
}

// A pointer to what a buffer holds, whether the global is the buffer, its handle, or an array of
// handles. Of any other global, its own type.
inline TypeId ContentsOf(const Types& types, const Global& global) {
  if (SpaceOf(global.type) != Space::kHandle) return global.type;
  const Type handle = types[types.Innermost(Pointee(global.type))];
  return handle.kind == TypeKind::kBufferHandle ? handle.contents_pointer() : global.type;
}

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_PASS_TOOLS_H_
