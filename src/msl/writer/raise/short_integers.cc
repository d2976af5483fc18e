#include "msl/writer/raise/short_integers.h"

#include "core/transform/by_parts.h"
#include "msl/writer/dialect.h"

namespace umber::msl::writer {
namespace {

constexpr core::Features kShifts = {Op::kShl, Op::kShr};
constexpr core::Features kOperators =
    kShifts | core::Features{Op::kNegate, Op::kNot, Op::kAdd, Op::kSub, Op::kMul,
                             Op::kDiv,    Op::kRem, Op::kAnd, Op::kOr,  Op::kXor};

bool NeedsWork(const core::Types& types, Op op, TypeId id) {
  if (!kOperators.Has(op)) return false;
  const core::Type type = types[id];
  if (!IsInteger(type.scalar) || BitWidth(type.scalar) == 32) return false;
  return type.count == 1 ? BitWidth(type.scalar) == 16 : kShifts.Has(op);
}

Replacement Widen(Rewriter& b, const Instruction& operation) {
  if (!NeedsWork(b.types(), operation.op, operation.type)) return core::kKeep;
  const Scalar scalar = b.types()[operation.type].scalar;
  if (BitWidth(scalar) == 64) return ApplyByParts(b, operation.op, operation);
  const TypeId wide =
      b.types().WithScalar(operation.type, IsSigned(scalar) ? Scalar::kI32 : Scalar::kU32);
  Value operands[2];
  for (size_t i = 0; i < operation.operands.size(); ++i) {
    const Value operand = operation.operands[i];
    operands[i] = b.TypeOf(operand) == operation.type ? b.Convert(wide, operand) : operand;
  }
  return b.Convert(operation.type,
                   b.Add(operation.op, wide, std::span(operands, operation.operands.size()),
                         core::kNativeArithmetic));
}

}  // namespace

void WidenShortIntegers(core::PassContext& context) {
  const core::Module& module = context.module;
  Rewriter rewriter(context);
  for (const core::FunctionId id : module.live_functions) {
    const core::Body& body = module.functions[id].body;
    uint32_t position = 0;
    while (position < body.size() &&
           !NeedsWork(module.types, body.op(position), body.type(position)))
      ++position;
    if (position < body.size()) rewriter.Rewrite(id, kOperators, Widen);
  }
}

}  // namespace umber::msl::writer
