// Casts, constructors and initializer lists, and the copies between layouts.
#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/transform/by_parts.h"
#include "hlsl/reader/lower/function_lowering.h"
#include "hlsl/reader/lower/leaves.h"

namespace umber::hlsl::reader {
namespace {

// The first `count` components of a scalar or vector.
Value FirstComponents(FoldingBuilder& b, Value value, uint32_t count) {
  const core::Type type = b.InfoOf(value);
  if (count == type.count) return value;
  if (count == 1) return b.Extract(value, 0);
  absl::InlinedVector<Value, 8> operands = {value};
  for (uint32_t i = 0; i < count; ++i) operands.push_back(Value::Literal(i));
  return b.Add(Op::kSwizzle, b.types().Vector(type.scalar, count), operands);
}

// Whether each element of one array makes the same element of the other.
bool ElementsCorrespond(const Type* from, const Type* to) {
  return from->Is(TypeKind::kArray) && to->Is(TypeKind::kArray) && to->count <= from->count &&
         LeafCount(from->element) == LeafCount(to->element);
}

}  // namespace

Value FunctionLowering::Convert(Value value, const Type* from, const Type* to) {
  if (from == to) return value;
  if (from->numeric() && to->numeric()) return ConvertNumbers(value, from, to);
  if (to->Is(TypeKind::kVoid)) return {};
  if (from->one_number() && !to->Is(TypeKind::kObject)) {
    return Fill(value, from, to);
  }
  const auto is_leaf = [](const Type* type) {
    return type->numeric() || type->Is(TypeKind::kObject);
  };
  if (is_leaf(from) && is_leaf(to)) return ConvertObject(value, from, to);

  const TypeId type = TypeOf(to);
  // An unsized array takes any size.
  if (builder_.TypeOf(value) == type || to->unsized()) return value;
  if (ElementsCorrespond(from, to) && to->count > kMaxUnrolledElements && !value.is_constant()) {
    return BuildByParts(builder_, type, [&](Value index) {
      return Leaves(*this, PartAt(builder_, value, index), from->element).Take(to->element);
    });
  }
  return Leaves(*this, value, from).Take(to);
}

Value FunctionLowering::ConvertNumbers(Value value, const Type* from, const Type* to) {
  FoldingBuilder& b = builder_;
  if (to->count > 4 && !AffordOperation(to)) return Unknown(TypeOf(to));
  const Scalar scalar = ScalarOf(to->basic);
  if (from->rows == to->rows && from->count == to->count) return b.ConvertScalars(scalar, value);
  if (from->scalar_count() == 1) return b.Fill(TypeOf(to), b.ConvertScalars(scalar, value));

  if (!from->has_rows() && !to->has_rows()) {
    return b.ConvertScalars(scalar, FirstComponents(b, value, to->scalar_count()));
  }
  const bool is_corner = from->Is(TypeKind::kMatrix) && to->Is(TypeKind::kMatrix) &&
                         to->rows <= from->rows && to->count <= from->count;
  if (!is_corner) return Leaves(*this, value, from).Take(to);
  absl::InlinedVector<Value, 4> rows;
  for (uint32_t i = 0; i < to->rows; ++i) {
    rows.push_back(b.ConvertScalars(scalar, FirstComponents(b, b.Extract(value, i), to->count)));
  }
  return to->rows == 1 ? rows[0] : b.Add(Op::kConstruct, TypeOf(to), rows);
}

// To or from an object.
Value FunctionLowering::ConvertObject(Value value, const Type* from, const Type* to) {
  const TypeId type = TypeOf(to);
  if (value && builder_.TypeOf(value) == type) return value;
  const bool from_samplers = from->Is(Object::kHeapSampler);
  if ((from_samplers || from->Is(Object::kHeapResource)) && !to->numeric() && !folding()) {
    return builder_.Load(builder_.Access(module_.globals().Heap(to, from_samplers, token_), value));
  }
  if (to->Is(Object::kBufferPointer) && from->numeric()) {
    return builder_.Add(Op::kConvertAddress, type,
                        {Convert(value, from, ScalarType(Basic::kUint64))});
  }
  if (from->Is(Object::kBufferPointer) && to->numeric()) {
    const Value bits = builder_.Add(Op::kConvertAddress, ScalarType(Scalar::kU64), {value});
    return Convert(bits, ScalarType(Basic::kUint64), to);
  }
  // `(S)0` leaves the resources in S unset.
  if (folding() || (from->numeric() && IsResource(to->object))) return Unknown(type);
  const Symbols& symbols = module_.ir().symbols;
  reporter().NotImplemented(
      token_, Concat("converting '", NameOf(from, symbols), "' to '", NameOf(to, symbols), "'"));
  return Unknown(type);
}

Value FunctionLowering::Fill(Value scalar, const Type* from, const Type* to) {
  if (to->numeric()) return Convert(scalar, from, to);
  if (to->Is(TypeKind::kObject)) return ConvertObject(scalar, from, to);
  FoldingBuilder& b = builder_;
  const TypeId type = TypeOf(to);
  const bool is_zero = scalar.is_constant() && b.constants()[scalar.constant()].zero;
  if (is_zero && b.types()[type].constructible()) return b.Zero(type);

  if (to->Is(TypeKind::kArray)) {
    const Value element = Fill(scalar, from, to->element);
    if (element.is_constant()) return b.constants().Splat(type, element.constant());
    return BuildByParts(b, type, [&](Value) { return element; });
  }
  if (!Spend(to->record->fields.size())) return Unknown(type);
  absl::InlinedVector<Value, 16> fields;
  for (const Field& field : to->record->fields) fields.push_back(Fill(scalar, from, field.type));
  return BuildRecord(to, fields);
}

Value FunctionLowering::BuildRecord(const Type* type, std::span<const Value> fields) {
  FoldingBuilder& b = builder_;
  const TypeId record = TypeOf(type);
  absl::InlinedVector<Value, 16> members(b.types()[record].count);
  for (const Field& field : type->record->fields) {
    const FieldSlot slot = module_.types().SlotOf(type, field);
    Value value = fields[field.index];
    if (field.Has(kPrecise)) MarkPrecise(value);
    Value& member = members[slot.member];
    if (field.bit_width != 0) {
      if (!member) member = b.Zero(b.types().Part(record, slot.member));
      value = b.WriteBits(member, {slot.bit_offset, field.bit_width}, value);
    }
    member = value;
  }
  return b.Add(Op::kConstruct, record, members);
}

Value FunctionLowering::Construct(const Expr& expression) {
  if (expression.type->Is(Object::kRayQuery)) {
    if (!folding())
      reporter().NotImplemented(expression.token, "a ray query that is not a variable");
    return Unknown(TypeOf(expression.type));
  }
  absl::InlinedVector<Leaves::Piece, 8> operands;
  for (const Expr* operand : expression.operands) {
    operands.push_back({Evaluate(*operand), operand->type});
  }
  return Leaves(*this, operands).Take(expression.type);
}

Value FunctionLowering::ChangeLayout(Value value, TypeId to) {
  FoldingBuilder& b = builder_;
  if (b.TypeOf(value) == to) return value;
  const core::Type source = b.InfoOf(value);
  const core::Type target = b.types()[to];
  if (source.scalar_or_vector() && target.scalar_or_vector()) return b.Convert(to, value);
  if (source.kind == core::TypeKind::kMatrix && target.kind == source.kind &&
      source.scalar == target.scalar) {
    return b.Add(Op::kCopyLogical, to, {value});
  }
  if (!Spend(target.kind == core::TypeKind::kArray ? 1 : target.count)) return Unknown(to);
  return BuildByParts(b, to, [&](Value index) {
    return ChangeLayout(PartAt(b, value, index), PartTypeAt(b, to, index));
  });
}

}  // namespace umber::hlsl::reader
