#include "core/reflect/resources.h"

#include <algorithm>
#include <limits>

#include "core/ir/slots.h"

namespace umber::core {
namespace {

using Dimension = TextureInfo::Dimension;
using SampleType = TextureInfo::SampleType;

// By TextureShape.
constexpr Dimension kDimensions[] = {
    Dimension::k1d,        Dimension::k1dArray, Dimension::k2d, Dimension::k2dArray,
    Dimension::k2d,        Dimension::k2dArray, Dimension::k3d, Dimension::kCube,
    Dimension::kCubeArray, Dimension::k1d,      Dimension::k2d, Dimension::k2d,
};
static_assert(std::size(kDimensions) == Index(TextureShape::kSubpassMultisampled) + 1);

// By BufferKind.
constexpr BufferClass kBufferClasses[] = {
    BufferClass::kConstant,    BufferClass::kTexture,     BufferClass::kStructured,
    BufferClass::kByteAddress, BufferClass::kByteAddress, BufferClass::kByteAddress,
    BufferClass::kStructured,  BufferClass::kStructured,  BufferClass::kAppend,
    BufferClass::kConsume,
};
static_assert(std::size(kBufferClasses) == Index(BufferKind::kConsume) + 1);

ResourceAccess PublicAccess(Access access) {
  if (!CanWrite(access)) return ResourceAccess::kRead;
  return CanRead(access) ? ResourceAccess::kReadWrite : ResourceAccess::kWrite;
}

ResourceKind KindOf(TextureType texture) {
  const bool is_storage = texture.texture_class == TextureClass::kStorage;
  if (texture.subpass()) return ResourceKind::kInputAttachment;
  if (texture.shape == TextureShape::kBuffer) {
    return is_storage ? ResourceKind::kStorageTexelBuffer : ResourceKind::kTexelBuffer;
  }
  if (texture.texture_class == TextureClass::kExternal) return ResourceKind::kExternalTexture;
  if (texture.texture_class == TextureClass::kCombined) return ResourceKind::kCombinedTexture;
  return is_storage ? ResourceKind::kStorageTexture : ResourceKind::kTexture;
}

SampleType SampleTypeOf(const Type& type) {
  if (type.texture().texture_class == TextureClass::kDepth) return SampleType::kDepth;
  if (!IsInteger(type.scalar)) return SampleType::kFloat;
  return IsSigned(type.scalar) ? SampleType::kSint : SampleType::kUint;
}

void DescribeTexture(const Type& type, const Global& global, ResourceBinding& binding) {
  const TextureType texture = type.texture();
  binding.kind = KindOf(texture);
  binding.access = PublicAccess(texture.access);
  binding.texture = {.dimension = kDimensions[Index(texture.shape)],
                     .sample_type = SampleTypeOf(type),
                     .multisampled = texture.multisampled(),
                     .input_attachment = global.resource.input_attachment};
  if (texture.format != TexelFormat::kUnknown) {
    binding.texture->format = kTexelFormatNames[Index(texture.format)];
  }
}

void DescribeBuffer(const Module& module, TypeId pointer, DataTypes& types,
                    ResourceBinding& binding) {
  const bool is_uniform = SpaceOf(pointer) == Space::kUniform;
  const Type contents = module.types[Pointee(pointer)];
  binding.kind = is_uniform ? ResourceKind::kUniformBuffer : ResourceKind::kStorageBuffer;
  binding.access = PublicAccess(AccessOf(pointer));
  binding.type = types.Add(Pointee(pointer));
  binding.minimum_size = contents.kind == TypeKind::kBuffer ? contents.count : contents.size;
}

uint32_t CountDescriptors(const Types& types, TypeId id) {
  uint64_t count = 1;
  for (; types[id].kind == TypeKind::kArray; id = types[id].element) {
    count = std::min<uint64_t>(count * types[id].count, std::numeric_limits<uint32_t>::max());
  }
  return static_cast<uint32_t>(count);
}

}  // namespace

ResourceBinding DescribeResource(const Module& module, const Global& global, DataTypes& types) {
  ResourceBinding binding = {.name = std::string(module.symbols[global.name]),
                             .slot = SlotOf(*global.binding)};
  if (SpaceOf(global.type) != Space::kHandle) {
    DescribeBuffer(module, global.type, types, binding);
    return binding;
  }
  binding.count = CountDescriptors(module.types, Pointee(global.type));
  const Type type = module.types[module.types.Innermost(Pointee(global.type))];
  switch (type.kind) {
    case TypeKind::kBufferHandle:
      DescribeBuffer(module, type.contents_pointer(), types, binding);
      binding.buffer_class = kBufferClasses[Index(type.buffer_kind())];
      break;
    case TypeKind::kTexture: DescribeTexture(type, global, binding); break;
    case TypeKind::kSampler: binding.kind = ResourceKind::kSampler; break;
    case TypeKind::kComparisonSampler: binding.kind = ResourceKind::kComparisonSampler; break;
    case TypeKind::kAccelerationStructure:
      binding.kind = ResourceKind::kAccelerationStructure;
      break;
    default: binding.kind = ResourceKind::kOpaque; break;
  }
  return binding;
}

}  // namespace umber::core
