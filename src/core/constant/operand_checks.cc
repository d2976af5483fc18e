// The faults that some of an operation's operands make certain.
#include "core/constant/components.h"
#include "core/ir/module.h"

namespace umber::core {
namespace {

EvalStatus FailIf(bool failed, EvalStatus failure) { return failed ? failure : EvalStatus::kOk; }

// For one of kChecksOperands. Bit i is set if CheckComponent reads operand i.
uint32_t CheckedOperands(Op op) {
  switch (op) {
    case Op::kSmoothstep: return 0b11;
    case Op::kClamp:
    case Op::kExtractBits: return 0b110;
    case Op::kInsertBits: return 0b1100;
    default: return 0b10;
  }
}

}  // namespace

EvalStatus CheckComponent(Op op, Scalar scalar, const ComponentOperands& in) {
  switch (op) {
    case Op::kDiv:
    case Op::kRem: return FailIf(!IsFloat(scalar) && in[1] == 0, EvalStatus::kDivisionByZero);
    case Op::kShl:
    case Op::kShr:
      return FailIf(!IsAbstract(scalar) && in[1] >= BitWidth(scalar), EvalStatus::kShiftTooFar);
    case Op::kLdexp:
      return FailIf(static_cast<int64_t>(in[1]) > LargestExponent(scalar) + 1,
                    EvalStatus::kExponentTooLarge);
    case Op::kSmoothstep: return FailIf(AsFloat(in[0]) == AsFloat(in[1]), EvalStatus::kEmptyRange);
    case Op::kClamp: return FailIf(IsLess(scalar, in[2], in[1]), EvalStatus::kEmptyRange);
    case Op::kExtractBits:
      return FailIf(in[1] + in[2] > BitWidth(scalar), EvalStatus::kBitsOutOfRange);
    case Op::kInsertBits:
      return FailIf(in[2] + in[3] > BitWidth(scalar), EvalStatus::kBitsOutOfRange);
    default: return EvalStatus::kOk;
  }
}

EvalStatus CheckKnownOperands(const Module& module, Op op, TypeId type,
                              std::span<const std::optional<ConstId>> operands) {
  if (!kChecksOperands.Has(op)) return EvalStatus::kOk;
  const uint32_t checked = CheckedOperands(op);
  const Type result = module.types[type];
  for (uint32_t component = 0; component < result.count; ++component) {
    ComponentOperands in = {};
    for (uint32_t i = 0; i < operands.size(); ++i) {
      if ((checked >> i & 1) == 0) continue;
      if (!operands[i]) return EvalStatus::kOk;
      in[i] = module.constants[module.constants.Element(*operands[i], component)].bits;
    }
    const EvalStatus status = CheckComponent(op, result.scalar, in);
    if (status != EvalStatus::kOk) return status;
  }
  return EvalStatus::kOk;
}

}  // namespace umber::core
