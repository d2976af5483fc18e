#include <algorithm>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/transform/decompose_access.h"
#include "core/transform/pass_tools.h"
#include "core/workarounds/passes.h"

namespace umber::core {
namespace {

bool HoldsMatrix(const Builder& b, TypeId type) { return b.types()[type].Has(kHasMatrix); }

Replacement PassByPointer(Rewriter& b, const Instruction& instruction) {
  if (instruction.op == Op::kParam) {
    if (!HoldsMatrix(b, instruction.type)) return kKeep;
    return b.Param(PointerType(Space::kFunction, instruction.type));
  }
  const auto holds_matrix = [&](Value value) { return HoldsMatrix(b, b.TypeOf(value)); };
  if (std::ranges::none_of(instruction.call_arguments(), holds_matrix)) return kKeep;
  absl::InlinedVector<Value, 8> operands(instruction.operands.begin(), instruction.operands.end());
  for (Value& operand : operands) {
    if (holds_matrix(operand)) operand = b.Var(b.TypeOf(operand), operand);
  }
  return b.Add(Op::kCall, instruction.type, operands, instruction.flags);
}

void LoadMatrixParameters(Rewriter& b) {
  const Function& old = b.old_function();
  for (uint32_t i = 0, count = old.parameter_count(); i < count; ++i) {
    if (HoldsMatrix(b, old.body.type(i))) b.Remap(i, b.Load(Value::Local(i)));
  }
}

}  // namespace

void PassMatricesByPointer(PassContext& context) {
  Rewriter rewriter(context);
  for (const FunctionId id : context.module.live_functions) {
    rewriter.Rewrite(id, {Op::kParam, Op::kCall}, PassByPointer, LoadMatrixParameters);
  }
}

void TurnWorkgroupIntoWords(PassContext& context) {
  const std::vector<GlobalId> variables = FindGlobals(context.module, [&](const Global& global) {
    const Type type = context.module.types[Pointee(global.type)];
    return SpaceOf(global.type) == Space::kWorkgroup && type.constructible() && !type.Has(kHasBool);
  });
  if (!variables.empty()) DecomposeAccess(context, variables);
}

Replacement StoreByExchange(Rewriter& b, const Instruction& store) {
  if (SpaceOf(b.TypeOf(store.pointer())) != Space::kWorkgroup) return kKeep;
  b.Add(Op::kAtomicExchange, b.TypeOf(store.stored_value()), store.operands);
  return kDone;
}

}  // namespace umber::core
