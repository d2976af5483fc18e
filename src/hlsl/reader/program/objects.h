// HLSL's built-in class templates, which it calls objects.
#ifndef UMBER_HLSL_READER_PROGRAM_OBJECTS_H_
#define UMBER_HLSL_READER_PROGRAM_OBJECTS_H_

#include <cstdint>
#include <string_view>
#include <utility>

#include "base/id.h"
#include "core/type/type.h"
#include "hlsl/reader/one_of.h"

// X(enumerator, name, ObjectParameters, ObjectFamily, ObjectAccess). A name that starts with "vk::"
// is in that namespace.
// clang-format off
#define UMBER_HLSL_OBJECTS(X)                                                                      \
  X(SamplerState, "SamplerState", kNone, kSampler, kRead)                                          \
  X(SamplerComparisonState, "SamplerComparisonState", kNone, kSampler, kRead)                      \
  X(Buffer, "Buffer", kTexel, kTexture, kRead)                                                     \
  X(Texture1D, "Texture1D", kTexel, kTexture, kRead)                                               \
  X(Texture1DArray, "Texture1DArray", kTexel, kTexture, kRead)                                     \
  X(Texture2D, "Texture2D", kTexel, kTexture, kRead)                                               \
  X(Texture2DArray, "Texture2DArray", kTexel, kTexture, kRead)                                     \
  X(Texture3D, "Texture3D", kTexel, kTexture, kRead)                                               \
  X(Texture2DMS, "Texture2DMS", kTexelAndSamples, kTexture, kRead)                                 \
  X(Texture2DMSArray, "Texture2DMSArray", kTexelAndSamples, kTexture, kRead)                       \
  X(TextureCube, "TextureCube", kTexel, kTexture, kRead)                                           \
  X(TextureCubeArray, "TextureCubeArray", kTexel, kTexture, kRead)                                 \
  X(RWBuffer, "RWBuffer", kTexel, kTexture, kWritten)                                              \
  X(RWTexture1D, "RWTexture1D", kTexel, kTexture, kWritten)                                        \
  X(RWTexture1DArray, "RWTexture1DArray", kTexel, kTexture, kWritten)                              \
  X(RWTexture2D, "RWTexture2D", kTexel, kTexture, kWritten)                                        \
  X(RWTexture2DArray, "RWTexture2DArray", kTexel, kTexture, kWritten)                              \
  X(RWTexture3D, "RWTexture3D", kTexel, kTexture, kWritten)                                        \
  X(RWTexture2DMS, "RWTexture2DMS", kTexelAndSamples, kTexture, kWritten)                          \
  X(RWTexture2DMSArray, "RWTexture2DMSArray", kTexelAndSamples, kTexture, kWritten)                \
  X(OrderedBuffer, "RasterizerOrderedBuffer", kTexel, kTexture, kOrdered)                          \
  X(OrderedTexture1D, "RasterizerOrderedTexture1D", kTexel, kTexture, kOrdered)                    \
  X(OrderedTexture1DArray, "RasterizerOrderedTexture1DArray", kTexel, kTexture, kOrdered)          \
  X(OrderedTexture2D, "RasterizerOrderedTexture2D", kTexel, kTexture, kOrdered)                    \
  X(OrderedTexture2DArray, "RasterizerOrderedTexture2DArray", kTexel, kTexture, kOrdered)          \
  X(OrderedTexture3D, "RasterizerOrderedTexture3D", kTexel, kTexture, kOrdered)                    \
  X(SampledTexture1D, "vk::SampledTexture1D", kTexel, kCombinedTexture, kRead)                     \
  X(SampledTexture1DArray, "vk::SampledTexture1DArray", kTexel, kCombinedTexture, kRead)           \
  X(SampledTexture2D, "vk::SampledTexture2D", kTexel, kCombinedTexture, kRead)                     \
  X(SampledTexture2DArray, "vk::SampledTexture2DArray", kTexel, kCombinedTexture, kRead)           \
  X(SampledTexture3D, "vk::SampledTexture3D", kTexel, kCombinedTexture, kRead)                     \
  X(SampledTexture2DMS, "vk::SampledTexture2DMS", kTexelAndSamples, kCombinedTexture, kRead)       \
  X(SampledTexture2DMSArray, "vk::SampledTexture2DMSArray", kTexelAndSamples,                      \
    kCombinedTexture, kRead)                                                                       \
  X(SampledTextureCube, "vk::SampledTextureCUBE", kTexel, kCombinedTexture, kRead)                 \
  X(SampledTextureCubeArray, "vk::SampledTextureCUBEArray", kTexel, kCombinedTexture, kRead)       \
  X(SubpassInput, "SubpassInput", kTexel, kSubpass, kRead)                                         \
  X(SubpassInputMS, "SubpassInputMS", kTexel, kSubpass, kRead)                                     \
  X(FeedbackTexture2D, "FeedbackTexture2D", kAny, kFeedback, kWritten)                             \
  X(FeedbackTexture2DArray, "FeedbackTexture2DArray", kAny, kFeedback, kWritten)                   \
  X(ConstantBuffer, "ConstantBuffer", kRecord, kBlock, kRead)                                      \
  X(TextureBuffer, "TextureBuffer", kRecord, kBlock, kRead)                                        \
  X(StructuredBuffer, "StructuredBuffer", kElement, kStructured, kRead)                            \
  X(RWStructuredBuffer, "RWStructuredBuffer", kElement, kStructured, kWritten)                     \
  X(OrderedStructuredBuffer, "RasterizerOrderedStructuredBuffer", kElement, kStructured, kOrdered) \
  X(AppendStructuredBuffer, "AppendStructuredBuffer", kElement, kQueue, kWritten)                  \
  X(ConsumeStructuredBuffer, "ConsumeStructuredBuffer", kElement, kQueue, kWritten)                \
  X(ByteAddressBuffer, "ByteAddressBuffer", kNone, kBytes, kRead)                                  \
  X(RWByteAddressBuffer, "RWByteAddressBuffer", kNone, kBytes, kWritten)                           \
  X(OrderedByteAddressBuffer, "RasterizerOrderedByteAddressBuffer", kNone, kBytes, kOrdered)       \
  X(AccelerationStructure, "RaytracingAccelerationStructure", kNone, kAcceleration, kRead)         \
  X(RayQuery, "RayQuery", kAny, kOther, kRead)                                                     \
  X(InputPatch, "InputPatch", kElementAndCount, kOther, kRead)                                     \
  X(OutputPatch, "OutputPatch", kElementAndCount, kOther, kRead)                                   \
  X(PointStream, "PointStream", kElement, kStream, kRead)                                          \
  X(LineStream, "LineStream", kElement, kStream, kRead)                                            \
  X(TriangleStream, "TriangleStream", kElement, kStream, kRead)                                    \
  X(BufferPointer, "vk::BufferPointer", kAny, kOther, kRead)                                       \
  X(SpirvType, "vk::SpirvType", kAny, kOther, kRead)                                               \
  X(SpirvOpaqueType, "vk::SpirvOpaqueType", kAny, kOther, kRead)                                   \
  X(IntegralConstant, "vk::integral_constant", kAny, kOther, kRead)                                \
  X(Literal, "vk::Literal", kAny, kOther, kRead)                                                   \
  X(ExtType, "vk::ext_type", kAny, kOther, kRead)                                                  \
  X(ExtResultId, "vk::ext_result_id", kElement, kOther, kRead)                                     \
  /* A source cannot name these. They are the two heaps' types, and their elements'. */            \
  X(ResourceHeap, ".ResourceHeap", kNone, kOther, kRead)                                           \
  X(SamplerHeap, ".SamplerHeap", kNone, kOther, kRead)                                             \
  X(HeapResource, ".Resource", kNone, kOther, kRead)                                               \
  X(HeapSampler, ".Sampler", kNone, kOther, kRead)
