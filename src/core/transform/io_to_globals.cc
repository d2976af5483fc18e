#include "core/transform/io_to_globals.h"

#include <utility>

#include "core/transform/grid.h"
#include "core/transform/stage_values.h"

namespace umber::core {

Value FindInputVariable(const Module& module, Builtin builtin) {
  for (const GlobalId id : module.live_globals) {
    const Global& global = module.globals[id];
    if (global.io.builtin == builtin && SpaceOf(global.type) == Space::kInput) return id;
  }
  return {};
}

Value GlobalIoPolicy::PointerTo(Builder& b, StageValue value, Space space) const {
  const bool was_array = b.types()[value.type].kind == TypeKind::kArray;
  Adapt(b, value, space);
  const bool may_exist = space == Space::kInput && value.attributes.builtin != Builtin::kNone;
  Value variable = may_exist ? FindInputVariable(b.module(), value.attributes.builtin) : Value();
  if (!variable) {
    variable = b.module().AddGlobal(
        {.name = value.name,
         .type = PointerType(space, value.type,
                             space == Space::kInput ? Access::kRead : Access::kWrite),
         .span = Span::At(b.location()),
         .io = value.attributes});
  }
  const bool is_array = b.types()[value.type].kind == TypeKind::kArray;
  return is_array && !was_array ? b.Access(variable, b.U32(0)) : variable;
}

Value GlobalIoPolicy::Compute(Builder& b, Builtin builtin) const {
  if (!IsLinearIndex(builtin)) return {};
  return LinearIndex(b, builtin, [&](Builtin part) { return LoadBuiltin(b, part, kVec3U); });
}

Value GlobalIoPolicy::LoadInput(Builder& b, const StageValue& input) const {
  if (const Value computed = Compute(b, input.attributes.builtin)) return computed;
  return b.Convert(input.type, b.Load(PointerTo(b, input, Space::kInput)));
}

Value GlobalIoPolicy::LoadBuiltin(Builder& b, Builtin builtin, TypeId type) const {
  return LoadInput(b, {.name = b.module().symbols.InternStable(kBuiltinNames[Index(builtin)]),
                       .type = type,
                       .attributes = {builtin}});
}

void GlobalIoPolicy::StoreOutput(Builder& b, const StageValue& output, Value value) const {
  const Value pointer = PointerTo(b, output, Space::kOutput);
  b.Store(pointer, b.Convert(Pointee(b.TypeOf(pointer)), value));
}

void IoToGlobals(Module& module, EntryPoint& entry_point, const GlobalIoPolicy& policy) {
  if (std::exchange(entry_point.io_form, IoForm::kGlobals) == IoForm::kGlobals) return;
  const auto values = static_cast<uint32_t>(entry_point.inputs.size() + entry_point.outputs.size());
  if (values == 0) return;

  Function wrapper{.name = entry_point.name, .span = module.functions[entry_point.function].span};
  wrapper.body.Reserve(2 * values + 2, values + 1);
  Builder b(module, wrapper);
  b.set_location(wrapper.span.begin);
  const Value result = CallWithInputs(
      b, entry_point, [&](const StageValue& input) { return policy.LoadInput(b, input); });
  for (const StageValue& output : entry_point.outputs) {
    policy.StoreOutput(b, output, output.member ? b.Extract(result, *output.member) : result);
  }
  policy.Finish(b);
  b.Return();

  entry_point.function = module.AddFunction(std::move(wrapper));
  entry_point.inputs.clear();
  entry_point.outputs.clear();
}

}  // namespace umber::core
