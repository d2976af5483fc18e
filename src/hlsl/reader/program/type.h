// HLSL's types. They are interned, so equal types have equal addresses. A type has no qualifiers:
// those are `Modifiers` of whatever has the type.
#ifndef UMBER_HLSL_READER_PROGRAM_TYPE_H_
#define UMBER_HLSL_READER_PROGRAM_TYPE_H_

#include <array>
#include <cstdint>
#include <span>

#include "core/type/type.h"
#include "hlsl/reader/one_of.h"
#include "hlsl/reader/program/objects.h"

// X(enumerator, name, core::Scalar), in rising order of rank: mixed operands convert to the later.
// With 16-bit types enabled, `half` and the minimum-precision names mean the true 16-bit types.
// clang-format off
#define UMBER_HLSL_BASICS(X)                           \
  X(Bool, "bool", kBool)                               \
  X(LiteralInt, "literal int", kAbstractInt)           \
  X(Min12Int, "min12int", kI32)                        \
  X(Min16Int, "min16int", kI32)                        \
  X(Min16Uint, "min16uint", kU32)                      \
  X(Int16, "int16_t", kI16)                            \
  X(Uint16, "uint16_t", kU16)                          \
  X(Int, "int", kI32)                                  \
  X(Int8Packed, "int8_t4_packed", kU32)                \
  X(Uint8Packed, "uint8_t4_packed", kU32)              \
  X(Uint, "uint", kU32)                                \
  X(Int64, "int64_t", kI64)                            \
  X(Uint64, "uint64_t", kU64)                          \
  X(LiteralFloat, "literal float", kAbstractFloat)     \
  X(Min10Float, "min10float", kF32)                    \
  X(Min16Float, "min16float", kF32)                    \
  X(Float16, "float16_t", kF16)                        \
  X(Half, "half", kF32)                                \
  X(Float, "float", kF32)                              \
  X(Double, "double", kF64)
// clang-format on

namespace umber::hlsl::reader {

enum class Basic : uint8_t {
#define UMBER_ROW(enumerator, name, scalar) k##enumerator,
  UMBER_HLSL_BASICS(UMBER_ROW)
#undef UMBER_ROW
};
inline constexpr uint32_t kBasicCount = Index(Basic::kDouble) + 1;

inline constexpr core::Scalar kScalarOfBasic[] = {
#define UMBER_ROW(enumerator, name, scalar) core::Scalar::scalar,
    UMBER_HLSL_BASICS(UMBER_ROW)
#undef UMBER_ROW
};

constexpr core::Scalar ScalarOf(Basic basic) { return kScalarOfBasic[Index(basic)]; }
constexpr bool IsFloat(Basic basic) { return IsFloat(ScalarOf(basic)); }
constexpr bool IsInteger(Basic basic) { return basic != Basic::kBool && !IsFloat(basic); }
constexpr bool IsUnsigned(Basic basic) { return IsUnsigned(ScalarOf(basic)); }
constexpr bool IsLiteral(Basic basic) { return IsAbstract(ScalarOf(basic)); }
constexpr bool IsPacked(Basic basic) {
  return basic == Basic::kInt8Packed || basic == Basic::kUint8Packed;
}
constexpr bool IsMinimumPrecision(Basic basic) {
  using enum Basic;
  return IsOneOf(basic, kMin12Int, kMin16Int, kMin16Uint, kMin10Float, kMin16Float);
}

// The type in which two numbers meet. A literal takes the other's type where it can.
constexpr Basic CommonBasic(Basic a, Basic b) {
  const Basic high = a < b ? b : a;
  const Basic low = a < b ? a : b;
  if (high == Basic::kLiteralFloat && low > Basic::kLiteralInt && low != high) return Basic::kFloat;
  // Unlike C, HLSL keeps the sum of a wide signed and a narrow unsigned integer unsigned.
  if (!IsUnsigned(low) || IsFloat(high) || IsUnsigned(high)) return high;
  return high == Basic::kInt64 ? Basic::kUint64
         : high == Basic::kInt ? Basic::kUint
                               : Basic::kUint16;
}

// The keywords that may go before a type.
using Modifiers = uint32_t;
enum Modifier : Modifiers {
  kConst = 1 << 0,
  kVolatile = 1 << 1,
  kRowMajor = 1 << 2,  // `#pragma pack_matrix` and -Zpr set this too, so its absence decides.
  kColumnMajor = 1 << 3,
  kUnorm = 1 << 4,
  kSnorm = 1 << 5,
  kStatic = 1 << 6,
  kExtern = 1 << 7,  // Or `shared`.
  kUniform = 1 << 8,
  kGroupShared = 1 << 9,
  kPrecise = 1 << 10,
  kGloballyCoherent = 1 << 11,
  kIn = 1 << 12,  // A parameter has this, kOut, or both.
  kOut = 1 << 13,
  kLinear = 1 << 14,  // Or `center`.
  kCentroid = 1 << 15,
  kNoInterpolation = 1 << 16,
  kNoPerspective = 1 << 17,
  kSample = 1 << 18,
  kPoint = 1 << 19,
  kLine = 1 << 20,
  kTriangle = 1 << 21,
  kLineAdjacency = 1 << 22,
  kTriangleAdjacency = 1 << 23,
  kVertices = 1 << 24,
  kIndices = 1 << 25,
  kPrimitives = 1 << 26,
  kPayload = 1 << 27,
  kExport = 1 << 28,
  kReorderCoherent = 1 << 29,
  kInline = 1 << 30,
};

// Those that a typedef or a template argument carries along.
inline constexpr Modifiers kTypeModifiers =
    kConst | kVolatile | kRowMajor | kColumnMajor | kUnorm | kSnorm | kGloballyCoherent;

enum class TypeKind : uint8_t {
  kError,  // Of what has been reported already. It never reaches lowering.
  kVoid,
  kString,
  kScalar,
  kVector,  // Of 1 to 1,024 components.
  kMatrix,  // Of 1 to 4 rows and columns.
  kEnum,
  kArray,
  kRecord,
  kObject,
};

struct Enum;
struct Record;
struct Type;

// A type, or else a value of that type.
struct TemplateArgument {
  const Type* type = nullptr;
  Modifiers modifiers = 0;
  bool is_value = false;
  int64_t value = 0;

