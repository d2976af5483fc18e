#include <algorithm>

#include "base/concat.h"
#include "base/id_table.h"
#include "core/analysis/pointers.h"
#include "core/ir/simplify.h"
#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"
#include "core/transform/texture_tools.h"
#include "wgsl/writer/raise/resources.h"
#include "wgsl/writer/refusal.h"

namespace umber::wgsl::writer {
namespace {

using core::TexelFormat;
using core::TextureClass;
using core::TextureOperands;
using core::TextureShape;
using core::TextureType;
using enum core::TextureSlot;

std::optional<Lack> LackOfShape(TextureType texture) {
  if (texture.shape == TextureShape::kBuffer) {
    return Lack{"a typed buffer", "use a 'StructuredBuffer' or an 'RWStructuredBuffer'"};
  }
  if (texture.subpass()) return Lack{"a subpass input", "load from a 'Texture2D'"};
  if (texture.shape == TextureShape::k1dArray)
    return Lack{"an array of 1D textures", "use a 'Texture2DArray'"};
  if (texture.shape == TextureShape::k2dMultisampledArray) {
    return Lack{"an array of multisampled textures", "bind each layer as a 'Texture2DMS'"};
  }
  if (texture.texture_class == TextureClass::kStorage && texture.multisampled()) {
    return Lack{"a writable multisampled texture", "render to it"};
  }
  if (texture.texture_class == TextureClass::kDepth && texture.shape == TextureShape::k1d) {
    return Lack{"comparing with a 1D texture", "use a 'Texture2D'"};
  }
  return std::nullopt;
}

bool IsSmallOffset(const Builder& b, Value offset) {
  return EveryComponent(b, offset, [](int64_t texels) { return texels >= -8 && texels <= 7; });
}

std::optional<Lack> LackOfCall(const Builder& b, const Instruction& call, const core::Type& type) {
  const TextureType texture = type.texture();
  if (!IsFixed(Pointee(call.type))) return LackOf(b.module(), Op::kIsResident);
  if (call.op != Op::kTextureSample && call.op != Op::kTextureGather) return std::nullopt;
  const Value level = call.slot(kLevel);
  const bool is_steered = call.slot(kBias) || call.slot(kDdx);
  if (call.slot(kMinLevel))
    return Lack{"clamping a sample's level", "set the sampler's 'lodMinClamp'"};
  if (call.slot(kDepthReference) && (is_steered || (level && level != b.Zero(core::kF32)))) {
    return Lack{"comparing at a chosen level", "use 'SampleCmp' or 'SampleCmpLevelZero'"};
  }
  const Value component = call.slot(kComponent);
  if (texture.texture_class == TextureClass::kDepth &&
      (is_steered || (component && !b.constants()[component.constant()].zero))) {
    return Lack{"this use of a texture that is also compared", "declare a second texture for it"};
  }
  if (call.op == Op::kTextureGather) return std::nullopt;
  if (!IsFloat(type.scalar))
    return Lack{"sampling a texture of integers", "use 'Load' or 'Gather'"};
  if (texture.shape == TextureShape::k1d && (is_steered || call.slot(kOffset))) {
    return Lack{"this way of sampling a 1D texture", "use a 'Texture2D'"};
  }
  if (call.slot(kOffset) && !IsSmallOffset(b, call.slot(kOffset))) {
    return Lack{"an offset that is not a constant from -8 to 7", "add it to the coordinates"};
  }
  if (TakesDerivatives(call) && b.module().entry_points[0].stage != core::Stage::kFragment) {
    return Lack{"'Sample' outside a pixel shader", "use 'SampleLevel' or 'SampleGrad'"};
  }
  return std::nullopt;
}

void SplitOffLayer(Builder& b, TextureType texture, TextureOperands& operands) {
  Value& coordinates = operands[kCoordinates];
  const uint32_t count = texture.coordinate_components();
  const std::optional<Instruction> parts = b.Match(coordinates, Op::kConstruct);
  const bool is_pair =
      parts && parts->operands.size() == 2 && b.types()[b.TypeOf(parts->lhs())].count == count;
  const Value place = is_pair ? parts->lhs() : Value();
  Value layer = is_pair ? parts->rhs() : SimplifiedPart(b, coordinates, count);
  if (b.TypeOf(layer) == core::kF32) {
    layer = AddSimplified(b, Op::kConvert, core::kI32,
                          {AddSimplified(b, Op::kRound, core::kF32, {layer})});
  }
  operands[kArrayIndex] = layer;
  coordinates = place ? place : FirstComponents(b, coordinates, count);
}

// A load takes no offset, and a gather only a small constant one.
void AddOffsetToCoordinates(Builder& b, Op op, TextureOperands& operands) {
  Value& coordinates = operands[kCoordinates];
  Value offset = b.Convert(b.TypeOf(coordinates), std::exchange(operands[kOffset], {}));
  if (op == Op::kTextureGather) {
    const Value size = QueryTexture(b, Op::kTextureDimensions, core::kVec2U, operands[kTexture]);
    offset = b.Binary(Op::kDiv, offset, b.Convert(core::kVec2F, size));
  }
  coordinates = b.Binary(Op::kAdd, coordinates, offset);
}

Value AddCall(Builder& b, const Instruction& call, TextureType texture, TextureOperands operands) {
  if (const Value offset = operands[kOffset]) {
    if (b.types()[b.TypeOf(offset)].kind == TypeKind::kArray) {
      // Each offset picks the texel that a gather gives last.
      return BuildByParts(b, call.type, [&](Value index) {
        operands[kOffset] = b.constants().Element(offset.constant(), NumberOf(b, index));
        return b.Extract(AddCall(b, call, texture, operands), 3);
      });
    }
    if (call.op == Op::kTextureLoad || !IsSmallOffset(b, offset))
      AddOffsetToCoordinates(b, call.op, operands);
  }
  const bool is_depth = texture.texture_class == TextureClass::kDepth;
  if (is_depth) operands[kComponent] = {};
  const bool reads_depth = is_depth && !operands[kDepthReference] &&
                           (call.op == Op::kTextureSample || call.op == Op::kTextureLoad);
  if (!reads_depth) return b.Add(call.op, call.type, operands.values());
  if (call.op == Op::kTextureSample && operands[kLevel]) {
    operands[kLevel] = AddSimplified(b, Op::kRound, core::kF32, {operands[kLevel]});
  }
  const Value depth = b.Add(call.op, core::kF32, operands.values());
  return b.Add(Op::kConstruct, call.type,
               {depth, b.Zero(core::kF32), b.Zero(core::kF32), b.Number(core::kF32, 1)});
}

class TextureFitter {
 public:
  explicit TextureFitter(core::PassContext& context) : context_(context), module_(context.module) {}

