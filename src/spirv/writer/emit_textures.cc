// Texture operations. SPIR-V keeps the array index in the coordinates and the layer count in the
// size, and gives four lanes even for a depth.
#include "spirv/writer/emitter.h"

namespace umber::spirv {
namespace {

using core::Op;
using core::Scalar;
using core::TextureClass;
using core::TextureSlot;
using Mask = spv::ImageOperandsMask;

constexpr double kMinBias = -16;
constexpr double kMaxBias = 15.99F;

// An image instruction's operands. The optional ones must be added in the order of their bits.
class ImageOperands {
 public:
  void Add(Id id) { words_[count_++] = id; }
  void AddOptional(Mask bit, Id id) {
    if (mask_at_ == 0) mask_at_ = count_++;
    words_[mask_at_] |= Index(bit);
    Add(id);
  }

  std::span<const uint32_t> words() const { return {words_, count_}; }

 private:
  uint32_t words_[10] = {};
  uint32_t count_ = 0;
  uint32_t mask_at_ = 0;
};

spv::Op SampleOpcode(const core::Instruction& instruction) {
  const bool compares = static_cast<bool>(instruction.slot(TextureSlot::kDepthReference));
  if (instruction.op == Op::kTextureGather) {
    return compares ? spv::Op::OpImageDrefGather : spv::Op::OpImageGather;
  }
  if (instruction.slot(TextureSlot::kLevel) || instruction.slot(TextureSlot::kDdx)) {
    return compares ? spv::Op::OpImageSampleDrefExplicitLod : spv::Op::OpImageSampleExplicitLod;
  }
  return compares ? spv::Op::OpImageSampleDrefImplicitLod : spv::Op::OpImageSampleImplicitLod;
}

}  // namespace

Id Emitter::EmitTexture(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kTextureSample:
    case Op::kTextureGather: return EmitSample(instruction);
    case Op::kTextureLoad:
    case Op::kTextureStore: return EmitTexelAccess(instruction);
    default: break;
  }
  out_.Require(spv::Capability::ImageQuery);
  const Id image = IdOf(instruction.slot(TextureSlot::kTexture));
  switch (instruction.op) {
    case Op::kTextureDimensions:
    case Op::kTextureNumLayers: return EmitSizeQuery(instruction);
    case Op::kTextureNumLevels: return Add(spv::Op::OpImageQueryLevels, core::kU32, {image});
    case Op::kTextureNumSamples: return Add(spv::Op::OpImageQuerySamples, core::kU32, {image});
    default: UMBER_UNREACHABLE();
  }
}

Id Emitter::EmitCoordinates(const Instruction& instruction) {
  const Value coordinates = instruction.slot(TextureSlot::kCoordinates);
  const Value layer = instruction.slot(TextureSlot::kArrayIndex);
  if (!layer) return IdOf(coordinates);
  const core::Type type = module_.types[TypeOf(coordinates)];
  return Add(spv::Op::OpCompositeConstruct, VectorType(type.scalar, type.count + 1),
             {IdOf(coordinates), EmitConvert(ScalarType(type.scalar), layer)});
}

