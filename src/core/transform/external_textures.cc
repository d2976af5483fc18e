#include "core/transform/external_textures.h"

#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/ir/slots.h"
#include "core/transform/bindings.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/free_numbers.h"
#include "core/transform/pass_tools.h"
#include "core/transform/polyfill_tools.h"

namespace umber::core {
namespace {

enum Parameter : uint32_t {
  kPlaneCount,
  kConvertsColor,
  kSize,
  kYuvToRgb,
  kDecodePower,
  kDecodeLinear,
  kGamut,
  kEncodePower,
  kEncodeLinear,
  kSampleTransform,
  kLoadTransform,
  kPlane0Bounds,
  kPlane1Bounds,
  kPlane1Scale,
  kSourceTransfer,
};

struct ParameterRow {
  std::string_view name;
  TypeId type;
};

constexpr ParameterRow kParameters[] = {
    {"plane_count", kU32},
    {"converts_color", kU32},
    {"size", kVec2U},
    {"yuv_to_rgb", MatrixType(Scalar::kF32, 3, 4)},
    {"decode_power", kVec4F},
    {"decode_linear", kVec3F},
    {"gamut", MatrixType(Scalar::kF32, 3, 3)},
    {"encode_power", kVec4F},
    {"encode_linear", kVec3F},
    {"sample_transform", MatrixType(Scalar::kF32, 2, 3)},
    {"load_transform", MatrixType(Scalar::kF32, 2, 3)},
    {"plane0_bounds", kVec4F},
    {"plane1_bounds", kVec4F},
    {"plane1_scale", kVec2F},
    {"source_transfer", kU32},  // It is last, and is there only for HDR video.
};

struct ExternalTexture {
  GlobalId planes[2] = {};
  bool has_own_sampler = false;  // Then it has only one plane, which can only be sampled.
  GlobalId parameters = {};
};

Value Read(Builder& b, const ExternalTexture& texture, Parameter parameter) {
  return b.Load(b.Access(texture.parameters, b.U32(parameter)));
}

// (point, 1) * matrix
Value Transform(Builder& b, TypeId type, Value point, Value matrix) {
  const TypeId extended = VectorType(Scalar::kF32, b.types()[b.TypeOf(point)].count + 1);
  const Value homogeneous = b.Add(Op::kConstruct, extended, {point, b.Number(kF32, 1)});
  return b.Add(Op::kMatrixMul, type, {homogeneous, matrix});
}

// A power of zero is undefined on some targets, so the base is kept just above it.
Value RaiseTo(Builder& b, Value base, Value exponent) {
  return b.Binary(Op::kPow, WithNumber(b, Op::kMax, base, 0x1p-100), exponent);
}

void BuildGammaCurve(Builder& b) {
  const Value color = b.Param(kVec3F);
  const Value power = b.Param(kVec4F);
  const Value linear = b.Param(kVec3F);
  const auto components = [&](Value from, uint32_t i) { return b.Swizzle(from, {i, i, i}); };
  const Value size = b.Unary(Op::kAbs, color);
  const Value base = b.Add(Op::kFma, kVec3F, {size, components(power, 0), components(power, 1)});
  const Value raised = b.Binary(Op::kPow, base, components(power, 2));
  const Value high = b.Binary(Op::kAdd, raised, components(power, 3));
  const Value low = b.Add(Op::kFma, kVec3F, {size, components(linear, 0), components(linear, 1)});
  const Value chosen = b.Select(b.Binary(Op::kLess, size, components(linear, 2)), low, high);
  b.Return(b.Binary(Op::kMul, b.Unary(Op::kSign, color), chosen));
}

// sign(v) * (|v| < d ? c * |v| + f : pow(a * |v| + b, g) + e), for (a, b, g, e) and (c, f, d).
Value ApplyGammaCurve(PassContext& context, Builder& caller, Value color, Value power,
                      Value linear) {
  return caller.Call(context.Helper({"transfer_function"}, kVec3F, BuildGammaCurve),
                     {color, power, linear});
}

// This and DecodePq follow ITU-R BT.2100, and give 1 for the peak. `luminance` has the weights of
// red, green and blue, and then the system gamma less one.
Value DecodeHlg(Builder& b, Value signal, Value luminance) {
  constexpr float kA = 0.17883277F;
  constexpr float kB = 0.28466892F;
  constexpr float kC = 0.55991073F;
  signal = WithNumber(b, Op::kMax, signal, 0);
  const Value dark = WithNumber(b, Op::kDiv, b.Binary(Op::kMul, signal, signal), 3);
  const Value grown =
      b.Unary(Op::kExp, WithNumber(b, Op::kDiv, WithNumber(b, Op::kSub, signal, kC), kA));
  const Value bright = WithNumber(b, Op::kDiv, WithNumber(b, Op::kAdd, grown, kB), 12);
  const Value scene = b.Select(WithNumber(b, Op::kLessEqual, signal, 0.5), dark, bright);
  const Value y = b.Add(Op::kDot, kF32, {scene, b.Swizzle(luminance, {0, 1, 2})});
  return b.Add(Op::kScale, kVec3F, {scene, RaiseTo(b, y, b.Extract(luminance, 3))});
}

Value DecodePq(Builder& b, Value signal) {
  constexpr float kM1 = 2610.0F / 16384;
  constexpr float kM2 = 2523.0F / 32;
  constexpr float kC1 = 3424.0F / 4096;
  constexpr float kC2 = 2413.0F / 128;
  constexpr float kC3 = 2392.0F / 128;
  const Value root = RaiseTo(b, WithNumber(b, Op::kMin, signal, 1), b.Number(kVec3F, 1 / kM2));
  const Value above = WithNumber(b, Op::kSub, root, kC1);
  const Value below = b.Binary(Op::kSub, b.Number(kVec3F, kC2), WithNumber(b, Op::kMul, root, kC3));
  return RaiseTo(b, b.Binary(Op::kDiv, above, below), b.Number(kVec3F, 1 / kM1));
}

// From the source's encoding to linear light.
Value Decode(PassContext& context, Builder& b, const ExternalTexture& texture, Value color) {
  const Value power = Read(b, texture, kDecodePower);
  const auto by_gamma = [&] {
    return ApplyGammaCurve(context, b, color, power, Read(b, texture, kDecodeLinear));
  };
  if (!context.options.hdr_video) return by_gamma();
  const Value transfer = Read(b, texture, kSourceTransfer);
  b.If(b.Binary(Op::kEqual, transfer, b.U32(1)));
  b.Yield(DecodeHlg(b, color, power));
  b.Else();
  b.If(b.Binary(Op::kEqual, transfer, b.U32(2)));
  b.Yield(DecodePq(b, color));
  b.Else();
  b.Yield(by_gamma());
  b.Yield(b.EndIf(kVec3F));
  return b.EndIf(kVec3F);
}

// Returns the color at one place, given a way to read each plane there.
void ReturnColor(PassContext& context, Builder& b, const ExternalTexture& texture,
                 absl::FunctionRef<Value(int plane)> read_plane) {
  const Value first = read_plane(0);
  b.If(b.Binary(Op::kEqual, Read(b, texture, kPlaneCount), b.U32(1)));
  b.Yield(first);
  b.Else();
  const Value yuv =
      texture.has_own_sampler
          ? b.Swizzle(first, {0, 1, 2})
          : b.Add(Op::kConstruct, kVec3F, {b.Extract(first, 0), b.Swizzle(read_plane(1), {0, 1})});
  const Value rgb = Transform(b, kVec3F, yuv, Read(b, texture, kYuvToRgb));
  b.Yield(b.Add(Op::kConstruct, kVec4F, {rgb, b.Number(kF32, 1)}));
  const Value color = b.EndIf(kVec4F);

  b.If(b.Binary(Op::kEqual, Read(b, texture, kConvertsColor), b.U32(0)));
  b.Return(color);
  b.EndIf();
  const Value decoded = Decode(context, b, texture, b.Swizzle(color, {0, 1, 2}));
  const Value moved = b.Add(Op::kMatrixMul, kVec3F, {Read(b, texture, kGamut), decoded});
  const Value power = Read(b, texture, kEncodePower);
  const Value encoded = ApplyGammaCurve(context, b, moved, power, Read(b, texture, kEncodeLinear));
  b.Return(b.Add(Op::kConstruct, kVec4F, {encoded, b.Extract(color, 3)}));
}

// `sampler` is unused if the texture has its own.
Value SamplePlane(Builder& b, const ExternalTexture& texture, int plane, Value sampler,
                  Value place) {
  TextureOperands operands;
  operands[TextureSlot::kTexture] = b.Load(texture.planes[plane]);
  if (!texture.has_own_sampler) operands[TextureSlot::kSampler] = sampler;
  operands[TextureSlot::kCoordinates] = place;
  operands[TextureSlot::kLevel] = b.Number(kF32, 0);
  return b.Add(Op::kTextureSample, kVec4F, operands.values());
}

void BuildLoad(PassContext& context, Builder& b, const ExternalTexture& texture) {
  const Value wanted = b.Param(kVec2U);
  const Value last = b.Binary(Op::kSub, Read(b, texture, kSize), b.Number(kVec2U, 1));
  const Value inside = b.Convert(kVec2F, b.Binary(Op::kMin, wanted, last));
  const Value place =
      b.Unary(Op::kRound, Transform(b, kVec2F, inside, Read(b, texture, kLoadTransform)));
  ReturnColor(context, b, texture, [&](int plane) {
    if (texture.has_own_sampler) {
      const Value center = b.Binary(Op::kAdd, place, b.Number(kVec2F, 0.5));
      return SamplePlane(b, texture, 0, {},
                         b.Binary(Op::kMul, center, Read(b, texture, kPlane1Scale)));
    }
    const Value scaled =
        plane == 0 ? place : b.Binary(Op::kMul, place, Read(b, texture, kPlane1Scale));
    TextureOperands operands;
    operands[TextureSlot::kTexture] = b.Load(texture.planes[plane]);
    operands[TextureSlot::kCoordinates] = b.Convert(kVec2U, scaled);
    operands[TextureSlot::kLevel] = b.U32(0);
    return b.Add(Op::kTextureLoad, kVec4F, operands.values());
  });
}

void BuildSample(PassContext& context, Builder& b, const ExternalTexture& texture) {
  const Value sampler = b.Param(b.types().Sampler(/*comparison=*/false));
  const Value wanted = b.Param(kVec2F);
  const Value place = Transform(b, kVec2F, wanted, Read(b, texture, kSampleTransform));
  ReturnColor(context, b, texture, [&](int plane) {
    const Value bounds = Read(b, texture, plane == 0 ? kPlane0Bounds : kPlane1Bounds);
    return SamplePlane(
        b, texture, plane, sampler,
        b.Add(Op::kClamp, kVec2F, {place, b.Swizzle(bounds, {0, 1}), b.Swizzle(bounds, {2, 3})}));
  });
}

bool IsExternal(const Module& module, TypeId type) {
  return module.types[Pointee(type)].external_texture();
}

class Lowering {
 public:
  explicit Lowering(PassContext& context) : context_(context), module_(context.module) {}

