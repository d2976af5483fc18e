// The IR types of HLSL's: as values, and as they lie in buffers.
//
// A laid-out type has the same tree of indices as its value type, but a bool is a u32, and a 1xN or
// Mx1 matrix may be an array of scalars. A record with no fields is a struct with no members.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_IR_TYPES_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_IR_TYPES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/compiler.h"
#include "core/type/type.h"
#include "hlsl/reader/lower/ir_names.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

// What holds the data. With the options, that picks the rules.
enum class LayoutUse : uint8_t {
  kConstantBuffer,
  kTextureBuffer,
  kStorage,    // Structured buffers, push constants, shader records and buffer pointers.
  kBytes,      // A byte-address buffer's Load<T> and Store<T>, and sizeof. It is as in C.
  kSignature,  // An input or an output, where only a matrix's order matters.
};
inline constexpr uint32_t kLayoutUseCount = Index(LayoutUse::kSignature) + 1;

// Whether the target is told the layout, and so has rules for it.
constexpr bool IsTypedBuffer(LayoutUse use) {
  return use != LayoutUse::kBytes && use != LayoutUse::kSignature;
}

// Where a field is in its record's struct. Neighbouring bit-fields may share a member.
struct FieldSlot {
  uint32_t member = 0;
  uint32_t bit_offset = 0;
};

// A `register(...)` annotation. What it leaves out is absent.
struct Register {
  char register_class = 0;
  std::optional<uint32_t> number = {};
  std::optional<uint32_t> space = {};
};

Register RegisterOf(const Declaration& declaration);

// What Vulkan gives a shader for a texel of this scalar.
constexpr Scalar SampledScalar(Scalar scalar) {
  if (scalar == Scalar::kI16) return Scalar::kI32;
  return scalar == Scalar::kU16 || scalar == Scalar::kBool ? Scalar::kU32 : scalar;
}

class IrTypes {
 public:
  explicit IrTypes(Program& program) : program_(program) {}

  // An object gives its handle's type. A patch is an array, and a stream is its u32 number. What
  // has no IR type is reported at `token`, and gives u32.
  TypeId ValueType(const Type* type, TokenId token = TokenId::kNone) {
    return IsLowered(type) ? values_[type->id] : MakeValueType(type, token);
  }

  // `modifiers` say how a matrix, or an array of them, is stored. A field has its own.
  TypeId LaidOut(const Type* type, LayoutUse use, Modifiers modifiers,
                 TokenId token = TokenId::kNone);

  // The same, for the whole contents of a buffer, which must also meet Vulkan's rules.
  TypeId LaidOutBlock(const Type* type, LayoutUse use, TokenId token);

  // A runtime-sized array of them.
  TypeId LaidOutElements(const Type* type, LayoutUse use, Modifiers modifiers, TokenId token);

  // The struct for fields that are no record's, as those of $Globals are not.
  TypeId LayOutFields(Symbol name, std::span<const Field> fields, LayoutUse use);

  FieldSlot SlotOf(const Type* record, const Field& field);

  UMBER_NOINLINE uint32_t SizeOf(const Type* type, TokenId token = TokenId::kNone);

  // What `vk::ext_type<id>` is from now on.
  void DefineExtType(int64_t id, TypeId type);

  // The members of the structs made so far whose fields have attributes of inline SPIR-V.
  struct AnnotatedMember {
    TypeId record;
    uint32_t index;
    std::span<const Attribute> attributes;
  };
  const std::vector<AnnotatedMember>& annotated() const { return annotated_; }
  bool IsLowered(const Type* type) const {
    return type->id < values_.size() && values_[type->id] != core::kVoid;
  }

 private:
  // A laid-out type, and the room that it takes under its rules.
  struct Placed {
    TypeId type = core::kVoid;
    uint32_t size = 0;
    uint32_t align = 1;
    // Bit n is set if a vector in it straddles a register when it starts n bytes into one.
    uint16_t straddling_starts = 0;
  };

  struct KnownRecord {
    std::span<const FieldSlot> slots;  // Empty unless it has bit-fields.
    Placed placed[kLayoutUseCount];
  };

  // ir_types.cc
  TypeId MakeValueType(const Type* type, TokenId token);
  TypeId ArrayType(const Type* element, uint32_t count, TokenId token);
  TypeId RecordType(const Type* type, TokenId token);
  KnownRecord& Known(const Type* record);
  std::span<const FieldSlot> AssignSlots(std::span<const Field> fields);
  bool CheckSize(uint64_t bytes, TokenId token);

  // object_types.cc
  TypeId ObjectType(const Type* type, TokenId token);
  TypeId BufferType(const Type* type, TokenId token);
  TypeId TextureType(const Type* type, TokenId token);

  // spirv_types.cc
  TypeId InlineType(const Type* type, TokenId token);
  TypeId NoteAnnotations(TypeId record, std::span<const Field> fields);

  // layout.cc
  struct Rules;
  Rules RulesFor(LayoutUse use) const;
  Placed Place(const Type* type, LayoutUse use, Modifiers modifiers, TokenId token);
  Placed PlaceVector(Scalar scalar, uint32_t components, LayoutUse use);
  Placed PlaceMatrix(const Type* type, LayoutUse use, Modifiers modifiers, TokenId token);
  Placed PlaceArray(Placed element, uint32_t count, LayoutUse use, TokenId token);
  Placed PlaceFields(Symbol name, std::span<const Field> fields, std::span<const FieldSlot> slots,
                     LayoutUse use);
  uint64_t NextOffset(uint64_t end, const Type* type, Placed placed, LayoutUse use) const;
  TypeId CheckNoStraddle(Placed block, TokenId token);

  Program& program_;
  std::vector<TypeId> values_;         // By `Type::id`.
  std::vector<KnownRecord*> records_;  // Likewise, from the first that is not fixed.
  std::vector<std::pair<int64_t, TypeId>> ext_types_;
  std::vector<AnnotatedMember> annotated_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_IR_TYPES_H_
