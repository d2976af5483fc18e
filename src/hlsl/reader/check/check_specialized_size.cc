// Arrays whose sizes depend on specialization constants. Such a size becomes a graph of overrides.
// Only a local or groupshared variable can have the type, and only its elements can be used.

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

using core::Op;

bool IsWord(const Type* type) {
  return IsOneOf(type->kind, TypeKind::kScalar, TypeKind::kEnum) &&
         IsOneOf(type->basic, Basic::kInt, Basic::kUint);
}

core::Value AddOperation(core::Module& module, Op op, Basic basic, core::Value lhs,
                         core::Value rhs) {
  const core::Value operands[] = {lhs, rhs};
  return module.AddOverride({.kind = core::Override::Kind::kOperation,
                             .op = op,
                             .type = core::ScalarType(ScalarOf(basic)),
                             .operands = operands,
                             .always_open = true});
}

}  // namespace

// Nothing unless it is arithmetic on `int` and `uint` constants, of either kind.
std::optional<Checker::SpecializedSize> Checker::Specialize(const Expr& size) {
  const Step step(*this, size.token, kCallLevels);
  if (!step || !IsWord(size.type)) return std::nullopt;
  core::Module& module = program_.module;
  const Basic basic = size.type->basic;
  const auto constant = [&](uint64_t bits) {
    return module.constants.FromBits(ScalarOf(basic), bits);
  };
  const auto wrap = [&](uint64_t bits) { return ConvertNumber({Basic::kInt64, bits}, basic); };
  if (const std::optional<int64_t> value = FoldInteger(&size))
    return SpecializedSize{constant(*value), wrap(*value)};

  if (size.kind == ExprKind::kVariable) {
    VariableInfo& variable = Mutable(*size.variable);
    if (variable.initializer == nullptr) return std::nullopt;
    if (variable.storage != Storage::kExternal) {
      return variable.Has(kConst) ? Specialize(*variable.initializer) : std::nullopt;
    }
    if (!variable.Has(AttributeKind::kConstantId)) return std::nullopt;
    const std::optional<int64_t> by_default = FoldInteger(variable.initializer);
    if (!by_default) return std::nullopt;
    if (!variable.specialization)
      variable.specialization =
          AddSpecializationConstant(program_, variable, constant(*by_default));
    return SpecializedSize{*variable.specialization, wrap(*by_default)};
  }

  if (size.kind != ExprKind::kCast && size.kind != ExprKind::kBinary) return std::nullopt;
  const std::optional<SpecializedSize> lhs = Specialize(size.operand(0));
  if (!lhs) return std::nullopt;
  // A sum may have another sign than its operands, and SPIR-V has no other way to change it here.
  if (size.kind == ExprKind::kCast) {
    return SpecializedSize{AddOperation(module, Op::kAdd, basic, lhs->value, constant(0)),
                           wrap(lhs->by_default)};
  }
  std::optional<SpecializedSize> rhs = Specialize(size.operand(1));
  if (!rhs) return std::nullopt;
  if (IsShift(size.op)) {
    constexpr uint64_t kCountMask = 31;
    rhs->by_default &= kCountMask;
    rhs->value = rhs->value.is_constant()
                     ? constant(rhs->by_default)
                     : AddOperation(module, Op::kAnd, basic, rhs->value, constant(kCountMask));
  }
  const std::optional<Number> result = ApplyToLiterals(
      size.op, {Basic::kLiteralInt, lhs->by_default}, {Basic::kLiteralInt, rhs->by_default});
  if (!result) return std::nullopt;
  return SpecializedSize{AddOperation(module, size.op, basic, lhs->value, rhs->value),
                         wrap(result->bits)};
}

const Type* Checker::SpecializedArrayOf(const Type* element, SpecializedSize size, TokenId token) {
  program_.reporter.NotInHlsl(
      token, "an array that a specialization constant sizes cannot be written as HLSL");
  if (HasObjects(element) || HasLongVectors(element)) {
    return TypeError(token,
                     Concat("a specialization constant cannot size an array of ", Quoted(element)));
  }
  // A Let marks the size, and holds its default for reflection.
  const auto count = static_cast<uint32_t>(size.by_default);
  const Basic basic =
      IsSigned(program_.module.types[program_.module.TypeOfNonLocal(size.value)].scalar)
          ? Basic::kInt
          : Basic::kUint;
  const core::Value marked =
      AddOperation(program_.module, Op::kLet, basic, size.value,
                   program_.module.constants.FromBits(core::Scalar::kU32, count));
  return types_.SpecializedArray(element, marked.override_id(), count);
}

// `value` is what the term gives.
const Expr* Checker::RefuseWholeSpecializedArray(const Expr* value, const Term& term) {
  if (&term == indexed_) return value;
  return Error(
      term.token,
      "a specialization constant gives this array's size, so only its elements can be used");
}

}  // namespace umber::hlsl::reader
