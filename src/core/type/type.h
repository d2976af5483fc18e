// What a type is. Equal types have equal ids, and the commonest need no table at all: scalars,
// short vectors and naturally laid out matrices have fixed ids, and a pointer's id is its
// pointee's with the address space and access in the top bits.
#ifndef UMBER_CORE_TYPE_TYPE_H_
#define UMBER_CORE_TYPE_TYPE_H_

#include <bit>
#include <cstdint>

#include "base/assert.h"
#include "base/id.h"
#include "core/type/texel_format.h"

namespace umber::core {

// The abstract scalars are literals' types while a reader checks an expression. They never reach
// an instruction.
enum class Scalar : uint8_t {
  kNone,
  kBool,
  kU16,
  kU32,
  kU64,
  kI16,
  kI32,
  kI64,
  kAbstractInt,
  kAbstractFloat,
  kF16,
  kF32,
  kF64,
};
inline constexpr uint32_t kScalarCount = Index(Scalar::kF64) + 1;

constexpr bool IsUnsigned(Scalar s) { return s >= Scalar::kU16 && s <= Scalar::kU64; }
constexpr bool IsSigned(Scalar s) { return s >= Scalar::kI16 && s <= Scalar::kAbstractInt; }
constexpr bool IsInteger(Scalar s) { return s >= Scalar::kU16 && s <= Scalar::kAbstractInt; }
constexpr bool IsFloat(Scalar s) { return s >= Scalar::kAbstractFloat; }
constexpr bool IsAbstract(Scalar s) {
  return s == Scalar::kAbstractInt || s == Scalar::kAbstractFloat;
}

// In memory. A bool takes four bytes.
inline constexpr uint8_t kScalarBytes[kScalarCount] = {0, 4, 2, 4, 8, 2, 4, 8, 8, 8, 2, 4, 8};
constexpr uint32_t ByteSize(Scalar s) { return kScalarBytes[Index(s)]; }
constexpr uint32_t BitWidth(Scalar s) { return 8 * ByteSize(s); }

// The scalar that a shader reads from, or writes to, a texel.
constexpr Scalar ChannelScalar(TexelFormat format) {
  constexpr Scalar kScalars[] = {Scalar::kNone,
#define UMBER_ROW(enumerator, name, scalar) Scalar::scalar,
                                 UMBER_TEXEL_FORMATS(UMBER_ROW)
#undef UMBER_ROW
  };
  return kScalars[Index(format)];
}

enum class TypeId : uint32_t {};

// A fixed id is (columns - 1) << 6 | scalar << 2 | (rows - 1).
inline constexpr uint32_t kFixedTypeCount = 256;

constexpr TypeId ScalarType(Scalar scalar) { return TypeId{Index(scalar) << 2}; }

// One component gives the scalar itself. Types::Vector also makes longer vectors.
constexpr TypeId VectorType(Scalar scalar, uint32_t components) {
  UMBER_ASSERT(components >= 1 && components <= 4);
  return TypeId{Index(scalar) << 2 | (components - 1)};
}

// Column-major, with each column aligned as a vector is.
constexpr TypeId MatrixType(Scalar scalar, uint32_t columns, uint32_t rows) {
  UMBER_ASSERT(columns >= 2 && columns <= 4 && rows >= 2);
  return TypeId{(columns - 1) << 6 | Index(VectorType(scalar, rows))};
}

constexpr bool IsFixed(TypeId type) { return Index(type) < kFixedTypeCount; }

inline constexpr TypeId kVoid = ScalarType(Scalar::kNone);
inline constexpr TypeId kBool = ScalarType(Scalar::kBool);
inline constexpr TypeId kI32 = ScalarType(Scalar::kI32);
inline constexpr TypeId kU32 = ScalarType(Scalar::kU32);
inline constexpr TypeId kF16 = ScalarType(Scalar::kF16);
inline constexpr TypeId kF32 = ScalarType(Scalar::kF32);
inline constexpr TypeId kAbstractInt = ScalarType(Scalar::kAbstractInt);
inline constexpr TypeId kAbstractFloat = ScalarType(Scalar::kAbstractFloat);
inline constexpr TypeId kVec2U = VectorType(Scalar::kU32, 2);
inline constexpr TypeId kVec3U = VectorType(Scalar::kU32, 3);
inline constexpr TypeId kVec4U = VectorType(Scalar::kU32, 4);
inline constexpr TypeId kVec4I = VectorType(Scalar::kI32, 4);
inline constexpr TypeId kVec2F = VectorType(Scalar::kF32, 2);
inline constexpr TypeId kVec3F = VectorType(Scalar::kF32, 3);
inline constexpr TypeId kVec4F = VectorType(Scalar::kF32, 4);

enum class Space : uint8_t {
  kNone,
  kFunction,
  kPrivate,
  kWorkgroup,
  kUniform,
  kStorage,
  kImmediate,     // Push constants.
  kShaderRecord,  // A ray tracing shader's part of its binding table.
  kHandle,        // Textures, samplers and the other resources that are values.
  kInput,
  kOutput,
  kTaskPayload,  // What an amplification shader hands to its mesh shaders.
  // What ray tracing stages hand each other. "Incoming" is the callee's side.
  kRayPayload,
  kIncomingRayPayload,
  kHitAttribute,
  kCallableData,
  kIncomingCallableData,
  kTexel,   // One texel, for an atomic operation.
  kDevice,  // What an address leads to.
};

// Whether the application fills it, so that its types' layouts matter.
constexpr bool IsBufferSpace(Space space) {
  return (space >= Space::kUniform && space <= Space::kShaderRecord) || space == Space::kDevice;
}

// Whether its variables have bindings.
constexpr bool IsResourceSpace(Space space) {
  return space == Space::kUniform || space == Space::kStorage || space == Space::kHandle;
}

enum class Access : uint8_t { kNone, kRead, kWrite, kReadWrite };
constexpr bool CanRead(Access access) { return (Index(access) & Index(Access::kRead)) != 0; }
constexpr bool CanWrite(Access access) { return (Index(access) & Index(Access::kWrite)) != 0; }

// A pointer's id is space << 26 | access << 24 | pointee. No pointer points to a pointer.
inline constexpr uint32_t kMaxTypes = 1 << 24;

constexpr bool IsPointer(TypeId type) { return Index(type) >= kMaxTypes; }
constexpr TypeId PointerType(Space space, TypeId pointee, Access access = Access::kReadWrite) {
  UMBER_ASSERT(space != Space::kNone && !IsPointer(pointee));
  return TypeId{Index(space) << 26 | Index(access) << 24 | Index(pointee)};
}
// Each of these three accepts any type: what is no pointer is its own pointee, in no space.
constexpr TypeId Pointee(TypeId pointer) { return TypeId{Index(pointer) % kMaxTypes}; }
constexpr Space SpaceOf(TypeId pointer) { return static_cast<Space>(Index(pointer) >> 26); }
constexpr Access AccessOf(TypeId pointer) { return static_cast<Access>(Index(pointer) >> 24 & 3); }

// A pointer with the same space and access.
constexpr TypeId WithPointee(TypeId pointer, TypeId pointee) {
  return TypeId{(Index(pointer) & ~(kMaxTypes - 1)) | Index(pointee)};
}

enum class TypeKind : uint8_t {
  kVoid,
  kScalar,
  kVector,
  kMatrix,
  kArray,
  kStruct,
  kAtomic,
  kBuffer,  // Bytes that are reached only through views.
  kTexture,
  kSampler,
  kComparisonSampler,
  kBufferHandle,  // A buffer as a value. BufferContents points into it.
  kAccelerationStructure,
  kRayQuery,  // Reached only through pointers.
  kAddress,   // Of device memory of any type.
  kSpirv,     // One that a shader spells out, whose `count` is its opcode.
  kPointer,
};

// Each holds for a type if it holds for any part of it.
enum TypeTrait : uint16_t {
  kHasAbstract = 1 << 0,
  kHasBool = 1 << 1,
  kHas16Bit = 1 << 2,
  kHasMatrix = 1 << 3,
  kHasArray = 1 << 4,
  kHasAtomic = 1 << 5,
  kHasHandle = 1 << 6,    // A texture, sampler, buffer handle or acceleration structure.
  kHasPadding = 1 << 7,   // Bytes within its size that no scalar covers.
  kHasRowMajor = 1 << 8,  // A matrix stored row by row.
  kRuntimeSized = 1 << 9,
  kOverrideSized = 1 << 10,
  kNoValue = 1 << 11,     // Void, a pointer or a buffer.
  kHasForeign = 1 << 12,  // An address, or a type that a shader spells out. Neither has constants.
  kHasWideAtomic = 1 << 13,  // One of 64 bits.
};

// A combined texture holds its own sampler.
enum class TextureClass : uint8_t { kSampled, kDepth, kStorage, kExternal, kCombined };

enum class TextureShape : uint8_t {
  k1d,
  k1dArray,
  k2d,
  k2dArray,
  k2dMultisampled,
  k2dMultisampledArray,
  k3d,
  kCube,
  kCubeArray,
  kBuffer,
  kSubpass,  // An attachment, read at the fragment's own position.
  kSubpassMultisampled,
};

struct TextureType {
  TextureClass texture_class = TextureClass::kSampled;
  TextureShape shape = TextureShape::k2d;
  TexelFormat format = TexelFormat::kUnknown;  // Storage textures only.
  Access access = Access::kRead;

