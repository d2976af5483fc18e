#include "core/reflect/reflect.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/id_table.h"
#include "core/ir/slots.h"
#include "core/reflect/resources.h"
#include "core/reflect/usage.h"
#include "core/reflect/workgroup.h"
#include "core/transform/bindings.h"
#include "core/transform/external_textures.h"
#include "core/transform/legalize/legalize.h"
#include "core/transform/select_entry_point.h"
#include "core/transform/substitute_overrides.h"

namespace umber::core {
namespace {

static_assert(Index(ShaderStage::kCallable) == Index(Stage::kCallable));
static_assert(Index(StageVariable::Interpolation::kFlat) == Index(Interpolation::kFlat));
static_assert(Index(StageVariable::Sampling::kEither) == Index(Sampling::kEither));

constexpr const Pass* kInterfacePasses[] = {&kSelectEntryPoint, &kSubstituteOverrides, &kLegalize};
constexpr Pipeline kInterfacePipeline = {.passes = kInterfacePasses};

PipelineConstant DescribeConstant(const Module& module, OverrideId id) {
  const Override& node = module.override_at(id);
  return {.name = std::string(module.symbols[node.name]),
          .id = node.id,
          .type = NumberTypeOf(module.types[node.type].scalar),
          .has_default = !node.operands.empty()};
}

// Without -fspv-reflect, the IR has a semantic only in its variable's name.
std::string_view SemanticOf(const Module& module, Symbol name, const IoAttributes& io) {
  if (io.semantic != Symbol::kNone) return module.symbols[io.semantic];
  const std::string_view text = module.symbols[name];
  for (const std::string_view prefix : {"in.var.", "out.var."}) {
    if (text.starts_with(prefix)) return text.substr(prefix.size());
  }
  return {};
}

class EntryPointReflector {
 public:
  EntryPointReflector(const PassContext& context, const EntryPoint& entry,
                      std::span<const Use> uses, DataTypes& types)
      : module_(context.module),
        target_(context.target),
        entry_(entry),
        uses_(uses),
        types_(types) {}

  EntryPointReflection Run() && {
    if (HasWorkgroups(entry_.stage)) AddWorkgroupSize();
    AddInterface();
    return std::move(out_);
  }

  // Needs no value of any override.
  StaticEntryPoint RunStatically() && {
    AddInterface();
    StaticEntryPoint entry = {std::move(out_)};
    constexpr Features kFine = {Op::kDpdxFine, Op::kDpdyFine, Op::kFwidthFine};
    entry.uses_fine_derivatives = std::ranges::any_of(entry_.functions, [&](FunctionId id) {
      return module_.functions[id].features.Intersects(kFine);
    });
    entry.loaded_textures = BindingsWith(Use::Kind::kTexelLoad);
    entry.textures_without_sampler = BindingsWith(Use::Kind::kUnsampled);
    entry.counted_textures = BindingsWith(Use::Kind::kTextureCount);
    return entry;
  }

 private:
  void AddInterface() {
    if (!describes_variables_) {
      for (const StageValue& input : entry_.inputs) out_.inputs.push_back(DescribeValue(input));
      for (const StageValue& output : entry_.outputs) out_.outputs.push_back(DescribeValue(output));
    }
    std::vector<GlobalId> resources;
    for (const GlobalId id : WrittenGlobals()) {
      if (module_.globals[id].binding) {
        resources.push_back(id);
      } else {
        AddUnboundGlobal(module_.globals[id]);
      }
    }
    AddBindings(resources);
    for (const Use& use : uses_) ApplyUse(use);
    AddConstantsOfSizes();
    std::ranges::sort(out_.texture_sampler_pairs, {}, [](TextureSamplerPair pair) {
      return std::pair(pair.texture, pair.sampler);
    });
  }

  std::vector<uint32_t> BindingsWith(Use::Kind kind) const {
    std::vector<uint32_t> positions;
    for (const Use& use : uses_) {
      if (use.kind != kind) continue;
      if (const std::optional<uint32_t> binding = BindingOf(use.subject))
        positions.push_back(*binding);
    }
    std::ranges::sort(positions);
    return positions;
  }

