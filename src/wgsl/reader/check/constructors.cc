#include "wgsl/reader/check/constructors.h"

#include "absl/container/inlined_vector.h"
#include "base/compiler.h"
#include "base/concat.h"
#include "wgsl/reader/check/type_rules.h"
#include "wgsl/reader/limits.h"

namespace umber::wgsl::reader {
namespace {

class Constructor {
 public:
  Constructor(ExpressionBuilder& builder, TypeId id, std::span<Operand> arguments, Span span)
      : builder_(builder),
        id_(id),
        type_(builder.types()[id]),
        arguments_(arguments),
        span_(span) {}

  Value Apply() {
    if (!type_.constructible()) return Refuse(span_, "has no constructor");
    if (arguments_.empty()) return builder_.constants().Zero(id_);
    switch (type_.kind) {
      case TypeKind::kScalar: return MakeScalar();
      case TypeKind::kVector: return MakeVector();
      case TypeKind::kMatrix: return MakeMatrix();
      default: return MakeAggregate();
    }
  }

 private:
  core::Types& types() const { return builder_.types(); }

  UMBER_COLD Value Refuse(Span span, std::string_view complaint) {
    return builder_.Refuse<Value>(span, Concat(builder_.Quote(id_), " ", complaint));
  }

  UMBER_COLD Value RefuseArgument(const Operand& argument, std::string_view wanted) {
    return Refuse(argument.span,
                  Concat("needs ", wanted, " here, not ", builder_.Quote(argument.type)));
  }

  bool ConvertArgument(Operand& argument, TypeId wanted) {
    if (argument.type == wanted) return true;
    if (builder_.CanConvert(argument.type, wanted)) return builder_.Convert(argument, wanted);
    RefuseArgument(argument, builder_.Quote(wanted));
    return false;
  }

  // Whether the one argument differs from the type in its scalar at most.
  bool IsConversion() const {
    const TypeId from = arguments_[0].type;
    return arguments_.size() == 1 && IsFixed(from) && types().WithScalar(from, type_.scalar) == id_;
  }

  Value Convert(Op op) {
    if (arguments_[0].type == id_) return arguments_[0].value;
    return builder_.Apply(op, id_, {arguments_[0].value}, span_);
  }

  Value Assemble(TypeId type, std::span<const Operand> parts) {
    absl::InlinedVector<Value, 16> values;
    for (const Operand& part : parts) values.push_back(part.value);
    return builder_.Apply(Op::kConstruct, type, values, span_);
  }

  Value MakeScalar() {
    if (arguments_.size() > 1) return Refuse(span_, "takes one argument, or none");
    return IsConversion() ? Convert(Op::kConvert) : RefuseArgument(arguments_[0], "a scalar");
  }

  Value MakeVector() {
    if (IsConversion()) return Convert(Op::kConvert);
    uint32_t components = 0;
    for (Operand& argument : arguments_) {
      const Type part = types()[argument.type];
      if (!part.scalar_or_vector()) return RefuseArgument(argument, "a scalar or a vector");
      if (!ConvertArgument(argument, VectorType(type_.scalar, part.count))) return {};
      components += part.count;
    }
    if (components == 1) return builder_.Splat(id_, arguments_[0]);
    if (components == type_.count) return Assemble(id_, arguments_);
    return Refuse(span_,
                  Concat("has ", type_.count, " components, but the arguments have ", components));
  }

  Value MakeMatrix() {
    if (IsConversion()) return Convert(Op::kMatrixConvert);
    const uint32_t rows = types()[type_.element].count;
    const uint32_t scalars = type_.count * rows;
    if (arguments_.size() == type_.count) return MakeAggregate();
    if (arguments_.size() != scalars) {
      return Refuse(span_, Concat("takes a matrix of the same shape, ", type_.count, " columns or ",
                                  scalars, " scalars"));
    }
    for (Operand& argument : arguments_) {
      if (!ConvertArgument(argument, ScalarType(type_.scalar))) return {};
    }
    Value columns[4];
    for (size_t i = 0; i < type_.count; ++i) {
      columns[i] = Assemble(type_.element, arguments_.subspan(i * rows, rows));
    }
    return builder_.Apply(Op::kConstruct, id_, std::span(columns, type_.count), span_);
  }

  // One argument for each column, element or member.
  Value MakeAggregate() {
    if (arguments_.size() != type_.count) {
      const std::string_view parts = type_.kind == TypeKind::kStruct ? " member" : " element";
      return Refuse(span_, Concat("has ", type_.count, parts, type_.count == 1 ? "" : "s",
                                  ", but is given ", arguments_.size()));
    }
    if (type_.count > kMaxArrayConstructorElements) {
      return Refuse(span_, Concat("is over the limit of ", kMaxArrayConstructorElements,
                                  " elements in a constructor"));
    }
    bool converted = true;
    for (uint32_t i = 0; i < type_.count; ++i) {
      converted &= ConvertArgument(arguments_[i], types().Part(id_, i));
    }
    return converted ? Assemble(id_, arguments_) : Value();
  }

  ExpressionBuilder& builder_;
  TypeId id_;
  Type type_;
  std::span<Operand> arguments_;
  Span span_;
};

UMBER_COLD Operand RefuseMismatch(ExpressionBuilder& builder, const Operand& argument,
                                  TypeId earlier) {
  return builder.Refuse<Operand>(
      argument.span, Concat("this argument is ", builder.Quote(argument.type),
                            ", which does not go with the ", builder.Quote(earlier), " before it"));
}

}  // namespace

Operand Construct(ExpressionBuilder& builder, TypeId type, std::span<Operand> arguments,
                  Span span) {
  return {type, Constructor(builder, type, arguments, span).Apply(), span};
}

Operand ConstructWithInferredScalar(ExpressionBuilder& builder, TypeId shape,
                                    std::span<Operand> arguments, Span span) {
  core::Types& types = builder.types();
  Scalar scalar = Scalar::kAbstractInt;
  for (const Operand& argument : arguments) {
    // The constructor refuses any other kind of argument.
    if (!IsFixed(argument.type)) continue;
    const Scalar own = types[argument.type].scalar;
    const Scalar common = &argument == arguments.data() ? own : CommonScalar(scalar, own);
    if (common == Scalar::kNone) return RefuseMismatch(builder, argument, ScalarType(scalar));
    scalar = common;
  }
  if (types[shape].kind == TypeKind::kMatrix) {
    scalar = CommonScalar(scalar, Scalar::kAbstractFloat);
    if (scalar == Scalar::kNone || arguments.empty()) {
      return builder.Refuse<Operand>(
          span, "a matrix needs floating-point arguments, or a type such as '<f32>'");
    }
  }
  return Construct(builder, types.WithScalar(shape, scalar), arguments, span);
}

Operand ConstructInferredArray(ExpressionBuilder& builder, std::span<Operand> arguments,
                               Span span) {
  if (arguments.empty()) {
    return builder.Refuse<Operand>(span, "an array needs elements, or a type such as '<f32, 4>'");
  }
  TypeId element = arguments[0].type;
  for (const Operand& argument : arguments) {
    if (builder.CanConvert(argument.type, element)) continue;
    if (!builder.CanConvert(element, argument.type))
      return RefuseMismatch(builder, argument, element);
    element = argument.type;
  }
  if (!CheckArray(builder, element, arguments.size(), span)) return {};
  const TypeId type = builder.types().Array(element, static_cast<uint32_t>(arguments.size()));
  return Construct(builder, type, arguments, span);
}

}  // namespace umber::wgsl::reader
