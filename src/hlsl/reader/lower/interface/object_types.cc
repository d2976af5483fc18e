// The IR types of objects.
#include "base/concat.h"
#include "hlsl/reader/lower/interface/ir_types.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using core::BufferKind;
using core::TexelFormat;

BufferKind KindOf(Object object) {
  using enum BufferKind;
  constexpr BufferKind kKinds[] = {
      kConstant, kTexture, kStructured,  kRwStructured,  kOrderedStructured,
      kAppend,   kConsume, kByteAddress, kRwByteAddress, kOrderedByteAddress,
  };
  return kKinds[Index(object) - Index(Object::kConstantBuffer)];
}

// The scalar that all of a texel's channels are, or nothing if they differ.
std::optional<Scalar> ChannelOf(const Type* type) {
  if (type->numeric()) return ScalarOf(type->basic);
  if (!type->Is(TypeKind::kRecord)) return std::nullopt;
  std::optional<Scalar> channel;
  for (const Field& field : type->record->fields) {
    const Scalar next = ScalarOf(field.type->basic);
    if (!field.type->numeric() || (channel && channel != next)) return std::nullopt;
    channel = next;
  }
  return channel;
}

struct FormatRow {
  Scalar scalar;
  Modifiers modifier;
  TexelFormat by_channels[4];
};

constexpr TexelFormat kNone = TexelFormat::kUnknown;
using enum TexelFormat;

// Those with a modifier serve only to write the type back as HLSL.
constexpr FormatRow kFormats[] = {
    {Scalar::kF32, 0, {kR32Float, kRg32Float, kNone, kRgba32Float}},
    {Scalar::kI32, 0, {kR32Sint, kRg32Sint, kNone, kRgba32Sint}},
    {Scalar::kU32, 0, {kR32Uint, kRg32Uint, kNone, kRgba32Uint}},
    {Scalar::kI64, 0, {kR64Sint, kNone, kNone, kNone}},
    {Scalar::kU64, 0, {kR64Uint, kNone, kNone, kNone}},
    {Scalar::kF32, kUnorm, {kR8Unorm, kRg8Unorm, kRgba8Unorm, kRgba8Unorm}},
    {Scalar::kF32, kSnorm, {kR8Snorm, kRg8Snorm, kRgba8Snorm, kRgba8Snorm}},
};

TexelFormat InferFormat(const Type* texel, Modifiers modifier) {
  if (!texel->numeric()) return kNone;
  for (const FormatRow& row : kFormats) {
    if (row.scalar == ScalarOf(texel->basic) && row.modifier == modifier) {
      return row.by_channels[texel->scalar_count() - 1];
    }
  }
  return kNone;
}

Modifiers ElementModifiers(const Type* object) {
  return object->arguments.empty() ? 0 : object->arguments[0].modifiers;
}

}  // namespace

TypeId IrTypes::ObjectType(const Type* type, TokenId token) {
  core::Types& types = program_.module.types;
  const Object object = type->object;
  if (IsSampler(object)) return types.Sampler(object == Object::kSamplerComparisonState);
  if (IsBuffer(object)) return BufferType(type, token);
  if (IsTexture(object) && FamilyOf(object) != ObjectFamily::kFeedback)
    return TextureType(type, token);
  switch (object) {
    case Object::kAccelerationStructure: return types.AccelerationStructure();
    case Object::kRayQuery: return types.RayQuery();
    case Object::kBufferPointer:
      program_.reporter.NotInHlsl(token, "Direct3D has no buffer addresses");
      return types.Address();
    case Object::kSpirvType:
    case Object::kSpirvOpaqueType:
    case Object::kExtType:
    case Object::kExtResultId: return InlineType(type, token);
    case Object::kInputPatch:
    case Object::kOutputPatch: return ArrayType(type->element, type->count, token);
    case Object::kPointStream:
    case Object::kLineStream:
    case Object::kTriangleStream:
    case Object::kHeapResource:
    case Object::kHeapSampler: return core::kU32;
    case Object::kFeedbackTexture2D:
    case Object::kFeedbackTexture2DArray:
      if (program_.abi == Abi::kVulkan) {
        program_.reporter.Error(token, "Vulkan has no sampler feedback");
        return core::kU32;
      }
      [[fallthrough]];
    default:
      program_.reporter.NotImplemented(token, Concat("'", kObjects[Index(object)].name, "'"));
      return core::kU32;
  }
}

TypeId IrTypes::BufferType(const Type* type, TokenId token) {
  core::Types& types = program_.module.types;
  const BufferKind kind = KindOf(type->object);
  TypeId contents = core::kVoid;
  if (IsBlock(type->object)) {
    const bool is_constant = kind == BufferKind::kConstant;
    contents = LaidOutBlock(
        type->element, is_constant ? LayoutUse::kConstantBuffer : LayoutUse::kTextureBuffer, token);
  } else if (type->element != nullptr) {
    contents = LaidOutElements(type->element, LayoutUse::kStorage, ElementModifiers(type), token);
  } else {
    contents = types.Array(core::kU32, 0);
  }
  return types.BufferHandle(kind, contents);
}

TypeId IrTypes::TextureType(const Type* type, TokenId token) {
  constexpr uint32_t kMaxChannels = 4;
  const HlslReadOptions& options = program_.options;
  const Type* texel = type->element;
  core::TextureType texture = DescribeTexture(type->object);
  const std::optional<Scalar> channel =
      LeafCount(texel) <= kMaxChannels ? ChannelOf(texel) : std::nullopt;
  if (!channel) {
    program_.reporter.Error(token, "a texel must be one to four scalars of one type");
    return program_.module.types.Texture(texture, Scalar::kF32);
  }

  const Scalar scalar = *channel == Scalar::kBool ? Scalar::kU32 : *channel;
  const bool is_storage = texture.texture_class == core::TextureClass::kStorage;
  Reporter& reporter = program_.reporter;
  if (IsRasterizerOrdered(type->object)) {
    reporter.NotInHlsl(token, "writing a rasterizer-ordered texture as HLSL is not implemented");
  }
  if (is_storage && !texel->numeric())
    reporter.NotInSpirv(token, "a texel that can be written cannot be a struct");
  if (IsFloat(scalar) && scalar != Scalar::kF32 && !options.spirv.universal) {
    reporter.NotInSpirv(token, "in Vulkan, a texel's floats must have 32 bits");
  }
  const Modifiers normalization = ElementModifiers(type) & (kUnorm | kSnorm);
  if (program_.abi == Abi::kDirect3d) {
    if (SampledScalar(scalar) != scalar || texture.subpass()) {
      reporter.NotInSpirv(token, "SPIR-V has this texture only with Vulkan's ABI");
    }
    // Only the format's channels and normalization are written, so its width does not matter.
    if (is_storage && texel->numeric()) {
      const bool is_narrow = BitWidth(scalar) == 16;
      const Basic wide = IsFloat(scalar) ? Basic::kFloat : Basic::kInt;
      texture.format =
          InferFormat(is_narrow ? program_.types.WithBasic(texel, wide) : texel, normalization);
    }
    return program_.module.types.Texture(texture, scalar);
  }

  if (is_storage && (normalization != 0 || options.vulkan.unknown_image_formats)) {
    reporter.NotInHlsl(token, "HLSL keeps this texture's format only with Direct3D's ABI");
  }
  if ((is_storage || type->Is(Object::kBuffer)) && !options.vulkan.unknown_image_formats) {
    texture.format = InferFormat(texel, 0);
  }
  return program_.module.types.Texture(texture, SampledScalar(scalar));
}

}  // namespace umber::hlsl::reader