  // A target may leave out live globals: those that no code names, unless they must stay.
  std::vector<GlobalId> WrittenGlobals() const {
    std::vector<GlobalId> globals = module_.live_globals;
    if (!target_.drops_unused_globals) return globals;
    IdTable<GlobalId, bool> is_written;
    for (const Use& use : uses_) {
      if (use.kind == Use::Kind::kMention) is_written[use.subject.global()] = true;
    }
    for (const GlobalId id : module_.is_library ? entry_.globals : module_.live_globals) {
      const Global& global = module_.globals[id];
      is_written[id] |= global.resource.kept || SpaceOf(global.type) == Space::kOutput;
    }
    std::erase_if(globals, [&](GlobalId id) { return !is_written.Get(id); });
    return globals;
  }

  StageVariable DescribeVariable(Symbol name, TypeId type, const IoAttributes& io) {
    StageVariable variable = {
        .name = std::string(module_.symbols[name]),
        .type = types_.Add(type),
        .semantic = std::string(SemanticOf(module_, name, io)),
        // In NVIDIA's task memory, the number is a byte offset.
        .location = io.rate == Rate::kTask ? std::nullopt : io.location,
        .component = io.component.value_or(0),
        .blend_source = io.blend_source,
        .interpolation = static_cast<StageVariable::Interpolation>(io.interpolation),
        .sampling = static_cast<StageVariable::Sampling>(io.sampling)};
    if (io.builtin != Builtin::kNone) variable.builtin = kBuiltinNames[Index(io.builtin)];
    if (io.spirv_builtin) variable.builtin = "spirv_" + std::to_string(*io.spirv_builtin);
    return variable;
  }

  // A semantic stands in place of the built-in or the location.
  StageVariable DescribeValue(const StageValue& value) {
    IoAttributes io = value.attributes;
    if (io.semantic != Symbol::kNone) {
      io = {.interpolation = io.interpolation, .sampling = io.sampling, .semantic = io.semantic};
    }
    return DescribeVariable(value.name, value.type, io);
  }

  DataBlock DescribeBlock(const Global& global) {
    return {.name = std::string(module_.symbols[global.name]),
            .type = types_.Add(Pointee(global.type)),
            .size = module_.types[Pointee(global.type)].size};
  }

  void AddUnboundGlobal(const Global& global) {
    const TypeId type = Pointee(global.type);
    switch (SpaceOf(global.type)) {
      case Space::kInput:
      case Space::kOutput:
        if (!describes_variables_) break;
        (SpaceOf(global.type) == Space::kInput ? out_.inputs : out_.outputs)
            .push_back(DescribeVariable(global.name, type, global.io));
        break;
      case Space::kImmediate: out_.immediate_data = DescribeBlock(global); break;
      case Space::kShaderRecord: out_.shader_records.push_back(DescribeBlock(global)); break;
      case Space::kWorkgroup:
        if (!out_.workgroup) break;
        out_.workgroup->bytes += RoundUp(BytesOf(type), kWorkgroupVariableAlignment);
        break;
      default: break;
    }
  }

  // An array's size that stays open is a Let of the size and of its default.
  uint64_t DefaultCountOf(const Type& array) const {
    if (array.count != 0) return array.count;
    return module_.constants[module_.override_at(array.count_override()).operands[1].constant()]
        .bits;
  }

  // No instruction names the constants that only arrays' sizes use.
  void AddConstantsOfSizes() {
    if (module_.override_count() == 0 || !module_.override_at(OverrideId{0}).always_open) return;
    for (uint32_t i = 0; i < module_.override_count(); ++i) {
      for (const Value operand : module_.override_at(OverrideId{i}).operands) {
        if (operand.is_override() && module_.override_at(operand.override_id()).id)
          AddSpecializationConstant(operand.override_id());
      }
    }
  }