  constexpr bool arrayed() const {
    return shape == TextureShape::k1dArray || shape == TextureShape::k2dArray ||
           shape == TextureShape::k2dMultisampledArray || shape == TextureShape::kCubeArray;
  }
  constexpr bool multisampled() const {
    return shape == TextureShape::k2dMultisampled || shape == TextureShape::k2dMultisampledArray ||
           shape == TextureShape::kSubpassMultisampled;
  }
  constexpr bool cube() const {
    return shape == TextureShape::kCube || shape == TextureShape::kCubeArray;
  }
  constexpr bool subpass() const { return shape >= TextureShape::kSubpass; }
  constexpr bool has_levels() const {
    return texture_class != TextureClass::kStorage && !multisampled() &&
           shape < TextureShape::kBuffer;
  }
  // The components of a coordinate, without the array index.
  constexpr uint32_t coordinate_components() const {
    if (shape <= TextureShape::k1dArray || shape == TextureShape::kBuffer) return 1;
    return shape == TextureShape::k3d || cube() ? 3 : 2;
  }
  // The components of its size.
  constexpr uint32_t size_components() const { return cube() ? 2 : coordinate_components(); }
};

// Direct3D's kinds of buffer. A constant or texture buffer holds a struct, a byte-address buffer a
// runtime-sized array of u32, and any other a runtime-sized array of its elements.
enum class BufferKind : uint8_t {
  kConstant,
  kTexture,
  kStructured,
  kByteAddress,
  kRwByteAddress,
  kOrderedByteAddress,
  kRwStructured,
  kOrderedStructured,
  kAppend,
  kConsume,
};

constexpr bool IsWritable(BufferKind kind) { return kind >= BufferKind::kRwByteAddress; }
constexpr bool MayHaveCounter(BufferKind kind) { return kind >= BufferKind::kRwStructured; }

enum class OverrideId : uint32_t {};

struct Type {
  TypeKind kind = TypeKind::kVoid;
  // Of a scalar, vector, matrix or atomic; of an array's innermost elements; of a texture's texels.
  Scalar scalar = Scalar::kNone;
  uint16_t traits = 0;
  // 1 for a scalar; else components, columns, elements, members or a buffer's bytes. 0 if not yet
  // known.
  uint32_t count = 0;
  // A vector's or an atomic's scalar, a matrix's column, an array's element, a buffer handle's
  // contents.
  TypeId element = kVoid;
  // Bytes between components, columns (rows, if row-major) or elements. 0 in an array with no
  // layout.
  uint32_t stride = 0;
  // In bytes. A runtime-sized array counts as one element. 0 in a type with no layout.
  uint32_t size = 0;
  uint32_t align = 0;
  uint32_t depth = 0;   // Levels of composite types, its own included.
  uint32_t detail = 0;  // By kind: see the accessors here and in Types.

