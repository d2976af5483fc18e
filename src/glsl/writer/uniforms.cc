#include "glsl/writer/uniforms.h"

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "core/analysis/pointers.h"
#include "core/transform/pass_tools.h"

namespace umber::glsl::writer {
namespace {

using Kind = Uniform::Kind;

// A resource of group 0 keeps its number if that is below this. NVIDIA has only 8 image units.
constexpr uint32_t KeptNumbers(Kind kind) { return kind == Kind::kImage ? 8 : 16; }
// OpenGL ES 3.1 has at least 48 texture units, and 16 of them for each stage.
constexpr uint32_t kFirstVertexUnit = 32;

// Nothing for a sampler, or for a global that is no resource.
std::optional<Kind> KindOf(const core::Types& types, const core::Global& global) {
  if (SpaceOf(global.type) == Space::kImmediate) return Kind::kImmediate;
  if (!global.binding) return std::nullopt;
  if (const TypeId contents = ContentsOf(types, global); IsInBlock(contents)) {
    return SpaceOf(contents) == Space::kUniform ? Kind::kUniformBlock : Kind::kStorageBlock;
  }
  const core::Type type = types[types.Innermost(Pointee(global.type))];
  if (type.kind != TypeKind::kTexture) return std::nullopt;
  return type.texture().texture_class == core::TextureClass::kStorage ? Kind::kImage
                                                                      : Kind::kSampler;
}

auto KeyOf(const Uniform& uniform) {
  return std::tuple(uniform.resource, uniform.kind, uniform.sampler.word(), uniform.is_counter);
}

// A block or an image that takes numbers. Those of the module's other entry points take them too,
// so that its stages agree.
struct Claim {
  Kind kind;
  bool is_parameters;  // Of an external texture. These come last.
  core::BindingPoint point;
  bool keeps_number;
  Uniform* uniform;
  uint32_t count = 1;

  auto place() const { return std::tuple(kind, is_parameters, point.group, point.binding); }
};

void AddClaimsOfOtherStages(const core::Module& module, std::vector<Claim>& claims) {
  const core::Module& original = module.original();
  for (uint32_t i = 0; i < original.globals.size(); ++i) {
    const core::Global& global = original.globals[GlobalId{i}];
    const std::optional<Kind> kind = KindOf(original.types, global);
    if (kind && *kind <= Kind::kImage) {
      const bool keeps = global.binding->group == 0 && global.binding->binding < KeptNumbers(*kind);
      claims.push_back({*kind, false, *global.binding, keeps, nullptr});
    }
  }
}

// Of the sorted claims that want one number, only the first keeps it. Another stage's claim to the
// same place is the same resource, or is never bound with it, and so takes no number.
void SettleConflicts(std::span<Claim> claims) {
  const Claim* last = nullptr;
  uint32_t end = 0;
  for (Claim& claim : claims) {
    if (last == nullptr || last->kind != claim.kind) end = 0;
    if (claim.uniform == nullptr && last != nullptr && last->place() == claim.place())
      claim.count = 0;
    claim.keeps_number = claim.keeps_number && claim.count != 0 && claim.point.binding >= end;
    if (claim.keeps_number) end = claim.point.binding + claim.count;
    last = &claim;
  }
}

// The lowest number from `next` on where the claim meets none that `later` keeps. It drops those of
// `later` that it passes.
uint32_t FindRoom(const Claim& claim, uint32_t next, std::span<const Claim>& later) {
  for (; !later.empty() && later[0].kind <= claim.kind; later = later.subspan(1)) {
    const Claim& other = later[0];
    if (other.kind != claim.kind || !other.keeps_number) continue;
    if (next + claim.count <= other.point.binding) break;
    next = std::max(next, other.point.binding + other.count);
  }
  return next;
}

uint32_t CountExternalTextures(const core::Module& original) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < original.globals.size(); ++i) {
    count += original.types[Pointee(original.globals[GlobalId{i}].type)].external_texture();
  }
  return count;
}

}  // namespace

char BindingClassOf(const core::Types& types, const core::Global& resource) {
  return static_cast<char>(KindOf(types, resource).value_or(Kind::kCount));
}

Uniforms::Uniforms(const core::Module& module, const GenerateOptions& options)
    : module_(module), options_(options) {
  uniforms_.reserve(module.live_globals.size());
  for (const GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    const Space space = SpaceOf(global.type);
    if (space >= Space::kUniform && space <= Space::kImmediate) {
      uniforms_.push_back({id, *KindOf(module.types, global)});
    }
  }
  for (const core::FunctionId id : module.live_functions) Scan(module.functions[id]);
  if (uniforms_.empty()) return;
  Sort();
  DropNeedlessUnits();
  Number();
}

const Uniform& Uniforms::Find(const Uniform& key) const {
  return *std::ranges::lower_bound(uniforms_, KeyOf(key), {}, KeyOf);
}

