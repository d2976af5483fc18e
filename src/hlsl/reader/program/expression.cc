#include "hlsl/reader/program/expression.h"

#include <algorithm>

namespace umber::hlsl::reader {

Basic DefaultBasic(const Expr& literal) {
  if (IsFloat(literal.type->basic)) return Basic::kFloat;
  if (literal.kind == ExprKind::kConstant) {
    const auto value = static_cast<int64_t>(literal.literal_bits);
    if (value >= INT32_MIN && value <= INT32_MAX) return Basic::kInt;
    return literal.literal_bits <= UINT32_MAX ? Basic::kUint : Basic::kInt64;
  }
  Basic basic = Basic::kInt;
  for (const Expr* operand : literal.operands) {
    if (IsLiteral(operand->type->basic)) basic = std::max(basic, DefaultBasic(*operand));
  }
  return basic;
}

}  // namespace umber::hlsl::reader