  // A type with no layout counts as its parts do.
  uint64_t BytesOf(TypeId id) {
    const Type type = module_.types[id];
    if (type.kind == TypeKind::kBuffer) return type.count;
    if (type.Has(kOverrideSized)) return DefaultCountOf(type) * BytesOf(type.element);
    if (type.size != 0 || !type.aggregate()) return type.size;
    if (type.kind == TypeKind::kArray) return type.count * BytesOf(type.element);
    std::optional<uint64_t>& bytes = struct_bytes_[id];
    if (!bytes) {
      bytes = 0;
      for (const Member& member : module_.types.Members(id)) *bytes += BytesOf(member.type);
    }
    return *bytes;
  }

  void AddWorkgroupSize() {
    Workgroup& workgroup = out_.workgroup.emplace();
    if (const Value size = entry_.subgroup_size; size.is_constant()) {
      workgroup.subgroup_size = static_cast<uint32_t>(module_.constants[size.constant()].bits);
    }
    for (size_t axis = 0; axis < workgroup.size.size(); ++axis) {
      const Value size = entry_.workgroup_size[axis];
      if (size.is_constant()) {
        workgroup.size[axis] = static_cast<uint32_t>(module_.constants[size.constant()].bits);
      } else if (size.is_override()) {
        workgroup.size_ids[axis] = module_.override_at(size.override_id()).id;
        AddSpecializationConstant(size.override_id());
      }
    }
  }

  void AddSpecializationConstant(OverrideId id) {
    if (std::exchange(listed_constants_[id], true)) return;
    out_.specialization_constants.push_back(DescribeConstant(module_, id));
  }

  void AddBindings(std::vector<GlobalId>& resources) {
    std::ranges::stable_sort(resources, {}, [&](GlobalId id) {
      const BindingPoint point = *module_.globals[id].binding;
      return std::pair(point.group, point.binding);
    });
    for (const GlobalId id : resources) {
      const Global& global = module_.globals[id];
      binding_of_[id] = static_cast<uint32_t>(out_.bindings.size());
      out_.bindings.push_back(DescribeResource(module_, global, types_));
      if (global.resource.kept || global.resource.user_type != Symbol::kNone) AddCounter(id);
    }
  }

  void AddCounter(GlobalId buffer) {
    const std::optional<BindingPoint> point = module_.globals[buffer].resource.counter_binding;
    if (point) out_.bindings[*binding_of_[buffer]].counter = SlotOf(*point);
  }

  std::optional<uint32_t> BindingOf(Value global) const {
    return global.is_global() ? binding_of_.Get(global.global()) : std::nullopt;
  }

  void ApplyUse(const Use& use) {
    if (use.kind == Use::Kind::kSpecConstant) {
      return AddSpecializationConstant(use.subject.override_id());
    }
    const std::optional<uint32_t> subject = BindingOf(use.subject);
    if (!subject) return;
    if (use.kind == Use::Kind::kCounter) {
      out_.bindings[*subject].uses_counter = true;
      AddCounter(use.subject.global());
    } else if (use.kind == Use::Kind::kView) {
      uint32_t& minimum = out_.bindings[*subject].minimum_size;
      minimum = std::max(minimum, use.bytes);
    } else if (const std::optional<uint32_t> sampler = BindingOf(use.other)) {
      out_.texture_sampler_pairs.push_back({*subject, *sampler});
    }
  }

