#include "core/reflect/workgroup.h"

#include "core/transform/override_evaluator.h"
#include "core/transform/select_entry_point.h"

namespace umber::core {
namespace {

// Few workgroups depend on overrides, so only those pay for an overlay.
struct LateEvaluator {
  LateEvaluator(const Module& frozen, const GenerateOptions& options, const Sources& sources)
      : module(&frozen),
        diagnostics(sources),
        context(module, options, diagnostics),
        evaluator(context) {}

  Module module;
  Diagnostics diagnostics;
  PassContext context;
  OverrideEvaluator evaluator;
};

}  // namespace

std::optional<Workgroup> FindWorkgroup(const Module& frozen, const GenerateOptions& options,
                                       const Sources& sources) {
  const EntryPoint* entry = ChosenEntryPoint(frozen, options);
  if (entry == nullptr || entry->stage != Stage::kCompute) return std::nullopt;
  std::optional<LateEvaluator> late;
  bool is_known = true;
  const auto number_of = [&](Value value) -> uint32_t {
    if (value.is_constant()) return static_cast<uint32_t>(frozen.constants[value.constant()].bits);
    if (!late) late.emplace(frozen, options, sources);
    value = late->evaluator.Evaluate(value);
    is_known &= value.is_constant();
    return is_known ? static_cast<uint32_t>(late->module.constants[value.constant()].bits) : 0;
  };
  Workgroup workgroup;
  for (size_t axis = 0; axis < workgroup.size.size(); ++axis) {
    workgroup.size[axis] = number_of(entry->workgroup_size[axis]);
  }
  if (entry->subgroup_size) workgroup.subgroup_size = number_of(entry->subgroup_size);
  for (const GlobalId id : entry->globals) {
    const TypeId pointer = frozen.globals[id].type;
    if (SpaceOf(pointer) != Space::kWorkgroup) continue;
    const Type type = frozen.types[Pointee(pointer)];
    const bool is_buffer = type.kind == TypeKind::kBuffer;
    uint64_t bytes = is_buffer ? type.count : type.size;
    if (type.Has(kOverrideSized))
      bytes = uint64_t{number_of(type.count_override())} * (is_buffer ? 1 : type.stride);
    workgroup.bytes += RoundUp(bytes, kWorkgroupVariableAlignment);
  }
  return is_known ? std::optional(workgroup) : std::nullopt;
}

}  // namespace umber::core
