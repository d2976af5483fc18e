#include "wgsl/reader/check/operators.h"

#include <string_view>

#include "base/compiler.h"
#include "base/concat.h"
#include "wgsl/language/type_names.h"
#include "wgsl/reader/builtins/signature.h"

namespace umber::wgsl::reader {
namespace {

using core::Op;
using core::Scalar;
using core::Type;
using core::TypeId;
using core::TypeKind;
using core::Value;

// The scalars that an operator takes.
struct Domain {
  matcher::ScalarSet scalars;
  std::string_view name;

  bool Has(Scalar scalar) const { return (scalars & matcher::SetOf(scalar)) != 0; }
};

constexpr matcher::ScalarSet kBools = matcher::SetOf(Scalar::kBool);
constexpr matcher::ScalarSet kSignedIntegers = matcher::SetOf(Scalar::kAbstractInt, Scalar::kI32);
constexpr matcher::ScalarSet kIntegers = kSignedIntegers | matcher::SetOf(Scalar::kU32);
constexpr matcher::ScalarSet kFloats =
    matcher::SetOf(Scalar::kAbstractFloat, Scalar::kF16, Scalar::kF32);

constexpr Domain kNumbers = {kIntegers | kFloats, "numbers"};
constexpr Domain kBits = {kIntegers | kBools, "integers or bools"};
constexpr Domain kOnlyIntegers = {kIntegers, "integers"};
constexpr Domain kAllScalars = {kIntegers | kFloats | kBools, "scalars or vectors"};

struct Operator {
  Op op;
  Domain domain;
  bool mixes_shapes = false;  // Takes a scalar with a vector.
};

// From TokenKind::kStar on.
constexpr Operator kBinaryOperators[] = {
    {Op::kMul, kNumbers, true},    {Op::kDiv, kNumbers, true}, {Op::kRem, kNumbers, true},
    {Op::kAdd, kNumbers, true},    {Op::kSub, kNumbers, true}, {Op::kShl, kOnlyIntegers},
    {Op::kShr, kOnlyIntegers},     {Op::kAnd, kBits},          {Op::kOr, kBits},
    {Op::kXor, kOnlyIntegers},     {Op::kEqual, kAllScalars},  {Op::kNotEqual, kAllScalars},
    {Op::kLess, kNumbers},         {Op::kLessEqual, kNumbers}, {Op::kGreater, kNumbers},
    {Op::kGreaterEqual, kNumbers},
};

const Operator& OperatorFor(TokenKind token) {
  return kBinaryOperators[Index(token) - Index(TokenKind::kStar)];
}

class BinaryExpression {
 public:
  BinaryExpression(ExpressionBuilder& builder, TokenKind token, const Operand& lhs,
                   const Operand& rhs, Span span)
      : builder_(builder),
        token_(token),
        operator_(OperatorFor(token)),
        lhs_(lhs),
        rhs_(rhs),
        span_(span) {}

  Operand Apply() {
    const Type left = types()[lhs_.type];
    const Type right = types()[rhs_.type];
    if (!left.scalar_or_vector() || !right.scalar_or_vector()) return ApplyToMatrices(left, right);
    if (operator_.op == Op::kShl || operator_.op == Op::kShr) return ApplyShift(left, right);

    const Scalar scalar = CommonScalar(left.scalar, right.scalar);
    if (!operator_.domain.Has(scalar)) return RefuseScalars(left, right);
    if (!ConvertBoth(scalar)) return {};
    if (left.count != right.count) return ApplyToMixedShapes(left, right, scalar);
    const bool compares = IsComparison(operator_.op);
    return Result(operator_.op,
                  compares ? types().WithScalar(lhs_.type, Scalar::kBool) : lhs_.type);
  }

 private:
  core::Types& types() const { return builder_.types(); }

  Operand Result(Op op, TypeId type) {
    return {type, builder_.Apply(op, type, {lhs_.value, rhs_.value}, span_), span_};
  }

  bool ConvertBoth(Scalar scalar) {
    return builder_.Convert(lhs_, types().WithScalar(lhs_.type, scalar)) &&
           builder_.Convert(rhs_, types().WithScalar(rhs_.type, scalar));
  }

  Operand ApplyToMixedShapes(const Type& left, const Type& right, Scalar scalar) {
    if (left.count != 1 && right.count != 1) return Refuse("the vectors must be of one size");
    if (!operator_.mixes_shapes) return Refuse("make the scalar a vector of the same size");
    if (operator_.op == Op::kMul && IsFloat(scalar)) return Scale(left);

    const TypeId vector = left.count == 1 ? rhs_.type : lhs_.type;
    Operand& lone = left.count == 1 ? lhs_ : rhs_;
    lone.value = builder_.Splat(vector, lone);
    return Result(operator_.op, vector);
  }

  Operand Scale(const Type& left) {
    if (left.kind == TypeKind::kScalar) std::swap(lhs_, rhs_);
    return Result(Op::kScale, lhs_.type);
  }

  Operand ApplyShift(const Type& left, const Type& right) {
    if (!operator_.domain.Has(left.scalar)) return Refuse("it shifts integers");
    const TypeId counts = VectorType(Scalar::kU32, left.count);
    if (left.count != right.count || !ConvertsTo(right.scalar, Scalar::kU32)) {
      return Refuse(Concat("the right side must be ", builder_.Quote(counts)));
    }
    if (!builder_.Convert(rhs_, counts)) return {};
    if (!rhs_.value.is_constant() && !builder_.Concretize(lhs_)) return {};
    return Result(operator_.op, lhs_.type);
  }

