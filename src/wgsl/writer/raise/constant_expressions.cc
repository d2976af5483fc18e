#include "wgsl/writer/raise/constant_expressions.h"

#include <algorithm>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "core/constant/evaluate.h"
#include "core/transform/guard_arithmetic.h"
#include "core/transform/pass_tools.h"

namespace umber::wgsl::writer {
namespace {

using Operands = absl::InlinedVector<Value, 8>;

bool IsEarly(const Builder& b, Value value) {
  return !value.is_local() || b.body().op(value.local()) == Op::kSpecConstant;
}

// Whether the operands that are known early may make the operation an error.
bool MayFailCheck(const Builder& b, const Instruction& instruction) {
  const Op op = Unguarded(instruction.op);
  if (!core::kChecksOperands.Has(op)) return false;
  absl::InlinedVector<std::optional<core::ConstId>, 4> known;
  for (const Value operand : instruction.operands) {
    if (b.Match(operand, Op::kSpecConstant)) return true;
    known.push_back(operand.is_constant() ? std::optional(operand.constant()) : std::nullopt);
  }
  return CheckKnownOperands(b.module(), op, instruction.type, known) != core::EvalStatus::kOk;
}

// A constant index below this is an error in no pipeline.
uint64_t EndOfSafeIndices(const core::Type& type) {
  if (type.kind == TypeKind::kArray && type.Has(core::kOverrideSized)) return 1;
  return type.count != 0 ? type.count : uint64_t{INT32_MAX};
}

Replacement DeferIndices(Builder& b, const Instruction& access) {
  Operands operands(access.operands.begin(), access.operands.end());
  TypeId id = Pointee(b.TypeOf(access.base()));
  bool changes = false;
  for (Value& index : std::span(operands).subspan(1)) {
    const core::Type type = b.types()[id];
    const uint64_t number = index.is_constant() ? b.constants()[index.constant()].bits : 0;
    if (index.is_constant() ? number >= EndOfSafeIndices(type) : IsEarly(b, index)) {
      index = b.Unary(Op::kLet, index);
      changes = true;
    }
    id = b.types().Part(id, static_cast<uint32_t>(number));
  }
  return changes ? b.Add(access.op, access.type, operands, access.flags) : core::kKeep;
}

}  // namespace

bool FiniteConstants::IsFinite(core::ConstId id) {
  const core::Constant constant = module_.constants[id];
  if (constant.stored == 0) {
    return !IsFloat(module_.types[constant.type].scalar) || std::isfinite(constant.as_float());
  }
  if (!composites_.Get(id)) {
    const bool is_finite = std::all_of(constant.elements, constant.elements + constant.stored,
                                       [&](core::ConstId part) { return IsFinite(part); });
    composites_[id] = is_finite;
  }
  return *composites_.Get(id);
}

Replacement DeferEvaluation(Rewriter& b, const Instruction& instruction) {
  constexpr core::Features kIndexing = {Op::kAccess, Op::kAccessGuarded, Op::kIndex,
                                        Op::kIndexGuarded};
  if (kIndexing.Has(instruction.op)) return DeferIndices(b, instruction);
  if (instruction.op == Op::kLet) return core::kKeep;
  const auto is_early = [&](Value operand) { return IsEarly(b, operand); };
  if (std::ranges::all_of(instruction.operands, is_early)) {
    if (const Value folded = Fold(b.module(), instruction)) return folded;
    // Nothing can go wrong with these, or come of their results.
    if (b.types()[instruction.type].scalar == Scalar::kBool || instruction.operands.empty()) {
      return core::kKeep;
    }
  } else if (!MayFailCheck(b, instruction)) {
    return core::kKeep;
  }
  Operands operands(instruction.operands.begin(), instruction.operands.end());
  for (Value& operand : operands) {
    if (is_early(operand) && operand.kind() != Value::Kind::kLiteral)
      operand = b.Unary(Op::kLet, operand);
  }
  return b.Add(instruction.op, instruction.type, operands, instruction.flags);
}

void PrepareEarlyValues(core::PassContext& context) {
  core::Module& module = context.module;
  const auto as_spec_constant = [](Rewriter& b, const Instruction& value) {
    return Replacement(b.AddAs(Op::kSpecConstant, value));
  };
  RewriteFunctions(context, {Op::kOverrideValue}, as_spec_constant);

  FiniteConstants constants(module);
  IdTable<GlobalId, Value> late;
  for (const GlobalId id : module.live_globals) {
    const Value initial = module.globals[id].initializer;
    if (!initial || (initial.is_constant() && constants.IsFinite(initial.constant()))) continue;
    late[id] = std::exchange(module.globals.Edit(id).initializer, {});
  }
  for (const core::EntryPoint& entry : module.entry_points) {
    if (std::ranges::none_of(entry.globals, [&](GlobalId id) { return !!late.Get(id); })) continue;
    const auto initialize = [&](Rewriter& b) {
      for (const GlobalId id : entry.globals) {
        const Value initial = late.Get(id);
        if (initial)
          b.Store(id, initial.is_override() ? b.Unary(Op::kSpecConstant, initial) : initial);
      }
    };
    Rewriter(context).Prepend(entry.function, initialize);
  }
}

}  // namespace umber::wgsl::writer