  friend bool operator==(const TemplateArgument&, const TemplateArgument&) = default;
};

struct Type {
  TypeKind kind = TypeKind::kError;
  Basic basic = Basic::kBool;  // Of a scalar, vector or matrix, and what underlies an enum.
  Object object = Object::kSamplerState;
  uint8_t rows = 1;  // Of a matrix.
  // A vector's components, a matrix's columns, or an array's elements (0 if it is unsized).
  uint32_t count = 1;
  uint32_t id = 0;  // Dense, for side tables.
  // The override that gives an array its size, plus one. `count` is then the size by default.
  uint32_t specialized_count = 0;
  const Type* element = nullptr;  // Of an array or an object.
  const Record* record = nullptr;
  const Enum* enumeration = nullptr;
  std::span<const TemplateArgument> arguments = {};  // Of an object.

  constexpr bool Is(TypeKind other) const { return kind == other; }
  constexpr bool Is(Object other) const { return kind == TypeKind::kObject && object == other; }
  // A scalar, vector, matrix or enum.
  constexpr bool numeric() const {
    return IsOneOf(kind, TypeKind::kScalar, TypeKind::kVector, TypeKind::kMatrix, TypeKind::kEnum);
  }
  constexpr bool aggregate() const { return kind == TypeKind::kArray || kind == TypeKind::kRecord; }
  // Of a numeric type.
  constexpr uint32_t scalar_count() const { return rows * count; }
  // A scalar or an enum, or a vector or matrix of one scalar.
  constexpr bool one_number() const { return numeric() && scalar_count() == 1; }
  // Whether the IR has it as a matrix.
  constexpr bool has_rows() const { return rows > 1 && count > 1; }
  constexpr bool unsized() const { return kind == TypeKind::kArray && count == 0; }
  // Whether a specialization constant gives any of its dimensions.
  constexpr bool specialized() const {
    const Type* type = this;
    while (type->kind == TypeKind::kArray && type->specialized_count == 0) type = type->element;
    return type->specialized_count != 0;
  }
  // Itself, unless it is an array.
  constexpr const Type* innermost() const {
    const Type* type = this;
    while (type->kind == TypeKind::kArray) type = type->element;
    return type;
  }
};

// The error, void and string types, and then each basic type's scalar, short vectors and matrices.
inline constexpr uint32_t kShapeCount = 1 + 4 + 4 * 4;
inline constexpr uint32_t kFirstNumericType = 3;
inline constexpr uint32_t kFixedTypeCount = kFirstNumericType + kBasicCount * kShapeCount;
extern const std::array<Type, kFixedTypeCount> kFixedTypes;

inline const Type* ErrorType() { return kFixedTypes.data(); }
inline const Type* VoidType() { return &kFixedTypes[1]; }
inline const Type* StringType() { return &kFixedTypes[2]; }
inline const Type* ScalarType(Basic basic) {
  return &kFixedTypes[kFirstNumericType + Index(basic) * kShapeCount];
}
// Of one to four components. Types::Vector also makes longer ones.
inline const Type* VectorType(Basic basic, uint32_t components) {
  return ScalarType(basic) + components;
}
inline const Type* MatrixType(Basic basic, uint32_t rows, uint32_t columns) {
  return ScalarType(basic) + (4 * rows + columns);
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_TYPE_H_
