#include "wgsl/writer/raise/resources.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/concat.h"
#include "core/analysis/call_graph.h"
#include "core/transform/pass_tools.h"
#include "wgsl/writer/refusal.h"

namespace umber::wgsl::writer {
namespace {

using core::Global;

bool IsWritable(const core::Types& types, const Global& global) {
  const core::Type type = types[Pointee(global.type)];
  if (type.kind == TypeKind::kTexture) return CanWrite(type.texture().access);
  return SpaceOf(global.type) == Space::kStorage && CanWrite(AccessOf(global.type));
}

std::optional<Lack> LackOfResource(const core::Module& module, const Global& global) {
  const core::Type type = module.types[Pointee(global.type)];
  if (SpaceOf(global.type) == Space::kHandle && type.kind == TypeKind::kArray)
    return kResourceArrays;
  if (global.resource.ordered) return LackOf(module, Op::kBeginInterlock);
  if (global.resource.coherence == core::Coherence::kDevice) {
    return Lack{"'globallycoherent'", "share data between thread groups in separate dispatches"};
  }
  return std::nullopt;
}

// How far a resource moves when its binding is taken. It is by HLSL's class of register, so that
// stages which are translated apart tend to agree.
uint32_t DistanceFor(const core::Types& types, const Global& global) {
  const TypeKind kind = types[Pointee(global.type)].kind;
  if (kind == TypeKind::kSampler || kind == TypeKind::kComparisonSampler) return 300;
  if (SpaceOf(global.type) == Space::kUniform) return 0;
  const bool is_image =
      kind == TypeKind::kTexture &&
      types[Pointee(global.type)].texture().texture_class == core::TextureClass::kStorage;
  return is_image || IsWritable(types, global) ? 200 : 100;
}

// What only the final types show.
void CheckUse(core::PassContext& context, const Global& global) {
  const core::Module& module = context.module;
  const core::EntryPoint& entry = module.entry_points[0];
  if (SpaceOf(global.type) == Space::kImmediate &&
      module.types[Pointee(global.type)].Has(core::kHasArray)) {
    Refuse(context.diagnostics, global.span,
           {"an array in push constants", "use a constant buffer"});
  }
  if (!IsWritable(module.types, global)) return;
  if (entry.stage == core::Stage::kVertex) {
    Refuse(context.diagnostics, global.span,
           {"a writable resource in a vertex shader", "write it in a compute shader"});
  }
  if (entry.HasMode(core::Mode::kEarlyTests)) {
    Refuse(context.diagnostics, entry.span,
           {"'earlydepthstencil' in a shader that writes", "test the depth in the shader"});
  }
}

}  // namespace

void CheckResources(core::PassContext& context) {
  core::Module& module = context.module;
  // Legalize and the optimizer leave behind what they no longer need.
  module.live_functions = CalleesFirst(module);
  DropUnusedGlobals(module, module.entry_points[0].function, module.live_globals);
  // Inline SPIR-V may name a stage's variable, which will not stay one.
  ForEachInstruction(module, {Op::kSpirv}, [&](const core::Body& body, uint32_t i) {
    Refuse(context.diagnostics, Span::At(body.location(i)), LackOf(module, Op::kSpirv));
  });
  for (const GlobalId id : module.live_globals) {
    if (const std::optional<Lack> lack = LackOfResource(module, module.globals[id])) {
      Refuse(context.diagnostics, module.globals[id].span, *lack);
    }
  }
}

void SeparateBindings(core::PassContext& context) {
  core::Module& module = context.module;
  std::vector<GlobalId> resources;
  for (const GlobalId id : module.live_globals) {
    CheckUse(context, module.globals[id]);
    if (module.globals[id].binding) resources.push_back(id);
  }
  const auto distance = [&](GlobalId id) { return DistanceFor(module.types, module.globals[id]); };
  std::ranges::stable_sort(resources, {}, distance);

  std::map<std::pair<uint32_t, uint32_t>, GlobalId> holders;
  const auto claim = [&](GlobalId id) {
    const core::BindingPoint point = *module.globals[id].binding;
    return holders.try_emplace({point.group, point.binding}, id).first->second;
  };
  std::erase_if(resources, [&](GlobalId id) { return claim(id) == id; });
  for (const GlobalId id : resources) {
    const Global& holder = module.globals[claim(id)];
    Global& global = module.globals.Edit(id);
    if (!context.options.wgsl.move_colliding_bindings && !global.resource.combined) {
      return Refuse(
          context.diagnostics, global.span,
          {Concat("sharing binding ", global.binding->binding, " between '",
                  module.symbols[holder.name], "' and '", module.symbols[global.name], "'"),
           "add '--move-colliding-bindings', or shift the registers as with '-fvk-s-shift'"});
    }
    global.binding->binding += distance(id);
    while (claim(id) != id) ++global.binding->binding;
  }
  for (const GlobalId id : module.live_globals) {
    const std::optional<core::BindingPoint> point = module.globals[id].binding;
    if (!point || std::max(point->group, point->binding) <= uint32_t{INT32_MAX}) continue;
    Refuse(context.diagnostics, module.globals[id].span,
           {"so high a binding", "choose a lower one"});
  }
}

}  // namespace umber::wgsl::writer
