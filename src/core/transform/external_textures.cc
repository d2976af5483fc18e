#include "core/transform/external_textures.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/ir/slots.h"
#include "core/transform/direct_variable_access.h"
#include "core/transform/free_numbers.h"
#include "core/transform/map_bindings.h"
#include "core/transform/pass_tools.h"
#include "core/transform/transfer_functions.h"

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
  std::optional<FunctionId> load = {};
  std::optional<FunctionId> sample = {};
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
    ExternalTexture& texture = textures_[global.global()];
    const Value coordinates = instruction.slot(TextureSlot::kCoordinates);
    if (!coordinates) return Read(b, texture, kSize);
    if (const Value sampler = instruction.slot(TextureSlot::kSampler)) {
      if (!texture.sample) texture.sample = Build("external_sample", texture, BuildSample);
      return b.Call(*texture.sample, {sampler, coordinates});
    }
    if (!texture.load) texture.load = Build("external_load", texture, BuildLoad);
    return b.Call(*texture.load, {b.Bitcast(kVec2U, coordinates)});
  }

  FunctionId Build(std::string_view name, const ExternalTexture& texture,
                   void (*build)(PassContext&, Builder&, const ExternalTexture&)) {
    Function function{.name = module_.symbols.InternStable(name), .return_type = kVec4F};
    Builder b(module_, function);
    build(context_, b, texture);
    return module_.AddFunction(std::move(function));
  }

  PassContext& context_;
  Module& module_;
  absl::flat_hash_map<GlobalId, ExternalTexture> textures_;
};

}  // namespace

void LowerExternalTextures(PassContext& context) {
  const Module& module = context.module;
  const auto is_external = [&](GlobalId id) { return IsExternal(module, module.globals[id].type); };
  if (std::ranges::none_of(module.live_globals, is_external)) return;
  SpecializeCalls(context, {.external_textures = true});
  if (!context.diagnostics.failed()) Lowering(context).Run();
}

}  // namespace umber::core
