#include "hlsl/reader/lower/intrinsics/call.h"

#include "base/concat.h"

namespace umber::hlsl::reader {

BuiltinCall::BuiltinCall(FunctionLowering& f, const Expr& expression)
    : f(f),
      b(f.builder()),
      expression(expression),
      row(*expression.intrinsic->row),
      type(f.TypeOf(expression.type)) {
  const std::span<const IntrinsicParameter> parameters = expression.intrinsic->parameters;
  if (row.receiver == Receiver::kRayQuery) {
    object = f.PointerTo(f.Locate(expression.operand(0)));
  } else if (row.receiver != Receiver::kNone) {
    object = f.Evaluate(expression.operand(0));
    f.module().NoteAccess(object_type()->object);
  }
  for (const Expr* operand : expression.operands.last(parameters.size())) {
    if (parameters[count()].passing == Passing::kIn) {
      values_.push_back(f.Evaluate(*operand));
    } else {
      values_.push_back(Value::Literal(static_cast<uint32_t>(places_.size())));
      places_.push_back(f.Locate(*operand));
    }
  }
  b.set_location(f.reporter().Offset(expression.token));
}

std::optional<int64_t> BuiltinCall::Constant(uint32_t position) const {
  if (const std::optional<ConstId> constant = b.AsConstant(values_[position])) {
    const core::Constant known = b.constants()[*constant];
    const core::Type info = b.types()[known.type];
    if (info.kind == core::TypeKind::kScalar && !IsFloat(info.scalar)) return known.as_int();
  }
  Refuse(Concat("needs a constant integer as argument ", position + 1));
  return std::nullopt;
}

Value BuiltinCall::Refuse(std::string_view reason) const {
  if (!f.folding()) f.reporter().Error(expression.token, Concat("'", row.name, "' ", reason));
  return f.Unknown(type);
}

Value FoldRows(FoldingBuilder& b, Op op, Value value, absl::FunctionRef<Value(Value row)> map) {
  const core::Type type = b.InfoOf(value);
  if (type.kind != core::TypeKind::kMatrix) return map(value);
  Value result = map(b.Extract(value, 0));
  for (uint32_t i = 1; i < type.count; ++i) result = b.Binary(op, result, map(b.Extract(value, i)));
  return result;
}

Value ByComponents(FoldingBuilder& b, TypeId type, Value first, Value second,
                   ComponentFunction component) {
  const core::Type info = b.types()[type];
  if (info.kind == core::TypeKind::kScalar) return component(first, second);
  absl::InlinedVector<Value, 4> parts;
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value first_part = b.Extract(first, i);
    const Value second_part = second ? b.Extract(second, i) : Value();
    parts.push_back(ByComponents(b, info.element, first_part, second_part, component));
  }
  return b.Add(Op::kConstruct, type, parts);
}

}  // namespace umber::hlsl::reader
