// HLSL's built-in class templates, which it calls objects.
#ifndef UMBER_HLSL_READER_PROGRAM_OBJECTS_H_
#define UMBER_HLSL_READER_PROGRAM_OBJECTS_H_

#include <cstdint>
#include <string_view>

#include "base/id.h"

// X(enumerator, name, ObjectParameters). A name that starts with "vk::" is in that namespace.
// clang-format off
#define UMBER_HLSL_OBJECTS(X)                                                                \
  X(SamplerState, "SamplerState", kNone)                                                     \
  X(SamplerComparisonState, "SamplerComparisonState", kNone)                                 \
  X(Buffer, "Buffer", kTexel)                                                                \
  X(Texture1D, "Texture1D", kTexel)                                                          \
  X(Texture1DArray, "Texture1DArray", kTexel)                                                \
  X(Texture2D, "Texture2D", kTexel)                                                          \
  X(Texture2DArray, "Texture2DArray", kTexel)                                                \
  X(Texture3D, "Texture3D", kTexel)                                                          \
  X(Texture2DMS, "Texture2DMS", kTexelAndSamples)                                            \
  X(Texture2DMSArray, "Texture2DMSArray", kTexelAndSamples)                                  \
  X(TextureCube, "TextureCube", kTexel)                                                      \
  X(TextureCubeArray, "TextureCubeArray", kTexel)                                            \
  X(RWBuffer, "RWBuffer", kTexel)                                                            \
  X(RWTexture1D, "RWTexture1D", kTexel)                                                      \
  X(RWTexture1DArray, "RWTexture1DArray", kTexel)                                            \
  X(RWTexture2D, "RWTexture2D", kTexel)                                                      \
  X(RWTexture2DArray, "RWTexture2DArray", kTexel)                                            \
  X(RWTexture3D, "RWTexture3D", kTexel)                                                      \
  X(RWTexture2DMS, "RWTexture2DMS", kTexelAndSamples)                                        \
  X(RWTexture2DMSArray, "RWTexture2DMSArray", kTexelAndSamples)                              \
  X(OrderedBuffer, "RasterizerOrderedBuffer", kTexel)                                        \
  X(OrderedTexture1D, "RasterizerOrderedTexture1D", kTexel)                                  \
  X(OrderedTexture1DArray, "RasterizerOrderedTexture1DArray", kTexel)                        \
  X(OrderedTexture2D, "RasterizerOrderedTexture2D", kTexel)                                  \
  X(OrderedTexture2DArray, "RasterizerOrderedTexture2DArray", kTexel)                        \
  X(OrderedTexture3D, "RasterizerOrderedTexture3D", kTexel)                                  \
  X(SampledTexture1D, "vk::SampledTexture1D", kTexel)                                        \
  X(SampledTexture1DArray, "vk::SampledTexture1DArray", kTexel)                              \
  X(SampledTexture2D, "vk::SampledTexture2D", kTexel)                                        \
  X(SampledTexture2DArray, "vk::SampledTexture2DArray", kTexel)                              \
  X(SampledTexture3D, "vk::SampledTexture3D", kTexel)                                        \
  X(SampledTexture2DMS, "vk::SampledTexture2DMS", kTexelAndSamples)                          \
  X(SampledTexture2DMSArray, "vk::SampledTexture2DMSArray", kTexelAndSamples)                \
  X(SampledTextureCube, "vk::SampledTextureCUBE", kTexel)                                    \
  X(SampledTextureCubeArray, "vk::SampledTextureCUBEArray", kTexel)                          \
  X(SubpassInput, "SubpassInput", kTexel)                                                    \
  X(SubpassInputMS, "SubpassInputMS", kTexel)                                                \
  X(FeedbackTexture2D, "FeedbackTexture2D", kAny)                                            \
  X(FeedbackTexture2DArray, "FeedbackTexture2DArray", kAny)                                  \
  X(ConstantBuffer, "ConstantBuffer", kRecord)                                               \
  X(TextureBuffer, "TextureBuffer", kRecord)                                                 \
  X(StructuredBuffer, "StructuredBuffer", kElement)                                          \
  X(RWStructuredBuffer, "RWStructuredBuffer", kElement)                                      \
  X(OrderedStructuredBuffer, "RasterizerOrderedStructuredBuffer", kElement)                  \
  X(AppendStructuredBuffer, "AppendStructuredBuffer", kElement)                              \
  X(ConsumeStructuredBuffer, "ConsumeStructuredBuffer", kElement)                            \
  X(ByteAddressBuffer, "ByteAddressBuffer", kNone)                                           \
  X(RWByteAddressBuffer, "RWByteAddressBuffer", kNone)                                       \
  X(OrderedByteAddressBuffer, "RasterizerOrderedByteAddressBuffer", kNone)                   \
  X(AccelerationStructure, "RaytracingAccelerationStructure", kNone)                         \
  X(RayQuery, "RayQuery", kAny)                                                              \
  X(InputPatch, "InputPatch", kElementAndCount)                                              \
  X(OutputPatch, "OutputPatch", kElementAndCount)                                            \
  X(PointStream, "PointStream", kElement)                                                    \
  X(LineStream, "LineStream", kElement)                                                      \
  X(TriangleStream, "TriangleStream", kElement)                                              \
  X(BufferPointer, "vk::BufferPointer", kAny)                                                \
  X(SpirvType, "vk::SpirvType", kAny)                                                        \
  X(SpirvOpaqueType, "vk::SpirvOpaqueType", kAny)                                            \
  X(IntegralConstant, "vk::integral_constant", kAny)                                         \
  X(Literal, "vk::Literal", kAny)                                                            \
  X(ExtType, "vk::ext_type", kAny)                                                           \
  X(ExtResultId, "vk::ext_result_id", kElement)                                              \
  /* A source cannot name these. They are the two heaps' types, and their elements'. */      \
  X(ResourceHeap, ".ResourceHeap", kNone)                                                    \
  X(SamplerHeap, ".SamplerHeap", kNone)                                                      \
  X(HeapResource, ".Resource", kNone)                                                        \
  X(HeapSampler, ".Sampler", kNone)
