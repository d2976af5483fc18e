#include "core/transform/substitute_overrides.h"

#include <limits>

#include "base/concat.h"
#include "core/transform/grid.h"
#include "core/transform/open_overrides.h"
#include "core/transform/override_evaluator.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

// The type, or the pointer to it, with the size that its override gives.
TypeId WithFixedSize(TypeId type, OverrideEvaluator& evaluator, PassContext& context) {
  Module& module = context.module;
  const Type info = module.types[Pointee(type)];
  if (!info.Has(kOverrideSized)) return type;
  const Value size = evaluator.Evaluate(info.count_override());
  if (!size) return type;

  const bool is_buffer = info.kind == TypeKind::kBuffer;
  const int64_t count = module.constants[size.constant()].as_int();
  if (count < 1 || count > std::numeric_limits<uint32_t>::max() / (is_buffer ? 1 : info.stride)) {
    context.diagnostics.Error(module.override_at(info.count_override()).span,
                              "this size must give a type from 1 byte to less than 4 GiB");
    return type;
  }
  const auto fixed = static_cast<uint32_t>(count);
  return WithPointee(type, is_buffer ? module.types.Buffer(fixed)
                                     : module.types.Array(info.element, fixed, info.stride));
}

// Returns whether any global's type changed.
bool SubstituteInGlobals(OverrideEvaluator& evaluator, PassContext& context) {
  Module& module = context.module;
  bool resized = false;
  for (const GlobalId id : module.live_globals) {
    const Value initializer = module.globals[id].initializer;
    if (initializer.is_override()) {
      module.globals.Edit(id).initializer = evaluator.Evaluate(initializer);
    }
    const TypeId type = WithFixedSize(module.globals[id].type, evaluator, context);
    if (type != module.globals[id].type) {
      module.globals.Edit(id).type = type;
      resized = true;
    }
  }
  return resized;
}

void CheckWorkgroupSizes(PassContext& context) {
  for (const EntryPoint& entry_point : context.module.entry_points) {
    if (KnownInvocations(context.module, entry_point) <= kMaxInvocations) continue;
    context.diagnostics.Error(
        entry_point.span, Concat("a workgroup can have at most ", kMaxInvocations, " invocations"));
  }
}

void Substitute(PassContext& context) {
  Module& module = context.module;
  OverrideEvaluator evaluator(context);
  for (EntryPoint& entry_point : module.entry_points) {
    if (context.diagnostics.failed()) return;
    if (context.target.keeps_overrides_open) {
      KeepOverridesOpen(context, evaluator);
    } else {
      evaluator.RequireValues(entry_point.overrides);
      for (const OverrideId id : entry_point.overrides) evaluator.Evaluate(id);
      for (Value& size : entry_point.workgroup_size) size = evaluator.Evaluate(size);
    }
    entry_point.subgroup_size = evaluator.Evaluate(entry_point.subgroup_size);
  }

  Features ops = {Op::kOverrideValue};
  // Only these can have the type of a whole workgroup variable.
  if (SubstituteInGlobals(evaluator, context)) ops |= {Op::kParam, Op::kBufferNarrow};
  const auto substitute = [&](Rewriter& b, const Instruction& instruction) -> Replacement {
    if (instruction.op == Op::kOverrideValue) {
      const Value value = evaluator.Evaluate(instruction.operand());
      return value ? Replacement(value) : kKeep;
    }
    const TypeId type = WithFixedSize(instruction.type, evaluator, context);
    if (type == instruction.type) return kKeep;
    return b.Add(instruction.op, type, instruction.operands, instruction.flags);
  };
  if (!context.diagnostics.failed()) RewriteFunctions(context, ops, substitute);
}

}  // namespace

void SubstituteOverrides(PassContext& context) {
  const Module& module = context.module;
  // A module's overrides are all of one kind.
  if (module.override_count() != 0 && module.override_at(OverrideId{0}).always_open) {
    if (!context.options.overrides.empty()) {
      context.diagnostics.Error({}, "only the pipeline can set this shader's constants");
    }
  } else if (module.override_count() != 0 || !context.options.overrides.empty()) {
    Substitute(context);
  }
  if (!context.diagnostics.failed()) CheckWorkgroupSizes(context);
}

}  // namespace umber::core