  void Run() {
    for (const StorageFormat& given : context_.options.wgsl.storage_formats) CheckName(given);
    const auto uses = FindTextureUses(module_);
    for (const GlobalId id : module_.live_globals) {
      const core::Type type = module_.types[Pointee(module_.globals[id].type)];
      if (type.kind == TypeKind::kTexture) Retype(module_.globals.Edit(id), type, uses.Get(id));
    }
    if (context_.diagnostics.failed()) return;
    RewriteFunctions(context_, core::kTextureOps | core::Features{Op::kLoad, Op::kLet},
                     [&](Rewriter& b, const Instruction& call) { return Rewrite(b, call); });
  }

 private:
  void CheckName(const StorageFormat& given) {
    for (uint32_t i = 0; i < module_.globals.size(); ++i) {
      const core::Global& global = module_.globals[GlobalId{i}];
      const core::Type type = module_.types[Pointee(global.type)];
      if (type.kind == TypeKind::kTexture &&
          type.texture().texture_class == TextureClass::kStorage &&
          module_.symbols[global.name] == given.texture) {
        return;
      }
    }
    context_.diagnostics.Report(Severity::kWarning, {},
                                Concat("a storage format is given for '", given.texture,
                                       "', but the shader uses no writable texture of that name"));
  }

  TexelFormat FormatOf(const core::Global& global, const core::Type& type) {
    const std::string_view name = module_.symbols[global.name];
    TexelFormat format = global.resource.format.value_or(type.texture().format);
    for (const StorageFormat& given : context_.options.wgsl.storage_formats) {
      if (given.texture != name) continue;
      const auto known = std::span(core::kTexelFormatNames).first(Index(TexelFormat::kR64Uint));
      format = static_cast<TexelFormat>(std::ranges::find(known, given.format) - known.begin());
      if (Index(format) == known.size() || ChannelScalar(format) != type.scalar) {
        context_.diagnostics.Error(
            global.span, Concat("'", given.format,
                                "' is not one of WGSL's formats for the texels of '", name, "'"));
      }
    }
    // A texel of three channels has no format of its own.
    if (format == TexelFormat::kUnknown) {
      return IsFloat(type.scalar)    ? TexelFormat::kRgba32Float
             : IsSigned(type.scalar) ? TexelFormat::kRgba32Sint
                                     : TexelFormat::kRgba32Uint;
    }
    return format;
  }