  const Module& module_;
  const TargetProfile& target_;
  const EntryPoint& entry_;
  const std::span<const Use> uses_;
  DataTypes& types_;
  // Whether the inputs and outputs are the globals, and not the values that the source declares.
  const bool describes_variables_ =
      entry_.io_form == IoForm::kGlobals && !target_.links_by_semantic;
  EntryPointReflection out_ = {Summarize(module_, entry_)};
  IdTable<GlobalId, std::optional<uint32_t>> binding_of_;
  IdTable<TypeId, std::optional<uint64_t>> struct_bytes_;
  IdTable<OverrideId, bool> listed_constants_;
};

// The pass that lowers external textures chooses their other slots. For each live one in order of
// id, it adds the second plane, if any, and then the parameters.
void AddExternalSlots(PassContext& context, std::vector<ResourceBinding>& bindings) {
  const Module& module = context.module;
  std::vector<GlobalId> externals = module.live_globals;
  std::erase_if(externals, [&](GlobalId id) {
    return !module.types[Pointee(module.globals[id].type)].external_texture();
  });
  if (externals.empty()) return;
  std::ranges::sort(externals);
  uint32_t added = module.globals.size();
  LowerExternalTextures(context);
  if (context.diagnostics.failed()) return;
  const auto key = [](ResourceSlot slot) { return std::pair(slot.group, slot.binding); };
  for (const GlobalId id : externals) {
    ResourceBinding& binding =
        *std::ranges::lower_bound(bindings, key(SlotOf(*module.globals[id].binding)), {},
                                  [&](const ResourceBinding& each) { return key(each.slot); });
    if (!module.globals[id].resource.combined)
      binding.second_plane = SlotOf(*module.globals[GlobalId{added++}].binding);
    binding.parameters = SlotOf(*module.globals[GlobalId{added++}].binding);
  }
}

// The bindings keep the order of the source's slots.
void MapSlots(PassContext& context, std::vector<ResourceBinding>& bindings) {
  MapBindings(context);
  const BindingMap map(context.options);
  for (ResourceBinding& binding : bindings) {
    if (const BindingMapping* mapping = map.Find(PointOf(binding.slot))) binding.slot = mapping->to;
  }
}

}  // namespace

EntryPointSummary Summarize(const Module& module, const EntryPoint& entry) {
  EntryPointSummary summary = {.name = std::string(module.symbols[entry.name]),
                               .stage = static_cast<ShaderStage>(entry.stage)};
  std::set<OverrideId> needed(entry.overrides.begin(), entry.overrides.end());
  // Operands come before their users, so one walk back finds them all.
  for (auto id = needed.end(); id != needed.begin();) {
    for (const Value operand : module.override_at(*--id).operands) {
      if (operand.is_override()) needed.insert(operand.override_id());
    }
  }
  for (const OverrideId id : needed) {
    if (module.override_at(id).kind != Override::Kind::kDeclaration) continue;
    summary.overrides.push_back(DescribeConstant(module, id));
  }
  return summary;
}

const Pipeline& InterfacePipeline() { return kInterfacePipeline; }

bool Reflect(PassContext& context, Reflection& reflection) {
  const Module& module = context.module;
  const std::vector<std::vector<Use>> uses = FindUses(context);
  if (context.diagnostics.failed()) return false;
  DataTypes types(module, reflection.types);
  for (size_t i = 0; i < uses.size(); ++i) {
    EntryPointReflection& entry = reflection.entry_points.emplace_back(
        EntryPointReflector(context, module.entry_points[i], uses[i], types).Run());
    entry.output_name = std::exchange(entry.name, SourceNameOfEntryPoint(context, i));
  }
  if (reflection.entry_points.size() == 1) {
    AddExternalSlots(context, reflection.entry_points[0].bindings);
    MapSlots(context, reflection.entry_points[0].bindings);
  }
  return !context.diagnostics.failed();
}

bool ReflectModule(PassContext& context, ModuleReflection& reflection) {
  // Many entry points can each list the same long names.
  constexpr uint64_t kCostOfItem = 4;
  Module& module = context.module;
  module.entry_points = module.original().entry_points;
  const std::vector<std::vector<Use>> uses = FindUses(context);
  if (context.diagnostics.failed()) return false;
  DataTypes types(module, reflection.types);
  for (size_t i = 0; i < uses.size(); ++i) {
    const EntryPoint& entry = module.entry_points[i];
    module.live_globals = entry.globals;
    StaticEntryPoint& described = reflection.entry_points.emplace_back(
        EntryPointReflector(context, entry, uses[i], types).RunStatically());
    const uint64_t items = described.bindings.size() + described.overrides.size() +
                           described.inputs.size() + described.outputs.size();
    if (!context.Spend(items * kCostOfItem, entry.span.begin, "reflection")) return false;
  }
  for (uint32_t i = 0; i < module.override_count(); ++i) {
    if (module.override_at(OverrideId{i}).kind != Override::Kind::kDeclaration) continue;
    reflection.overrides.push_back(DescribeConstant(module, OverrideId{i}));
  }
  return true;
}

}  // namespace umber::core
