#include "core/transform/guard_arithmetic.h"

#include <algorithm>
#include <cmath>

#include "core/constant/float16.h"
#include "core/transform/pass_tools.h"
#include "core/transform/polyfill_tools.h"

namespace umber::core {
namespace {

// The constant behind a value, or absent.
Value Known(const Builder& b, Value value) {
  const std::optional<ConstId> constant = b.AsConstant(value);
  return constant ? *constant : Value();
}

// Dividing by one instead gives WGSL's results: the dividend, and a remainder of zero.
Value Divide(Builder& b, Op raw, Value lhs, Value rhs) {
  const TypeId type = b.TypeOf(lhs);
  const Scalar scalar = b.types()[type].scalar;
  Value unsafe = WithNumber(b, Op::kEqual, rhs, 0);
  if (IsSigned(scalar)) {
    const Value lowest = b.Number(type, -std::ldexp(1, static_cast<int>(BitWidth(scalar)) - 1));
    const Value overflows =
        b.Add(Op::kAnd, b.TypeOf(unsafe),
              {b.Binary(Op::kEqual, lhs, lowest), b.Binary(Op::kEqual, rhs, b.Number(type, -1))});
    unsafe = b.Binary(Op::kOr, unsafe, overflows);
  }
  return b.Binary(raw, lhs, b.Select(unsafe, b.Number(type, 1), rhs));
}

Value GuardDivision(Rewriter& b, const Instruction& division, Op raw) {
  if (!b.options().guards.integer_division || IsSafeDivisor(b, Known(b, division.rhs())))
    return b.AddAs(raw, division);
  const TypeId type = division.type;
  if (IsUnsigned(b.types()[type].scalar)) return Divide(b, raw, division.lhs(), division.rhs());
  const FunctionId helper = b.context().Helper(
      {raw == Op::kDiv ? "guarded_div" : "guarded_rem", type}, type, [&](Builder& body) {
        const Value lhs = body.Param(type);
        const Value rhs = body.Param(type);
        body.Return(Divide(body, raw, lhs, rhs));
      });
  return b.Call(helper, division.operands);
}

Value GuardShift(Builder& b, const Instruction& shift, Op raw) {
  const int64_t width = BitWidth(b.types()[shift.type].scalar);
  if (EveryComponent(b, Known(b, shift.rhs()),
                     [&](int64_t component) { return component < width; })) {
    return b.AddAs(raw, shift);
  }
  const Value mask = b.Number(b.TypeOf(shift.rhs()), static_cast<double>(width - 1));
  return b.Add(raw, shift.type, {shift.lhs(), b.Binary(Op::kAnd, shift.rhs(), mask)}, shift.flags);
}

Value GuardConversion(Builder& b, const Instruction& conversion) {
  const TypeId source = b.TypeOf(conversion.operand());
  const auto [low, high] = SharedRange(b.types()[source].scalar, b.types()[conversion.type].scalar);
  const Value clamped = b.Add(
      Op::kClamp, source, {conversion.operand(), b.Number(source, low), b.Number(source, high)});
  return b.Add(Op::kConvert, conversion.type, {clamped}, conversion.flags);
}

// The offset and the count are the last two operands.
Value GuardBitField(Builder& b, const Instruction& field, Op raw) {
  const uint32_t width = BitWidth(b.types()[field.type].scalar);
  const size_t size = field.operands.size();
  Value operands[4];
  std::ranges::copy(field.operands, operands);
  Value& offset = operands[size - 2];
  Value& count = operands[size - 1];
  const auto at_most = [&](Value value, uint32_t limit) {
    const std::optional<ConstId> known = b.AsConstant(value);
    return known ? b.U32(std::min(NumberOf(b, *known), limit))
                 : b.Binary(Op::kMin, value, b.U32(limit));
  };
  offset = at_most(offset, width);
  if (offset.is_constant()) {
    count = at_most(count, width - NumberOf(b, offset));
  } else {
    count = b.Binary(Op::kMin, count, b.Binary(Op::kSub, b.U32(width), offset));
  }
  return b.Add(raw, field.type, std::span(operands, size), field.flags);
}

}  // namespace

Replacement GuardArithmetic(Rewriter& b, const Instruction& instruction) {
  switch (const Op raw = Unguarded(instruction.op)) {
    case Op::kDiv:
    case Op::kRem: return GuardDivision(b, instruction, raw);
    case Op::kShl:
    case Op::kShr: return GuardShift(b, instruction, raw);
    case Op::kExtractBits:
    case Op::kInsertBits: return GuardBitField(b, instruction, raw);
    default: return GuardConversion(b, instruction);
  }
}

}  // namespace umber::core
