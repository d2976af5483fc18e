// What the HLSL writer's passes and its printer agree on: the operations that HLSL has and the core
// IR lacks.
#ifndef UMBER_HLSL_WRITER_DIALECT_H_
#define UMBER_HLSL_WRITER_DIALECT_H_

#include <cstdint>
#include <iterator>

#include "core/ir/features.h"
#include "core/ir/instruction.h"
#include "core/pass/rewriter.h"
#include "core/type/type.h"
#include "umber/options.h"

// A `buffer` operand is a handle or a global of any type, and an `offset` is a u32 count of bytes.
// An interlocked operation takes (pointer, values...) or (buffer, offset, values...),
// and gives the old value.
// clang-format off
#define UMBER_HLSL_OPS(X)                                                                         \
  X(BufferLoad, 2, kReads)   /* (buffer, offset) -> scalar or vector */                           \
  X(BufferStore, 3, kWrites) /* (buffer, offset, scalar or vector) */                             \
  X(ConstantLoad, 3, kPure)  /* (buffer, 16-byte row, literal first component) -> words */        \
  X(ElementStore, 2, kWrites) /* (pointer into a structured buffer or to an atomic, value) */     \
  X(Append, 2, kWrites)       /* (buffer, value) */                                               \
  X(Consume, 1, kWrites)                                                                          \
  X(IncrementCounter, 1, kWrites)                                                                 \
  X(DecrementCounter, 1, kWrites)                                                                 \
  X(AsDouble, 2, kPure)      /* (low u32, high u32) -> f64 */                                     \
  X(F16ToF32, 1, kPure)      /* (u32 whose low half is a binary16) -> f32 */                      \
  X(F32ToF16, 1, kPure)                                                                           \
  X(LaneCount, 0, kPure)                                                                          \
  X(LaneIndex, 0, kPure)                                                                          \
  X(BufferSize, 1, kPure)       /* (buffer) -> bytes */                                           \
  X(GetDimensions, kAny, kPure) /* (resource[, level]) -> size, layers, levels, samples or stride */ \
  X(SplitDouble, 1, kPure)      /* (f64) -> vec2<u32> */                                          \
  X(InterlockedAdd, kAny, kWrites)                                                                \
  X(InterlockedAnd, kAny, kWrites)                                                                \
  X(InterlockedCompareExchange, kAny, kWrites)                                                    \
  X(InterlockedExchange, kAny, kWrites)                                                           \
  X(InterlockedMax, kAny, kWrites)                                                                \
  X(InterlockedMin, kAny, kWrites)                                                                \
  X(InterlockedOr, kAny, kWrites)                                                                 \
  X(InterlockedXor, kAny, kWrites)
// clang-format on

namespace umber::hlsl::writer {

// The core's names that most of this writer's files use.
using core::Builder;
using core::Builtin;
using core::GlobalId;
using core::Instruction;
using core::kDone;
using core::kKeep;
using core::kU32;
using core::Op;
using core::Replacement;
using core::Rewriter;
using core::Scalar;
using core::Space;
using core::TextureSlot;
using core::TypeId;
using core::TypeKind;
using core::Value;

enum class DialectIndex : uint8_t {
#define UMBER_ROW(name, operands, effect) k##name,
  UMBER_HLSL_OPS(UMBER_ROW)
#undef UMBER_ROW
};

#define UMBER_ROW(name, operands, effect) \
  inline constexpr Op k##name = core::DialectOp(Index(DialectIndex::k##name));
UMBER_HLSL_OPS(UMBER_ROW)
#undef UMBER_ROW

using core::kAny;

inline constexpr core::OpInfo kDialect[] = {
#define UMBER_ROW(name, operands, effect) {#name, operands, core::Effect::effect},
    UMBER_HLSL_OPS(UMBER_ROW)
#undef UMBER_ROW
};
static_assert(std::size(kDialect) <= core::kMaxDialectOps - 2, "the optimizer has the last two");

inline constexpr core::Features kInterlockedOps = {
    kInterlockedAdd,      kInterlockedAnd, kInterlockedCompareExchange,
    kInterlockedExchange, kInterlockedMax, kInterlockedMin,
    kInterlockedOr,       kInterlockedXor};

// HLSL returns the results of these through `out` parameters.
inline constexpr core::Features kOpsWithOutParameter =
    kInterlockedOps | core::Features{kBufferSize, kGetDimensions, kSplitDouble};

// Whether it is a texture operation with a residency status, which is an `out` parameter too.
constexpr bool GivesStatus(const Instruction& instruction) {
  return !IsFixed(Pointee(instruction.type)) && IsTextureOp(instruction.op);
}

inline constexpr uint32_t kConstantRowBytes = 16;

inline bool IsForFxc(const GenerateOptions& options) { return options.format == Format::kHlslFxc; }
inline bool IsBefore2021(const GenerateOptions& options) {
  return IsForFxc(options) || options.hlsl.hlsl_2018;
}
inline bool IsForDirect3d11(const GenerateOptions& options) {
  return IsForFxc(options) && options.hlsl.direct3d11;
}

inline bool HasShaderModel(const GenerateOptions& options, HlslShaderModel model) {
  return !IsForFxc(options) && options.hlsl.shader_model >= model;
}

constexpr bool IsByteAddress(core::BufferKind kind) {
  using enum core::BufferKind;
  return kind == kByteAddress || kind == kRwByteAddress || kind == kOrderedByteAddress;
}

// Whether the buffer holds one struct, which is packed in rows of 16 bytes.
constexpr bool HasRows(core::BufferKind kind) {
  return kind == core::BufferKind::kConstant || kind == core::BufferKind::kTexture;
}

// Whether HLSL declares it as an RWTexture, which has no levels.
constexpr bool IsWritable(core::TextureType texture) { return CanWrite(texture.access); }

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_DIALECT_H_
