// Texture operations. SPIR-V keeps the array index in the coordinates and the layer count in the
// size, and gives four components even for a depth.
#include <algorithm>

#include "spirv/writer/emitter.h"

namespace umber::spirv::writer {
namespace {

using core::TextureClass;
using Mask = spv::ImageOperandsMask;

// An image instruction's operands. The optional ones must be added in the order of their bits.
class ImageOperands {
 public:
  void Add(Id id) { words_[count_++] = id; }
  void AddOptional(Mask bit, Id id) {
    if (id == 0) return;
    if (mask_at_ == 0) mask_at_ = count_++;
    words_[mask_at_] |= Index(bit);
    Add(id);
  }

  std::span<const uint32_t> words() const { return {words_, count_}; }

 private:
  uint32_t words_[12] = {};
  uint32_t count_ = 0;
  uint32_t mask_at_ = 0;
};

spv::Op SampleOpcode(const Instruction& instruction) {
  const bool compares = static_cast<bool>(instruction.slot(TextureSlot::kDepthReference));
  if (instruction.op == Op::kTextureGather) {
    return compares ? spv::Op::OpImageDrefGather : spv::Op::OpImageGather;
  }
  if (instruction.slot(TextureSlot::kLevel) || instruction.slot(TextureSlot::kDdx)) {
    return compares ? spv::Op::OpImageSampleDrefExplicitLod : spv::Op::OpImageSampleExplicitLod;
  }
  return compares ? spv::Op::OpImageSampleDrefImplicitLod : spv::Op::OpImageSampleImplicitLod;
}

// The form of an instruction that also gives a status.
spv::Op SparseOpcode(spv::Op op) {
  using enum spv::Op;
  switch (op) {
    case OpImageSampleImplicitLod: return OpImageSparseSampleImplicitLod;
    case OpImageSampleExplicitLod: return OpImageSparseSampleExplicitLod;
    case OpImageSampleDrefImplicitLod: return OpImageSparseSampleDrefImplicitLod;
    case OpImageSampleDrefExplicitLod: return OpImageSparseSampleDrefExplicitLod;
    case OpImageGather: return OpImageSparseGather;
    case OpImageDrefGather: return OpImageSparseDrefGather;
    case OpImageFetch: return OpImageSparseFetch;
    default: return OpImageSparseRead;
  }
}

Mask OffsetBit(const core::Module& module, Value offset) {
  if (!offset.is_constant()) return Mask::Offset;
  const bool is_array = module.types[module.TypeOfNonLocal(offset)].kind == TypeKind::kArray;
  return is_array ? Mask::ConstOffsets : Mask::ConstOffset;
}

}  // namespace

Id Emitter::EmitTexture(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kTextureSample:
    case Op::kTextureGather: return EmitSample(instruction);
    case Op::kTextureLoad:
    case Op::kTextureStore: return EmitTexelAccess(instruction);
    case Op::kTexelPointer: return EmitTexelPointer(instruction);
    default: break;
  }
  out_.Require(Capability::ImageQuery);
  switch (instruction.op) {
    case Op::kTextureLevel:
    case Op::kTextureLevelUnclamped: {
      const Id levels = Add(spv::Op::OpImageQueryLod, VectorType(Scalar::kF32, 2),
                            {EmitSampledImage(instruction), EmitCoordinates(instruction)});
      return Add(spv::Op::OpCompositeExtract, core::kF32,
                 {levels, instruction.op == Op::kTextureLevelUnclamped});
    }
    case Op::kTextureDimensions:
    case Op::kTextureNumLayers: return EmitSizeQuery(instruction);
    case Op::kTextureNumLevels:
      return Add(spv::Op::OpImageQueryLevels, core::kU32, {EmitImage(instruction)});
    case Op::kTextureNumSamples:
      return Add(spv::Op::OpImageQuerySamples, core::kU32, {EmitImage(instruction)});
    default: UMBER_UNREACHABLE();
  }
}

// What is made from a texture or a sampler that is not uniform is not either.
Id Emitter::InheritNonUniform(const Instruction& instruction, Id id) {
  for (const TextureSlot slot : {TextureSlot::kTexture, TextureSlot::kSampler}) {
    const Value handle = instruction.slot(slot);
    if (handle.is_local() && (*body_)[handle.local()].Has(core::kNonUniform)) {
      out_.Decorate(id, Decoration::NonUniform);
      break;
    }
  }
  return id;
}

Id Emitter::EmitImage(const Instruction& instruction) {
  const Value texture = instruction.slot(TextureSlot::kTexture);
  const core::Type type = module_.types[TypeOf(texture)];
  if (type.texture().texture_class != TextureClass::kCombined) return IdOf(texture);
  const Pending image = Begin(spv::Op::OpImage, declarations_.Image(type), 1);
  image.operands[0] = IdOf(texture);
  return InheritNonUniform(instruction, image.id);
}

