// Value types.
#include "hlsl/reader/lower/interface/ir_types.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"

namespace umber::hlsl::reader {

Register RegisterOf(const Declaration& declaration) {
  const Attribute* attribute = declaration.Find(AttributeKind::kRegister);
  if (attribute == nullptr) return {};
  const auto given = [&](size_t position) -> std::optional<uint32_t> {
    const int64_t number = attribute->arguments[position].number;
    return number < 0 ? std::nullopt : std::optional(static_cast<uint32_t>(number));
  };
  return {static_cast<char>(given(0).value_or(0)), given(1), given(2)};
}

TypeId IrTypes::MakeValueType(const Type* type, TokenId token) {
  TypeId result = core::kVoid;
  if (type->has_rows()) {
    result = core::MatrixType(ScalarOf(type->basic), type->rows, type->count);
  } else if (type->numeric()) {
    result = program_.module.types.Vector(ScalarOf(type->basic), type->scalar_count());
  } else if (type->specialized_count != 0) {
    result = program_.module.types.OverrideSizedArray(
        ValueType(type->element, token), core::OverrideId{type->specialized_count - 1});
  } else if (type->Is(TypeKind::kArray)) {
    result = ArrayType(type->element, type->count, token);
  } else if (type->Is(TypeKind::kRecord)) {
    result = RecordType(type, token);
  } else if (type->Is(TypeKind::kObject)) {
    result = ObjectType(type, token);
  }
  if (type->id >= values_.size()) values_.resize(program_.types.size(), core::kVoid);
  return values_[type->id] = result;
}

TypeId IrTypes::ArrayType(const Type* element, uint32_t count, TokenId token) {
  core::Types& types = program_.module.types;
  const TypeId inner = ValueType(element, token);
  if (inner == core::kVoid) {
    program_.reporter.Error(token, "an array cannot hold strings");
    return core::kU32;
  }
  return types.Array(inner, CheckSize(uint64_t{types.Stride(inner)} * count, token) ? count : 1);
}

TypeId IrTypes::RecordType(const Type* type, TokenId token) {
  core::Types& types = program_.module.types;
  absl::InlinedVector<core::Member, 16> members;
  uint64_t bytes = 0;
  for (const Field& field : type->record->fields) {
    if (SlotOf(type, field).bit_offset != 0) continue;
    TypeId member = ValueType(field.type, field.token);
    if (member == core::kVoid) {
      program_.reporter.Error(field.token, "a field cannot be a string");
      member = core::kU32;
    }
    if (field.bit_width != 0 && member == core::kBool) member = core::kU32;
    members.push_back({field.name, member});
    bytes += uint64_t{types[member].size} + types[member].align;
  }
  CheckSize(bytes, token);
  return NoteAnnotations(
      types.AddPackedStruct(type->record->name, {members.data(), members.size()}),
      type->record->fields);
}

bool IrTypes::CheckSize(uint64_t bytes, TokenId token) {
  if (bytes <= program_.reporter.limits().type_bytes) return true;
  program_.reporter.Error(token, Concat("this type is larger than the limit of ",
                                        program_.reporter.limits().type_bytes, " bytes"));
  return false;
}

IrTypes::KnownRecord& IrTypes::Known(const Type* record) {
  const uint32_t index = record->id - kFixedTypeCount;
  if (index >= records_.size()) records_.resize(program_.types.size() - kFixedTypeCount);
  KnownRecord*& known = records_[index];
  if (known == nullptr) {
    known = program_.arena.New(KnownRecord{AssignSlots(record->record->fields), {}});
  }
  return *known;
}

// A bit-field joins the one before it if there is room and they have the same type. For Direct3D,
// their types need only have the same size.
std::span<const FieldSlot> IrTypes::AssignSlots(std::span<const Field> fields) {
  if (std::ranges::none_of(fields, &Field::bit_width)) return {};

  const std::span<FieldSlot> slots = program_.arena.NewArray<FieldSlot>(fields.size());
  for (size_t i = 1; i < fields.size(); ++i) {
    const Field& before = fields[i - 1];
    const Scalar scalar = ScalarOf(fields[i].type->basic);
    const uint32_t used = slots[i - 1].bit_offset + before.bit_width;
    const Scalar other = ScalarOf(before.type->basic);
    const bool is_alike =
        program_.abi == Abi::kVulkan ? other == scalar : ByteSize(other) == ByteSize(scalar);
    const bool joins = before.bit_width != 0 && fields[i].bit_width != 0 && is_alike &&
                       !fields[i].starts_unit && used + fields[i].bit_width <= BitWidth(scalar);
    slots[i] = joins ? FieldSlot{slots[i - 1].member, used} : FieldSlot{slots[i - 1].member + 1};
  }
  return slots;
}

FieldSlot IrTypes::SlotOf(const Type* record, const Field& field) {
  const std::span<const FieldSlot> slots = Known(record).slots;
  return slots.empty() ? FieldSlot{field.index} : slots[field.index];
}

}  // namespace umber::hlsl::reader