  constexpr bool Has(uint16_t any_of) const { return (traits & any_of) != 0; }

  // Whether it has values that can be built, copied and zeroed.
  constexpr bool constructible() const {
    return !Has(kHasAtomic | kHasHandle | kRuntimeSized | kOverrideSized | kNoValue | kHasForeign);
  }
  constexpr bool scalar_or_vector() const {
    return kind == TypeKind::kScalar || kind == TypeKind::kVector;
  }
  constexpr bool aggregate() const { return kind == TypeKind::kArray || kind == TypeKind::kStruct; }
  // Whether it is a matrix that lies in a buffer as an array of its columns: one of integers, or
  // one that has something else in the padding after its last column.
  constexpr bool array_of_columns() const {
    return kind == TypeKind::kMatrix && (!IsFloat(scalar) || detail != 0);
  }
  constexpr TextureType texture() const {
    UMBER_ASSERT(kind == TypeKind::kTexture);
    return std::bit_cast<TextureType>(detail);
  }
  constexpr bool external_texture() const {
    return kind == TypeKind::kTexture && texture().texture_class == TextureClass::kExternal;
  }
  constexpr BufferKind buffer_kind() const {
    UMBER_ASSERT(kind == TypeKind::kBufferHandle);
    return static_cast<BufferKind>(detail);
  }
  // What BufferContents gives for a buffer handle.
  constexpr TypeId contents_pointer() const {
    return PointerType(buffer_kind() == BufferKind::kConstant ? Space::kUniform : Space::kStorage,
                       element, IsWritable(buffer_kind()) ? Access::kReadWrite : Access::kRead);
  }
  // What will give an override-sized array or buffer its count.
  constexpr OverrideId count_override() const {
    UMBER_ASSERT(Has(kOverrideSized));
    return OverrideId{detail};
  }

  friend constexpr bool operator==(const Type&, const Type&) = default;
};

// What BufferCounter gives.
inline constexpr TypeId kCounterPointer = PointerType(Space::kStorage, kI32);

constexpr uint64_t RoundUp(uint64_t value, uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace umber::core

#endif  // UMBER_CORE_TYPE_TYPE_H_
