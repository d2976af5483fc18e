#include "hlsl/reader/lower/interface/semantics.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/match.h"

namespace umber::hlsl::reader {
namespace {

using core::kF32;
using core::kU32;
using enum SignaturePoint;
using enum Accepts;

constexpr PointSet kPassedOn =
    SetOf(kHullPointIn, kHullPointOut, kDomainPointIn, kGeometryVertexIn);
constexpr PointSet kRasterized = SetOf(kVertexOut, kDomainOut, kGeometryOut, kPixelIn);
constexpr PointSet kPerVertex = kPassedOn | kRasterized | SetOf(kMeshVertexOut);
constexpr PointSet kPerPrimitive = kRasterized | SetOf(kMeshPrimitiveOut);
constexpr PointSet kPatch = SetOf(kPatchOut, kDomainIn);
constexpr PointSet kPlainData = kPatch | SetOf(kVertexIn);
constexpr PointSet kThreads = SetOf(kComputeIn, kAmplificationIn, kMeshIn);
constexpr PointSet kPrimitives = SetOf(kHullIn, kPatchIn, kDomainIn, kGeometryIn, kPixelIn);
constexpr PointSet kInputs = kThreads | kPrimitives | SetOf(kVertexIn);
constexpr PointSet kVertex = SetOf(kVertexIn);
constexpr PointSet kPixel = SetOf(kPixelIn);
constexpr PointSet kTarget = SetOf(kPixelOut);

constexpr SystemValue kArbitrary = {"", Builtin::kNone, 0, kPerVertex | kPerPrimitive | kPlainData,
                                    core::kVoid};
constexpr SystemValue kNoSystemValue = {"", Builtin::kNone, 0, 0, core::kVoid};

// Each name follows `SV_`.
constexpr SystemValue kSystemValues[] = {
    {"Target", Builtin::kNone, 0, kTarget, core::kVoid},
    {"Position", Builtin::kPosition, kPerVertex, kPlainData, core::kVec4F, 0, kFloat4},
    {"DispatchThreadID", Builtin::kGlobalInvocationId, kThreads, 0, core::kVec3U},
    {"GroupID", Builtin::kWorkgroupId, kThreads, 0, core::kVec3U},
    {"GroupThreadID", Builtin::kLocalInvocationId, kThreads, 0, core::kVec3U},
    {"GroupIndex", Builtin::kLocalInvocationIndex, kThreads, 0, kU32},
    {"VertexID", Builtin::kVertexIndex, kVertex, 0, kU32},
    {"InstanceID", Builtin::kInstanceIndex, kVertex, kPassedOn | kRasterized, kU32},
    {"StartVertexLocation", Builtin::kBaseVertex, kVertex, 0, kU32, 0, kIntegers, 8},
    {"StartInstanceLocation", Builtin::kBaseInstance, kVertex, 0, kU32, 0, kIntegers, 8},
    {"ClipDistance", Builtin::kClipDistances, kPerVertex, kPlainData, kF32, 0, kFloats},
    {"CullDistance", Builtin::kCullDistances, kPerVertex, kPlainData, kF32, 0, kFloats},
    {"Depth", Builtin::kFragDepth, kTarget, 0, kF32},
    {"DepthGreaterEqual", Builtin::kFragDepth, kTarget, 0, kF32, 0, kNumbers, 0,
     core::DepthMode::kGreater},
    {"DepthLessEqual", Builtin::kFragDepth, kTarget, 0, kF32, 0, kNumbers, 0,
     core::DepthMode::kLess},
    {"StencilRef", Builtin::kStencilReference, kTarget, 0, kU32},
    {"IsFrontFace", Builtin::kFrontFacing, kPixel, SetOf(kGeometryOut), core::kBool},
    {"SampleIndex", Builtin::kSampleIndex, kPixel, 0, kU32},
    {"Coverage", Builtin::kSampleMask, kPixel | kTarget, 0, kU32, 1},
    {"InnerCoverage", Builtin::kFullyCovered, kPixel, 0, core::kBool, 0, kUint},
    {"Barycentrics", Builtin::kBarycentrics, kPixel, 0, core::kVec3F, 0, kFloats, 1},
    {"PrimitiveID", Builtin::kPrimitiveIndex, kPrimitives | SetOf(kGeometryOut, kMeshPrimitiveOut),
     0, kU32},
    {"RenderTargetArrayIndex", Builtin::kLayer, kPerPrimitive, kPassedOn | kPlainData, kU32},
    {"ViewportArrayIndex", Builtin::kViewportIndex, kPerPrimitive, kPassedOn | kPlainData, kU32},
    {"ViewID", Builtin::kViewIndex, kPrimitives | SetOf(kVertexIn, kMeshIn), 0, kU32, 0, kNumbers,
     1},
    {"ShadingRate", Builtin::kShadingRate, kPerPrimitive & ~SetOf(kDomainOut), 0, kU32},
    {"CullPrimitive", Builtin::kCullPrimitive, SetOf(kMeshPrimitiveOut), 0, core::kBool},
    {"OutputControlPointID", Builtin::kInvocationId, SetOf(kHullIn), 0, kU32},
    {"GSInstanceID", Builtin::kInvocationId, SetOf(kGeometryIn), 0, kU32},
    {"DomainLocation", Builtin::kTessellationCoordinates, SetOf(kDomainIn), 0, core::kVec3F},
    {"TessFactor", Builtin::kOuterTessellation, kPatch, 0, kF32, 4},
    {"InsideTessFactor", Builtin::kInnerTessellation, kPatch, 0, kF32, 2},
};

constexpr SystemValue kVulkanBuiltins[] = {
    {"PointSize", Builtin::kPointSize, kPerVertex, 0, kF32, 0, kFloat},
    {"HelperInvocation", Builtin::kHelperInvocation, kPixel, 0, core::kBool, 0, Accepts::kBool},
    {"BaseVertex", Builtin::kBaseVertex, kVertex, 0, kU32, 0, kIntegers},
    {"BaseInstance", Builtin::kBaseInstance, kVertex, 0, kU32, 0, kIntegers},
    {"DrawIndex", Builtin::kDrawIndex, SetOf(kVertexIn, kAmplificationIn, kMeshIn), 0, kU32, 0,
     kIntegers},
    {"DeviceIndex", Builtin::kDeviceIndex, kInputs, 0, kU32, 0, kIntegers},
    {"ViewportMaskNV", Builtin::kViewportMask, SetOf(kMeshPrimitiveOut), 0, kU32, 1, kIntegers},
};

}  // namespace

Semantic ParseSemantic(std::string_view text) {
  Semantic semantic = {text, text.substr(0, text.find_last_not_of("0123456789") + 1)};
  std::from_chars(text.data() + semantic.name.size(), text.data() + text.size(), semantic.index);
  return semantic;
}

const SystemValue& FindSystemValue(std::string_view name) {
  const absl::string_view text(name.data(), name.size());
  if (!absl::StartsWithIgnoreCase(text, "SV_")) return kArbitrary;
  for (const SystemValue& value : kSystemValues) {
    if (absl::EqualsIgnoreCase(text.substr(3), {value.name.data(), value.name.size()}))
      return value;
  }
  return kNoSystemValue;
}

bool IsRenderTarget(const SystemValue& value) { return &value == kSystemValues; }

const SystemValue* FindVulkanBuiltin(std::string_view name) {
  const auto* found = std::ranges::find(kVulkanBuiltins, name, &SystemValue::name);
  return found != std::end(kVulkanBuiltins) ? found : nullptr;
}

}  // namespace umber::hlsl::reader
