// Textures' methods and subscripts. The IR works in four channels of a texture's scalar, which
// convert to and from the source's element type.
#include "base/concat.h"
#include "core/transform/by_parts.h"
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

using core::TextureOperands;
using core::TextureSlot;

constexpr uint32_t kGatheredTexels = 4;

// The HLSL vector of a texture's channels.
const Type* ChannelsOf(FoldingBuilder& b, Value texture, uint32_t components = 4) {
  const Scalar scalar = b.InfoOf(texture).scalar;
  // The last type with this scalar is the one that promises no less.
  uint32_t basic = kBasicCount - 1;
  while (basic > 0 && kScalarOfBasic[basic] != scalar) --basic;
  return VectorType(static_cast<Basic>(basic), components);
}

core::TextureType ShapeOf(FoldingBuilder& b, Value texture) { return b.InfoOf(texture).texture(); }

// A gather's offsets may reach further.
void CheckOffset(const BuiltinCall& call, ConstId offset) {
  const uint32_t count = call.b.InfoOf(offset).count;
  for (uint32_t i = 0; i < count && call.row.action != Action::kGather; ++i) {
    const int64_t texels = call.b.constants()[call.b.constants().Element(offset, i)].as_int();
    if (texels >= -8 && texels <= 7) continue;
    call.f.reporter().Warning(
        call.expression.token, Warn::kTextureOffset,
        Concat("the offset ", texels,
               " is outside -8 to 7, which is all that devices must support"));
    return;
  }
}

TextureOperands OperandsOf(const BuiltinCall& call) {
  TextureOperands operands;
  operands[TextureSlot::kTexture] = call.object;
  for (uint32_t i = 0; i < call.count(); ++i) {
    const uint32_t slot = Index(call.parameter(i).role);
    if (slot < core::kTextureSlotCount) operands[static_cast<TextureSlot>(slot)] = call[i];
  }
  // Vulkan may honour a bias outside Direct3D's range.
  if (Value& bias = operands[TextureSlot::kBias]) {
    bias = call.b.Add(Op::kClamp, core::kF32,
                      {bias, call.b.Number(core::kF32, -16), call.b.Number(core::kF32, 15.99F)});
  }
  Value& offset = operands[TextureSlot::kOffset];
  if (offset.is_constant()) CheckOffset(call, offset.constant());
  if (offset.is_constant() && call.b.constants()[offset.constant()].zero) offset = {};
  return operands;
}

bool WantsStatus(const BuiltinCall& call) {
  return call.count() != 0 && call.parameter(call.count() - 1).role == Role::kStatus;
}

struct Texel {
  Value value;
  Value status = {};  // If the call asks for it.
};

Texel Read(const BuiltinCall& call, Op op, TypeId type, const TextureOperands& operands) {
  FoldingBuilder& b = call.b;
  if (!WantsStatus(call)) return {b.Add(op, type, operands.values())};
  const TypeId both = b.types().Result(core::ResultStruct::kSparse, type, b.module().symbols);
  const Value result = b.Add(op, both, operands.values());
  return {b.Extract(result, 0), b.Extract(result, 1)};
}

Value Deliver(const BuiltinCall& call, const Texel& texel, const Type* type) {
  if (texel.status) call.Write(call.count() - 1, texel.status);
  return call.f.Convert(texel.value, type, call.expression.type);
}

Value Sample(const BuiltinCall& call) {
  TextureOperands operands = OperandsOf(call);
  if (call.row.action == Action::kSampleLevelZero)
    operands[TextureSlot::kLevel] = call.b.Zero(core::kF32);
  const bool compares = static_cast<bool>(operands[TextureSlot::kDepthReference]);
  const Type* channels = ChannelsOf(call.b, call.object);
  if (compares && !IsFloat(channels->basic)) return call.Refuse("needs a texture of floats");
  const Type* type = compares ? ScalarType(Basic::kFloat) : channels;
  return Deliver(call, Read(call, Op::kTextureSample, call.f.TypeOf(type), operands), type);
}

// Each channel comes from a gather of its own. The status is the first that is not resident.
Texel GatherEach(const BuiltinCall& call, TypeId type, TextureOperands operands,
                 std::span<const Value> offsets) {
  FoldingBuilder& b = call.b;
  Value components[kGatheredTexels];
  Value status;
  for (uint32_t i = 0; i < kGatheredTexels; ++i) {
    operands[TextureSlot::kOffset] = offsets[i];
    const Texel texel = Read(call, Op::kTextureGather, type, operands);
    components[i] = b.Extract(texel.value, i);
    status = status ? b.Select(b.Add(Op::kIsResident, core::kBool, {status}), texel.status, status)
                    : texel.status;
  }
  return {b.Add(Op::kConstruct, type, components), status};
}