  void Run() {
    SplitGlobals();
    constexpr Features kOps = Features{Op::kLoad, Op::kLet} | Features::With(ops::kTexture);
    RewriteFunctions(context_, kOps,
                     [&](Rewriter& b, const Instruction& use) { return Lower(b, use); });
  }

 private:
  TypeId ParametersType() {
    Member members[std::size(kParameters)];
    for (size_t i = 0; i < std::size(kParameters); ++i) {
      members[i] = {module_.symbols.InternStable(kParameters[i].name), kParameters[i].type};
    }
    return module_.types.AddPackedStruct(
        module_.symbols.InternStable("ExternalTextureParameters"),
        std::span(members, std::size(members) - !context_.options.hdr_video));
  }

  // Every external texture takes its numbers, live or not, so that all entry points agree.
  void SplitGlobals() {
    const uint32_t count = module_.globals.size();
    FreeNumbers free;
    for (uint32_t i = 0; i < count; ++i) {
      const std::optional<BindingPoint> point = module_.globals[GlobalId{i}].binding;
      if (point) free.Reserve(point->group, point->binding);
    }
    const auto take_binding = [&](uint32_t group) { return BindingPoint{group, free.Take(group)}; };

    const absl::flat_hash_set<GlobalId> live(module_.live_globals.begin(),
                                             module_.live_globals.end());
    const BindingMap map(context_.options);
    const TypeId parameters = PointerType(Space::kUniform, ParametersType(), Access::kRead);
    for (uint32_t i = 0; i < count; ++i) {
      const GlobalId id{i};
      const Global global = module_.globals[id];
      if (!IsExternal(module_, global.type)) continue;
      BindingPoint second = take_binding(global.binding->group);
      BindingPoint third = take_binding(global.binding->group);
      if (!live.contains(id)) continue;
      if (const BindingMapping* mapping = map.Find(*global.binding)) {
        if (mapping->second_plane) second = PointOf(*mapping->second_plane);
        if (mapping->parameters) third = PointOf(*mapping->parameters);
      }

      const bool has_own_sampler = global.resource.combined;
      const TypeId plane = module_.globals.Edit(id).type = WithPointee(
          global.type,
          module_.types.Texture(
              {has_own_sampler ? TextureClass::kCombined : TextureClass::kSampled}, Scalar::kF32));
      const auto add = [&](std::string_view name, TypeId type, BindingPoint binding) {
        return module_.AddGlobal({.name = module_.symbols.InternStable(name),
                                  .type = type,
                                  .span = global.span,
                                  .binding = binding,
                                  .resource = {.kept = true}});
      };
      textures_[id] = {.planes = {id, has_own_sampler ? id : add("plane1", plane, second)},
                       .has_own_sampler = has_own_sampler,
                       .parameters = add("external_parameters", parameters, third)};
    }
  }

