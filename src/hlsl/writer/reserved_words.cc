// The words that DXC or FXC gives a meaning.

#include <algorithm>

#include "hlsl/writer/printer.h"
#include "text/word_lists.h"

namespace umber::hlsl::writer {
namespace {

using text::Reservation;

// In each of these lists, a space follows each word.
constexpr std::string_view kPredeclaredWords =
    "AcceptHitAndEndSearch AddUint64 AllMemoryBarrier AllMemoryBarrierWithGroupSync "
    "AllocateRayQuery Barrier CallShader CheckAccessFullyMapped CreateResourceFromHeap "
    "D3DCOLORtoUBYTE4 DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync DispatchMesh "
    "DispatchRaysDimensions DispatchRaysIndex EvaluateAttributeAtSample EvaluateAttributeCentroid "
    "EvaluateAttributeSnapped GeometryIndex GetAttributeAtVertex GetRemainingRecursionLevels "
    "GetRenderTargetSampleCount GetRenderTargetSamplePosition GroupMemoryBarrier "
    "GroupMemoryBarrierWithGroupSync HitKind IgnoreHit InstanceID InstanceIndex InterlockedAdd "
    "InterlockedAnd InterlockedCompareExchange InterlockedCompareExchangeFloatBitwise "
    "InterlockedCompareStore InterlockedCompareStoreFloatBitwise InterlockedExchange "
    "InterlockedMax InterlockedMin InterlockedOr InterlockedXor IsHelperLane "
    "NonUniformResourceIndex ObjectRayDirection ObjectRayOrigin ObjectToWorld ObjectToWorld3x4 "
    "ObjectToWorld4x3 PrimitiveIndex Process2DQuadTessFactorsAvg Process2DQuadTessFactorsMax "
    "Process2DQuadTessFactorsMin ProcessIsolineTessFactors ProcessQuadTessFactorsAvg "
    "ProcessQuadTessFactorsMax ProcessQuadTessFactorsMin ProcessTriTessFactorsAvg "
    "ProcessTriTessFactorsMax ProcessTriTessFactorsMin QuadAll QuadAny QuadReadAcrossDiagonal "
    "QuadReadAcrossX QuadReadAcrossY QuadReadLaneAt RayFlags RayTCurrent RayTMin ReportHit "
    "ResourceDescriptorHeap SamplerDescriptorHeap SetMeshOutputCounts TraceRay WaveActiveAllEqual "
    "WaveActiveAllTrue WaveActiveAnyTrue WaveActiveBallot WaveActiveBitAnd WaveActiveBitOr "
    "WaveActiveBitXor WaveActiveCountBits WaveActiveMax WaveActiveMin WaveActiveProduct "
    "WaveActiveSum WaveGetLaneCount WaveGetLaneIndex WaveIsFirstLane WaveMatch "
    "WaveMultiPrefixBitAnd WaveMultiPrefixBitOr WaveMultiPrefixBitXor WaveMultiPrefixCountBits "
    "WaveMultiPrefixProduct WaveMultiPrefixSum WavePrefixCountBits WavePrefixProduct "
    "WavePrefixSum WaveReadLaneAt WaveReadLaneFirst WorldRayDirection WorldRayOrigin "
    "WorldToObject WorldToObject3x4 WorldToObject4x3 ALL_MEMORY BARRIER_SEMANTIC_FLAG "
    "CANDIDATE_NON_OPAQUE_TRIANGLE CANDIDATE_PROCEDURAL_PRIMITIVE CANDIDATE_TYPE "
    "COMMITTED_NOTHING COMMITTED_PROCEDURAL_PRIMITIVE_HIT COMMITTED_STATUS COMMITTED_TRIANGLE_HIT "
    "DEVICE_SCOPE GROUP_SCOPE GROUP_SHARED_MEMORY GROUP_SYNC HIT_KIND_NONE "
    "HIT_KIND_TRIANGLE_BACK_FACE HIT_KIND_TRIANGLE_FRONT_FACE MEMORY_TYPE_FLAG NODE_INPUT_MEMORY "
    "NODE_OUTPUT_MEMORY RAYQUERY_FLAG RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS RAYQUERY_FLAG_NONE "
    "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS RAYTRACING_PIPELINE_FLAG_NONE "
    "RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES "
    "RAY_FLAG RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH RAY_FLAG_CULL_BACK_FACING_TRIANGLES "
    "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES RAY_FLAG_CULL_NON_OPAQUE RAY_FLAG_CULL_OPAQUE "
    "RAY_FLAG_FORCE_NON_OPAQUE RAY_FLAG_FORCE_OMM_2_STATE RAY_FLAG_FORCE_OPAQUE RAY_FLAG_NONE "
    "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES RAY_FLAG_SKIP_TRIANGLES "
    "REORDER_SCOPE SAMPLER_FEEDBACK_MIN_MIP SAMPLER_FEEDBACK_MIP_REGION_USED "
    "STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS "
    "STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS UAV_MEMORY abort abs acos "
    "all and any asdouble asfloat asfloat16 asin asint asint16 asuint asuint16 atan atan2 ceil "
    "clamp clip cos cosh countbits cross ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees "
    "determinant distance dot dot2add dot4add_i8packed dot4add_u8packed dst dx errorf exp exp2 "
    "f16tof32 f32tof16 faceforward firstbithigh firstbitlow floor fma fmod frac frexp fwidth hlsl "
    "isfinite isinf isnan isnormal ldexp length lerp lit log log10 log2 mad max min modf msad4 "
    "mul noise normalize or pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 pow printf radians rcp "
    "reflect refract reversebits round rsqrt saturate select sign sin sincos sinh smoothstep "
    "source_mark sqrt std step tan tanh tex1D tex1Dbias tex1Dgrad tex1Dlod tex1Dproj tex2D "
    "tex2Dbias tex2Dgrad tex2Dlod tex2Dproj tex3D tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBE "
    "texCUBEbias texCUBEgrad texCUBElod texCUBEproj transpose trunc unpack_s8s16 unpack_s8s32 "
    "unpack_u8u16 unpack_u8u32 vk ";

constexpr std::string_view kKeywords =
    "AppendStructuredBuffer BlendState Buffer BuiltInTriangleIntersectionAttributes "
    "ByteAddressBuffer CompileShader ComputeShader ConstantBuffer ConsumeStructuredBuffer "
    "DepthStencilState DepthStencilView DispatchNodeInputRecord DomainShader EmptyNodeInput "
    "EmptyNodeOutput EmptyNodeOutputArray FeedbackTexture2D FeedbackTexture2DArray GeometryShader "
    "GlobalRootSignature GroupNodeInputRecords GroupNodeOutputRecords HullShader Hullshader "
    "InputPatch LineStream LocalRootSignature NULL NodeOutput NodeOutputArray OutputPatch "
    "PointStream ProceduralPrimitiveHitGroup RWBuffer RWByteAddressBuffer "
    "RWDispatchNodeInputRecord RWGroupNodeInputRecords RWStructuredBuffer RWTexture1D "
    "RWTexture1DArray RWTexture2D RWTexture2DArray RWTexture2DMS RWTexture2DMSArray RWTexture3D "
    "RWTextureCube RWTextureCubeArray RWThreadNodeInputRecord RasterizerOrderedBuffer "
    "RasterizerOrderedByteAddressBuffer RasterizerOrderedStructuredBuffer "
    "RasterizerOrderedTexture1D RasterizerOrderedTexture1DArray RasterizerOrderedTexture2D "
    "RasterizerOrderedTexture2DArray RasterizerOrderedTexture3D RasterizerState RayDesc RayQuery "
    "RaytracingAccelerationStructure RaytracingPipelineConfig RaytracingPipelineConfig1 "
    "RaytracingShaderConfig RenderTargetView SamplerComparisonState SamplerState "
    "StateObjectConfig StructuredBuffer SubobjectToExportsAssociation SubpassInput SubpassInputMS "
    "Texture1DArray Texture2DArray Texture2DMS Texture2DMSArray TextureBuffer TextureCubeArray "
    "ThreadNodeInputRecord ThreadNodeOutputRecords TriangleHitGroup TriangleStream _Alignas "
    "_Alignof _Atomic _Bool _Complex _Decimal128 _Decimal32 _Decimal64 _Generic _Imaginary "
    "_Nonnull _Noreturn _Null_unspecified _Nullable _Pragma _Static_assert _Thread_local _alignof "
    "_asm _cdecl _declspec _fastcall _inline _stdcall _thiscall _uuidof _vectorcall alignas "
    "alignof and_eq asm_fragment attributes auto bitand bitor break case catch cbuffer center "
    "centroid char char16_t char32_t char8_t class column_major compile compile_fragment compl "
    "const const_cast constexpr continue decltype default defined delete discard do dynamic_cast "
    "else enum explicit export extern false for friend fxgroup globallycoherent goto groupshared "
    "if in indices inline inout interface line lineadj linear long mutable namespace new noexcept "
    "nointerpolation noperspective not not_eq nullptr operator or_eq out packoffset payload "
    "pixelfragment point precise primitives private protected public register reinterpret_cast "
    "reordercoherent return row_major sample sampler sampler1D sampler2D sampler3D samplerCUBE "
    "sampler_state shared short signed sizeof snorm stateblock stateblock_state static "
    "static_assert static_cast struct switch tbuffer technique10 technique11 template this "
    "thread_local throw triangle triangleadj true try typedef typeid typename typeof uniform "
    "union unorm unsigned using vertexfragment vertices virtual void volatile wchar_t while xor "
    "xor_eq int8_t4_packed uint8_t4_packed ";

// Each also names vectors and matrices, as `int2` and `int2x3` do.
constexpr std::string_view kScalars =
    "bool double dword float float16_t float32_t float64_t half int int16_t int32_t int64_t "
    "min10float min12int min16float min16int min16uint uint uint16_t uint32_t uint64_t ";

// FXC reads these in any mixture of cases.
constexpr std::string_view kAnyCaseKeywords =
    "asm decl dword float matrix pass pixelshader string technique texture texture1d texture2d "
    "texture3d texturecube vector vertexshader ";

constexpr std::string_view kLists[] = {kPredeclaredWords, kKeywords, kScalars, kAnyCaseKeywords};
constexpr text::WordLists<11> kReservedWords(kLists);

const char* ListOf(std::string_view word) {
  return kReservedWords.ListOf(word, [&](const char* list, std::string_view listed) {
    if (list != kAnyCaseKeywords.data()) return listed == word;
    return std::ranges::equal(word, listed, {}, [](char c) { return c | 0x20; });
  });
}

}  // namespace

Reservation ReservationOf(std::string_view word) {
  if (const char* list = ListOf(word)) {
    return list == kPredeclaredWords.data() ? Reservation::kPredeclared : Reservation::kKeyword;
  }
  const std::string_view scalar = text::BeforeShape(word, '1');
  return !scalar.empty() && ListOf(scalar) == kScalars.data() ? Reservation::kKeyword
                                                              : Reservation::kNone;
}

}  // namespace umber::hlsl::writer
