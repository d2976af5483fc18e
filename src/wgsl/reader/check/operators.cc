#include "wgsl/reader/check/operators.h"

#include <string_view>

#include "base/compiler.h"
#include "base/concat.h"
#include "wgsl/language/type_names.h"

namespace umber::wgsl::reader {
namespace {

// The scalars that an operator takes.
struct Domain {
  ScalarSet scalars;
  std::string_view name;

  bool Has(Scalar scalar) const { return (scalars & SetOf(scalar)) != 0; }
};

constexpr Domain kNumeric = {kNumbers, "numbers"};
constexpr Domain kSigned = {kNumbers & ~SetOf(Scalar::kU32), "signed numbers"};
constexpr Domain kOnlyIntegers = {kNumbers & ~kFloats, "integers"};
constexpr Domain kOnlyBools = {kBools, "bools"};
constexpr Domain kBits = {kAnyScalar & ~kFloats, "integers or bools"};
constexpr Domain kAllScalars = {kAnyScalar, "scalars or vectors"};

struct Operator {
  Op op;
  Domain domain;
  bool mixes_shapes = false;  // Takes a scalar with a vector.
};

// From TokenKind::kStar on.
constexpr Operator kBinaryOperators[] = {
    {Op::kMul, kNumeric, true},    {Op::kDiv, kNumeric, true}, {Op::kRem, kNumeric, true},
    {Op::kAdd, kNumeric, true},    {Op::kSub, kNumeric, true}, {Op::kShl, kOnlyIntegers},
    {Op::kShr, kOnlyIntegers},     {Op::kAnd, kBits},          {Op::kOr, kBits},
    {Op::kXor, kOnlyIntegers},     {Op::kEqual, kAllScalars},  {Op::kNotEqual, kAllScalars},
    {Op::kLess, kNumeric},         {Op::kLessEqual, kNumeric}, {Op::kGreater, kNumeric},
    {Op::kGreaterEqual, kNumeric},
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
    return builder_.Refuse<Operand>(
        span_, Concat("'", Spelling(token_), "' cannot combine ", builder_.Quote(written_[0]),
                      " and ", builder_.Quote(written_[1]), reason.empty() ? "" : "; ", reason));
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
  const bool negates = op == TokenKind::kMinus;
  const Domain& domain = negates ? kSigned : op == TokenKind::kBang ? kOnlyBools : kOnlyIntegers;

  const Type type = builder.types()[operand.type];
  if (!type.scalar_or_vector() || !domain.Has(type.scalar)) {
    return builder.Refuse<Operand>(
        span, Concat("'", Spelling(op), "' takes ", domain.name, " and vectors of them, not ",
                     builder.Quote(operand.type)));
  }
  const Op applied = negates ? Op::kNegate : Op::kNot;
  return {operand.type, builder.Apply(applied, operand.type, {operand.value}, span), span};
}

Operand ApplyBinary(ExpressionBuilder& builder, TokenKind op, const Operand& lhs,
                    const Operand& rhs, Span span) {
  // Most are arithmetic on two scalars or vectors of one type, which needs no conversion.
  if (lhs.type == rhs.type && InRange(op, TokenKind::kStar, TokenKind::kMinus)) {
    const Type type = builder.types()[lhs.type];
    if (type.scalar_or_vector() && kNumeric.Has(type.scalar)) {
      return {lhs.type, builder.Apply(OperatorFor(op).op, lhs.type, {lhs.value, rhs.value}, span),
              span};
    }
  }
  return ApplyAnyBinary(builder, op, lhs, rhs, span);
}

}  // namespace umber::wgsl::reader
