#include "core/type/types.h"

#include <algorithm>
#include <string_view>

namespace umber::core {
namespace {

constexpr Type DescribeVector(Scalar scalar, uint32_t components) {
  const uint32_t bytes = ByteSize(scalar);
  Type type{
      .kind = TypeKind::kScalar, .scalar = scalar, .count = components, .size = bytes * components};
  type.align = components <= 4 ? bytes * std::bit_ceil(components) : bytes;
  if (IsAbstract(scalar)) type.traits |= kHasAbstract;
  if (scalar == Scalar::kBool) type.traits |= kHasBool;
  if (bytes == 2) type.traits |= kHas16Bit;
  if (components > 1) {
    type.kind = TypeKind::kVector;
    type.element = ScalarType(scalar);
    type.stride = bytes;
    type.depth = 1;
  }
  return type;
}

constexpr Type DescribeMatrix(Scalar scalar, uint32_t columns, uint32_t rows, uint32_t stride,
                              bool row_major) {
  Type type = DescribeVector(scalar, row_major ? columns : rows);
  type.traits |= kHasMatrix;
  if (stride != type.size) type.traits |= kHasPadding;
  if (row_major) type.traits |= kHasRowMajor;
  type.kind = TypeKind::kMatrix;
  type.count = columns;
  type.element = VectorType(scalar, rows);
  type.stride = stride;
  type.size = stride * (row_major ? rows : columns);
  type.depth = 2;
  return type;
}

constexpr std::array<Type, kFixedTypeCount + 1> DescribeFixedTypes() {
  std::array<Type, kFixedTypeCount + 1> types;
  types.fill({.traits = kNoValue});
  types.back().kind = TypeKind::kPointer;
  for (uint32_t i = Index(Scalar::kBool); i < kScalarCount; ++i) {
    const auto scalar = static_cast<Scalar>(i);
    for (uint32_t rows = 1; rows <= 4; ++rows) {
      const Type column = DescribeVector(scalar, rows);
      types[Index(VectorType(scalar, rows))] = column;
      for (uint32_t columns = 2; columns <= 4 && rows > 1; ++columns) {
        types[Index(MatrixType(scalar, columns, rows))] =
            DescribeMatrix(scalar, columns, rows, column.align, /*row_major=*/false);
      }
    }
  }
  return types;
}

struct ResultNames {
  std::string_view type, first, second;
};

constexpr ResultNames kResultNames[] = {
    {},
    {"frexp_result", "fract", "exp"},
    {"modf_result", "fract", "whole"},
    {"atomic_compare_exchange_result", "old_value", "exchanged"},
    {"sparse_result", "texel", "status"},
};

}  // namespace

constinit const std::array<Type, kFixedTypeCount + 1> kFixedTypes = DescribeFixedTypes();

Types::Types(const Types* frozen)
    : types_(frozen != nullptr ? &frozen->types_ : nullptr),
      structs_(frozen != nullptr ? &frozen->structs_ : nullptr),
      spirv_operands_(frozen != nullptr ? &frozen->spirv_operands_ : nullptr),
      index_(frozen != nullptr ? &frozen->index_ : nullptr) {}

TypeId Types::Vector(Scalar scalar, uint32_t components) {
  return components <= 4 ? VectorType(scalar, components)
                         : Intern(DescribeVector(scalar, components));
}

TypeId Types::Matrix(Scalar scalar, uint32_t columns, uint32_t rows, uint32_t stride,
                     bool row_major) {
  const TypeId natural = MatrixType(scalar, columns, rows);
  if (!row_major && stride == Entry(natural).stride) return natural;
  return Intern(DescribeMatrix(scalar, columns, rows, stride, row_major));
}

TypeId Types::AsColumns(TypeId matrix) {
  Type type = Entry(matrix);
  type.detail = 1;
  return Intern(type);
}

TypeId Types::Atomic(Scalar scalar) {
  Type type = DescribeVector(scalar, 1);
  type.kind = TypeKind::kAtomic;
  type.traits |= kHasAtomic;
  if (BitWidth(scalar) == 64) type.traits |= kHasWideAtomic;
  type.element = ScalarType(scalar);
  return Intern(type);
}

TypeId Types::Texture(TextureType texture, Scalar scalar) {
  return Intern({.kind = TypeKind::kTexture,
                 .scalar = scalar,
                 .traits = kHasHandle,
                 .detail = std::bit_cast<uint32_t>(texture)});
}

TypeId Types::Sampler(bool comparison) {
  return Intern({.kind = comparison ? TypeKind::kComparisonSampler : TypeKind::kSampler,
                 .traits = kHasHandle});
}

TypeId Types::BufferHandle(BufferKind kind, TypeId contents) {
  return Intern({.kind = TypeKind::kBufferHandle,
                 .traits = kHasHandle,
                 .element = contents,
                 .detail = Index(kind)});
}

TypeId Types::AccelerationStructure() {
  return Intern({.kind = TypeKind::kAccelerationStructure, .traits = kHasHandle});
}

TypeId Types::RayQuery() { return Intern({.kind = TypeKind::kRayQuery, .traits = kNoValue}); }

TypeId Types::Address() {
  return Intern({.kind = TypeKind::kAddress, .traits = kHasForeign, .size = 8, .align = 8});
}

TypeId Types::AddSpirv(uint32_t opcode, std::span<const SpirvTypeOperand> operands, uint32_t size,
                       uint32_t align) {
  const Type type{.kind = TypeKind::kSpirv,
                  .traits = kHasForeign,
                  .count = opcode,
                  .size = size,
                  .align = align,
                  .detail = spirv_operands_.Add(arena_.Copy(operands))};
  return TypeId{kFixedTypeCount + types_.Add(type)};
}

uint32_t Types::Stride(TypeId element) const {
  const Type& type = Entry(element);
  return static_cast<uint32_t>(RoundUp(type.size, std::max(type.align, 1U)));
}

Type Types::DescribeArray(TypeId element, uint32_t count, uint32_t stride) const {
  const Type& inner = Entry(element);
  Type type{.kind = TypeKind::kArray,
            .scalar = inner.scalar,
            .traits = static_cast<uint16_t>(inner.traits | kHasArray),
            .count = count,
            .element = element,
            .stride = stride,
            .size = stride * std::max(count, 1U),
            .align = inner.align,
            .depth = inner.depth + 1};
  if (stride > inner.size) type.traits |= kHasPadding;
  return type;
}

TypeId Types::Array(TypeId element, uint32_t count, uint32_t stride) {
  Type type = DescribeArray(element, count, stride);
  if (count == 0) type.traits |= kRuntimeSized;
  return Intern(type);
}

TypeId Types::OverrideSizedArray(TypeId element, OverrideId count) {
  Type type = DescribeArray(element, 0, Stride(element));
  type.traits |= kOverrideSized;
  type.detail = Index(count);
  return Intern(type);
}

TypeId Types::Buffer(uint32_t bytes) {
  Type type{.kind = TypeKind::kBuffer, .traits = kNoValue, .count = bytes, .size = bytes};
  if (bytes == 0) type.traits |= kRuntimeSized;
  return Intern(type);
}

TypeId Types::OverrideSizedBuffer(OverrideId bytes) {
  return Intern(
      {.kind = TypeKind::kBuffer, .traits = kNoValue | kOverrideSized, .detail = Index(bytes)});
}

TypeId Types::AddStruct(const Struct& declaration, uint32_t size, uint32_t align) {
  Type type{.kind = TypeKind::kStruct,
            .count = static_cast<uint32_t>(declaration.members.size()),
            .size = size,
            .align = align,
            .depth = 1};
  uint64_t covered = 0;
  for (const Member& member : declaration.members) {
    const Type& inner = Entry(member.type);
    type.traits |= inner.traits;
    type.depth = std::max(type.depth, inner.depth + 1);
    covered += inner.size;
  }
  if (covered < size) type.traits |= kHasPadding;
  type.detail =
      structs_.Add({declaration.name, arena_.Copy(declaration.members), declaration.result});
  return TypeId{kFixedTypeCount + types_.Add(type)};
}

TypeId Types::AddPackedStruct(Symbol name, std::span<Member> members, ResultStruct result) {
  uint32_t end = 0;
  uint32_t align = 1;
  for (Member& member : members) {
    const Type& type = Entry(member.type);
    member.offset = static_cast<uint32_t>(RoundUp(end, std::max(type.align, 1U)));
    end = member.offset + type.size;
    align = std::max(align, type.align);
  }
  return AddStruct({name, members, result}, static_cast<uint32_t>(RoundUp(end, align)), align);
}

TypeId Types::Result(ResultStruct result, TypeId operand, Symbols& symbols) {
  const uint64_t hash = HashMix(index_.seed(), uint64_t{Index(result)} << 32 | Index(operand));
  const uint32_t known = index_.Find(hash, [&](uint32_t id) {
    return Entry(TypeId{id}).kind == TypeKind::kStruct && StructOf(TypeId{id}).result == result &&
           Part(TypeId{id}, 0) == operand;
  });
  if (known != InternIndex::kAbsent) return TypeId{known};

  TypeId second = operand;
  if (result == ResultStruct::kCompareExchange) second = kBool;
  if (result == ResultStruct::kSparse) second = kU32;
  if (result == ResultStruct::kFrexp) {
    const bool abstract = Entry(operand).Has(kHasAbstract);
    second = WithScalar(operand, abstract ? Scalar::kAbstractInt : Scalar::kI32);
  }
  const ResultNames& names = kResultNames[Index(result)];
  Member members[] = {{symbols.InternStable(names.first), operand},
                      {symbols.InternStable(names.second), second}};
  const TypeId id = AddPackedStruct(symbols.InternStable(names.type), members, result);
  index_.Insert(hash, Index(id));
  return id;
}

TypeId Types::InternWithScalar(TypeId id, Scalar scalar) {
  const Type type = Entry(id);
  switch (type.kind) {
    case TypeKind::kVector: return Vector(scalar, type.count);
    case TypeKind::kMatrix: return MatrixType(scalar, type.count, Entry(type.element).count);
    case TypeKind::kArray: return Array(WithScalar(type.element, scalar), type.count);
    default: UMBER_UNREACHABLE();
  }
}

TypeId Types::Intern(const Type& type) {
  uint64_t hash = HashMix(index_.seed(), uint64_t{type.count} << 32 | Index(type.element));
  hash = HashMix(
      hash, uint64_t{type.detail + type.stride} << 32 | Index(type.scalar) << 8 | Index(type.kind));
  const auto matches = [&](uint32_t other) { return Entry(TypeId{other}) == type; };
  const uint32_t id = index_.FindOrInsert(hash, matches, size());
  if (id == size()) types_.Add(type);
  return TypeId{id};
}

}  // namespace umber::core
