#include "wgsl/writer/raise/uniform_loads.h"

#include <algorithm>

namespace umber::wgsl::writer {
namespace {

using core::Instruction;
using core::Op;
using core::Value;

bool IsFixedPlaceInWorkgroup(const core::Builder& b, Value pointer) {
  while (const std::optional<Instruction> access = b.Match(pointer, Op::kAccess)) {
    if (!std::ranges::all_of(access->indices(), &Value::is_constant)) return false;
    pointer = access->base();
  }
  return pointer.is_global() && SpaceOf(b.TypeOf(pointer)) == core::Space::kWorkgroup;
}

}  // namespace

void MakeLoadsUniform(core::PassContext& context) {
  constexpr core::Features kLoads = {Op::kLoad, Op::kAtomicLoad};
  constexpr core::Features kWatched =
      kLoads | core::Features{Op::kWorkgroupBarrier} |
      core::Features::With(core::ops::kOpens | core::ops::kDivides | core::ops::kCloses);
  core::Rewriter rewriter(context);
  for (const core::FunctionId id : context.module.live_functions) {
    bool follows_barrier = false;
    const auto rule = [&](core::Rewriter& b, const Instruction& instruction) -> core::Replacement {
      if (!kLoads.Has(instruction.op)) {
        follows_barrier = instruction.op == Op::kWorkgroupBarrier;
        return core::kKeep;
      }
      if (!follows_barrier || !IsFixedPlaceInWorkgroup(b, instruction.pointer()))
        return core::kKeep;
      return b.Add(Op::kWorkgroupUniformLoad, instruction.type, {instruction.pointer()});
    };
    rewriter.Rewrite(id, kWatched, rule);
  }
}

}  // namespace umber::wgsl::writer
