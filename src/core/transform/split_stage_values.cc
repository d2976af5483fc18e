#include "core/transform/split_stage_values.h"

#include <vector>

#include "base/id_table.h"
#include "core/pass/rewriter.h"
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"

namespace umber::core {
namespace {

constexpr uint32_t kLocationBytes = 16;

// The new variables have consecutive ids.
void AddStageParts(PassContext& context, const Global& whole) {
  Module& module = context.module;
  uint32_t location = whole.io.location.value_or(0);
  std::vector<TypeId> pending = {Pointee(whole.type)};
  while (!pending.empty() &&
         context.Spend(1, whole.span.begin, "passing this value between stages")) {
    const TypeId next = pending.back();
    const Type type = module.types[next];
    pending.pop_back();
    if (!type.scalar_or_vector()) {
      for (uint32_t i = type.count; i-- > 0;) pending.push_back(module.types.Part(next, i));
      continue;
    }
    Global part = whole;
    part.type = WithPointee(whole.type, next);
    part.io.location = location;
    if (!IsFloat(type.scalar)) part.io.interpolation = Interpolation::kFlat;
    module.AddGlobal(part);
    location += type.size > kLocationBytes ? 2 : 1;
  }
}

}  // namespace

void SplitStageValues(PassContext& context) {
  Module& module = context.module;
  const auto is_composite = [&](const Global& global) {
    return global.io.location && !module.types[Pointee(global.type)].scalar_or_vector();
  };
  const auto is_split = [&](GlobalId id) { return is_composite(module.globals[id]); };
  const std::vector<GlobalId> wholes = FindGlobals(module, is_composite);
  if (wholes.empty()) return;

  EntryPoint& entry = module.entry_points.front();
  std::erase_if(module.live_globals, is_split);
  std::erase_if(entry.globals, is_split);
  IdTable<GlobalId, uint32_t> first_parts;
  for (const GlobalId id : wholes) {
    first_parts[id] = module.globals.size();
    AddStageParts(context, Global(module.globals[id]));
  }
  if (context.diagnostics.failed()) return;

  const auto split = [&](Rewriter& b, const Instruction& access) -> Replacement {
    if (!access.pointer().is_global() || !is_split(access.pointer().global())) return kKeep;
    uint32_t next = first_parts[access.pointer().global()];
    if (access.op == Op::kLoad) {
      return PutTogether(b, access.type, Grain::kVectors, [&] { return b.Load(GlobalId{next++}); });
    }
    Parts parts;
    TakeApart(b, access.stored_value(), Grain::kVectors, parts);
    for (const Value part : parts) b.Store(GlobalId{next++}, part);
    return kDone;
  };
  Rewriter(context).Rewrite(entry.function, {Op::kLoad, Op::kStore}, split);
}

}  // namespace umber::core