Value Gather(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  TextureOperands operands = OperandsOf(call);
  const bool compares = static_cast<bool>(operands[TextureSlot::kDepthReference]);
  if (!compares) operands[TextureSlot::kComponent] = b.U32(call.row.detail);
  const Type* channels = ChannelsOf(b, call.object);
  const TypeId type = call.f.TypeOf(channels);

  if (call.row.receiver == Receiver::kGatheredFlat) {
    const std::span<const Value> offsets =
        call.values().first(call.count() - WantsStatus(call)).last(kGatheredTexels);
    ConstId constants[kGatheredTexels];
    for (uint32_t i = 0; i < kGatheredTexels; ++i) {
      if (!offsets[i].is_constant())
        return Deliver(call, GatherEach(call, type, operands, offsets), channels);
      constants[i] = offsets[i].constant();
    }
    operands[TextureSlot::kOffset] =
        b.constants().Composite(b.types().Array(b.TypeOf(offsets[0]), kGatheredTexels), constants);
  }
  return Deliver(call, Read(call, Op::kTextureGather, type, operands), channels);
}

Value Load(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  TextureOperands operands = OperandsOf(call);
  if (ShapeOf(b, call.object).has_levels()) {
    // The location's last component is the level.
    const Value location = call[0];
    const uint32_t components = b.InfoOf(location).count - 1;
    operands[TextureSlot::kCoordinates] = core::FirstComponents(b, location, components);
    operands[TextureSlot::kLevel] = b.Extract(location, components);
  }
  const Type* type = ChannelsOf(b, call.object);
  return Deliver(call, Read(call, Op::kTextureLoad, call.f.TypeOf(type), operands), type);
}

void GetDimensions(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const TextureOperands at_level = OperandsOf(call);
  TextureOperands whole;
  whole[TextureSlot::kTexture] = call.object;
  const TypeId type = VectorType(Scalar::kU32, ShapeOf(b, call.object).size_components());
  const Value size = b.Add(Op::kTextureDimensions, type, at_level.values());
  for (uint32_t i = 0; i < call.count(); ++i) {
    const Role role = call.parameter(i).role;
    if (role == Role::kLevel) continue;
    if (IsOneOf(role, Role::kWidth, Role::kHeight, Role::kDepth)) {
      call.Write(i, type == core::kU32 ? size : b.Extract(size, Index(role) - Index(Role::kWidth)));
      continue;
    }
    const Op op = role == Role::kLayerCount   ? Op::kTextureNumLayers
                  : role == Role::kLevelCount ? Op::kTextureNumLevels
                                              : Op::kTextureNumSamples;
    call.Write(i, b.Add(op, core::kU32, whole.values()));
  }
}

}  // namespace

Value LowerTextureMethod(const BuiltinCall& call) {
  switch (call.row.action) {
    case Action::kSample:
    case Action::kSampleLevelZero: return Sample(call);
    case Action::kGather: return Gather(call);
    case Action::kQueryTexture:
      return call.b.Add(call.row.op(), call.type, OperandsOf(call).values());
    case Action::kLoadTexel: return Load(call);
    case Action::kTextureDimensions: GetDimensions(call); return {};
    default: UMBER_UNREACHABLE();
  }
}

TextureOperands OperandsOfTexel(FoldingBuilder& b, const Place& texel) {
  const core::TextureType texture = ShapeOf(b, texel.root);
  TextureOperands operands;
  operands[TextureSlot::kTexture] = texel.root;
  operands[TextureSlot::kCoordinates] = texel.coordinates;
  if (texture.has_levels()) operands[TextureSlot::kLevel] = b.U32(0);
  if (texture.multisampled()) operands[TextureSlot::kSampleIndex] = b.U32(0);
  return operands;
}

Value LoadTexel(FunctionLowering& f, const Place& place) {
  FoldingBuilder& b = f.builder();
  const Type* element = place.texture->element;
  if (f.reporter().failed()) return f.Unknown(f.TypeOf(element));
  const Type* channels = ChannelsOf(b, place.root);
  return f.Convert(b.Add(Op::kTextureLoad, f.TypeOf(channels), OperandsOfTexel(b, place).values()),
                   channels, element);
}

void StoreTexel(FunctionLowering& f, const Place& place, Value value) {
  if (f.reporter().failed()) return;
  FoldingBuilder& b = f.builder();
  const Type* element = place.texture->element;
  const uint32_t components = LeafCount(element);
  Value texel = f.Convert(value, element, ChannelsOf(b, place.root, components));
  // A channel that the element lacks repeats the last.
  if (components == 1) texel = b.Splat(f.TypeOf(ChannelsOf(b, place.root)), texel);
  if (components == 2 || components == 3)
    texel = b.Swizzle(texel, {0, 1, components - 1, components - 1});
  TextureOperands operands = OperandsOfTexel(b, place);
  operands[TextureSlot::kTexel] = texel;
  b.Add(Op::kTextureStore, core::kVoid, operands.values());
}

}  // namespace umber::hlsl::reader
