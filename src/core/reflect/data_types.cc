#include "core/reflect/data_types.h"

#include <utility>

namespace umber::core {

NumberType NumberTypeOf(Scalar scalar) {
  switch (scalar) {
    case Scalar::kBool: return NumberType::kBool;
    case Scalar::kI16: return NumberType::kI16;
    case Scalar::kI32: return NumberType::kI32;
    case Scalar::kI64: return NumberType::kI64;
    case Scalar::kU16: return NumberType::kU16;
    case Scalar::kU32: return NumberType::kU32;
    case Scalar::kU64: return NumberType::kU64;
    case Scalar::kF16: return NumberType::kF16;
    case Scalar::kF32: return NumberType::kF32;
    case Scalar::kF64: return NumberType::kF64;
    default: return NumberType::kNone;
  }
}

// The readers limit how deeply types nest.
TypeIndex DataTypes::Add(TypeId id) {
  std::optional<TypeIndex>& index = known_[id];
  if (!index) {
    list_.push_back(Describe(id));
    index = static_cast<TypeIndex>(list_.size() - 1);
  }
  return *index;
}

DataType DataTypes::Describe(TypeId id) {
  using Kind = DataType::Kind;
  const Type type = module_.types[id];
  const NumberType number = NumberTypeOf(type.scalar);
  switch (type.kind) {
    case TypeKind::kScalar: return {.kind = Kind::kScalar, .size = type.size, .number = number};
    case TypeKind::kAtomic: return {.kind = Kind::kAtomic, .size = type.size, .number = number};
    case TypeKind::kBuffer: return {.kind = Kind::kBytes, .size = type.count, .count = type.count};
    case TypeKind::kVector:
      return {.kind = Kind::kVector, .size = type.size, .number = number, .count = type.count};
    case TypeKind::kMatrix:
      return {.kind = Kind::kMatrix,
              .size = type.size,
              .number = number,
              .count = type.count,
              .rows = module_.types[type.element].count,
              .row_major = type.Has(kHasRowMajor),
              .stride = type.stride};
    case TypeKind::kArray:
      return {.kind = Kind::kArray,
              .size = type.size,
              .count = type.count,
              .stride = type.stride,
              .element = Add(type.element)};
    case TypeKind::kStruct: {
      const Struct declaration = module_.types.StructOf(id);
      DataType described = {.kind = Kind::kStruct,
                            .size = type.size,
                            .name = std::string(module_.symbols[declaration.name])};
      for (const Member& member : declaration.members) {
        described.members.push_back(
            {std::string(module_.symbols[member.name]), Add(member.type), member.offset});
      }
      return described;
    }
    default: return {.kind = Kind::kOpaque, .size = type.size};
  }
}

}  // namespace umber::core