// clang-format on

namespace umber::hlsl::reader {

enum class Object : uint8_t {
#define UMBER_ROW(enumerator, name, parameters, family, access) k##enumerator,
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

enum class ObjectFamily : uint8_t {
  kSampler,
  kTexture,          // Typed buffers too.
  kCombinedTexture,  // With its sampler.
  kSubpass,
  kFeedback,
  kBlock,  // ConstantBuffer<T> or TextureBuffer<T>, which stands for its T.
  kStructured,
  kQueue,  // An append or consume buffer.
  kBytes,
  kAcceleration,
  kStream,
  kOther,
};

enum class ObjectAccess : uint8_t { kRead, kWritten, kOrdered };

struct ObjectInfo {
  std::string_view name;
  ObjectParameters parameters;
  ObjectFamily family;
  ObjectAccess access;
};

inline constexpr ObjectInfo kObjects[] = {
#define UMBER_ROW(enumerator, name, parameters, family, access) \
  {name, ObjectParameters::parameters, ObjectFamily::family, ObjectAccess::access},
    UMBER_HLSL_OBJECTS(UMBER_ROW)
#undef UMBER_ROW
};

constexpr ObjectFamily FamilyOf(Object object) { return kObjects[Index(object)].family; }
constexpr bool IsSampler(Object object) { return FamilyOf(object) == ObjectFamily::kSampler; }
constexpr bool IsBlock(Object object) { return FamilyOf(object) == ObjectFamily::kBlock; }
constexpr bool IsTexture(Object object) {
  using enum ObjectFamily;
  return IsOneOf(FamilyOf(object), kTexture, kCombinedTexture, kSubpass, kFeedback);
}
constexpr bool IsBuffer(Object object) {
  using enum ObjectFamily;
  return IsOneOf(FamilyOf(object), kBlock, kStructured, kQueue, kBytes);
}
// Whether an application binds it.
constexpr bool IsResource(Object object) {
  return !IsOneOf(FamilyOf(object), ObjectFamily::kStream, ObjectFamily::kOther);
}
// Whether Direct3D binds it as an unordered access view, through which a shader can write.
constexpr bool IsUnorderedAccess(Object object) {
  return kObjects[Index(object)].access != ObjectAccess::kRead;
}
constexpr bool IsRasterizerOrdered(Object object) {
  return kObjects[Index(object)].access == ObjectAccess::kOrdered;
}
constexpr bool IsWritableTexture(Object object) {
  return FamilyOf(object) == ObjectFamily::kTexture && IsUnorderedAccess(object);
}

// A texture's name ends in its shape.
constexpr core::TextureShape ShapeOfName(std::string_view name) {
  using enum core::TextureShape;
  constexpr std::pair<std::string_view, core::TextureShape> kEndings[] = {
      {"1D", k1d},
      {"1DArray", k1dArray},
      {"2D", k2d},
      {"2DArray", k2dArray},
      {"3D", k3d},
      {"2DMS", k2dMultisampled},
      {"2DMSArray", k2dMultisampledArray},
      {"Cube", kCube},
      {"CubeArray", kCubeArray},
      {"Input", kSubpass},
      {"InputMS", kSubpassMultisampled}};
  for (const auto& [ending, shape] : kEndings) {
    if (name.ends_with(ending)) return shape;
  }
  return kBuffer;
}

inline constexpr core::TextureShape kShapeOfObject[] = {
#define UMBER_ROW(enumerator, name, parameters, family, access) ShapeOfName(#enumerator),
    UMBER_HLSL_OBJECTS(UMBER_ROW)
#undef UMBER_ROW
};

// It has no format. The object must be a texture.
constexpr core::TextureType DescribeTexture(Object object) {
  core::TextureType texture = {.shape = kShapeOfObject[Index(object)]};
  if (IsWritableTexture(object)) {
    texture.texture_class = core::TextureClass::kStorage;
    texture.access = core::Access::kReadWrite;
  } else if (FamilyOf(object) == ObjectFamily::kCombinedTexture) {
    texture.texture_class = core::TextureClass::kCombined;
  }
  return texture;
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_OBJECTS_H_