Id Emitter::EmitSampledImage(const Instruction& instruction) {
  const Value texture = instruction.slot(TextureSlot::kTexture);
  if (!instruction.slot(TextureSlot::kSampler)) return IdOf(texture);
  const Id sampler = IdOf(instruction.slot(TextureSlot::kSampler));
  SampledImage& latest = sampled_image_;
  if (latest.block == control_.block() && latest.image == IdOf(texture) &&
      latest.sampler == sampler)
    return latest.id;
  const Id image = EmitImage(instruction);
  const Id image_type = declarations_.Image(module_.types[TypeOf(texture)]);
  const Pending sampled = Begin(spv::Op::OpSampledImage,
                                out_.UniqueType(spv::Op::OpTypeSampledImage, {&image_type, 1}), 2);
  sampled.operands[0] = image;
  sampled.operands[1] = sampler;
  latest = {control_.block(), IdOf(texture), sampler, sampled.id};
  return InheritNonUniform(instruction, sampled.id);
}

// The instruction gives `texel`, or that with a status.
Id Emitter::EmitRead(spv::Op op, const Instruction& instruction, TypeId texel,
                     std::span<const uint32_t> operands) {
  if (IsFixed(instruction.type)) return Add(op, texel, operands);
  out_.Require(Capability::SparseResidency);
  const Id members[] = {Type(core::kU32), Type(texel)};
  const Pending both =
      Begin(SparseOpcode(op), out_.UniqueType(spv::Op::OpTypeStruct, members), operands.size());
  std::ranges::copy(operands, both.operands);
  return Add(spv::Op::OpCompositeConstruct, instruction.type,
             {Add(spv::Op::OpCompositeExtract, texel, {both.id, 1}),
              Add(spv::Op::OpCompositeExtract, core::kU32, {both.id, 0})});
}

Id Emitter::EmitTexelPointer(const Instruction& instruction) {
  const Instruction load = (*body_)[instruction.slot(TextureSlot::kTexture).local()];
  const Value sample = instruction.slot(TextureSlot::kSampleIndex);
  return Add(spv::Op::OpImageTexelPointer, instruction.type,
             {PointerId(load.pointer()), EmitCoordinates(instruction),
              sample ? IdOf(sample) : declarations_.U32(0)});
}

void Emitter::RequireNonUniformIndexing(TypeId resource) {
  const core::Type type = module_.types[resource];
  if (type.kind == TypeKind::kSampler || type.kind == TypeKind::kComparisonSampler) {
    out_.Require(Capability::SampledImageArrayNonUniformIndexing);
  }
  if (type.kind != TypeKind::kTexture) return;
  const bool storage = type.texture().texture_class == TextureClass::kStorage;
  if (type.texture().subpass()) {
    out_.Require(Capability::InputAttachmentArrayNonUniformIndexing);
  } else if (type.texture().shape == core::TextureShape::kBuffer) {
    out_.Require(storage ? Capability::StorageTexelBufferArrayNonUniformIndexing
                         : Capability::UniformTexelBufferArrayNonUniformIndexing);
  } else {
    out_.Require(storage ? Capability::StorageImageArrayNonUniformIndexing
                         : Capability::SampledImageArrayNonUniformIndexing);
  }
}

Id Emitter::EmitCoordinates(const Instruction& instruction) {
  const Value coordinates = instruction.slot(TextureSlot::kCoordinates);
  const Value layer = instruction.slot(TextureSlot::kArrayIndex);
  if (!coordinates) return declarations_.Number(VectorType(Scalar::kI32, 2), 0);  // In a subpass.
  if (!layer) return IdOf(coordinates);
  const core::Type type = module_.types[TypeOf(coordinates)];
  return Add(spv::Op::OpCompositeConstruct, VectorType(type.scalar, type.count + 1),
             {IdOf(coordinates), EmitConvert(ScalarType(type.scalar), layer)});
}

