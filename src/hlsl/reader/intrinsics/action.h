// What a call of a built-in function or method does. Each group has its file in lower/intrinsics/.
#ifndef UMBER_HLSL_READER_INTRINSICS_ACTION_H_
#define UMBER_HLSL_READER_INTRINSICS_ACTION_H_

#include <cstdint>

namespace umber::hlsl::reader {

// X(enumerator, a Group of lower_intrinsic.cc). A comment in brackets says what the row's `detail`
// holds.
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
  X(SinCos, kMath)                                                       \
  X(Split, kMath) /* [core::Op] */                                       \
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
  X(QueryTexture, kTexture) /* [core::Op] */                             \
  X(LoadTexel, kTexture)                                                 \
  X(TextureDimensions, kTexture)                                         \
  X(LoadElement, kBuffer)                                                \
  X(BufferDimensions, kBuffer)                                           \
  X(MoveCounter, kBuffer) /* [whether it goes up] */                     \
  X(Append, kBuffer)                                                     \
  X(Consume, kBuffer)                                                    \
  X(LoadBytes, kByteAccess)                                              \
  X(StoreBytes, kByteAccess)                                             \
  X(TraceRay, kRay)                                                      \
  X(CallShader, kRay)                                                    \
  X(ReportHit, kRay)                                                     \
  X(TransposedBuiltin, kRay) /* [core::Builtin] */                       \
  X(QueryStart, kRay)                                                    \
  X(QueryOperation, kRay) /* [core::Op] */                               \
  X(QueryCandidate, kRay) /* [core::RayProperty] */                      \
  X(QueryCommitted, kRay) /* [core::RayProperty] */                      \
  X(ReadClock, kVulkan)                                                  \
  X(ExecutionMode, kVulkan) /* [whether it takes ids] */                 \
  X(RawLoad, kVulkan)                                                    \
  X(RawStore, kVulkan)                                                   \
  X(Pointee, kVulkan)                                                    \
  X(StaticPointerCast, kVulkan)                                          \
  X(ReinterpretPointerCast, kVulkan)                                     \
  X(IsolineFactors, kTessellation)                                       \
  X(PatchFactors, kTessellation) /* [core::Op] that combines the edges. */ \
  X(EmitVertex, kStream)                                                 \
  X(RestartStrip, kStream)                                               \
  X(SetMeshOutputCounts, kMesh)                                          \
  X(DispatchMesh, kAmplification)
// clang-format on

enum class Action : uint8_t {
#define UMBER_ROW(enumerator, group) k##enumerator,
  UMBER_HLSL_ACTIONS(UMBER_ROW)
#undef UMBER_ROW
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_ACTION_H_
