// Prints the operations on textures. A 1D texture is a 2D one that is one texel high.
#include "core/analysis/pointers.h"
#include "glsl/writer/printer.h"

namespace umber::glsl::writer {
namespace {

using core::TextureShape;
using core::TextureType;

bool IsFlat(TextureType texture) { return texture.shape <= TextureShape::k1dArray; }
bool IsImage(TextureType texture) { return texture.texture_class == core::TextureClass::kStorage; }

}  // namespace

// Prints the image, or the sampler that combines the texture with the instruction's sampler.
void Printer::PrintTexture(const Instruction& instruction) {
  const Value handle = instruction.slot(TextureSlot::kTexture);
  Uniform key = {GlobalOf(*body_, handle).global(), Uniform::Kind::kSampler};
  if (IsImage(TextureOf(instruction))) {
    key.kind = Uniform::Kind::kImage;
  } else if (const Value sampler = instruction.slot(TextureSlot::kSampler)) {
    key.sampler = GlobalOf(*body_, sampler);
  } else {
    key.sampler = uniforms_.UsageOf(key.resource).shared_sampler();
  }
  const Uniform& uniform = uniforms_.Find(key);
  PrintHandle(handle, uniform, uniform.name);
}

// One vector of `scalar` holds the coordinates, the array index and `last`, where there are any.
void Printer::PrintCoordinates(const Instruction& instruction, Scalar scalar, Value last) {
  const TextureType texture = TextureOf(instruction);
  const Value coordinates = instruction.slot(TextureSlot::kCoordinates);
  const Value layer = instruction.slot(TextureSlot::kArrayIndex);
  const uint32_t given = module_.types[TypeOf(coordinates)].count + (layer ? 1 : 0);
  const TypeId type = VectorType(scalar, given + IsFlat(texture) + (last ? 1 : 0));
  if (TypeOf(coordinates) == type) return Print(coordinates);
  PrintType(type);
  out_ << '(';
  Print(coordinates);
  PrintMore({layer});
  if (IsFlat(texture)) out_ << (IsFloat(scalar) ? ", 0.5" : ", 0");
  PrintMore({last});
  out_ << ')';
  if (IsFlat(texture) && given == 2) out_ << (last ? ".xzyw" : ".xzy");
}

// Prints a comma, and then an offset or a gradient.
void Printer::PrintPlanar(const Instruction& instruction, Value value) {
  out_ << ", ";
  if (!IsFlat(TextureOf(instruction))) return Print(value);
  PrintType(VectorType(ScalarOf(TypeOf(value)), 2));
  PrintCall("", {{value, module_.constants.Zero(TypeOf(value))}});
}

// Prints the arguments that pick a texel: the texture, the coordinates, and the level or sample.
void Printer::PrintTexel(const Instruction& instruction) {
  const TextureType texture = TextureOf(instruction);
  PrintTexture(instruction);
  out_ << ", ";
  const Value offset = instruction.slot(TextureSlot::kOffset);
  if (offset) out_ << '(';
  PrintCoordinates(instruction, Scalar::kI32);
  if (offset) {
    const uint32_t given = texture.coordinate_components();
    const uint32_t count = given + IsFlat(texture) + texture.arrayed();
    out_ << ") + ";
    PrintType(VectorType(Scalar::kI32, count));
    out_ << '(';
    Print(offset);
    for (uint32_t i = given; i < count; ++i) out_ << ", 0";
    out_ << ')';
  }
  if (!texture.has_levels() && !texture.multisampled()) return;
  const Value number =
      instruction.slot(texture.multisampled() ? TextureSlot::kSampleIndex : TextureSlot::kLevel);
  out_ << ", ";
  PrintAs(Scalar::kI32, number ? number : module_.constants.U32(0));
}

void Printer::PrintTextureOperation(const Instruction& instruction) {
  const Value sampler = instruction.slot(TextureSlot::kSampler);
  if (!GlobalOf(*body_, instruction.operand()) || (sampler && !GlobalOf(*body_, sampler))) {
    return Lacks("a texture or a sampler that is chosen at run time");
  }
  if (!IsFixed(Pointee(instruction.type))) return Lacks("a texel's residency");
  if (instruction.slot(TextureSlot::kMinLevel)) return Lacks("a least level of detail");
  switch (instruction.op) {
    case Op::kTextureSample: return PrintSample(instruction);
    case Op::kTextureGather: return PrintGather(instruction);
    case Op::kTexelPointer: return PrintTexel(instruction);  // These start an atomic's arguments.
    case Op::kTextureLoad:
    case Op::kTextureStore: return PrintTextureAccess(instruction);
    case Op::kTextureLevel:
    case Op::kTextureLevelUnclamped:
      if (es_) Lacks("asking for a sample's level of detail");
      out_ << "textureQueryLod(";
      PrintTexture(instruction);
      out_ << ", ";
      PrintCoordinates(instruction, Scalar::kF32);
      out_ << (instruction.op == Op::kTextureLevel ? ").x" : ").y");
      return;
    default: return PrintTextureQuery(instruction);
  }
}

void Printer::PrintSample(const Instruction& instruction) {
  const TextureType texture = TextureOf(instruction);
  const Value reference = instruction.slot(TextureSlot::kDepthReference);
  const Value level = instruction.slot(TextureSlot::kLevel);
  const Value bias = instruction.slot(TextureSlot::kBias);
  const Value ddx = instruction.slot(TextureSlot::kDdx);
  const Value offset = instruction.slot(TextureSlot::kOffset);
  const bool stands_apart = reference && texture.shape == TextureShape::kCubeArray;
  // Without an extension, these shadow samplers take no level, and gradients of zero pick the
  // first.
  const bool lacks_levels = reference && (texture.arrayed() || texture.cube());
  const bool has_zero_gradients = lacks_levels && !stands_apart && level.is_constant() &&
                                  module_.constants[level.constant()].zero != 0;
  if (lacks_levels && ((level && !has_zero_gradients) || (bias && texture.arrayed()))) {
    Require(Extension::kShadowLod);
  }
  if (stands_apart && ddx) Lacks("a comparison in a cube array with gradients");

  out_ << (ddx || has_zero_gradients ? "textureGrad"
           : level                   ? "textureLod"
                                     : "texture")
       << (offset ? "Offset(" : "(");
  PrintTexture(instruction);
  out_ << ", ";
  PrintCoordinates(instruction, Scalar::kF32, stands_apart ? Value() : reference);
  PrintMore({stands_apart ? reference : Value(), has_zero_gradients ? Value() : level});
  if (has_zero_gradients) {
    out_ << (texture.cube() ? ", vec3(0.0), vec3(0.0)" : ", vec2(0.0), vec2(0.0)");
  }
  for (const Value value : {ddx, instruction.slot(TextureSlot::kDdy), offset}) {
    if (value) PrintPlanar(instruction, value);
  }
  PrintMore({bias});
  out_ << (instruction.type == core::kF32 && !reference ? ").x" : ")");
}

void Printer::PrintGather(const Instruction& instruction) {
  const Value offset = instruction.slot(TextureSlot::kOffset);
  const bool has_four = offset && !IsFixed(TypeOf(offset));
  if (has_four || offset.is_local()) Require(Extension::kGpuShader5);
  out_ << (has_four ? "textureGatherOffsets(" : offset ? "textureGatherOffset(" : "textureGather(");
  PrintTexture(instruction);
  out_ << ", ";
  PrintCoordinates(instruction, Scalar::kF32);
  const Value reference = instruction.slot(TextureSlot::kDepthReference);
  PrintMore({reference});
  if (offset) PrintPlanar(instruction, offset);
  const Value component = instruction.slot(TextureSlot::kComponent);
  if (component && component != module_.constants.Zero(TypeOf(component))) {
    if (reference) Lacks("a comparison with a channel other than red");
    out_ << ", ";
    PrintAs(Scalar::kI32, component);
  }
  out_ << ')';
}

// OpenGL sees a bgra8unorm image as rgba8.
void Printer::PrintTextureAccess(const Instruction& instruction) {
  const TextureType texture = TextureOf(instruction);
  const std::string_view order = texture.format == core::TexelFormat::kBgra8Unorm ? ".zyxw" : "";
  const bool stores = instruction.op == Op::kTextureStore;
  out_ << (stores ? "imageStore(" : IsImage(texture) ? "imageLoad(" : "texelFetch(");
  PrintTexel(instruction);
  if (stores) {
    out_ << ", ";
    Print(instruction.slot(TextureSlot::kTexel),
          order.empty() ? Precedence::kAny : Precedence::kPostfix);
    out_ << order << ')';
  } else {
    out_ << ')' << (instruction.type == core::kF32 ? ".x" : order);
  }
}

void Printer::PrintTextureQuery(const Instruction& instruction) {
  const TextureType texture = TextureOf(instruction);
  const bool counts =
      instruction.op == Op::kTextureNumLevels || instruction.op == Op::kTextureNumSamples;
  if (counts && es_) {
    const Value handle = instruction.slot(TextureSlot::kTexture);
    const Uniform& count =
        uniforms_.Find({GlobalOf(*body_, handle).global(), Uniform::Kind::kCount});
    return PrintHandle(handle, count, count.name);
  }
  // The constructor drops the components that are not wanted.
  PrintType(instruction.type);
  out_ << (IsImage(texture) ? "(image" : "(texture")
       << (!counts                  ? "Size("
           : texture.multisampled() ? "Samples("
                                    : "QueryLevels(");
  PrintTexture(instruction);
  if (!counts && texture.has_levels()) {
    const Value level = instruction.slot(TextureSlot::kLevel);
    out_ << ", ";
    PrintAs(Scalar::kI32, level ? level : module_.constants.U32(0));
  }
  out_ << (instruction.op == Op::kTextureNumLayers ? ").z)" : "))");
}

}  // namespace umber::glsl::writer
