// An overload reads {what T may be, {parameters}, result, textures}.
#include "wgsl/reader/builtins/builtin_table.h"

namespace umber::wgsl::reader {
namespace {

// Scalars.
constexpr ScalarSet kNoT = 0;
constexpr ScalarSet kI32 = SetOf(Scalar::kI32);
constexpr ScalarSet kU32 = SetOf(Scalar::kU32);
constexpr ScalarSet kF32 = SetOf(Scalar::kF32);
constexpr ScalarSet kF16 = SetOf(Scalar::kF16);
constexpr ScalarSet kAbstractInt = SetOf(Scalar::kAbstractInt);
constexpr ScalarSet kAbstractFloat = SetOf(Scalar::kAbstractFloat);
constexpr ScalarSet kIntegers = kI32 | kU32;
constexpr ScalarSet kConcreteNumbers = kNumbers & kConcreteScalars;
constexpr ScalarSet kTexels = kIntegers | kF32;

// Patterns.
constexpr Pattern kVoid = {Form::kNothing};
constexpr Pattern kT = {Form::kScalar};
constexpr Pattern kComponents = {Form::kComponentsN};
constexpr Pattern kVector = {Form::kVectorN};
constexpr Pattern kVec3 = {Form::kVector3};
constexpr Pattern kVec4 = {Form::kVector4};

constexpr Pattern One(ScalarSet scalars) { return {Form::kScalar, scalars}; }
constexpr Pattern Vec2(ScalarSet scalars) { return {Form::kVector2, scalars}; }
constexpr Pattern Vec4(ScalarSet scalars) { return {Form::kVector4, scalars}; }
constexpr Pattern Components(ScalarSet scalars) { return {Form::kComponentsN, scalars}; }

// Logic and numbers.
constexpr Parameter kE = {"e", kComponents};
constexpr Parameter kE1 = {"e1", kComponents};
constexpr Parameter kE2 = {"e2", kComponents};
constexpr Parameter kE3 = {"e3", kComponents};
constexpr Parameter kVectorE1 = {"e1", kVector};
constexpr Parameter kVectorE2 = {"e2", kVector};
constexpr Parameter kBitOffset = {"offset", One(kU32)};
constexpr Parameter kBitCount = {"count", One(kU32)};
constexpr Parameter kWord = {"e", One(kU32)};

constexpr Overload kBitcast[] = {{kNumbers, {kE}, {Form::kChosenByCaller}}};
constexpr Overload kBoolReduction[] = {{kNoT, {{"e", Components(kBools)}}, One(kBools)}};
constexpr Overload kSelect[] = {
    {kAnyScalar, {{"f", kComponents}, {"t", kComponents}, {"cond", One(kBools)}}, kComponents},
    {kAnyScalar, {{"f", kVector}, {"t", kVector}, {"cond", {Form::kVectorN, kBools}}}, kVector},
};

constexpr Overload kFloat1[] = {{kFloats, {kE}, kComponents}};
constexpr Overload kFloat2[] = {{kFloats, {kE1, kE2}, kComponents}};
constexpr Overload kFloat3[] = {{kFloats, {kE1, kE2, kE3}, kComponents}};
constexpr Overload kSingleFloat[] = {{kF32, {kE}, kComponents}};
constexpr Overload kInteger1[] = {{kIntegers, {kE}, kComponents}};
constexpr Overload kNumber1[] = {{kNumbers, {kE}, kComponents}};
constexpr Overload kNumber2[] = {{kNumbers, {kE1, kE2}, kComponents}};
constexpr Overload kConcrete1[] = {{kConcreteNumbers, {kE}, kComponents}};
constexpr Overload kSign[] = {{kNumbers & ~kU32, {kE}, kComponents}};
constexpr Overload kClamp[] = {
    {kNumbers, {kE, {"low", kComponents}, {"high", kComponents}}, kComponents}};
constexpr Overload kFrexp[] = {{kFloats, {kE}, {Form::kFrexp}}};
constexpr Overload kModf[] = {{kFloats, {kE}, {Form::kModf}}};
constexpr Overload kLdexp[] = {
    {kAbstractFloat, {kE1, {"e2", Components(kAbstractInt)}}, kComponents},
    {kF32 | kF16, {kE1, {"e2", Components(kI32)}}, kComponents},
};
constexpr Overload kMix[] = {
    {kFloats, {kE1, kE2, kE3}, kComponents},
    {kFloats, {kVectorE1, kVectorE2, {"e3", kT}}, kVector},
};

// Vectors and matrices.
constexpr Overload kVector1[] = {{kFloats, {{"e", kVector}}, kVector}};
constexpr Overload kVector2[] = {{kFloats, {kVectorE1, kVectorE2}, kVector}};
constexpr Overload kVector3[] = {{kFloats, {kVectorE1, kVectorE2, {"e3", kVector}}, kVector}};
constexpr Overload kRefract[] = {{kFloats, {kVectorE1, kVectorE2, {"e3", kT}}, kVector}};
constexpr Overload kCross[] = {{kFloats, {{"a", kVec3}, {"b", kVec3}}, kVec3}};
constexpr Overload kDot[] = {{kNumbers, {kVectorE1, kVectorE2}, kT}};
constexpr Overload kLength[] = {{kFloats, {kE}, kT}};
constexpr Overload kDistance[] = {{kFloats, {kE1, kE2}, kT}};
constexpr Overload kDeterminant[] = {{kFloats, {{"e", {Form::kSquareMatrix}}}, kT}};
constexpr Overload kTranspose[] = {{kFloats, {{"e", {Form::kMatrix}}}, {Form::kTransposed}}};

// Bits.
constexpr Overload kExtractBits[] = {{kIntegers, {kE, kBitOffset, kBitCount}, kComponents}};
constexpr Overload kInsertBits[] = {
    {kIntegers, {kE, {"newbits", kComponents}, kBitOffset, kBitCount}, kComponents}};
constexpr Overload kDotSignedBytes[] = {{kNoT, {{"e1", One(kU32)}, {"e2", One(kU32)}}, One(kI32)}};
constexpr Overload kDotUnsignedBytes[] = {
    {kNoT, {{"e1", One(kU32)}, {"e2", One(kU32)}}, One(kU32)}};
constexpr Overload kPack2[] = {{kNoT, {{"e", Vec2(kF32)}}, One(kU32)}};
constexpr Overload kPack4[] = {{kNoT, {{"e", Vec4(kF32)}}, One(kU32)}};
constexpr Overload kPackSigned[] = {{kNoT, {{"e", Vec4(kI32)}}, One(kU32)}};
constexpr Overload kPackUnsigned[] = {{kNoT, {{"e", Vec4(kU32)}}, One(kU32)}};
constexpr Overload kUnpack2[] = {{kNoT, {kWord}, Vec2(kF32)}};
constexpr Overload kUnpack4[] = {{kNoT, {kWord}, Vec4(kF32)}};
constexpr Overload kUnpackSigned[] = {{kNoT, {kWord}, Vec4(kI32)}};
constexpr Overload kUnpackUnsigned[] = {{kNoT, {kWord}, Vec4(kU32)}};

// A texture set is a class and a shape, as in `kDepth & kCube`.
constexpr TextureSet OfClass(TextureClass texture_class) {
  const TextureSet first = SetOf(texture_class, TextureShape::k1d);
  return (first << kTextureSetShapes) - first;
}
constexpr TextureSet OfShape(TextureShape shape) {
  return SetOf(TextureClass::kSampled, shape) | SetOf(TextureClass::kDepth, shape) |
         SetOf(TextureClass::kStorage, shape) | SetOf(TextureClass::kExternal, shape);
}

constexpr TextureSet k1d = OfShape(TextureShape::k1d);
constexpr TextureSet k2d = OfShape(TextureShape::k2d);
constexpr TextureSet k2dArray = OfShape(TextureShape::k2dArray);
constexpr TextureSet k3d = OfShape(TextureShape::k3d);
constexpr TextureSet kCube = OfShape(TextureShape::kCube);
constexpr TextureSet kCubeArray = OfShape(TextureShape::kCubeArray);
constexpr TextureSet kMultisampled = OfShape(TextureShape::k2dMultisampled);
constexpr TextureSet kFlat = k1d | k2d | k3d;
constexpr TextureSet kArrayed = k2dArray | kCubeArray;

constexpr TextureSet kSampled =
    OfClass(TextureClass::kSampled) & (kFlat | kCube | kArrayed | kMultisampled);
constexpr TextureSet kDepth =
    OfClass(TextureClass::kDepth) & (k2d | kCube | kArrayed | kMultisampled);
constexpr TextureSet kStorage = OfClass(TextureClass::kStorage) & (kFlat | k2dArray);
constexpr TextureSet kExternal = OfClass(TextureClass::kExternal) & k2d;
constexpr TextureSet kSampledOrDepth = kSampled | kDepth;
constexpr TextureSet kMipmapped = kSampledOrDepth & ~kMultisampled;

constexpr Limits kOffsetLimits = {"each component of the offset", -8, 8, true};
constexpr Limits kComponentLimits = {"the component", 0, 4, true};

constexpr Parameter kTexture = {"t", {Form::kTexture}, TextureSlot::kTexture};
constexpr Parameter kSampler = {"s", {Form::kSampler}, TextureSlot::kSampler};
constexpr Parameter kComparer = {"s", {Form::kComparisonSampler}, TextureSlot::kSampler};
constexpr Parameter kCoords = {"coords", Components(kF32), TextureSlot::kCoordinates};
constexpr Parameter kTexelCoords = {"coords", Components(kIntegers), TextureSlot::kCoordinates};
constexpr Parameter kLayer = {"array_index", One(kIntegers), TextureSlot::kArrayIndex};
constexpr Parameter kLevel = {"level", One(kIntegers), TextureSlot::kLevel};
constexpr Parameter kFloatLevel = {"level", One(kF32), TextureSlot::kLevel};
constexpr Parameter kSampleIndex = {"sample_index", One(kIntegers), TextureSlot::kSampleIndex};
constexpr Parameter kBias = {"bias", One(kF32), TextureSlot::kBias};
constexpr Parameter kReference = {"depth_ref", One(kF32), TextureSlot::kDepthReference};
constexpr Parameter kDdx = {"ddx", Components(kF32), TextureSlot::kDdx};
constexpr Parameter kDdy = {"ddy", Components(kF32), TextureSlot::kDdy};
constexpr Parameter kOffset = {"offset", Components(kI32), TextureSlot::kOffset, &kOffsetLimits};
constexpr Parameter kComponent = {"component", One(kIntegers), TextureSlot::kComponent,
                                  &kComponentLimits};
constexpr Parameter kValue = {"value", kVec4, TextureSlot::kTexel};
constexpr Pattern kTexel = {Form::kTexel};
constexpr Pattern kSize = {Form::kTextureSize};

constexpr Overload kDimensions[] = {
    {kTexels, {kTexture}, kSize, {kSampledOrDepth | kStorage | kExternal}},
    {kTexels, {kTexture, kLevel}, kSize, {kMipmapped}},
};
constexpr Overload kNumLayers[] = {
    {kTexels, {kTexture}, One(kU32), {(kSampledOrDepth | kStorage) & kArrayed}}};
constexpr Overload kNumLevels[] = {{kTexels, {kTexture}, One(kU32), {kMipmapped}}};
constexpr Overload kNumSamples[] = {
    {kTexels, {kTexture}, One(kU32), {kSampledOrDepth & kMultisampled}}};

constexpr Overload kLoad[] = {
    {kTexels, {kTexture, kTexelCoords, kLevel}, kTexel, {kSampledOrDepth & kFlat}},
    {kTexels, {kTexture, kTexelCoords, kLayer, kLevel}, kTexel, {kSampledOrDepth & k2dArray}},
    {kTexels, {kTexture, kTexelCoords, kSampleIndex}, kTexel, {kSampledOrDepth & kMultisampled}},
    {kTexels, {kTexture, kTexelCoords}, kTexel, {kStorage & kFlat, Access::kRead}},
    {kTexels, {kTexture, kTexelCoords, kLayer}, kTexel, {kStorage & k2dArray, Access::kRead}},
    {kF32, {kTexture, kTexelCoords}, kTexel, {kExternal}},
};
constexpr Overload kStore[] = {
    {kTexels, {kTexture, kTexelCoords, kValue}, kVoid, {kStorage & kFlat, Access::kWrite}},
    {kTexels,
     {kTexture, kTexelCoords, kLayer, kValue},
     kVoid,
     {kStorage & k2dArray, Access::kWrite}},
};

// The four forms of an operation with a sampler: with and without an array index, and with and
// without an offset. `head` comes before the array index, and `tail` after it.
constexpr std::array<Overload, 4> Sampling(ScalarSet t, std::initializer_list<Parameter> head,
                                           std::initializer_list<Parameter> tail, Pattern result,
                                           TextureSet textures) {
  const auto form = [&](TextureSet shapes, bool offset) {
    Overload overload(t, head, result, {textures & shapes});
    if ((shapes & kArrayed) != 0) overload.Add(kLayer);
    for (const Parameter& parameter : tail) overload.Add(parameter);
    if (offset) overload.Add(kOffset);
    return overload;
  };
  return {form(kFlat | kCube, false), form(kArrayed, false), form(k2d | k3d, true),
          form(k2dArray, true)};
}

constexpr std::array<Overload, 8> Both(const std::array<Overload, 4>& a,
                                       const std::array<Overload, 4>& b) {
  return {a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
}

constexpr auto kSample = Sampling(kF32, {kTexture, kSampler, kCoords}, {}, kTexel, kSampledOrDepth);
constexpr auto kSampleBias =
    Sampling(kF32, {kTexture, kSampler, kCoords}, {kBias}, kTexel, kSampled & ~k1d);
constexpr auto kSampleGrad =
    Sampling(kF32, {kTexture, kSampler, kCoords}, {kDdx, kDdy}, kTexel, kSampled & ~k1d);
constexpr auto kSampleLevel =
    Both(Sampling(kF32, {kTexture, kSampler, kCoords}, {kFloatLevel}, kTexel, kSampled),
         Sampling(kF32, {kTexture, kSampler, kCoords}, {kLevel}, kTexel, kDepth));
constexpr auto kSampleCompare =
    Sampling(kF32, {kTexture, kComparer, kCoords}, {kReference}, kTexel, kDepth);
constexpr Overload kSampleBase[] = {
    {kF32, {kTexture, kSampler, kCoords}, kTexel, {(kSampled & k2d) | kExternal}}};
constexpr auto kGather = Both(Sampling(kTexels, {kComponent, kTexture, kSampler, kCoords}, {},
                                       kVec4, kSampled & ~(k1d | k3d)),
                              Sampling(kF32, {kTexture, kSampler, kCoords}, {}, kVec4, kDepth));
constexpr auto kGatherCompare =
    Sampling(kF32, {kTexture, kComparer, kCoords}, {kReference}, kVec4, kDepth);

// Memory.
constexpr Parameter kAtomic = {"atomic_ptr", {Form::kAtomicPointer}};
constexpr Parameter kBuffer = {"p", {Form::kBufferPointer}};
constexpr Parameter kByteOffset = {"offset", One(kIntegers)};

constexpr Overload kAtomicLoad[] = {{kIntegers, {kAtomic}, kT}};
constexpr Overload kAtomicStore[] = {{kIntegers, {kAtomic, {"v", kT}}, kVoid}};
constexpr Overload kWideAtomicStore[] = {
    {kNoT, {{"atomic_ptr", {Form::kWideAtomicPointer}}, {"v", {Form::kVector2, kU32}}}, kVoid}};
constexpr Overload kAtomicUpdate[] = {{kIntegers, {kAtomic, {"v", kT}}, kT}};
constexpr Overload kCompareExchange[] = {
    {kIntegers, {kAtomic, {"cmp", kT}, {"v", kT}}, {Form::kCompareExchange}}};
constexpr Overload kBarrier[] = {{kNoT, {}, kVoid}};
constexpr Overload kUniformLoad[] = {{kNoT, {{"p", {Form::kWorkgroupPointer}}}, {Form::kLoaded}}};
constexpr Overload kArrayLength[] = {{kNoT, {{"p", {Form::kRuntimeArrayPointer}}}, One(kU32)}};
constexpr Overload kBufferLength[] = {{kNoT, {kBuffer}, One(kU32)}};
constexpr Overload kBufferView[] = {{kNoT, {kBuffer, kByteOffset}, {Form::kChosenByCaller}}};
constexpr Overload kBufferArrayView[] = {
    {kNoT, {kBuffer, kByteOffset, {"size", One(kIntegers)}}, {Form::kChosenByCaller}}};

// Subgroups and quads.
constexpr Limits kBroadcastId = {"the invocation id", 0, 128, true};
constexpr Limits kQuadId = {"the invocation id", 0, 4, true};
constexpr Limits kShuffleId = {"the invocation id", 0, 128, false};
constexpr Limits kDelta = {"the delta", 0, 128, false};
constexpr Limits kMask = {"the mask", 0, 128, false};

constexpr Overload FromOther(const char* name, ScalarSet scalars, const Limits& limits) {
  return {kConcreteNumbers,
          {kE, {.name = name, .pattern = One(scalars), .limits = &limits}},
          kComponents};
}

constexpr Overload kElect[] = {{kNoT, {}, One(kBools)}};
constexpr Overload kVote[] = {{kNoT, {{"e", One(kBools)}}, One(kBools)}};
constexpr Overload kBallot[] = {{kNoT, {{"pred", One(kBools)}}, Vec4(kU32)}};
constexpr Overload kBroadcast[] = {FromOther("id", kIntegers, kBroadcastId)};
constexpr Overload kQuadBroadcast[] = {FromOther("id", kIntegers, kQuadId)};
constexpr Overload kShuffle[] = {FromOther("id", kIntegers, kShuffleId)};
constexpr Overload kShuffleBy[] = {FromOther("delta", kU32, kDelta)};
constexpr Overload kShuffleXor[] = {FromOther("mask", kU32, kMask)};

}  // namespace

constinit const std::span<const Overload> kBuiltinOverloads[] = {
#define UMBER_ROW(name, op, overloads) overloads,
    UMBER_WGSL_BUILTIN_FUNCTIONS(UMBER_ROW)
#undef UMBER_ROW
};

}  // namespace umber::wgsl::reader
