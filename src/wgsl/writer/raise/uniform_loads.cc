#include "wgsl/writer/raise/uniform_loads.h"

#include <algorithm>

#include "core/transform/pass_tools.h"

namespace umber::wgsl::writer {
namespace {

using core::Instruction;
using core::Op;
using core::Value;

bool IsFixedPlaceInWorkgroup(const core::Builder& b, Value pointer) {
  const auto [root, indices] = ChainOf(b.body(), pointer);
  return root.is_global() && SpaceOf(b.TypeOf(root)) == core::Space::kWorkgroup &&
         std::ranges::all_of(indices, &Value::is_constant);
}

}  // namespace

void MakeLoadsUniform(core::PassContext& context) {
  constexpr core::Features kLoads = {Op::kLoad, Op::kAtomicLoad};
  constexpr core::Features kWatched = kLoads | core::Features{Op::kWorkgroupBarrier} |
                                      core::Features::With(core::ops::kOpens | core::ops::kDivides |
                                                           core::ops::kCloses | core::ops::kJumps);
  bool follows_barrier = false;  // The jump that ends each function clears it.
  const auto rule = [&](core::Rewriter& b, const Instruction& instruction) -> core::Replacement {
    if (!kLoads.Has(instruction.op)) {
      follows_barrier = instruction.op == Op::kWorkgroupBarrier;
      return core::kKeep;
    }
    if (!follows_barrier || !IsFixedPlaceInWorkgroup(b, instruction.pointer())) return core::kKeep;
    return b.Add(Op::kWorkgroupUniformLoad, instruction.type, {instruction.pointer()});
  };
  RewriteFunctions(context, {Op::kWorkgroupBarrier}, kWatched, rule);
}

}  // namespace umber::wgsl::writer