Id Emitter::EmitSample(const Instruction& instruction) {
  ImageOperands operands;
  operands.Add(EmitSampledImage(instruction));
  operands.Add(EmitCoordinates(instruction));
  const Value reference = instruction.slot(TextureSlot::kDepthReference);
  if (reference) {
    operands.Add(IdOf(reference));
  } else if (instruction.op == Op::kTextureGather) {
    const Value component = instruction.slot(TextureSlot::kComponent);
    operands.Add(component ? IdOf(component) : declarations_.U32(0));
  }
  operands.AddOptional(Mask::Bias, OptionalId(instruction.slot(TextureSlot::kBias)));
  operands.AddOptional(Mask::Lod, OptionalId(instruction.slot(TextureSlot::kLevel)));
  if (const Value ddx = instruction.slot(TextureSlot::kDdx)) {
    operands.AddOptional(Mask::Grad, IdOf(ddx));
    operands.Add(IdOf(instruction.slot(TextureSlot::kDdy)));
  }
  if (const Value offset = instruction.slot(TextureSlot::kOffset)) {
    const Mask bit = OffsetBit(module_, offset);
    if (bit != Mask::ConstOffset) out_.Require(Capability::ImageGatherExtended);
    operands.AddOptional(bit, IdOf(offset));
  }
  if (const Value least = instruction.slot(TextureSlot::kMinLevel)) {
    out_.Require(Capability::MinLod);
    operands.AddOptional(Mask::MinLod, IdOf(least));
  }

  const spv::Op op = SampleOpcode(instruction);
  if (reference || instruction.type != core::kF32) {
    const TypeId texel =
        IsFixed(instruction.type) ? instruction.type : module_.types.Part(instruction.type, 0);
    return EmitRead(op, instruction, texel, operands.words());
  }
  const Id texel = Add(op, VectorType(Scalar::kF32, 4), operands.words());
  return Add(spv::Op::OpCompositeExtract, core::kF32, {texel, 0});
}

Id Emitter::SwapRedAndBlue(TypeId type, Id texel) {
  return Add(spv::Op::OpVectorShuffle, type, {texel, texel, 2, 1, 0, 3});
}

Id Emitter::EmitTexelAccess(const Instruction& instruction) {
  const Value image = instruction.slot(TextureSlot::kTexture);
  const core::Type type = module_.types[TypeOf(image)];
  const core::TextureType texture = type.texture();
  const TypeId texel_type = VectorType(type.scalar, 4);
  const bool storage = texture.texture_class == TextureClass::kStorage;
  const bool swapped = texture.format == core::TexelFormat::kBgra8Unorm;
  const Value stored = instruction.slot(TextureSlot::kTexel);
  if (storage && texture.format == core::TexelFormat::kUnknown) {
    out_.Require(stored ? Capability::StorageImageWriteWithoutFormat
                        : Capability::StorageImageReadWithoutFormat);
  }

  ImageOperands operands;
  operands.Add(EmitImage(instruction));
  operands.Add(EmitCoordinates(instruction));
  if (stored) operands.Add(swapped ? SwapRedAndBlue(texel_type, IdOf(stored)) : IdOf(stored));
  operands.AddOptional(Mask::Lod, OptionalId(instruction.slot(TextureSlot::kLevel)));
  operands.AddOptional(Mask::ConstOffset, OptionalId(instruction.slot(TextureSlot::kOffset)));
  operands.AddOptional(Mask::Sample, OptionalId(instruction.slot(TextureSlot::kSampleIndex)));
  const bool may_be_shared =
      out_.options().vulkan_memory_model && texture.access == core::Access::kReadWrite;
  if (const std::optional<spv::Scope> scope =
          may_be_shared ? CoherenceScope(image) : std::nullopt) {
    operands.AddOptional(
        Mask::NonPrivateTexel | (stored ? Mask::MakeTexelAvailable : Mask::MakeTexelVisible),
        declarations_.U32(Index(*scope)));
  }

  if (stored) {
    code_.AddSpan(spv::Op::OpImageWrite, operands.words());
    return 0;
  }
  const spv::Op op = storage || texture.subpass() ? spv::Op::OpImageRead : spv::Op::OpImageFetch;
  const Id texel = EmitRead(op, instruction, texel_type, operands.words());
  if (texture.texture_class == TextureClass::kDepth) {
    return Add(spv::Op::OpCompositeExtract, core::kF32, {texel, 0});
  }
  return swapped ? SwapRedAndBlue(texel_type, texel) : texel;
}

Id Emitter::EmitSizeQuery(const Instruction& instruction) {
  const Value image = instruction.slot(TextureSlot::kTexture);
  const core::TextureType texture = module_.types[TypeOf(image)].texture();
  const uint32_t components = texture.size_components();
  const TypeId type = VectorType(Scalar::kU32, components + texture.arrayed());
  const Value level = instruction.slot(TextureSlot::kLevel);
  const Id size = !texture.has_levels()
                      ? Add(spv::Op::OpImageQuerySize, type, {EmitImage(instruction)})
                      : Add(spv::Op::OpImageQuerySizeLod, type,
                            {EmitImage(instruction), level ? IdOf(level) : declarations_.U32(0)});
  if (!texture.arrayed()) return size;
  if (instruction.op == Op::kTextureNumLayers) {
    return Add(spv::Op::OpCompositeExtract, core::kU32, {size, components});
  }
  if (components == 1) return Add(spv::Op::OpCompositeExtract, core::kU32, {size, 0});
  return Add(spv::Op::OpVectorShuffle, instruction.type, {size, size, 0, 1});
}

}  // namespace umber::spirv::writer