  void Retype(core::Global& global, const core::Type& type, uint8_t uses) {
    TextureType texture = type.texture();
    if (texture.texture_class == TextureClass::kStorage) {
      texture.access =
          (uses & core::kIsWritten) != 0 ? static_cast<core::Access>(uses) : core::Access::kRead;
    } else {
      texture.texture_class =
          (uses & core::kIsCompared) != 0 ? TextureClass::kDepth : TextureClass::kSampled;
    }
    if (const std::optional<Lack> lack = LackOfShape(texture))
      return Refuse(context_.diagnostics, global.span, *lack);
    if (BitWidth(type.scalar) != 32) {
      return Refuse(context_.diagnostics, global.span,
                    {"a texture whose channels do not have 32 bits",
                     "declare it with 'float', 'int' or 'uint'"});
    }
    if (texture.texture_class == TextureClass::kStorage) texture.format = FormatOf(global, type);
    global.type = WithPointee(global.type, module_.types.Texture(texture, type.scalar));
  }

  Value SamplerOf(GlobalId texture, bool compares) {
    Value& sampler = samplers_[texture][compares];
    if (sampler) return sampler;
    core::Global global = module_.globals[texture];
    global.name = module_.symbols.Intern(Concat(module_.symbols[global.name], "_sampler"));
    global.type = WithPointee(global.type, module_.types.Sampler(compares));
    global.resource.combined = true;
    return sampler = module_.AddGlobal(global);
  }

  Replacement Rewrite(Rewriter& b, const Instruction& call) {
    if (!IsTextureOp(call.op)) {
      if (b.types()[call.type].kind != TypeKind::kTexture) return core::kKeep;
      return call.op == Op::kLet ? call.operand() : b.Load(call.pointer());
    }
    const core::Type type = b.types()[b.TypeOf(call.slot(kTexture))];
    if (const std::optional<Lack> lack = LackOfCall(b, call, type)) {
      Refuse(context_.diagnostics, Span::At(b.location()), *lack);
      return core::kKeep;
    }
    TextureOperands operands(call);
    if (Is(call.op, core::ops::kSamples) && !operands[kSampler]) {
      operands[kSampler] = b.Load(
          SamplerOf(GlobalOf(b.body(), operands[kTexture]).global(), !!operands[kDepthReference]));
    }
    if (type.texture().arrayed() && operands[kCoordinates] && call.op != Op::kTextureLevel &&
        call.op != Op::kTextureLevelUnclamped) {
      SplitOffLayer(b, type.texture(), operands);
    }
    return AddCall(b, call, type.texture(), operands);
  }

  core::PassContext& context_;
  core::Module& module_;
  // A combined texture's, for plain samples and for comparisons.
  IdTable<GlobalId, std::array<Value, 2>> samplers_;
};

}  // namespace

void FitTextures(core::PassContext& context) { TextureFitter(context).Run(); }

}  // namespace umber::wgsl::writer
