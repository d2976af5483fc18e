#include <algorithm>

#include "core/transform/pass_tools.h"
#include "wgsl/writer/raise/control_flow.h"

namespace umber::wgsl::writer {
namespace {

bool IsFixedPlaceInWorkgroup(const Builder& b, Value pointer) {
  const auto [root, indices] = ChainOf(b.body(), pointer);
  return root.is_global() && SpaceOf(b.TypeOf(root)) == Space::kWorkgroup &&
         std::ranges::all_of(indices, &Value::is_constant);
}

}  // namespace

void MakeLoadsUniform(core::PassContext& context) {
  constexpr core::Features kLoads = {Op::kLoad, Op::kAtomicLoad};
  constexpr core::Features kWatched = kLoads | core::Features{Op::kWorkgroupBarrier} |
                                      core::Features::With(core::ops::kOpens | core::ops::kDivides |
                                                           core::ops::kCloses | core::ops::kJumps);
  bool follows_barrier = false;  // The jump that ends each function clears it.
  const auto rule = [&](Rewriter& b, const Instruction& instruction) -> Replacement {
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
