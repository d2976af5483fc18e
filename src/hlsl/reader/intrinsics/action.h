// What a call of a built-in function or method does. Each group is lowered by the file that it
// names.
#ifndef UMBER_HLSL_READER_INTRINSICS_ACTION_H_
#define UMBER_HLSL_READER_INTRINSICS_ACTION_H_

#include <cstdint>

namespace umber::hlsl::reader {

// A comment in brackets says what the row's `detail` holds.
enum class Action : uint8_t {
  kUnsupported,  // Vulkan has nothing like it.
  kNotImplemented,
  kOperation,  // [core::Op] on the arguments, a matrix's rows at a time.
  kBuiltin,    // [core::Builtin]
  kClip,
  kNonUniform,
  kPrint,
  kIsHelperLane,
  kAttribute,  // [core::Op]

  // math.cc
  kMinOrMax,  // [core::Op]
  kMad,
  kSign,
  kReciprocal,
  kLog10,
  kLdexp,
  kIsFinite,
  kIsNormal,
  kDerivative,  // [core::Op]
  kSelect,
  kSinCos,
  kFrexp,
  kModf,
  kLit,
  kDst,

  // linear_algebra.cc
  kReduce,  // [core::Op]
  kDot,
  kDot2Add,
  kMul,
  kTranspose,
  kDeterminant,

  // bits.cc
  kReinterpret,
  kJoinDouble,
  kSplitDouble,
  kCountBits,
  kFirstBitHigh,
  kFirstBitLow,
  kReverseBits,
  kHalfToFloat,
  kFloatToHalf,
  kPack,  // [core::Op]
  kPackClampedUnsigned,
  kUnpack,   // [core::Op]
  kDot4Add,  // [core::Op]
  kColorToBytes,
  kMaskedDifferences,
  kAddUint64,

  // waves.cc
  kAllEqual,
  kMatch,
  kPartitionedCountBits,
  kQuadVote,  // [core::Op] that combines the four.
  kQuadRead,

  // synchronization.cc
  kFixedBarrier,  // [core::BarrierFlags]
  kBarrier,
  kInterlocked,  // [core::Op]

  // textures.cc
  kSample,
  kSampleLevelZero,
  kGather,      // [component]
  kQueryLevel,  // [core::Op]
  kLoadTexel,
  kTextureDimensions,
  kSamplePosition,

  // buffers.cc
  kLoadElement,
  kBufferDimensions,
  kIncrementCounter,
  kDecrementCounter,
  kAppend,
  kConsume,

  // byte_access.cc
  kLoadBytes,
  kStoreBytes,

  // rays.cc
  kTraceRay,
  kCallShader,
  kReportHit,
  kEndHit,             // [core::Op]
  kTransposedBuiltin,  // [core::Builtin]
  kQueryStart,
  kQueryOperation,  // [core::Op]
  kQueryCandidate,  // [core::RayProperty]
  kQueryCommitted,  // [core::RayProperty]

  // vulkan.cc
  kReadClock,
  kExecutionMode,
  kExecutionModeId,
  kRawLoad,
  kRawStore,
  kPointee,
  kStaticPointerCast,
  kReinterpretPointerCast,

  // These belong to their stages' interfaces.
  kEmitVertex,
  kRestartStrip,
  kSetMeshOutputCounts,
  kDispatchMesh,
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_ACTION_H_