// clang-format on

namespace umber::hlsl::reader {

enum class Object : uint8_t {
#define UMBER_ROW(enumerator, name, parameters) k##enumerator,
  UMBER_HLSL_OBJECTS(UMBER_ROW)
#undef UMBER_ROW
};

// The template arguments that an object takes. If the first is a type it is `Type::element`, and
// the first that is a number is `Type::count`.
enum class ObjectParameters : uint8_t {
  kNone,
  kTexel,            // Optional: float4 by default.
  kTexelAndSamples,  // Likewise, and then an optional count.
  kElement,
  kRecord,
  kElementAndCount,
  kAny,
};

struct ObjectInfo {
  std::string_view name;
  ObjectParameters parameters;
};

inline constexpr ObjectInfo kObjects[] = {
#define UMBER_ROW(enumerator, name, parameters) {name, ObjectParameters::parameters},
    UMBER_HLSL_OBJECTS(UMBER_ROW)
#undef UMBER_ROW
};

constexpr bool InRange(Object object, Object first, Object last) {
  return object >= first && object <= last;
}
constexpr bool IsSampler(Object object) { return object <= Object::kSamplerComparisonState; }
// Typed buffers and subpass inputs too.
constexpr bool IsTexture(Object object) {
  return InRange(object, Object::kBuffer, Object::kFeedbackTexture2DArray);
}
constexpr bool IsWritableTexture(Object object) {
  return InRange(object, Object::kRWBuffer, Object::kOrderedTexture3D);
}
constexpr bool IsRasterizerOrdered(Object object) {
  return InRange(object, Object::kOrderedBuffer, Object::kOrderedTexture3D) ||
         object == Object::kOrderedStructuredBuffer || object == Object::kOrderedByteAddressBuffer;
}
constexpr bool IsBuffer(Object object) {
  return InRange(object, Object::kConstantBuffer, Object::kOrderedByteAddressBuffer);
}
// Whether Direct3D binds it as an unordered access view, through which a shader can write.
constexpr bool IsUnorderedAccess(Object object) {
  return IsWritableTexture(object) ||
         InRange(object, Object::kFeedbackTexture2D, Object::kFeedbackTexture2DArray) ||
         InRange(object, Object::kRWStructuredBuffer, Object::kConsumeStructuredBuffer) ||
         InRange(object, Object::kRWByteAddressBuffer, Object::kOrderedByteAddressBuffer);
}
// ConstantBuffer<T> or TextureBuffer<T>, which stands for its T.
constexpr bool IsBlock(Object object) {
  return InRange(object, Object::kConstantBuffer, Object::kTextureBuffer);
}
// Whether an application binds it.
constexpr bool IsResource(Object object) { return object <= Object::kAccelerationStructure; }

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_OBJECTS_H_
