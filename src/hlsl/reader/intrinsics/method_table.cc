// Every object's methods.
#include "hlsl/reader/intrinsics/table.h"

namespace umber::hlsl::reader {
namespace patterns {
namespace {

using core::Op;
using core::RayProperty;
using enum Action;
using On = Receiver;

constexpr Pattern kElement = {Of::kElement};
constexpr Pattern kChannels = {Of::kChannel, Shape::kVector, Basic::kBool, 4};

constexpr Pattern kSampler = Handle(Object::kSamplerState).As(Role::kSampler);
constexpr Pattern kComparer = Handle(Object::kSamplerComparisonState).As(Role::kSampler);
constexpr Pattern kAnySampler = Pattern{Of::kAnySampler}.As(Role::kSampler);
constexpr Pattern kAxes = {Of::kFixed, Shape::kSpatial, Basic::kFloat};
constexpr Pattern kAt = Pattern{Of::kFixed, Shape::kCoordinates, Basic::kFloat}.As(Role::kLocation);
constexpr Pattern kTexel = Pattern{Of::kFixed, Shape::kLocation, Basic::kInt}.As(Role::kLocation);
constexpr Pattern kSampleIndex = kInt.As(Role::kSampleIndex);
constexpr Pattern kReference = kFloat.As(Role::kReference);
constexpr Pattern kLevel = kFloat.As(Role::kLevel);
constexpr Pattern kBias = kFloat.As(Role::kBias);
constexpr Pattern kDdx = kAxes.As(Role::kDdx);
constexpr Pattern kDdy = kAxes.As(Role::kDdy);
constexpr Pattern kShift = Pattern{Of::kFixed, Shape::kSpatial, Basic::kInt}.As(Role::kOffset);
constexpr Pattern kOffset = Optional(kShift);
constexpr Pattern kClamp = Optional(kFloat.As(Role::kClamp));
constexpr Pattern kStatus = Optional(Out(kUint).As(Role::kStatus));

constexpr Pattern kCount = Out(kUint);
constexpr Pattern kWidth = kCount.As(Role::kWidth);
constexpr Pattern kHeight = kCount.As(Role::kHeight);
constexpr Pattern kDepth = kCount.As(Role::kDepth);
constexpr Pattern kLayers = kCount.As(Role::kLayerCount);

constexpr Pattern kOriginal = Out(kScalarT);
constexpr Generic kWords = {Domain::kWord};

// A gather's second form has an offset for each texel.
// clang-format off
#define UMBER_GATHER(name, lowered, ...)                                      \
  {On::kGathered, name, lowered, kChannels, {__VA_ARGS__, kOffset, kStatus}}, \
  {On::kGatheredFlat, name, lowered, kChannels,                               \
   {__VA_ARGS__, kShift, kShift, kShift, kShift, kStatus}}

#define UMBER_INTERLOCKED(name)                                                       \
  {On::kWritableBytes, "Interlocked" #name, {kInterlocked, Op::kAtomic##name}, kVoid, \
   {kUint, kScalarT, Optional(kOriginal)}, kWords},                                   \
  {On::kWritableBytes, "Interlocked" #name "64", {kInterlocked, Op::kAtomic##name},  \
   kVoid, {kUint, kScalarT, Optional(kOriginal)}, {Domain::kDoubleWord}}

#define UMBER_HIT(name, property, type)                                              \
  {On::kRayQuery, "Candidate" name, {kQueryCandidate, RayProperty::property}, type}, \
  {On::kRayQuery, "Committed" name, {kQueryCommitted, RayProperty::property}, type}

constexpr IntrinsicRow kRows[] = {
    {On::kFiltered, "Sample", kSample, kElement, {kSampler, kAt, kOffset, kClamp, kStatus}},
    {On::kFiltered, "SampleBias", kSample, kElement,
     {kSampler, kAt, kBias, kOffset, kClamp, kStatus}},
    {On::kFiltered, "SampleGrad", kSample, kElement,
     {kSampler, kAt, kDdx, kDdy, kOffset, kClamp, kStatus}},
    {On::kFiltered, "SampleLevel", kSample, kElement, {kSampler, kAt, kLevel, kOffset, kStatus}},
    {On::kCompared, "SampleCmp", kSample, kFloat,
     {kComparer, kAt, kReference, kOffset, kClamp, kStatus}},
    {On::kCompared, "SampleCmpBias", kSample, kFloat,
     {kComparer, kAt, kReference, kBias, kOffset, kClamp, kStatus}},
    {On::kCompared, "SampleCmpGrad", kSample, kFloat,
     {kComparer, kAt, kReference, kDdx, kDdy, kOffset, kClamp, kStatus}},
    {On::kCompared, "SampleCmpLevel", kSample, kFloat,
     {kComparer, kAt, kReference, kLevel, kOffset, kStatus}},
    {On::kCompared, "SampleCmpLevelZero", kSampleLevelZero, kFloat,
     {kComparer, kAt, kReference, kOffset, kStatus}},
    {On::kFiltered, "CalculateLevelOfDetail", {kQueryTexture, Op::kTextureLevel}, kFloat,
     {kAnySampler, kAxes.As(Role::kLocation)}},
    {On::kFiltered, "CalculateLevelOfDetailUnclamped", {kQueryTexture, Op::kTextureLevelUnclamped},
     kFloat, {kAnySampler, kAxes.As(Role::kLocation)}},

    UMBER_GATHER("Gather", kGather, kSampler, kAt),
    UMBER_GATHER("GatherRed", kGather, kSampler, kAt),
    UMBER_GATHER("GatherGreen", Lowered(kGather, 1), kSampler, kAt),
    UMBER_GATHER("GatherBlue", Lowered(kGather, 2), kSampler, kAt),
    UMBER_GATHER("GatherAlpha", Lowered(kGather, 3), kSampler, kAt),
    UMBER_GATHER("GatherCmp", kGather, kComparer, kAt, kReference),
    UMBER_GATHER("GatherCmpRed", kGather, kComparer, kAt, kReference),
    UMBER_GATHER("GatherCmpGreen", kUnsupported, kComparer, kAt, kReference),
    UMBER_GATHER("GatherCmpBlue", kUnsupported, kComparer, kAt, kReference),
    UMBER_GATHER("GatherCmpAlpha", kUnsupported, kComparer, kAt, kReference),
    {On::kGatheredFlat, "GatherRaw", kUnsupported, kChannels, {kSampler, kAt, kOffset, kStatus}},

    {On::kFetched, "Load", kLoadTexel, kElement, {kTexel, kSampleIndex, kOffset, kStatus}},
    {On::kTyped, "Load", kLoadTexel, kElement, {kTexel, kSampleIndex, kStatus}},
    {On::kIndexed, "Load", kLoadElement, kElement, {kUint}},
    {On::kIndexed, "Load", kUnsupported, kElement, {kUint, kCount}},
    {On::kBytes, "Load", kLoadBytes, kTemplate, {kUint}},
    {On::kBytes, "Load", kUnsupported, kTemplate, {kUint, kCount}},
    {On::kBytes, "Load2", kLoadBytes, kUint2, {kUint}},
    {On::kBytes, "Load2", kUnsupported, kUint2, {kUint, kCount}},
    {On::kBytes, "Load3", kLoadBytes, kUint3, {kUint}},
    {On::kBytes, "Load3", kUnsupported, kUint3, {kUint, kCount}},
    {On::kBytes, "Load4", kLoadBytes, kUint4, {kUint}},
    {On::kBytes, "Load4", kUnsupported, kUint4, {kUint, kCount}},
    {On::kWritableBytes, "Store", kStoreBytes, kVoid, {kUint, kTemplate}},
    {On::kWritableBytes, "Store2", kStoreBytes, kVoid, {kUint, kUint2}},
    {On::kWritableBytes, "Store3", kStoreBytes, kVoid, {kUint, kUint3}},
    {On::kWritableBytes, "Store4", kStoreBytes, kVoid, {kUint, kUint4}},
    {On::kSubpass, "SubpassLoad", kLoadTexel, kElement, {kSampleIndex}},

    {On::kMeasured, "GetDimensions", kTextureDimensions, kVoid,
     {kWidth, kHeight, kDepth, kLayers, kCount.As(Role::kSampleCount)}},
    {On::kFiltered, "GetDimensions", kTextureDimensions, kVoid,
     {kUint.As(Role::kLevel), kWidth, kHeight, kDepth, kLayers, kCount.As(Role::kLevelCount)}},
    {On::kStructured, "GetDimensions", kBufferDimensions, kVoid, {kCount, kCount}},
    {On::kBytes, "GetDimensions", kBufferDimensions, kVoid, {kCount}},
    {On::kMultisampled, "GetSamplePosition", {kQueryTexture, Op::kTextureSamplePosition}, kFloat2,
     {kSampleIndex}},

    {On::kCounted, "IncrementCounter", {kMoveCounter, true}, kUint},
    {On::kCounted, "DecrementCounter", {kMoveCounter, false}, kUint},
    {On::kConsume, "Consume", kConsume, kElement},
    {On::kAppend, "Append", kAppend, kVoid, {kElement}},
    {On::kStream, "Append", kEmitVertex, kVoid, {kElement}},
    {On::kStream, "RestartStrip", kRestartStrip, kVoid},

    UMBER_INTERLOCKED(Add),
    UMBER_INTERLOCKED(And),
    UMBER_INTERLOCKED(Max),
    UMBER_INTERLOCKED(Min),
    UMBER_INTERLOCKED(Or),
    UMBER_INTERLOCKED(Xor),
    {On::kWritableBytes, "InterlockedExchange", {kInterlocked, Op::kAtomicExchange}, kVoid,
     {kUint, kUint, Out(kUint)}},
    {On::kWritableBytes, "InterlockedExchangeFloat", {kInterlocked, Op::kAtomicExchange}, kVoid,
     {kUint, kFloat, Out(kFloat)}},
    {On::kWritableBytes, "InterlockedExchange64", {kInterlocked, Op::kAtomicExchange}, kVoid,
     {kUint, kUint64, Out(kUint64)}},
    {On::kWritableBytes, "InterlockedCompareStore", {kInterlocked, Op::kAtomicCompareExchange},
     kVoid, {kUint, kUint, kUint}},
    {On::kWritableBytes, "InterlockedCompareStoreFloatBitwise",
     {kInterlocked, Op::kAtomicCompareExchange}, kVoid, {kUint, kFloat, kFloat}},
    {On::kWritableBytes, "InterlockedCompareStore64", {kInterlocked, Op::kAtomicCompareExchange}, kVoid,
     {kUint, kUint64, kUint64}},
    {On::kWritableBytes, "InterlockedCompareExchange", {kInterlocked, Op::kAtomicCompareExchange},
     kVoid, {kUint, kUint, kUint, Out(kUint)}},
    {On::kWritableBytes, "InterlockedCompareExchangeFloatBitwise",
     {kInterlocked, Op::kAtomicCompareExchange}, kVoid, {kUint, kFloat, kFloat, Out(kFloat)}},
    {On::kWritableBytes, "InterlockedCompareExchange64", {kInterlocked, Op::kAtomicCompareExchange}, kVoid,
     {kUint, kUint64, kUint64, Out(kUint64)}},

    {On::kFeedback, "WriteSamplerFeedback", kUnsupported, kVoid, {kTheRest}},
    {On::kFeedback, "WriteSamplerFeedbackBias", kUnsupported, kVoid, {kTheRest}},
    {On::kFeedback, "WriteSamplerFeedbackGrad", kUnsupported, kVoid, {kTheRest}},
    {On::kFeedback, "WriteSamplerFeedbackLevel", kUnsupported, kVoid, {kTheRest}},
    {On::kBufferPointer, "Get", kPointee, kElement},

    {On::kRayQuery, "TraceRayInline", kQueryStart, kVoid, {kScene, kUint, kUint, kRay}},
    {On::kRayQuery, "Proceed", {kQueryOperation, Op::kRayQueryProceed}, kBool},
    {On::kRayQuery, "Abort", {kQueryOperation, Op::kRayQueryAbort}, kVoid},
    {On::kRayQuery, "CommitNonOpaqueTriangleHit", {kQueryOperation, Op::kRayQueryCommitTriangle},
     kVoid},
    {On::kRayQuery, "CommitProceduralPrimitiveHit",
     {kQueryOperation, Op::kRayQueryCommitProcedural}, kVoid, {kFloat}},
    {On::kRayQuery, "RayFlags", {kQueryCandidate, RayProperty::kFlags}, kUint},
    {On::kRayQuery, "RayTMin", {kQueryCandidate, RayProperty::kMinDistance}, kFloat},
    {On::kRayQuery, "WorldRayOrigin", {kQueryCandidate, RayProperty::kWorldOrigin}, kFloat3},
    {On::kRayQuery, "WorldRayDirection", {kQueryCandidate, RayProperty::kWorldDirection}, kFloat3},
    {On::kRayQuery, "CandidateProceduralPrimitiveNonOpaque",
     {kQueryCandidate, RayProperty::kBoxIsOpaque}, kBool},
    {On::kRayQuery, "CandidateType", {kQueryCandidate, RayProperty::kType}, kUint},
    {On::kRayQuery, "CommittedStatus", {kQueryCommitted, RayProperty::kType}, kUint},
    {On::kRayQuery, "CandidateTriangleRayT", {kQueryCandidate, RayProperty::kDistance}, kFloat},
    {On::kRayQuery, "CommittedRayT", {kQueryCommitted, RayProperty::kDistance}, kFloat},
    UMBER_HIT("InstanceIndex", kInstanceIndex, kUint),
    UMBER_HIT("InstanceID", kInstanceId, kUint),
    UMBER_HIT("InstanceContributionToHitGroupIndex", kHitGroupOffset, kUint),
    UMBER_HIT("GeometryIndex", kGeometryIndex, kUint),
    UMBER_HIT("PrimitiveIndex", kPrimitiveIndex, kUint),
    UMBER_HIT("TriangleBarycentrics", kBarycentrics, kFloat2),
    UMBER_HIT("TriangleFrontFace", kFrontFace, kBool),
    UMBER_HIT("ObjectRayOrigin", kObjectOrigin, kFloat3),
    UMBER_HIT("ObjectRayDirection", kObjectDirection, kFloat3),
    UMBER_HIT("ObjectToWorld3x4", kObjectToWorld, kFloat3x4),
    UMBER_HIT("ObjectToWorld4x3", kObjectToWorld, kFloat4x3),
    UMBER_HIT("WorldToObject3x4", kWorldToObject, kFloat3x4),
    UMBER_HIT("WorldToObject4x3", kWorldToObject, kFloat4x3),
};
// clang-format on

#undef UMBER_GATHER
#undef UMBER_INTERLOCKED
#undef UMBER_HIT

}  // namespace
}  // namespace patterns

constinit const IntrinsicTable kMethodTable(patterns::kRows);

}  // namespace umber::hlsl::reader
