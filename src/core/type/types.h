// A module's table of types. Structs are distinct by declaration; all other types are interned.
#ifndef UMBER_CORE_TYPE_TYPES_H_
#define UMBER_CORE_TYPE_TYPES_H_

#include <array>
#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/intern_index.h"
#include "base/overlay.h"
#include "base/symbols.h"
#include "core/type/type.h"

namespace umber::core {

struct Member {
  Symbol name = Symbol::kNone;
  TypeId type = kVoid;
  uint32_t offset = 0;
};

// The structs that built-in operations return.
enum class ResultStruct : uint8_t {
  kNone,
  kFrexp,            // {fract, exp}
  kModf,             // {fract, whole}
  kCompareExchange,  // {old_value, exchanged}
  kSparse,           // {texel, status}
};

struct Struct {
  Symbol name = Symbol::kNone;
  std::span<const Member> members;  // In a table, these never move.
  ResultStruct result = ResultStruct::kNone;
};

// An operand of a type that a shader spells out in SPIR-V.
struct SpirvTypeOperand {
  enum class Kind : uint8_t { kType, kConstant, kWord };

  Kind kind;
  uint32_t value;  // A TypeId, a ConstId or the word itself.
};

// The fixed types by id, then the one entry that describes every pointer.
extern const std::array<Type, kFixedTypeCount + 1> kFixedTypes;

class Types {
 public:
  explicit Types(const Types* frozen = nullptr);

  // By value, so that it survives the making of more types.
  Type operator[](TypeId id) const { return Entry(id); }

  // One past the largest id that is no pointer.
  uint32_t size() const { return kFixedTypeCount + types_.size(); }

  // One component gives the scalar itself.
  TypeId Vector(Scalar scalar, uint32_t components);
  TypeId Matrix(Scalar scalar, uint32_t columns, uint32_t rows, uint32_t stride, bool row_major);
  // The same matrix, for a target that must declare it as an array of its columns.
  TypeId AsColumns(TypeId matrix);
  TypeId Atomic(Scalar scalar);
  TypeId Texture(TextureType texture, Scalar scalar);
  TypeId Sampler(bool comparison);
  TypeId BufferHandle(BufferKind kind, TypeId contents);
  TypeId AccelerationStructure();
  TypeId RayQuery();
  TypeId Address();

  // A new type. A size of 0 gives it no layout.
  TypeId AddSpirv(uint32_t opcode, std::span<const SpirvTypeOperand> operands, uint32_t size,
                  uint32_t align);
  std::span<const SpirvTypeOperand> SpirvOperands(TypeId id) const {
    UMBER_ASSERT(Entry(id).kind == TypeKind::kSpirv);
    return spirv_operands_[Entry(id).detail];
  }

  // A count of 0 makes it runtime-sized. The caller checks that the size fits in 32 bits.
  TypeId Array(TypeId element, uint32_t count) { return Array(element, count, Stride(element)); }
  // A stride of 0 gives it no layout.
  TypeId Array(TypeId element, uint32_t count, uint32_t stride);
  TypeId OverrideSizedArray(TypeId element, OverrideId count);

  // A size of 0 makes it runtime-sized.
  TypeId Buffer(uint32_t bytes);
  TypeId OverrideSizedBuffer(OverrideId bytes);

  // A new struct. A size of 0 gives it no layout, and its members' offsets then mean nothing.
  TypeId AddStruct(const Struct& declaration, uint32_t size, uint32_t align);
  // A new struct whose members each go at the next offset that their alignment allows.
  TypeId AddPackedStruct(Symbol name, std::span<Member> members,
                         ResultStruct result = ResultStruct::kNone);
  // What an operation returns for an operand of type `operand`.
  TypeId Result(ResultStruct result, TypeId operand, Symbols& symbols);

  Struct StructOf(TypeId id) const {
    UMBER_ASSERT(Entry(id).kind == TypeKind::kStruct);
    return structs_[Entry(id).detail];
  }
  std::span<const Member> Members(TypeId id) const { return StructOf(id).members; }

  // The type of a composite's part. The index matters only in a struct.
  TypeId Part(TypeId id, uint32_t index) const {
    const Type& type = Entry(id);
    return type.kind == TypeKind::kStruct ? structs_[type.detail].members[index].type
                                          : type.element;
  }

  // The type itself, unless it is an array.
  TypeId Innermost(TypeId id) const {
    while (Entry(id).kind == TypeKind::kArray) id = Entry(id).element;
    return id;
  }

  // The scalar, vector, matrix or array of the same shape with another scalar, naturally laid out.
  TypeId WithScalar(TypeId id, Scalar scalar) {
    constexpr uint32_t kShapeBits = 0xc3;
    return IsFixed(id) ? TypeId{(Index(id) & kShapeBits) | Index(ScalarType(scalar))}
                       : InternWithScalar(id, scalar);
  }

  // The natural distance between array elements of this type.
  uint32_t Stride(TypeId element) const;

 private:
  const Type& Entry(TypeId id) const {
    if (IsFixed(id)) return kFixedTypes[Index(id)];
    return IsPointer(id) ? kFixedTypes.back() : types_[Index(id) - kFixedTypeCount];
  }

  Type DescribeArray(TypeId element, uint32_t count, uint32_t stride) const;
  TypeId InternWithScalar(TypeId id, Scalar scalar);
  TypeId Intern(const Type& type);

  OverlayVector<Type> types_;
  OverlayVector<Struct> structs_;
  OverlayVector<std::span<const SpirvTypeOperand>> spirv_operands_;
  InternIndex index_;
  Arena arena_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_TYPE_TYPES_H_
