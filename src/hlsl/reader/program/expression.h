// A checked expression. Every conversion is written out, and none has a literal's type.
//
// Nesting is limited, except through first operands that are operators or casts: `a + b + ...` may
// be any length, so walk down those in a loop.
#ifndef UMBER_HLSL_READER_PROGRAM_EXPRESSION_H_
#define UMBER_HLSL_READER_PROGRAM_EXPRESSION_H_

#include <cstdint>
#include <span>

#include "core/constant/constants.h"
#include "hlsl/reader/program/declaration.h"

namespace umber::hlsl::reader {

enum class ExprKind : uint8_t {
  kConstant,  // `constant`: a scalar, of the IR type for `type->basic`.
  kString,    // `text`, without quotes or escapes.
  kVariable,  // `variable`
  kThis,

  // Each of these is a place if its first operand is.
  kField,     // (record): `field`, which may be a base.
  kSwizzle,   // (numeric): `components`. See ComponentAt.
  kIndex,     // (array, vector, matrix or patch; an int, uint or 64-bit scalar)
  kContents,  // (ConstantBuffer or TextureBuffer): what it holds.

  // (object, index of the type that SubscriptOf gives): a structured buffer's element, a texel, or
  // a heap's element. It is a place if the object is writable.
  kSubscript,

  // (value): any conversion, implicit or not. A single scalar fills the whole result. A matrix
  // keeps its top left corner in a smaller one. Otherwise the result takes the operand's first
  // leaves, each converted. To void it discards, and from a heap's element it picks the resource.
  kCast,
  // (values...): a constructor or an initializer list. The operands' leaves, each converted, are
  // exactly the result's. A matrix's leaves go row by row.
  kConstruct,

  // `op` works on each scalar, in a matrix too. Bools have only kNot, kAnd, kOr, kXor and equality.
  kUnary,   // (value of the result's type): `op`
  kBinary,  // (value, value): `op`. Both have one type, even in a shift.
  // (bool, bool): `op` is kAnd or kOr, and the second is evaluated only if needed.
  kShortCircuit,
  kConditional,  // (bool, value, value): evaluates only the one that it picks.
  kSelect,       // (bools of the result's shape, value, value): evaluates all.
  kComma,        // (discarded, value)

  // An assignment is its place. That may also be a kConditional of places, which gives a value.
  kAssign,  // (place, value of the place's type)
  // (place, value): converts what the place holds to the value's type, applies `op`, converts the
  // result back and stores it. `++x` is one too.
  kUpdate,
  kPostUpdate,  // Likewise, but its value is what the place held before.

  // An argument for a parameter that is only `in` is a value of the parameter's type, except that
  // an unsized array takes any size. For any other it is a place, of a type that converts.
  kCall,  // ([object of `this_type`,] arguments...): `function`. Default arguments are filled in.
  // ([object,] arguments...): `intrinsic`. See intrinsics/intrinsics.h.
  kIntrinsic,

  kSizeOf,  // `measured`: a uint.
};

// Whether it names a part of its first operand.
constexpr bool IsPart(ExprKind kind) {
  return kind == ExprKind::kField || kind == ExprKind::kSwizzle || kind == ExprKind::kIndex;
}

constexpr bool IsAssignment(ExprKind kind) {
  return kind == ExprKind::kAssign || kind == ExprKind::kUpdate || kind == ExprKind::kPostUpdate;
}

struct IntrinsicCall;

struct Expr {
  ExprKind kind;
  bool is_logical = false;  // Its operator is `!`, `&&` or `||`.
  bool is_place = false;    // It names storage, though perhaps storage that is read-only.
  bool writable = false;
  TokenId token = TokenId::kNone;
  const Type* type = nullptr;
  std::span<const Expr* const> operands = {};
  union {
    uint32_t components = 0;
    core::Op op;
    core::ConstId constant;
    uint64_t literal_bits;  // Only in the checker.
    Symbol text;
    const Variable* variable;
    const Field* field;
    const Function* function;
    const IntrinsicCall* intrinsic;
    const Type* measured;
  };

  const Expr& operand(uint32_t position) const { return *operands[position]; }
};

// What is left of an expression without its fields, swizzles and indices.
inline const Expr& WholeOf(const Expr& part) {
  const Expr* whole = &part;
  while (IsPart(whole->kind)) whole = whole->operands[0];
  return *whole;
}

// The scalar that a swizzle picks for one of its result's: row * columns + column in a matrix.
constexpr uint32_t ComponentAt(uint32_t components, uint32_t position) {
  return components >> 4 * position & 15;
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_EXPRESSION_H_
