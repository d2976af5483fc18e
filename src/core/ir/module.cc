#include "core/ir/module.h"

#include <algorithm>
#include <utility>

namespace umber::core {
namespace {

// Any other way to move a resource starts or ends with one of these.
bool MovesHandle(const Module& module, const Body& body, const Instruction& instruction) {
  if (!MayHaveTraits(instruction.op, instruction.type)) return false;
  const TypeId moved = instruction.op == Op::kStore
                           ? module.TypeOf(body, instruction.stored_value())
                           : Pointee(instruction.type);
  if (IsFixed(moved) || !module.types[moved].Has(kHasHandle)) return false;
  return instruction.op != Op::kLoad || module.types[moved].aggregate() ||
         SpaceOf(module.TypeOf(body, instruction.pointer())) != Space::kHandle;
}

}  // namespace

Module::Module(const Module* frozen)
    : source_language(frozen != nullptr ? frozen->source_language : Language::kWgsl),
      shader_model(frozen != nullptr ? frozen->shader_model : 0),
      is_library(frozen != nullptr && frozen->is_library),
      resources_are_values(frozen != nullptr && frozen->resources_are_values),
      symbols(frozen != nullptr ? &frozen->symbols : nullptr),
      types(frozen != nullptr ? &frozen->types : nullptr),
      constants(types, frozen != nullptr ? &frozen->constants : nullptr),
      globals(frozen != nullptr ? &frozen->globals : nullptr),
      functions(frozen != nullptr ? &frozen->functions : nullptr),
      frozen_(frozen),
      overrides_(frozen != nullptr ? &frozen->overrides_ : nullptr) {}

GlobalId Module::AddGlobal(const Global& global) {
  return live_globals.emplace_back(globals.Add(global));
}

FunctionId Module::AddFunction(Function function) {
  return live_functions.emplace_back(functions.Add(std::move(function)));
}

OverrideId Module::AddOverride(const Override& node) {
  Override kept = node;
  kept.operands = arena_.Copy(node.operands);
  return OverrideId{overrides_.Add(kept)};
}

TypeId Module::TypeOfNonLocal(Value value) const {
  switch (value.kind()) {
    case Value::Kind::kConstant: return constants.TypeOf(value.constant());
    case Value::Kind::kGlobal: return globals[value.global()].type;
    case Value::Kind::kOverride: return override_at(value.override_id()).type;
    default: return kVoid;
  }
}

Features Module::LiveFeatures() const {
  Features all;
  for (const FunctionId id : live_functions) all |= functions[id].features;
  return all;
}

void Module::NoteLongVectors() {
  for (uint32_t id = kFixedTypeCount; id < types.size(); ++id) {
    const Type type = types[TypeId{id}];
    if (type.kind != TypeKind::kVector || type.count <= 4) continue;
    for (const FunctionId live : live_functions)
      functions.Edit(live).features.Add(Trait::kLongVector);
    return;
  }
}

void Module::IndexEntryPoints() {
  entry_points_by_name_.clear();
  for (uint32_t i = 0; i < entry_points.size(); ++i) {
    entry_points_by_name_.emplace_back(entry_points[i].name, i);
  }
  std::ranges::sort(entry_points_by_name_);
}

const EntryPoint* Module::FindEntryPoint(Symbol name) const {
  UMBER_ASSERT(entry_points_by_name_.size() == entry_points.size());
  const auto found = std::ranges::lower_bound(entry_points_by_name_, std::pair(name, uint32_t{0}));
  if (found == entry_points_by_name_.end() || found->first != name) return nullptr;
  return &entry_points[found->second];
}

void AddFeaturesOf(const Module& module, const Body& body, const Instruction& instruction,
                   Features& features) {
  features.Add(instruction.op);
  if (module.resources_are_values && MovesHandle(module, body, instruction)) {
    features.Add(Trait::kIndirectHandle);
  }
  if (instruction.op == Op::kStore || instruction.op == Op::kLoad) {
    const TypeId pointer = module.TypeOf(body, instruction.pointer());
    if (!IsBufferSpace(SpaceOf(pointer))) return;
    const Type pointee = module.types[Pointee(pointer)];
    if (pointee.aggregate() || pointee.array_of_columns())
      features.Add(Trait::kAggregateBufferCopy);
    if (instruction.op == Op::kLoad) return;
    features.Add(Trait::kStorageStore);
    if (pointee.Has(kHasPadding) && instruction.Has(kKeepsPadding))
      features.Add(Trait::kPaddedStorageStore);
  } else if (instruction.op == Op::kCall) {
    for (const Value argument : instruction.call_arguments()) {
      if (!argument.is_local() || !IsPointer(body.type(argument.local()))) continue;
      const Op source = body.op(argument.local());
      if (source != Op::kVar && source != Op::kParam) features.Add(Trait::kPartArgument);
    }
  } else if (IsAtomicOp(instruction.op)) {
    const bool is_wide = instruction.op != Op::kAtomicLoad &&
                         Pointee(module.TypeOf(body, instruction.pointer())) == kU32 &&
                         module.types[module.TypeOf(body, instruction.stored_value())].size == 8;
    if (is_wide) features.Add(Trait::kWideWordAtomic);
  } else if (IsTextureOp(instruction.op)) {
    if (instruction.slot(TextureSlot::kOffset).is_local()) features.Add(Trait::kVariableOffset);
  } else if (instruction.op == Op::kIndex) {
    const Type base = module.types[module.TypeOf(body, instruction.base())];
    if (base.kind != TypeKind::kVector) features.Add(Trait::kCompositeIndex);
  } else if (instruction.op == Op::kParam) {
    const Space space = SpaceOf(instruction.type);
    if (space == Space::kFunction || space == Space::kPrivate) {
      features.Add(Trait::kPointerParameter);
    } else if (space != Space::kNone) {
      features.Add(Trait::kSharedPointerParameter);
    }
  }
}

}  // namespace umber::core