void Uniforms::Scan(const core::Function& function) {
  constexpr core::Features kUses = core::Features::With(core::ops::kTexture) |
                                   core::Features{Op::kBufferContents, Op::kBufferCounter};
  core::Features wanted = kUses;
  if (function.features.Has(core::Trait::kAggregateBufferCopy)) wanted |= {Op::kLoad, Op::kStore};
  if (!function.features.Intersects(wanted)) return;

  const core::Body& body = function.body;
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Op op = body.op(i);
    if (!wanted.Has(op)) continue;
    const Value first = body[i].operand();
    const bool copies = op == Op::kLoad || op == Op::kStore;
    if (copies && first.is_local() && body.op(first.local()) != Op::kBufferContents) continue;
    const Value global = GlobalOf(body, first);
    if (!global) continue;
    if (copies) {
      usages_[global.global()].is_copied_whole |=
          IsBufferSpace(SpaceOf(module_.TypeOf(body, first)));
    } else if (IsTextureOp(op)) {
      NoteTextureUse(body, body[i]);
    } else {
      uniforms_.push_back({.resource = global.global(),
                           .kind = *KindOf(module_.types, module_.globals[global.global()]),
                           .is_counter = op == Op::kBufferCounter});
    }
  }
}

void Uniforms::NoteTextureUse(const core::Body& body, const Instruction& instruction) {
  const GlobalId texture = GlobalOf(body, instruction.slot(TextureSlot::kTexture)).global();
  const Op op = instruction.op;
  if (IsEs(options_) && (op == Op::kTextureNumLevels || op == Op::kTextureNumSamples)) {
    return uniforms_.push_back({texture, Kind::kCount});
  }
  Usage& usage = usages_[texture];
  if (const Value handle = instruction.slot(TextureSlot::kSampler)) {
    const Value sampler = GlobalOf(body, handle);
    const bool compares =
        module_.types[module_.TypeOf(body, handle)].kind == TypeKind::kComparisonSampler;
    // The lowest is chosen, whatever the order of the functions.
    const auto offer = [&](Value& chosen) {
      if (sampler.word() < chosen.word()) chosen = sampler;
    };
    offer(usage.measuring_sampler);
    if (!compares) offer(usage.reading_sampler);
    return uniforms_.push_back({texture, Kind::kSampler, sampler});
  }
  usage.is_read |= op == Op::kTextureLoad || op == Op::kTexelPointer;
  usage.is_written |= op == Op::kTextureStore || op == Op::kTexelPointer;
  uniforms_.push_back({texture, *KindOf(module_.types, module_.globals[texture])});
}

void Uniforms::Sort() {
  std::ranges::sort(uniforms_, {}, KeyOf);
  const auto is_same = [](const Uniform& a, const Uniform& b) { return KeyOf(a) == KeyOf(b); };
  uniforms_.erase(std::unique(uniforms_.begin(), uniforms_.end(), is_same), uniforms_.end());
}

// A texture takes a unit without a sampler only if none of its others will do.
void Uniforms::DropNeedlessUnits() {
  std::erase_if(uniforms_, [&](const Uniform& uniform) {
    return uniform.kind == Kind::kSampler && !uniform.sampler &&
           UsageOf(uniform.resource).shared_sampler();
  });
}

void Uniforms::Number() {
  const bool is_vertex = module_.entry_points[0].stage == Stage::kVertex;
  const bool is_mapped = !options_.bindings.empty();
  uint32_t next_unit = is_vertex ? kFirstVertexUnit : 0;
  std::vector<Claim> claims;
  claims.reserve(uniforms_.size());
  for (Uniform& uniform : uniforms_) {
    const core::Global& global = module_.globals[uniform.resource];
    const core::Type type = module_.types[Pointee(global.type)];
    if (IsList(module_.types, global)) uniform.count = type.count;
    if (uniform.kind == Kind::kSampler) {
      uniform.binding = std::exchange(next_unit, next_unit + uniform.count);
    }
    if (uniform.kind > Kind::kImage) continue;
    const core::BindingPoint point = uniform.is_counter
                                         ? global.resource.counter_binding.value_or(*global.binding)
                                         : *global.binding;
    const bool is_added = Index(uniform.resource) >= module_.original().globals.size();
    const bool is_parameters = is_added && type.kind == TypeKind::kStruct && !is_mapped;
    const bool keeps = point.group == 0 && !is_parameters &&
                       (point.binding < KeptNumbers(uniform.kind) || is_mapped || is_added);
    claims.push_back({uniform.kind, is_parameters, point, keeps, &uniform, uniform.count});
  }
  if (!is_mapped && !std::ranges::all_of(claims, &Claim::keeps_number)) {
    AddClaimsOfOtherStages(module_, claims);
  }
  // Of claims to one place, this entry point's come first, in their order.
  std::ranges::sort(claims, {}, [](const Claim& claim) {
    return std::tuple(claim.place(), claim.uniform == nullptr, claim.uniform);
  });

  SettleConflicts(claims);

  std::span<const Claim> later = claims;
  const Claim* last = nullptr;
  uint32_t next = 0;
  for (const Claim& claim : claims) {
    if (last == nullptr || last->kind != claim.kind) next = 0;
    if (claim.count == 0) continue;
    if (is_vertex && claim.is_parameters && (last == nullptr || !last->is_parameters)) {
      next += CountExternalTextures(module_.original());  // The fragment stage may have these.
    }
    const uint32_t number = claim.keeps_number ? claim.point.binding : FindRoom(claim, next, later);
    if (claim.uniform != nullptr) claim.uniform->binding = number;
    next = std::max(next, number + claim.count);
    last = &claim;
  }
}

}  // namespace umber::glsl::writer