  // An external texture's value becomes its global, which only the operations here then see.
  Replacement Lower(Rewriter& b, const Instruction& instruction) {
    if (!IsTextureOp(instruction.op)) {
      return IsExternal(module_, instruction.type) ? Replacement(instruction.operand()) : kKeep;
    }
    const Value global = instruction.slot(TextureSlot::kTexture);
    if (!global.is_global()) return kKeep;
    const ExternalTexture& texture = textures_[global.global()];
    const Value coordinates = instruction.slot(TextureSlot::kCoordinates);
    if (!coordinates) return Read(b, texture, kSize);
    const Value sampler = instruction.slot(TextureSlot::kSampler);
    const FunctionId helper = context_.Helper(
        {sampler ? "external_sample" : "external_load", kVoid, kVoid, global.index()}, kVec4F,
        [&](Builder& in) { (sampler ? BuildSample : BuildLoad)(context_, in, texture); });
    if (sampler) return b.Call(helper, {sampler, coordinates});
    return b.Call(helper, {b.Bitcast(kVec2U, coordinates)});
  }

  PassContext& context_;
  Module& module_;
  absl::flat_hash_map<GlobalId, ExternalTexture> textures_;
};

}  // namespace

void LowerExternalTextures(PassContext& context) {
  const Module& module = context.module;
  if (!AnyGlobal(module, [&](const Global& global) { return IsExternal(module, global.type); }))
    return;
  SpecializeCalls(context, {.external_textures = true});
  if (!context.diagnostics.failed()) Lowering(context).Run();
}

}  // namespace umber::core
