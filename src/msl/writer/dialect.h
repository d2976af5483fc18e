// What the MSL writer's passes and its printer agree on: the operations that MSL has and the core
// IR lacks, and the words that refuse the rest.
#ifndef UMBER_MSL_WRITER_DIALECT_H_
#define UMBER_MSL_WRITER_DIALECT_H_

#include <cstdint>
#include <string_view>

#include "core/ir/op.h"
#include "core/pass/rewriter.h"

// clang-format off
#define UMBER_MSL_OPS(X)                                                                \
  X(BufferSize, 2, kPure)        /* (the global of sizes, a buffer's global) -> bytes */ \
  X(CompareExchange, 3, kWrites) /* (pointer, expected, new) -> old. Never fails. */    \
  X(Ballot, 1, kConvergent)      /* (bool) -> u64, undefined past the subgroup */       \
  X(QuadShuffleXor, 2, kConvergent)                                                     \
  X(Fmod, 2, kPure)                                                                     \
  X(TextureWidth, kAny, kPure) /* (texture[, level]) -> u32, as the next two are */     \
  X(TextureHeight, kAny, kPure)                                                         \
  X(TextureDepth, kAny, kPure)                                                          \
  X(AttachmentLoad, kAny, kReads) /* (texture, position[, sample]) */                   \
  X(TextureFence, 1, kWrites) /* (texture): later reads see this thread's writes. */
// clang-format on

namespace umber::msl::writer {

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
  UMBER_MSL_OPS(UMBER_ROW)
#undef UMBER_ROW
};

#define UMBER_ROW(name, operands, effect) \
  inline constexpr Op k##name = core::DialectOp(Index(DialectIndex::k##name));
UMBER_MSL_OPS(UMBER_ROW)
#undef UMBER_ROW

using core::kAny;

inline constexpr core::OpInfo kDialect[] = {
#define UMBER_ROW(name, operands, effect) {#name, operands, core::Effect::effect},
    UMBER_MSL_OPS(UMBER_ROW)
#undef UMBER_ROW
};

// The group of a buffer that a pass adds, whose binding is already its index in Metal.
inline constexpr uint32_t kFixedGroup = ~uint32_t{0};

// These end a refusal. The second is for what Metal could do in a way that Umber does not write.
inline constexpr std::string_view kNotInMsl = " has no equivalent in MSL";
inline constexpr std::string_view kNotWritten = " is not implemented for MSL output";

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_DIALECT_H_
