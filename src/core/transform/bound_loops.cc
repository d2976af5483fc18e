#include "core/transform/bound_loops.h"

#include <limits>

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

Replacement BoundLoop(Rewriter& b, const Instruction& loop) {
  if (!b.options().robustness || b.old_loops().IsFinite(b.old_position())) {
    return b.AddAs(Op::kLoop, loop);
  }
  BeginBoundedLoop(b, loop);
  return kDone;
}

}  // namespace umber::core
