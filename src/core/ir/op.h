// Opcodes, and what is known of each. ops.h lists and defines them.
#ifndef UMBER_CORE_IR_OP_H_
#define UMBER_CORE_IR_OP_H_

#include <array>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "base/id.h"
#include "core/ir/ops.h"

namespace umber::core {

enum class Op : uint16_t {
#define UMBER_ROW(name, operands, effect, properties) k##name,
  UMBER_OPS(UMBER_ROW)
#undef UMBER_ROW
};

// The most that an operation can do. EffectsOf, in core/analysis/effects.h, tells exactly.
enum class Effect : uint8_t {
  kPure,        // Depends only on its operands.
  kReads,       // Also on memory.
  kConvergent,  // Also on other invocations, so it must not move across control flow.
  kWrites,      // Changes something, so it stays even if its result is unused.
  kControl,     // A structure marker or a jump.
};

// What code may ask of an opcode, in place of listing opcodes.
namespace ops {
enum Property : uint32_t {
  kPlain = 0,

  kOpens = 1 << 0,       // The first marker of an `if`, a loop or a switch.
  kDivides = 1 << 1,     // It ends one part of a construct, and starts the next.
  kCloses = 1 << 2,      // A construct's last marker.
  kJumps = 1 << 3,       // Control never goes on to the next instruction.
  kTerminates = 1 << 4,  // It ends the invocation.

  kCommutes = 1 << 5,  // Its two operands may be swapped.
  kPartial = 1 << 6,   // Some operands make its behaviour undefined, so a condition may protect it.
  kGuarded = 1 << 7,   // It is defined for every operand, and has a raw form that is not.

  // Families.
  kMoves = 1 << 8,     // It only selects or arranges the parts of its operands.
  kComputes = 1 << 9,  // Arithmetic, logic, conversions and bit operations.
  kMath = 1 << 10,
  kCompares = 1 << 11,
  kPacks = 1 << 12,  // It gives or takes small numbers in one word, and gives a scalar.
  kUnpacks = 1 << 13,
  kView = 1 << 14,  // Of a buffer of bytes.
  kTexture = 1 << 15,
  kSamples = 1 << 16,  // A texture operation that has a sampler.
  kAtomic = 1 << 17,
  kBarrier = 1 << 18,
  kDerivative = 1 << 19,
  kSubgroup = 1 << 20,
  kQuad = 1 << 21,         // A subgroup operation within four invocations.
  kPartitioned = 1 << 22,  // A subgroup operation within a mask.
  kStage = 1 << 23,
  kAttribute = 1 << 24,
  kRayQuery = 1 << 25,
  kRayStage = 1 << 26,
  kForeign = 1 << 27,

  // A function of numbers, which depends on nothing else.
  kNumeric = kComputes | kMath | kCompares | kPacks | kUnpacks,
};
}  // namespace ops

enum class TextureSlot : uint8_t {
  kTexture,
  kSampler,
  // Floats with a sampler; otherwise signed or unsigned integers. With no kArrayIndex, the last
  // component picks an array's layer.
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
  std::string_view name;
  uint8_t operand_count;
  Effect effect;
  uint32_t properties = ops::kPlain;
};

inline constexpr uint8_t kAny = 0xff;  // As an operand count.

namespace ops {
inline constexpr uint8_t kSlots = kTextureSlotCount;
inline constexpr OpInfo kTable[] = {
#define UMBER_ROW(name, operands, effect, properties) {#name, operands, Effect::effect, properties},
    UMBER_OPS(UMBER_ROW)
#undef UMBER_ROW
};
}  // namespace ops
inline constexpr const auto& kCoreOps = ops::kTable;

// A writer's own operations follow the core's, and Module::dialect describes them. A module is
// raised for only one writer, so all writers number theirs from the same place.
inline constexpr uint32_t kCoreOpCount = std::size(kCoreOps);
inline constexpr uint32_t kMaxDialectOps = 32;
inline constexpr uint32_t kOpCount = kCoreOpCount + kMaxDialectOps;

constexpr Op DialectOp(uint32_t index) { return static_cast<Op>(kCoreOpCount + index); }

inline constexpr std::array<uint32_t, kOpCount> kOpProperties = [] {
  std::array<uint32_t, kOpCount> properties = {};
  for (uint32_t i = 0; i < kCoreOpCount; ++i) properties[i] = kCoreOps[i].properties;
  return properties;
}();

// Whether the opcode has any of the properties. A dialect's have none.
constexpr bool Is(Op opcode, uint32_t properties) {
  return (kOpProperties[Index(opcode)] & properties) != 0;
}

constexpr bool IsControl(Op opcode) {
  return Index(opcode) < kCoreOpCount && kCoreOps[Index(opcode)].effect == Effect::kControl;
}
constexpr bool IsComparison(Op opcode) { return Is(opcode, ops::kCompares); }
constexpr bool IsTextureOp(Op opcode) { return Is(opcode, ops::kTexture); }
constexpr bool IsAtomicOp(Op opcode) { return Is(opcode, ops::kAtomic); }
constexpr bool IsDerivative(Op opcode) { return Is(opcode, ops::kDerivative); }
constexpr bool IsSubgroupOp(Op opcode) { return Is(opcode, ops::kSubgroup); }
constexpr bool IsJump(Op opcode) { return Is(opcode, ops::kJumps); }

// A set of InstructionFlags.
using Flags = uint16_t;
inline constexpr uint32_t kFlagBits = 14;

// Hints and modifiers on an instruction.
enum InstructionFlag : Flags {
  kPrecise = 1 << 0,           // No contraction or reordering.
  kNonUniform = 1 << 1,        // An index, or the resource it picks, differs between invocations.
  kRelaxedPrecision = 1 << 2,  // Sixteen bits are enough.
  kPreferFlat = 1 << 3,        // Unroll this loop, or flatten this `if` or switch.
  kPreferBranch = 1 << 4,      // Do not. Of a Call: do not inline it.
  kDefaultCase = 1 << 5,
  kSourceFor = 1 << 6,    // The source wrote this loop as `for`.
  kSourceWhile = 1 << 7,  // The source wrote this loop as `while`.
  kMayEnd = 1 << 8,       // Of a Discard: it may end the invocation, whatever its neighbours need.
  // The target's own operator will do. A signed Negate, Add, Sub, Mul or Abs then need not wrap,
  // and a Rem need not be exact, nor defined for operands of different signs.
  kNativeArithmetic = 1 << 9,
  // Of a Store to a buffer: it leaves the bytes between its scalars alone.
  kKeepsPadding = 1 << 10,
  // Of a Var that stands for a phi, where the next construct starts or where it ends. With both, it
  // is where a loop's continuing part starts. core/optimize/finish.h gives the form.
  kJoinsAtStart = 1 << 11,
  kJoinsAtEnd = 1 << 12,
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_OP_H_
