#include "core/transform/bound_loops.h"

#include <algorithm>
#include <limits>

#include "core/transform/finite_loops.h"

namespace umber::core {
namespace {

// Two words, because a loop may well run 2^32 times and not every device has 64-bit integers.
void BeginBoundedLoop(Builder& b, const Instruction& loop) {
  constexpr TypeId kWords = VectorType(Scalar::kU32, 2);
  const Value counter = b.Var(kWords, b.Number(kWords, std::numeric_limits<uint32_t>::max()));
  b.Name(counter, "iterations_left");
  b.AddAs(Op::kLoop, loop);
  const Value left = b.Load(counter);
  b.Add(Op::kWhile, kVoid, {b.Binary(Op::kNotEqual, b.Extract(left, 1), b.U32(0))});
  const Value borrow = b.Convert(kU32, b.Binary(Op::kEqual, b.Extract(left, 0), b.U32(0)));
  b.Store(counter, b.Binary(Op::kSub, left, b.Add(Op::kConstruct, kWords, {b.U32(1), borrow})));
}

}  // namespace

void BoundLoops(PassContext& context) {
  Module& module = context.module;
  Rewriter rewriter(context);
  for (const FunctionId id : module.live_functions) {
    if (!module.functions[id].features.Has(Op::kLoopGuarded)) continue;
    Builder in_place(module, module.functions.Edit(id));
    bool needs_counter = false;
    for (const LoopFacts& loop : AnalyzeLoops(module, in_place.body())) {
      if (loop.finite || !context.options.robustness) in_place.SetOp(loop.position, Op::kLoop);
      needs_counter |= in_place.body().op(loop.position) == Op::kLoopGuarded;
    }
    if (!needs_counter) continue;
    rewriter.Rewrite(id, {Op::kLoopGuarded}, [](Rewriter& b, const Instruction& loop) {
      BeginBoundedLoop(b, loop);
      return kDone;
    });
  }
}

}  // namespace umber::core
