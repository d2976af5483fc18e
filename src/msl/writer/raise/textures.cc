#include "msl/writer/raise/textures.h"

#include "base/concat.h"
#include "core/ir/simplify.h"
#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"
#include "core/transform/texture_tools.h"

namespace umber::msl::writer {
namespace {

using core::kF32;
using core::TextureClass;
using core::TextureOperands;
using core::TextureShape;

TypeId WithUses(core::Types& types, TypeId id, uint8_t uses) {
  const core::Type type = types[id];
  if (type.kind == TypeKind::kArray) {
    // The elements that are not compared with may hold colours.
    if ((uses & (core::kIsRead | core::kIsSampled)) != 0) uses &= ~core::kIsCompared;
    return types.Array(WithUses(types, type.element, uses), type.count);
  }
  core::TextureType texture = type.texture();
  if (texture.texture_class == TextureClass::kStorage)
    texture.access = static_cast<core::Access>(uses);
  if ((uses & core::kIsCompared) != 0 && texture.shape >= TextureShape::k2d)
    texture.texture_class = TextureClass::kDepth;
  return types.Texture(texture, type.scalar);
}

// A depth texture gives one number, where any other gives (depth, 0, 0, 1).
Replacement Retype(Rewriter& b, const Instruction& instruction) {
  const TypeId from = b.TypeOf(instruction.operand());
  if (!b.types()[Pointee(from)].Has(core::kHasHandle)) return core::kKeep;
  if (instruction.op == Op::kAccess) return b.Access(instruction.base(), instruction.indices());
  if (!IsTextureOp(instruction.op))
    return b.Add(instruction.op, Pointee(from), instruction.operands, instruction.flags);
  if (b.types()[from].texture().texture_class != TextureClass::kDepth) return core::kKeep;
  if (instruction.op == Op::kTextureGather) {
    const Value component = instruction.slot(TextureSlot::kComponent);
    const uint32_t channel = component ? NumberOf(b, component) : 0;
    if (channel == 0 || !IsFixed(instruction.type)) return core::kKeep;
    return b.Number(instruction.type, channel == 3 ? 1 : 0);
  }
  if (instruction.type != core::kVec4F) return core::kKeep;
  const Value depth = b.Add(instruction.op, kF32, instruction.operands, instruction.flags);
  return b.Add(Op::kConstruct, core::kVec4F, {depth, b.Zero(core::kVec2F), b.Number(kF32, 1)});
}

Value Dimensions(Builder& b, const Instruction& query, core::TextureType texture) {
  const Value operands[] = {query.operand(), query.slot(TextureSlot::kLevel)};
  const bool has_level = operands[1] && texture.shape >= TextureShape::k2d;
  const auto extent = [&](uint32_t axis) {
    constexpr Op kExtents[] = {kTextureWidth, kTextureHeight, kTextureDepth};
    return b.Add(kExtents[axis], kU32, std::span(operands, has_level ? 2 : 1));
  };
  if (query.type == kU32) return extent(0);
  return BuildByParts(b, query.type, [&](Value axis) { return extent(NumberOf(b, axis)); });
}

// Metal clamps a layer only from above.
void SeparateLayer(Builder& b, TextureOperands& operands, uint32_t components) {
  Value& coordinates = operands[TextureSlot::kCoordinates];
  Value& layer = operands[TextureSlot::kArrayIndex];
  if (!layer) {
    layer = SimplifiedPart(b, coordinates, components);
    coordinates = FirstComponents(b, coordinates, components);
  }
  if (!operands[TextureSlot::kSampler] || b.TypeOf(layer) == kU32) return;
  const TypeId type = b.TypeOf(layer);
  layer = AddSimplified(b, Op::kMax, type, {layer, b.Zero(type)});
  if (type == kF32)
    layer = AddSimplified(b, Op::kConvert, kU32, {AddSimplified(b, Op::kRound, kF32, {layer})});
}

// A subpass's input is a texture, which is read at the fragment's position.
Value LoadAttachment(Builder& b, const Instruction& load) {
  const Value position = AddBuiltinInput(b, Builtin::kPosition, core::kVec4F);
  const Value operands[] = {load.operand(), b.Convert(core::kVec2U, b.Swizzle(position, {0, 1})),
                            load.slot(TextureSlot::kSampleIndex)};
  return b.Add(kAttachmentLoad, load.type, std::span(operands, operands[2] ? 3 : 2));
}

}  // namespace

void ChooseTextureKinds(core::PassContext& context) {
  core::Module& module = context.module;
  constexpr core::Features kSamples = core::Features::With(core::ops::kSamples);
  ForEachInstruction(module, kSamples, [&](const core::Body& body, uint32_t i) {
    if (body[i].slot(TextureSlot::kSampler) || context.diagnostics.failed()) return;
    context.diagnostics.Error(Span::At(body.location(i)),
                              Concat("a texture that has its own sampler", kNotWritten));
  });
  if (context.diagnostics.failed()) return;

  const auto uses = FindTextureUses(module);
  bool has_changes = false;
  for (const GlobalId id : module.live_globals) {
    if (uses.Get(id) == 0) continue;
    const TypeId type = module.globals[id].type;
    const TypeId wanted = WithPointee(type, WithUses(module.types, Pointee(type), uses.Get(id)));
    if (wanted == type) continue;
    module.globals.Edit(id).type = wanted;
    has_changes = true;
  }
  constexpr core::Features kOps = {Op::kLoad,          Op::kAccess,        Op::kLet,
                                   Op::kTextureSample, Op::kTextureGather, Op::kTextureLoad};
  if (has_changes) RewriteFunctions(context, kOps, Retype);
}

Replacement FitTextureMethod(Rewriter& b, const Instruction& instruction) {
  const Op op = instruction.op;
  const core::TextureType texture = b.types()[b.TypeOf(instruction.operand())].texture();
  if (op == Op::kTextureDimensions) return Dimensions(b, instruction, texture);
  if (texture.subpass()) return LoadAttachment(b, instruction);
  const Value offset = instruction.slot(TextureSlot::kOffset);
  const bool adds_offset = offset && op == Op::kTextureLoad;
  const bool has_offsets = offset && !IsFixed(b.TypeOf(offset)) && IsFixed(instruction.type);
  const bool needs_fence = op == Op::kTextureStore && CanRead(texture.access);
  const Value layer = instruction.slot(TextureSlot::kArrayIndex);
  const bool has_plain_layer =
      !texture.arrayed() || (layer && (b.TypeOf(layer) == kU32 || !Is(op, core::ops::kSamples)));
  if (has_plain_layer && !adds_offset && !has_offsets && !needs_fence) return core::kKeep;

  TextureOperands operands(instruction);
  if (!has_plain_layer) SeparateLayer(b, operands, texture.coordinate_components());
  if (adds_offset) {
    Value& coordinates = operands[TextureSlot::kCoordinates];
    coordinates = b.Binary(Op::kAdd, coordinates, b.Convert(b.TypeOf(coordinates), offset));
    operands[TextureSlot::kOffset] = {};
  }
  if (has_offsets) {
    // Each offset picks the texel that a gather gives last.
    return BuildByParts(b, instruction.type, [&](Value index) {
      operands[TextureSlot::kOffset] = b.constants().Element(offset.constant(), NumberOf(b, index));
      return b.Extract(b.Add(op, instruction.type, operands.values()), 3);
    });
  }
  const Value result = b.Add(op, instruction.type, operands.values(), instruction.flags);
  if (needs_fence) b.Add(kTextureFence, core::kVoid, {instruction.operand()});
  return result;
}

}  // namespace umber::msl::writer