  Operand ApplyToMatrices(const Type& left, const Type& right) {
    const auto is_numeric = [](const Type& type) {
      return type.scalar_or_vector() || type.kind == TypeKind::kMatrix;
    };
    if (!is_numeric(left) || !is_numeric(right)) {
      const bool pointer = IsPointer(lhs_.type) || IsPointer(rhs_.type);
      return Refuse(pointer ? "use '*' to read through a pointer" : "");
    }
    const Op op = operator_.op;
    if (op != Op::kAdd && op != Op::kSub && op != Op::kMul) return Refuse("it takes no matrices");
    const Scalar scalar = CommonScalar(left.scalar, right.scalar);
    if (!IsFloat(scalar)) return RefuseScalars(left, right);
    if (!ConvertBoth(scalar)) return {};

    if (op != Op::kMul) {
      if (lhs_.type != rhs_.type) return Refuse("both sides must be matrices of one shape");
      return Result(op == Op::kAdd ? Op::kMatrixAdd : Op::kMatrixSub, lhs_.type);
    }
    if (left.kind == TypeKind::kScalar || right.kind == TypeKind::kScalar) return Scale(left);

    // A vector is a row on the left, and a column on the right.
    const auto rows = [&](const Type& matrix) { return types()[matrix.element].count; };
    const bool left_is_row = left.kind == TypeKind::kVector;
    const bool right_is_column = right.kind == TypeKind::kVector;
    if (left.count != (right_is_column ? right.count : rows(right))) {
      return Refuse("the left side needs as many columns as the right side has rows");
    }
    if (left_is_row) return Result(Op::kMatrixMul, VectorType(scalar, right.count));
    if (right_is_column) return Result(Op::kMatrixMul, VectorType(scalar, rows(left)));
    return Result(Op::kMatrixMul, MatrixType(scalar, right.count, rows(left)));
  }

  UMBER_COLD Operand RefuseScalars(const Type& left, const Type& right) {
    if (!operator_.domain.Has(left.scalar) || !operator_.domain.Has(right.scalar)) {
      return Refuse(Concat("it takes ", operator_.domain.name));
    }
    // Suggest making an integer a float, or else the right side like the left.
    const bool convert_left = IsFloat(right.scalar) && !IsFloat(left.scalar);
    const TypeId converted = convert_left ? lhs_.type : rhs_.type;
    const Scalar wanted = ConcreteScalar(convert_left ? right.scalar : left.scalar);
    return Refuse(Concat("convert one side, as in '",
                         TypeName(builder_.module(), types().WithScalar(converted, wanted)),
                         "(...)'"));
  }

  UMBER_COLD Operand Refuse(std::string_view reason) {
    builder_.diagnostics().Error(
        span_, Concat("'", Spelling(token_), "' cannot combine ", builder_.Quote(written_[0]),
                      " and ", builder_.Quote(written_[1]), reason.empty() ? "" : "; ", reason));
    return {};
  }

  ExpressionBuilder& builder_;
  TokenKind token_;
  const Operator& operator_;
  Operand lhs_;
  Operand rhs_;
  Span span_;
  TypeId written_[2] = {lhs_.type, rhs_.type};  // Before any conversion.
};

UMBER_NOINLINE Operand ApplyAnyBinary(ExpressionBuilder& builder, TokenKind op, const Operand& lhs,
                                      const Operand& rhs, Span span) {
  return BinaryExpression(builder, op, lhs, rhs, span).Apply();
}

}  // namespace

Operand ApplyUnary(ExpressionBuilder& builder, TokenKind op, const Operand& operand, Span span) {
  static constexpr Domain kSigned = {kSignedIntegers | kFloats, "signed numbers"};
  static constexpr Domain kOnlyBools = {kBools, "bools"};
  const bool negates = op == TokenKind::kMinus;
  const Domain& domain = negates ? kSigned : op == TokenKind::kBang ? kOnlyBools : kOnlyIntegers;

  const Type type = builder.types()[operand.type];
  if (!type.scalar_or_vector() || !domain.Has(type.scalar)) {
    builder.diagnostics().Error(
        span, Concat("'", Spelling(op), "' takes ", domain.name, " and vectors of them, not ",
                     builder.Quote(operand.type)));
    return {};
  }
  const Op applied = negates ? Op::kNegate : Op::kNot;
  return {operand.type, builder.Apply(applied, operand.type, {operand.value}, span), span};
}

Operand ApplyBinary(ExpressionBuilder& builder, TokenKind op, const Operand& lhs,
                    const Operand& rhs, Span span) {
  // Most are arithmetic on two scalars or vectors of one type, which needs no conversion.
  if (lhs.type == rhs.type && InRange(op, TokenKind::kStar, TokenKind::kMinus)) {
    const Type type = builder.types()[lhs.type];
    if (type.scalar_or_vector() && kNumbers.Has(type.scalar)) {
      return {lhs.type, builder.Apply(OperatorFor(op).op, lhs.type, {lhs.value, rhs.value}, span),
              span};
    }
  }
  return ApplyAnyBinary(builder, op, lhs, rhs, span);
}

}  // namespace umber::wgsl::reader
