// What a call of a built-in function or method does. Each group has its file in lower/intrinsics/.
#ifndef UMBER_HLSL_READER_INTRINSICS_ACTION_H_
#define UMBER_HLSL_READER_INTRINSICS_ACTION_H_

#include <cstdint>

namespace umber::hlsl::reader {

enum class ActionGroup : uint8_t {
  kSimple,
  kMath,
  kLinearAlgebra,
  kBits,
  kWave,
  kSynchronization,
  kTexture,
  kBuffer,
  kByteAccess,
  kRay,
  kVulkan,
  kTessellation,
  kStage,
};

// X(enumerator, ActionGroup). A comment in brackets says what the row's `detail` holds.
// clang-format off
#define UMBER_HLSL_ACTIONS(X)                                            \
  X(Unsupported, kSimple) /* Vulkan has nothing like it. */              \
  X(NotImplemented, kSimple)                                             \
  X(Operation, kSimple) /* [core::Op] on the arguments, a matrix's rows at a time. */ \
  X(Builtin, kSimple) /* [core::Builtin] */                              \
  X(Clip, kSimple)                                                       \
  X(NonUniform, kSimple)                                                 \
  X(Print, kSimple)                                                      \
  X(IsHelperLane, kSimple)                                               \
  X(Attribute, kSimple) /* [core::Op] */                                 \
  X(MinOrMax, kMath) /* [core::Op] */                                    \
  X(Mad, kMath)                                                          \
  X(Sign, kMath)                                                         \
  X(Reciprocal, kMath)                                                   \
  X(Log10, kMath)                                                        \
  X(Ldexp, kMath)                                                        \
  X(IsFinite, kMath)                                                     \
  X(IsNormal, kMath)                                                     \
  X(Derivative, kMath) /* [core::Op] */                                  \
  X(Select, kMath)                                                       \
  X(SinCos, kMath)                                                       \
  X(Frexp, kMath)                                                        \
  X(Modf, kMath)                                                         \
  X(Lit, kMath)                                                          \
  X(Dst, kMath)                                                          \
  X(Reduce, kLinearAlgebra) /* [core::Op] */                             \
  X(Dot, kLinearAlgebra)                                                 \
  X(Dot2Add, kLinearAlgebra)                                             \
  X(Mul, kLinearAlgebra)                                                 \
  X(Transpose, kLinearAlgebra)                                           \
  X(Determinant, kLinearAlgebra)                                         \
  X(Reinterpret, kBits)                                                  \
  X(JoinDouble, kBits)                                                   \
  X(SplitDouble, kBits)                                                  \
  X(CountBits, kBits)                                                    \
  X(FirstBitHigh, kBits)                                                 \
  X(FirstBitLow, kBits)                                                  \
  X(ReverseBits, kBits)                                                  \
  X(HalfToFloat, kBits)                                                  \
  X(FloatToHalf, kBits)                                                  \
  X(Pack, kBits) /* [core::Op] */                                        \
  X(PackClampedUnsigned, kBits)                                          \
  X(Unpack, kBits) /* [core::Op] */                                      \
  X(Dot4Add, kBits) /* [core::Op] */                                     \
  X(ColorToBytes, kBits)                                                 \
  X(MaskedDifferences, kBits)                                            \
  X(AddUint64, kBits)                                                    \
  X(AllEqual, kWave)                                                     \
  X(Match, kWave)                                                        \
  X(PartitionedCountBits, kWave)                                         \
  X(QuadVote, kWave) /* [core::Op] that combines the four. */            \
  X(FixedBarrier, kSynchronization) /* [core::BarrierFlags] */           \
  X(Barrier, kSynchronization)                                           \
  X(Interlocked, kSynchronization) /* [core::Op] */                      \
  X(Sample, kTexture)                                                    \
  X(SampleLevelZero, kTexture)                                           \
  X(Gather, kTexture) /* [component] */                                  \
  X(QueryLevel, kTexture) /* [core::Op] */                               \
  X(LoadTexel, kTexture)                                                 \
  X(TextureDimensions, kTexture)                                         \
  X(SamplePosition, kTexture)                                            \
  X(LoadElement, kBuffer)                                                \
  X(BufferDimensions, kBuffer)                                           \
  X(IncrementCounter, kBuffer)                                           \
  X(DecrementCounter, kBuffer)                                           \
  X(Append, kBuffer)                                                     \
  X(Consume, kBuffer)                                                    \
  X(LoadBytes, kByteAccess)                                              \
  X(StoreBytes, kByteAccess)                                             \
  X(TraceRay, kRay)                                                      \
  X(CallShader, kRay)                                                    \
  X(ReportHit, kRay)                                                     \
  X(EndHit, kRay) /* [core::Op] */                                       \
  X(TransposedBuiltin, kRay) /* [core::Builtin] */                       \
  X(QueryStart, kRay)                                                    \
  X(QueryOperation, kRay) /* [core::Op] */                               \
  X(QueryCandidate, kRay) /* [core::RayProperty] */                      \
  X(QueryCommitted, kRay) /* [core::RayProperty] */                      \
  X(ReadClock, kVulkan)                                                  \
  X(ExecutionMode, kVulkan)                                              \
  X(ExecutionModeId, kVulkan)                                            \
  X(RawLoad, kVulkan)                                                    \
  X(RawStore, kVulkan)                                                   \
  X(Pointee, kVulkan)                                                    \
  X(StaticPointerCast, kVulkan)                                          \
  X(ReinterpretPointerCast, kVulkan)                                     \
  X(IsolineFactors, kTessellation)                                       \
  X(PatchFactors, kTessellation) /* [core::Op] that combines the edges. */ \
  X(EmitVertex, kStage)                                                  \
  X(RestartStrip, kStage)                                                \
  X(SetMeshOutputCounts, kStage)                                         \
  X(DispatchMesh, kStage)
// clang-format on

enum class Action : uint8_t {
#define UMBER_ROW(enumerator, group) k##enumerator,
  UMBER_HLSL_ACTIONS(UMBER_ROW)
#undef UMBER_ROW
};

inline constexpr ActionGroup kGroupOfAction[] = {
#define UMBER_ROW(enumerator, group) ActionGroup::group,
    UMBER_HLSL_ACTIONS(UMBER_ROW)
#undef UMBER_ROW
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_ACTION_H_
