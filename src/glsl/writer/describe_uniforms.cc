// Describes the blocks and uniforms for reflection.
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "glsl/writer/uniforms.h"

namespace umber::glsl::writer {

void DescribeUniforms(const core::Module& module, std::span<const Uniform> uniforms,
                      EntryPointReflection& entry) {
  using Kind = GlslUniform::Kind;
  using Part = GlslUniform::Part;
  // Resources of HLSL may share a slot, so the key also has the name.
  absl::flat_hash_map<std::tuple<uint32_t, uint32_t, Part, std::string_view>, uint32_t> positions;
  for (uint32_t i = 0; i < entry.bindings.size(); ++i) {
    const ResourceBinding& binding = entry.bindings[i];
    const auto add = [&](std::optional<ResourceSlot> slot, Part part, std::string_view name) {
      if (slot) positions[{slot->group, slot->binding, part, name}] = i;
    };
    add(binding.slot, Part::kWhole, binding.name);
    add(binding.second_plane, Part::kSecondPlane, {});
    add(binding.parameters, Part::kParameters, {});
  }
  const auto position_of = [&](GlobalId id, Part part) -> std::optional<uint32_t> {
    const core::Global& global = module.globals[id];
    if (!global.binding) return std::nullopt;
    const auto found = positions.find({global.binding->group, global.binding->binding, part,
                                       part == Part::kWhole ? module.symbols[global.name] : ""});
    return found != positions.end() ? std::optional(found->second) : std::nullopt;
  };

  for (const Uniform& uniform : uniforms) {
    GlslUniform& described = entry.glsl_uniforms.emplace_back(
        GlslUniform{.kind = uniform.kind, .name = ToString(uniform.name), .count = uniform.count});
    if (uniform.kind <= Kind::kSampler) described.binding = uniform.binding;
    Part part = Part::kWhole;
    if (Index(uniform.resource) >= module.original().globals.size()) {
      part = uniform.kind == Kind::kUniformBlock ? Part::kParameters : Part::kSecondPlane;
    }
    described.resource = position_of(uniform.resource, part);
    if (described.resource) described.part = uniform.is_counter ? Part::kCounter : part;
    if (uniform.sampler) described.sampler = position_of(uniform.sampler.global(), Part::kWhole);
  }
}

}  // namespace umber::glsl::writer
