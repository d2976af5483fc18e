// Opcodes, and what is known of each. ops.h lists and defines them.
#ifndef UMBER_CORE_IR_OP_H_
#define UMBER_CORE_IR_OP_H_

#include <cstdint>
#include <iterator>
#include <string_view>

#include "base/id.h"
#include "core/ir/ops.h"

namespace umber::core {

enum class Op : uint16_t {
#define UMBER_ROW(name, operands, effect) k##name,
  UMBER_OPS(UMBER_ROW)
#undef UMBER_ROW
};

enum class Effect : uint8_t {
  kPure,        // Depends only on its operands.
  kReads,       // Also on memory.
  kConvergent,  // Also on other invocations, so it must not move across control flow.
  kWrites,      // Changes something, so it stays even if its result is unused.
  kControl,     // A structure marker or a jump.
};

enum class TextureSlot : uint8_t {
  kTexture,
  kSampler,
  // Floats with a sampler; otherwise signed or unsigned integers. With no kArrayIndex, the last
  // lane picks an array's layer.
  kCoordinates,
  kArrayIndex,   // An i32 or u32.
  kLevel,        // An f32 with a sampler; otherwise an i32 or u32.
  kSampleIndex,  // An i32 or u32.
  kBias,
  kDepthReference,
  kDdx,
  kDdy,
  // Signed integers, which must be constant by the time of writing, except in a gather. That may
  // also have a constant array of four, one for each texel.
  kOffset,
  kMinLevel,   // An f32.
  kComponent,  // A constant i32 or u32.
  kTexel,      // What a store writes.
};
inline constexpr uint8_t kTextureSlotCount = Index(TextureSlot::kTexel) + 1;

// What a Barrier orders, and whether it also waits for the workgroup.
enum BarrierFlag : uint8_t {
  kBarrierWorkgroupMemory = 1 << 0,
  kBarrierDeviceMemory = 1 << 1,  // Buffers and textures.
  kBarrierWaits = 1 << 2,
};

// What a ray query knows. Those from kType on are of its candidate or its committed hit.
enum class RayProperty : uint8_t {
  kFlags,
  kMinDistance,
  kWorldOrigin,
  kWorldDirection,
  kBoxIsOpaque,
  kType,
  kDistance,
  kInstanceIndex,
  kInstanceId,  // The application's own number.
  kHitGroupOffset,
  kGeometryIndex,
  kPrimitiveIndex,
  kBarycentrics,
  kFrontFace,
  kObjectOrigin,
  kObjectDirection,
  kObjectToWorld,  // A matrix of four columns, as the next is.
  kWorldToObject,
};

struct OpInfo {
  static constexpr uint8_t kAny = 0xff;

  std::string_view name;
  uint8_t operand_count;
  Effect effect;
};

inline constexpr uint8_t kAny = OpInfo::kAny;

inline constexpr OpInfo kCoreOps[] = {
#define UMBER_ROW(name, operands, effect) {#name, operands, Effect::effect},
    UMBER_OPS(UMBER_ROW)
#undef UMBER_ROW
};

// A writer's own operations follow the core's, and Module::dialect describes them. A module is
// raised for only one writer, so all writers number theirs from the same place.
inline constexpr uint32_t kCoreOpCount = std::size(kCoreOps);
inline constexpr uint32_t kMaxDialectOps = 32;
inline constexpr uint32_t kOpCount = kCoreOpCount + kMaxDialectOps;

constexpr Op DialectOp(uint32_t index) { return static_cast<Op>(kCoreOpCount + index); }

constexpr bool InRange(Op op, Op first, Op last) { return op >= first && op <= last; }
constexpr bool IsComparison(Op op) { return InRange(op, Op::kEqual, Op::kGreaterEqual); }
constexpr bool IsTextureOp(Op op) {
  return InRange(op, Op::kTextureSample, Op::kTextureNumSamples);
}
constexpr bool IsAtomicOp(Op op) {
  return InRange(op, Op::kAtomicLoad, Op::kAtomicCompareExchange);
}
constexpr bool IsDerivative(Op op) { return InRange(op, Op::kDpdx, Op::kFwidthFine); }
constexpr bool IsSubgroupOp(Op op) { return InRange(op, Op::kSubgroupAdd, Op::kQuadSwapY); }

// Whether control never goes on to the next instruction.
constexpr bool IsJump(Op op) {
  return op == Op::kFallthrough || InRange(op, Op::kBreak, Op::kKill);
}

// A set of InstructionFlags.
using Flags = uint16_t;
inline constexpr uint32_t kFlagBits = 14;

// Hints and modifiers on an instruction.
enum InstructionFlag : Flags {
  kPrecise = 1 << 0,           // No contraction or reordering.
  kNonUniform = 1 << 1,        // An index, or the resource it picks, differs between invocations.
  kRelaxedPrecision = 1 << 2,  // Sixteen bits are enough.
  kPreferFlat = 1 << 3,        // Unroll this loop, or flatten this `if` or switch.
  kPreferBranch = 1 << 4,      // Do not.
  kDefaultCase = 1 << 5,
  kSourceFor = 1 << 6,    // The source wrote this loop as `for`.
  kSourceWhile = 1 << 7,  // The source wrote this loop as `while`.
  kMayEnd = 1 << 8,       // Of a Discard: it may end the invocation, whatever its neighbours need.
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_OP_H_
