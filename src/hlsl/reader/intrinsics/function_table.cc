// Every built-in function.
#include "core/ir/stage.h"
#include "hlsl/reader/intrinsics/table.h"

namespace umber::hlsl::reader {
namespace patterns {
namespace {

using core::Builtin;
using core::Op;
using enum Action;

constexpr Generic kNumbers = {Domain::kNumber};
constexpr Generic kFloats = {Domain::kNarrowFloat};
constexpr Generic kWideFloats = {Domain::kFloat};
constexpr Generic kIntegers = {Domain::kInteger};
constexpr Generic kUnsigneds = {Domain::kUnsigned};
constexpr Generic kFloatVectors = {Domain::kNarrowFloat, Shapes::kVector};
constexpr Generic kAtomics = {Domain::kAtomicInteger};

constexpr Pattern kT3 = {Of::kGeneric, Shape::kVector, Basic::kBool, 3};
constexpr Pattern kT4 = {Of::kGeneric, Shape::kVector, Basic::kBool, 4};
constexpr Pattern kHalf2 = {Of::kHalf, Shape::kVector, Basic::kBool, 2};
constexpr Pattern kBools = Each(Basic::kBool);
constexpr Pattern kUints = Each(Basic::kUint);
constexpr Pattern kDoubles = Each(Basic::kDouble);
constexpr Pattern kSignedBytes = One(Basic::kInt8Packed);
constexpr Pattern kUnsignedBytes = One(Basic::kUint8Packed);
constexpr Pattern kDestination = kScalarT.By(Passing::kPlace);
constexpr Pattern kOriginal = Out(kScalarT);
constexpr Pattern kPayload = kAnything.By(Passing::kInOut);
constexpr Pattern kSampler = Handle(Object::kSamplerState);
constexpr Pattern kPointer = {Of::kPointer};

constexpr uint32_t kGroup = core::kBarrierWorkgroupMemory;
constexpr uint32_t kDevice = core::kBarrierDeviceMemory;
constexpr uint32_t kSync = core::kBarrierWaits;

// clang-format off
constexpr IntrinsicRow kRows[] = {
    // Mathematics.
    {"acos", Op::kAcos, kT, {kT}, kFloats},
    {"asin", Op::kAsin, kT, {kT}, kFloats},
    {"atan", Op::kAtan, kT, {kT}, kFloats},
    {"ceil", Op::kCeil, kT, {kT}, kFloats},
    {"cos", Op::kCos, kT, {kT}, kFloats},
    {"cosh", Op::kCosh, kT, {kT}, kFloats},
    {"degrees", Op::kDegrees, kT, {kT}, kFloats},
    {"exp", Op::kExp, kT, {kT}, kFloats},
    {"exp2", Op::kExp2, kT, {kT}, kFloats},
    {"floor", Op::kFloor, kT, {kT}, kFloats},
    {"frac", Op::kFract, kT, {kT}, kFloats},
    {"log", Op::kLog, kT, {kT}, kFloats},
    {"log2", Op::kLog2, kT, {kT}, kFloats},
    {"radians", Op::kRadians, kT, {kT}, kFloats},
    {"round", Op::kRound, kT, {kT}, kFloats},
    {"rsqrt", Op::kInverseSqrt, kT, {kT}, kFloats},
    {"sin", Op::kSin, kT, {kT}, kFloats},
    {"sinh", Op::kSinh, kT, {kT}, kFloats},
    {"sqrt", Op::kSqrt, kT, {kT}, kFloats},
    {"tan", Op::kTan, kT, {kT}, kFloats},
    {"tanh", Op::kTanh, kT, {kT}, kFloats},
    {"trunc", Op::kTrunc, kT, {kT}, kFloats},
    {"atan2", Op::kAtan2, kT, {kT, kT}, kFloats},
    {"fmod", Op::kRem, kT, {kT, kT}, kFloats},
    {"pow", Op::kPow, kT, {kT, kT}, kFloats},
    {"step", Op::kStep, kT, {kT, kT}, kFloats},
    {"lerp", Op::kMix, kT, {kT, kT, kT}, kFloats},
    {"smoothstep", Op::kSmoothstep, kT, {kT, kT, kT}, kFloats},
    {"abs", Op::kAbs, kT, {kT}, kNumbers},
    {"clamp", Op::kClamp, kT, {kT, kT, kT}, kNumbers},
    {"saturate", Op::kSaturate, kT, {kT}, kWideFloats},
    {"fma", Op::kFma, kT, {kT, kT, kT}, kWideFloats},
    {"mad", kMad, kT, {kT, kT, kT}, kNumbers},
    {"max", {kMinOrMax, Op::kMax}, kT, {kT, kT}, kNumbers},
    {"min", {kMinOrMax, Op::kMin}, kT, {kT, kT}, kNumbers},
    {"sign", kSign, Each(Basic::kInt), {kT}, kNumbers},
    {"rcp", kReciprocal, kT, {kT}, kWideFloats},
    {"log10", kLog10, kT, {kT}, kFloats},
    {"ldexp", kLdexp, kT, {kT, kT}, kFloats},
    {"frexp", {kSplit, Op::kFrexp}, kT, {kT, Out(kT)}, kFloats},
    {"modf", {kSplit, Op::kModf}, kT, {kT, Out(kT)}, kFloats},
    {"sincos", kSinCos, kVoid, {kT, Out(kT), Out(kT)}, kFloats},
    {"isinf", Op::kIsInf, kBools, {kT}, kWideFloats},
    {"isnan", Op::kIsNan, kBools, {kT}, kWideFloats},
    {"isfinite", kIsFinite, kBools, {kT}, kWideFloats},
    {"isnormal", kIsNormal, kBools, {kT}, kFloats},
    {"lit", kLit, kT4, {kScalarT, kScalarT, kScalarT}, kFloats},
    {"dst", kDst, kT4, {kT4, kT4}, kNumbers},
    {"and", Op::kAnd, kBools, {kBools, kBools}},
    {"or", Op::kOr, kBools, {kBools, kBools}},
    {"select", Op::kSelect, kT, {kBools, kT, kT}},

    // Vectors and matrices.
    {"all", {kReduce, Op::kAll}, kBool, {kBools}},
    {"any", {kReduce, Op::kAny}, kBool, {kBools}},
    {"cross", Op::kCross, kT3, {kT3, kT3}, kFloats},
    {"distance", Op::kDistance, kScalarT, {kT, kT}, kFloatVectors},
    {"faceforward", Op::kFaceForward, kT, {kT, kT, kT}, kFloatVectors},
    {"length", Op::kLength, kScalarT, {kT}, kFloatVectors},
    {"normalize", Op::kNormalize, kT, {kT}, kFloatVectors},
    {"reflect", Op::kReflect, kT, {kT, kT}, kFloatVectors},
    {"refract", Op::kRefract, kT, {kT, kT, kScalarT}, kFloatVectors},
    {"dot", kDot, kScalarT, {kT, kT}, {Domain::kNumber, Shapes::kVector}},
    {"dot2add", kDot2Add, kFloat, {kHalf2, kHalf2, kFloat}},
    {"mul", kMul, kT, {kT, kT}, kNumbers},  // Its shapes have rules of their own.
    {"transpose", kTranspose, {Of::kGeneric, Shape::kTransposed}, {kT},
     {Domain::kAny, Shapes::kMatrix}},
    {"determinant", kDeterminant, kScalarT, {kT}, {Domain::kNarrowFloat, Shapes::kSquare}},

    // Bits.
    {"asfloat", kReinterpret, Each(Basic::kFloat), {kT}, {Domain::kBits32}},
    {"asint", kReinterpret, Each(Basic::kInt), {kT}, {Domain::kBits32}},
    {"asuint", kReinterpret, kUints, {kT}, {Domain::kBits32}},
    {"asuint", kSplitDouble, kVoid, {kDoubles, Out(kUints), Out(kUints)}},
    {"asdouble", kJoinDouble, kDoubles, {kUints, kUints}},
    {"asfloat16", kReinterpret, Each(Basic::kFloat16), {kT}, {Domain::kBits16}},
    {"asint16", kReinterpret, Each(Basic::kInt16), {kT}, {Domain::kBits16}},
    {"asuint16", kReinterpret, Each(Basic::kUint16), {kT}, {Domain::kBits16}},
    {"countbits", kCountBits, kUints, {kT}, kIntegers},
    {"firstbithigh", kFirstBitHigh, kUints, {kT}, kIntegers},
    {"firstbitlow", kFirstBitLow, kUints, {kT}, kIntegers},
    {"reversebits", kReverseBits, kT, {kT}, kIntegers},
    {"f16tof32", kHalfToFloat, Each(Basic::kFloat), {kUints}},
    {"f32tof16", kFloatToHalf, kUints, {Each(Basic::kFloat)}},
    {"pack_s8", {kPack, Op::kPack4xI8}, kSignedBytes, {kT4}, kIntegers},
    {"pack_u8", {kPack, Op::kPack4xU8}, kUnsignedBytes, {kT4}, kIntegers},
    {"pack_clamp_s8", {kPack, Op::kPack4xI8Clamp}, kSignedBytes, {kT4}, {Domain::kSigned}},
    {"pack_clamp_u8", kPackClampedUnsigned, kUnsignedBytes, {kT4}, {Domain::kSigned}},
    {"unpack_s8s16", {kUnpack, Op::kUnpack4xI8}, Components(Basic::kInt16, 4), {kSignedBytes}},
    {"unpack_s8s32", {kUnpack, Op::kUnpack4xI8}, Components(Basic::kInt, 4), {kSignedBytes}},
    {"unpack_u8u16", {kUnpack, Op::kUnpack4xU8}, Components(Basic::kUint16, 4), {kUnsignedBytes}},
    {"unpack_u8u32", {kUnpack, Op::kUnpack4xU8}, kUint4, {kUnsignedBytes}},
    {"dot4add_i8packed", {kDot4Add, Op::kDot4I8Packed}, kInt, {kUint, kUint, kInt}},
    {"dot4add_u8packed", {kDot4Add, Op::kDot4U8Packed}, kUint, {kUint, kUint, kUint}},
    {"D3DCOLORtoUBYTE4", kColorToBytes, Components(Basic::kInt, 4), {kFloat4}},
    {"msad4", kMaskedDifferences, kUint4, {kUint, kUint2, kUint4}},
    {"AddUint64", kAddUint64, kUints, {kUints, kUints}, {Domain::kAny, Shapes::kVector}},

    // Pixels and resources.
    {"ddx", {kDerivative, Op::kDpdx}, kT, {kT}, kFloats},
    {"ddx_coarse", {kDerivative, Op::kDpdxCoarse}, kT, {kT}, kFloats},
    {"ddx_fine", {kDerivative, Op::kDpdxFine}, kT, {kT}, kFloats},
    {"ddy", {kDerivative, Op::kDpdy}, kT, {kT}, kFloats},
    {"ddy_coarse", {kDerivative, Op::kDpdyCoarse}, kT, {kT}, kFloats},
    {"ddy_fine", {kDerivative, Op::kDpdyFine}, kT, {kT}, kFloats},
    {"fwidth", {kDerivative, Op::kFwidth}, kT, {kT}, kFloats},
    {"clip", kClip, kVoid, {kT}, kFloats},
    {"IsHelperLane", kIsHelperLane, kBool},
    {"EvaluateAttributeCentroid", {kAttribute, Op::kAttributeAtCentroid}, kT, {kT}, kFloats},
    {"EvaluateAttributeAtSample", {kAttribute, Op::kAttributeAtSample}, kT, {kT, kUint}, kFloats},
    {"EvaluateAttributeSnapped", {kAttribute, Op::kAttributeAtOffset}, kT,
     {kT, Components(Basic::kInt, 2)}, kFloats},
    {"GetAttributeAtVertex", {kAttribute, Op::kAttributeAtVertex}, kT, {kT, kUint}},
    {"CheckAccessFullyMapped", Op::kIsResident, kBool, {kUint}},
    {"NonUniformResourceIndex", kNonUniform, kT, {kT}},
    {"printf", kPrint, kVoid, {{Of::kString}, kTheRest}},
    {"DebugBreak", Op::kDebugBreak, kVoid, {}, {}, 10},

    // Synchronization.
    {"AllMemoryBarrier", {kFixedBarrier, kGroup | kDevice}, kVoid},
    {"AllMemoryBarrierWithGroupSync", {kFixedBarrier, kGroup | kDevice | kSync}, kVoid},
    {"DeviceMemoryBarrier", {kFixedBarrier, kDevice}, kVoid},
    {"DeviceMemoryBarrierWithGroupSync", {kFixedBarrier, kDevice | kSync}, kVoid},
    {"GroupMemoryBarrier", {kFixedBarrier, kGroup}, kVoid},
    {"GroupMemoryBarrierWithGroupSync", {kFixedBarrier, kGroup | kSync}, kVoid},
    {"Barrier", kBarrier, kVoid, {kAnything, kUint}, {}, 8},
    {"InterlockedAdd", {kInterlocked, Op::kAtomicAdd}, kVoid,
     {kDestination, kScalarT, Optional(kOriginal)}, kAtomics},
    {"InterlockedAnd", {kInterlocked, Op::kAtomicAnd}, kVoid,
     {kDestination, kScalarT, Optional(kOriginal)}, kAtomics},
    {"InterlockedMax", {kInterlocked, Op::kAtomicMax}, kVoid,
     {kDestination, kScalarT, Optional(kOriginal)}, kAtomics},
    {"InterlockedMin", {kInterlocked, Op::kAtomicMin}, kVoid,
     {kDestination, kScalarT, Optional(kOriginal)}, kAtomics},
    {"InterlockedOr", {kInterlocked, Op::kAtomicOr}, kVoid,
     {kDestination, kScalarT, Optional(kOriginal)}, kAtomics},
    {"InterlockedXor", {kInterlocked, Op::kAtomicXor}, kVoid,
     {kDestination, kScalarT, Optional(kOriginal)}, kAtomics},
    {"InterlockedExchange", {kInterlocked, Op::kAtomicExchange}, kVoid,
     {kDestination, kScalarT, kOriginal}, {Domain::kAtomicNumber}},
    {"InterlockedCompareStore", {kInterlocked, Op::kAtomicCompareExchange}, kVoid,
     {kDestination, kScalarT, kScalarT}, kAtomics},
    {"InterlockedCompareExchange", {kInterlocked, Op::kAtomicCompareExchange}, kVoid,
     {kDestination, kScalarT, kScalarT, kOriginal}, kAtomics},
    {"InterlockedCompareStoreFloatBitwise", kUnsupported, kVoid, {kDestination, kScalarT, kScalarT},
     {Domain::kAtomicFloat}},
    {"InterlockedCompareExchangeFloatBitwise", kUnsupported, kVoid,
     {kDestination, kScalarT, kScalarT, kOriginal}, {Domain::kAtomicFloat}},

    // Waves and quads.
    {"WaveGetLaneCount", {kBuiltin, Builtin::kSubgroupSize}, kUint},
    {"WaveGetLaneIndex", {kBuiltin, Builtin::kSubgroupInvocationId}, kUint},
    {"GetGroupWaveCount", {kBuiltin, Builtin::kNumSubgroups}, kUint, {}, {}, 10},
    {"GetGroupWaveIndex", {kBuiltin, Builtin::kSubgroupId}, kUint, {}, {}, 10},
    {"WaveIsFirstLane", Op::kSubgroupElect, kBool},
    {"WaveActiveAllTrue", Op::kSubgroupAll, kBool, {kBool}},
    {"WaveActiveAnyTrue", Op::kSubgroupAny, kBool, {kBool}},
    {"WaveActiveAllEqual", kAllEqual, kBools, {kT}},
    {"WaveActiveBallot", Op::kSubgroupBallot, kUint4, {kBool}},
    {"WaveActiveCountBits", Op::kSubgroupCountBits, kUint, {kBool}},
    {"WavePrefixCountBits", Op::kSubgroupExclusiveCountBits, kUint, {kBool}},
    {"WaveActiveBitAnd", Op::kSubgroupAnd, kT, {kT}, kUnsigneds},
    {"WaveActiveBitOr", Op::kSubgroupOr, kT, {kT}, kUnsigneds},
    {"WaveActiveBitXor", Op::kSubgroupXor, kT, {kT}, kUnsigneds},
    {"WaveActiveMax", Op::kSubgroupMax, kT, {kT}, kNumbers},
    {"WaveActiveMin", Op::kSubgroupMin, kT, {kT}, kNumbers},
    {"WaveActiveProduct", Op::kSubgroupMul, kT, {kT}, kNumbers},
    {"WaveActiveSum", Op::kSubgroupAdd, kT, {kT}, kNumbers},
    {"WavePrefixProduct", Op::kSubgroupExclusiveMul, kT, {kT}, kNumbers},
    {"WavePrefixSum", Op::kSubgroupExclusiveAdd, kT, {kT}, kNumbers},
    {"WaveReadLaneAt", Op::kSubgroupShuffle, kT, {kT, kUint}},
    {"WaveReadLaneFirst", Op::kSubgroupBroadcastFirst, kT, {kT}},
    {"WaveMatch", kMatch, kUint4, {kT}},
    {"WaveMultiPrefixCountBits", kPartitionedCountBits, kUint, {kBool, kUint4}},
    {"WaveMultiPrefixBitAnd", Op::kSubgroupPartitionedAnd, kT, {kT, kUint4}, kIntegers},
    {"WaveMultiPrefixBitOr", Op::kSubgroupPartitionedOr, kT, {kT, kUint4}, kIntegers},
    {"WaveMultiPrefixBitXor", Op::kSubgroupPartitionedXor, kT, {kT, kUint4}, kIntegers},
    {"WaveMultiPrefixProduct", Op::kSubgroupPartitionedMul, kT, {kT, kUint4}, kNumbers},
    {"WaveMultiPrefixSum", Op::kSubgroupPartitionedAdd, kT, {kT, kUint4}, kNumbers},
    {"QuadReadAcrossDiagonal", Op::kQuadSwapDiagonal, kT, {kT}},
    {"QuadReadAcrossX", Op::kQuadSwapX, kT, {kT}},
    {"QuadReadAcrossY", Op::kQuadSwapY, kT, {kT}},
    {"QuadReadLaneAt", Op::kQuadBroadcast, kT, {kT, kUint}},
    {"QuadAll", {kQuadVote, Op::kAnd}, kBool, {kBool}},
    {"QuadAny", {kQuadVote, Op::kOr}, kBool, {kBool}},

    // Tessellation.
    {"ProcessIsolineTessFactors", kIsolineFactors, kVoid, {kFloat, kFloat, Out(kFloat), Out(kFloat)}},
    {"ProcessTriTessFactorsAvg", {kPatchFactors, Op::kAdd}, kVoid,
     {kFloat3, kFloat, Out(kFloat3), Out(kFloat), Out(kFloat)}},
    {"ProcessTriTessFactorsMax", {kPatchFactors, Op::kMaxNumber}, kVoid,
     {kFloat3, kFloat, Out(kFloat3), Out(kFloat), Out(kFloat)}},
    {"ProcessTriTessFactorsMin", {kPatchFactors, Op::kMinNumber}, kVoid,
     {kFloat3, kFloat, Out(kFloat3), Out(kFloat), Out(kFloat)}},
    {"ProcessQuadTessFactorsAvg", {kPatchFactors, Op::kAdd}, kVoid,
     {kFloat4, kFloat, Out(kFloat4), Out(kFloat2), Out(kFloat2)}},
    {"ProcessQuadTessFactorsMax", {kPatchFactors, Op::kMaxNumber}, kVoid,
     {kFloat4, kFloat, Out(kFloat4), Out(kFloat2), Out(kFloat2)}},
    {"ProcessQuadTessFactorsMin", {kPatchFactors, Op::kMinNumber}, kVoid,
     {kFloat4, kFloat, Out(kFloat4), Out(kFloat2), Out(kFloat2)}},
    {"Process2DQuadTessFactorsAvg", {kPatchFactors, Op::kAdd}, kVoid,
     {kFloat4, kFloat2, Out(kFloat4), Out(kFloat2), Out(kFloat2)}},
    {"Process2DQuadTessFactorsMax", {kPatchFactors, Op::kMaxNumber}, kVoid,
     {kFloat4, kFloat2, Out(kFloat4), Out(kFloat2), Out(kFloat2)}},
    {"Process2DQuadTessFactorsMin", {kPatchFactors, Op::kMinNumber}, kVoid,
     {kFloat4, kFloat2, Out(kFloat4), Out(kFloat2), Out(kFloat2)}},

    // Mesh and ray tracing stages.
    {"SetMeshOutputCounts", kSetMeshOutputCounts, kVoid, {kUint, kUint}},
    {"DispatchMesh", kDispatchMesh, kVoid, {kUint, kUint, kUint, kAnything.By(Passing::kPlace)}},
    {"TraceRay", kTraceRay, kVoid, {kScene, kUint, kUint, kUint, kUint, kUint, kRay, kPayload}},
    {"CallShader", kCallShader, kVoid, {kUint, kPayload}},
    {"ReportHit", kReportHit, kBool, {kFloat, kUint, kAnything}},
    {"IgnoreHit", Op::kIgnoreHit, kVoid},
    {"AcceptHitAndEndSearch", Op::kAcceptHit, kVoid},
    {"DispatchRaysIndex", {kBuiltin, Builtin::kLaunchId}, kUint3},
    {"DispatchRaysDimensions", {kBuiltin, Builtin::kLaunchSize}, kUint3},
    {"WorldRayOrigin", {kBuiltin, Builtin::kWorldRayOrigin}, kFloat3},
    {"WorldRayDirection", {kBuiltin, Builtin::kWorldRayDirection}, kFloat3},
    {"ObjectRayOrigin", {kBuiltin, Builtin::kObjectRayOrigin}, kFloat3},
    {"ObjectRayDirection", {kBuiltin, Builtin::kObjectRayDirection}, kFloat3},
    {"RayTMin", {kBuiltin, Builtin::kRayMinimum}, kFloat},
    {"RayTCurrent", {kBuiltin, Builtin::kRayMaximum}, kFloat},
    {"RayFlags", {kBuiltin, Builtin::kRayFlags}, kUint},
    {"InstanceIndex", {kBuiltin, Builtin::kHitInstanceIndex}, kUint},
    {"InstanceID", {kBuiltin, Builtin::kHitInstanceCustomIndex}, kUint},
    {"GeometryIndex", {kBuiltin, Builtin::kHitGeometryIndex}, kUint},
    {"PrimitiveIndex", {kBuiltin, Builtin::kPrimitiveIndex}, kUint},
    {"HitKind", {kBuiltin, Builtin::kHitKind}, kUint},
    {"ObjectToWorld", {kTransposedBuiltin, Builtin::kObjectToWorld}, kFloat3x4},
    {"ObjectToWorld3x4", {kTransposedBuiltin, Builtin::kObjectToWorld}, kFloat3x4},
    {"ObjectToWorld4x3", {kBuiltin, Builtin::kObjectToWorld}, kFloat4x3},
    {"WorldToObject", {kTransposedBuiltin, Builtin::kWorldToObject}, kFloat3x4},
    {"WorldToObject3x4", {kTransposedBuiltin, Builtin::kWorldToObject}, kFloat3x4},
    {"WorldToObject4x3", {kBuiltin, Builtin::kWorldToObject}, kFloat4x3},

    // Vulkan's own.
    {"vk::ReadClock", kReadClock, kUint64, {kUint}},
    {"vk::ext_execution_mode", kExecutionMode, kVoid, {kUint, kTheRest}},
    {"vk::ext_execution_mode_id", {kExecutionMode, true}, kVoid, {kUint, kTheRest}},
    {"vk::RawBufferLoad", kRawLoad, kTemplate, {kUint64, Optional(kUint)}},
    {"vk::RawBufferStore", kRawStore, kVoid, {kUint64, kTemplate, Optional(kUint)}},
    {"vk::static_pointer_cast", kStaticPointerCast, kPointer, {kPointer}},
    {"vk::reinterpret_pointer_cast", kReinterpretPointerCast, kPointer, {kPointer}},

    // Code that no entry point reaches may call these.
    {"GetRemainingRecursionLevels", kNotImplemented, kUint, {}, {}, 8},
    {"abort", kUnsupported, kVoid},
    {"source_mark", kUnsupported, kVoid},
    {"GetRenderTargetSampleCount", kUnsupported, kUint},
    {"GetRenderTargetSamplePosition", kUnsupported, kFloat2, {kInt}},
    {"tex1D", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex1Dbias", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex1Dgrad", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex1Dlod", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex1Dproj", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex2D", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex2Dbias", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex2Dgrad", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex2Dlod", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex2Dproj", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex3D", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex3Dbias", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex3Dgrad", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex3Dlod", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"tex3Dproj", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"texCUBE", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"texCUBEbias", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"texCUBEgrad", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"texCUBElod", kUnsupported, kFloat4, {kSampler, kTheRest}},
    {"texCUBEproj", kUnsupported, kFloat4, {kSampler, kTheRest}},
};
// clang-format on

}  // namespace
}  // namespace patterns

constinit const IntrinsicTable kFunctionTable(patterns::kRows);

}  // namespace umber::hlsl::reader