Id Emitter::EmitSample(const Instruction& instruction) {
  const Value texture = instruction.slot(TextureSlot::kTexture);
  const Id image_type = Type(TypeOf(texture));
  const Pending sampled = Begin(spv::Op::OpSampledImage,
                                out_.UniqueType(spv::Op::OpTypeSampledImage, {&image_type, 1}), 2);
  sampled.operands[0] = IdOf(texture);
  sampled.operands[1] = IdOf(instruction.slot(TextureSlot::kSampler));
  if (instruction.Has(core::kNonUniform)) out_.Decorate(sampled.id, spv::Decoration::NonUniform);

  ImageOperands operands;
  operands.Add(sampled.id);
  operands.Add(EmitCoordinates(instruction));
  const Value reference = instruction.slot(TextureSlot::kDepthReference);
  if (reference) {
    operands.Add(IdOf(reference));
  } else if (instruction.op == Op::kTextureGather) {
    const Value component = instruction.slot(TextureSlot::kComponent);
    operands.Add(component ? IdOf(component) : declarations_.U32(0));
  }
  if (const Value bias = instruction.slot(TextureSlot::kBias)) {
    operands.AddOptional(Mask::Bias,
                         AddGlsl(GLSLstd450NClamp, core::kF32,
                                 {IdOf(bias), declarations_.Number(core::kF32, kMinBias),
                                  declarations_.Number(core::kF32, kMaxBias)}));
  }
  if (const Value level = instruction.slot(TextureSlot::kLevel)) {
    operands.AddOptional(Mask::Lod, IdOf(level));
  }
  if (const Value ddx = instruction.slot(TextureSlot::kDdx)) {
    operands.AddOptional(Mask::Grad, IdOf(ddx));
    operands.Add(IdOf(instruction.slot(TextureSlot::kDdy)));
  }
  if (const Value offset = instruction.slot(TextureSlot::kOffset)) {
    operands.AddOptional(Mask::ConstOffset, IdOf(offset));
  }

  const spv::Op op = SampleOpcode(instruction);
  if (reference || instruction.type != core::kF32) {
    return Add(op, instruction.type, operands.words());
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
    out_.Require(stored ? spv::Capability::StorageImageWriteWithoutFormat
                        : spv::Capability::StorageImageReadWithoutFormat);
  }

  ImageOperands operands;
  operands.Add(IdOf(image));
  operands.Add(EmitCoordinates(instruction));
  if (stored) operands.Add(swapped ? SwapRedAndBlue(texel_type, IdOf(stored)) : IdOf(stored));
  if (const Value level = instruction.slot(TextureSlot::kLevel)) {
    operands.AddOptional(Mask::Lod, IdOf(level));
  }
  if (const Value offset = instruction.slot(TextureSlot::kOffset)) {
    operands.AddOptional(Mask::ConstOffset, IdOf(offset));
  }
  if (const Value sample = instruction.slot(TextureSlot::kSampleIndex)) {
    operands.AddOptional(Mask::Sample, IdOf(sample));
  }

  if (stored) {
    code_.AddSpan(spv::Op::OpImageWrite, operands.words());
    return 0;
  }
  const Id texel =
      Add(storage ? spv::Op::OpImageRead : spv::Op::OpImageFetch, texel_type, operands.words());
  if (texture.texture_class == TextureClass::kDepth) {
    return Add(spv::Op::OpCompositeExtract, core::kF32, {texel, 0});
  }
  return swapped ? SwapRedAndBlue(texel_type, texel) : texel;
}

Id Emitter::EmitSizeQuery(const Instruction& instruction) {
  const Value image = instruction.slot(TextureSlot::kTexture);
  const core::TextureType texture = module_.types[TypeOf(image)].texture();
  const uint32_t lanes = texture.size_lanes();
  const TypeId type = VectorType(Scalar::kU32, lanes + texture.arrayed());
  const Value level = instruction.slot(TextureSlot::kLevel);
  const Id size = texture.multisampled() || texture.texture_class == TextureClass::kStorage
                      ? Add(spv::Op::OpImageQuerySize, type, {IdOf(image)})
                      : Add(spv::Op::OpImageQuerySizeLod, type,
                            {IdOf(image), level ? IdOf(level) : declarations_.U32(0)});
  if (!texture.arrayed()) return size;
  if (instruction.op == Op::kTextureNumLayers) {
    return Add(spv::Op::OpCompositeExtract, core::kU32, {size, lanes});
  }
  if (lanes == 1) return Add(spv::Op::OpCompositeExtract, core::kU32, {size, 0});
  return Add(spv::Op::OpVectorShuffle, instruction.type, {size, size, 0, 1});
}

}  // namespace umber::spirv
