#include "hlsl/reader/program/types.h"

#include <algorithm>

#include "hlsl/reader/program/declaration.h"

namespace umber::hlsl::reader {
namespace {

constexpr std::array<Type, kFixedTypeCount> DescribeFixedTypes() {
  std::array<Type, kFixedTypeCount> types = {
      {{TypeKind::kError}, {TypeKind::kVoid}, {TypeKind::kString}}};
  uint32_t next = kFirstNumericType;
  for (uint32_t i = 0; i < kBasicCount; ++i) {
    const auto basic = static_cast<Basic>(i);
    types[next++] = {TypeKind::kScalar, basic};
    for (uint8_t rows = 0; rows <= 4; ++rows) {
      for (uint32_t count = 1; count <= 4; ++count) {
        types[next++] = {.kind = rows == 0 ? TypeKind::kVector : TypeKind::kMatrix,
                         .basic = basic,
                         .rows = std::max<uint8_t>(rows, 1),
                         .count = count};
      }
    }
  }
  for (uint32_t i = 0; i < kFixedTypeCount; ++i) types[i].id = i;
  return types;
}

}  // namespace

constinit const std::array<Type, kFixedTypeCount> kFixedTypes = DescribeFixedTypes();

const Type* Types::Vector(Basic basic, uint32_t components) {
  if (components <= 4) return VectorType(basic, components);
  return Intern({.kind = TypeKind::kVector, .basic = basic, .count = components});
}

const Type* Types::Array(const Type* element, uint32_t count) {
  return Intern({.kind = TypeKind::kArray, .count = count, .element = element});
}

const Type* Types::SpecializedArray(const Type* element, core::OverrideId count,
                                    uint32_t default_count) {
  return Add({.kind = TypeKind::kArray,
              .count = default_count,
              .specialized_count = Index(count) + 1,
              .element = element});
}

const Type* Types::ObjectOf(Object object, std::span<const TemplateArgument> arguments) {
  Type type{.kind = TypeKind::kObject, .object = object, .count = 0, .arguments = arguments};
  if (!arguments.empty() && !arguments[0].is_value) type.element = arguments[0].type;
  const auto number = std::ranges::find(arguments, true, &TemplateArgument::is_value);
  if (number != arguments.end()) type.count = static_cast<uint32_t>(number->value);
  return Intern(type);
}

const Type* Types::WithBasic(const Type* shape, Basic basic) {
  if (shape->Is(TypeKind::kMatrix)) return MatrixType(basic, shape->rows, shape->count);
  return shape->Is(TypeKind::kVector) ? Vector(basic, shape->count) : ScalarType(basic);
}

const Type* Types::AddRecord(const Record* record) {
  return Add({.kind = TypeKind::kRecord, .record = record});
}

const Type* Types::AddEnum(const Enum* enumeration, Basic underlying) {
  return Add({.kind = TypeKind::kEnum, .basic = underlying, .enumeration = enumeration});
}

const Type* Types::Intern(Type type) {
  uint64_t hash = HashMix(index_.seed(), uint64_t{type.count} << 32 | Index(type.object) << 16 |
                                             Index(type.basic) << 8 | Index(type.kind));
  if (type.element != nullptr) hash = HashMix(hash, type.element->id);
  for (const TemplateArgument& argument : type.arguments) {
    hash = HashMix(HashMix(hash, argument.type->id), argument.value);
  }
  const auto matches = [&](uint32_t position) {
    const Type& other = *types_[position];
    return other.kind == type.kind && other.basic == type.basic && other.object == type.object &&
           other.count == type.count && other.element == type.element &&
           std::ranges::equal(other.arguments, type.arguments);
  };
  const uint32_t found = index_.FindOrInsert(hash, matches, static_cast<uint32_t>(types_.size()));
  if (found < types_.size()) return types_[found];
  type.arguments = arena_.Copy(type.arguments);
  return Add(type);
}

const Type* Types::Add(Type type) {
  type.id = size();
  return types_.emplace_back(arena_.New(type));
}

uint32_t LeafCount(const Type* type) {
  constexpr uint64_t kMax = UINT32_MAX;
  uint64_t count = 1;
  for (; type->Is(TypeKind::kArray); type = type->element) {
    count = std::min(count * type->count, kMax);
  }
  if (type->numeric()) count *= type->scalar_count();
  if (type->Is(TypeKind::kRecord)) count *= type->record->leaf_count;
  return static_cast<uint32_t>(std::min(count, kMax));
}

uint8_t ContentsOf(const Type* type) {
  type = type->innermost();
  if (type->Is(TypeKind::kRecord)) return type->record->contents;
  if (type->Is(TypeKind::kObject))
    return kHoldsObjects | (IsResource(type->object) ? kHoldsResources : kHoldsData);
  return type->count > 4 ? kHoldsData | kHoldsLongVectors : kHoldsData;
}

}  // namespace umber::hlsl::reader
