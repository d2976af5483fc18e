#include "core/transform/bound_loops.h"

#include <limits>

namespace umber::core {
namespace {

// Two words, because a loop may well run 2^32 times and not every device has 64-bit integers.
constexpr TypeId kWords = VectorType(Scalar::kU32, 2);

bool BoundsLoops(const Rewriter& b) { return b.options().robustness && b.options().guards.loops; }

void CountDown(Builder& b, Value counter) {
  const Value left = b.Load(counter);
  b.Add(Op::kWhile, kVoid, {b.Binary(Op::kNotEqual, b.Extract(left, 1), b.U32(0))});
  const Value borrow = b.Convert(kU32, b.Binary(Op::kEqual, b.Extract(left, 0), b.U32(0)));
  b.Store(counter, b.Binary(Op::kSub, left, b.Add(Op::kConstruct, kWords, {b.U32(1), borrow})));
}

// The nearest marker or jump in one direction that is not part of an `if`. Where that leads from a
// loop to a While, every iteration passes the While.
uint32_t SkipCondition(const Body& body, uint32_t position, int step) {
  constexpr Features kStops =
      Features::With(Effect::kControl) - Features{Op::kIf, Op::kElse, Op::kYield, Op::kEndIf};
  do {
    position += step;
  } while (!kStops.Has(body.op(position)));
  return position;
}

// The loop's replacement is its counter, if the count is left for the While that opens it.
Value BeginLoop(Rewriter& b, const Instruction& loop) {
  if (!BoundsLoops(b) || b.old_loops().IsFinite(b.old_position())) {
    b.AddAs(Op::kLoop, loop);
    return {};
  }
  const Value counter = b.Var(kWords, b.Number(kWords, std::numeric_limits<uint32_t>::max()));
  b.Name(counter, "iterations_left");
  b.AddAs(Op::kLoop, loop);
  const Body& old = b.old_function().body;
  if (old.op(SkipCondition(old, b.old_position(), 1)) == Op::kWhile) return counter;
  CountDown(b, counter);
  return {};
}

Replacement ReturnZero(Rewriter& b) {
  const Function& function = b.old_function();
  if (!BoundsLoops(b) || !function.features.Has(Op::kLoopGuarded)) return kKeep;
  b.Return(function.return_type == kVoid ? Value() : b.Zero(function.return_type));
  return kDone;
}

}  // namespace

Replacement BoundLoop(Rewriter& b, const Instruction& instruction) {
  if (instruction.op == Op::kUnreachable) return ReturnZero(b);
  if (instruction.op == Op::kLoopGuarded) return BeginLoop(b, instruction);
  const Body& old = b.old_function().body;
  if (old.op(b.old_position()) != Op::kWhile) return kKeep;
  const uint32_t loop = SkipCondition(old, b.old_position(), -1);
  const Value counter = old.op(loop) == Op::kLoopGuarded ? b.Mapped(Value::Local(loop)) : Value();
  if (!counter) return kKeep;
  b.AddAs(Op::kWhile, instruction);
  CountDown(b, counter);
  return kDone;
}

}  // namespace umber::core
