#include "core/transform/flatten_short_circuits.h"

namespace umber::core {
namespace {

// A longer right side is worth a branch.
constexpr uint32_t kMaxInstructions = 48;

bool Yields(const Body& body, uint32_t position, ConstId constant) {
  return body.op(position) == Op::kYield && body[position].operand() == constant;
}

// The position of the last instruction before `end` that does more than read.
uint32_t StartOfReads(const Builder& b, uint32_t end) {
  uint32_t position = end - 1;
  for (; end - position <= kMaxInstructions; --position) {
    const Effect effect = b.module().InfoOf(b.body().op(position)).effect;
    if (effect != Effect::kPure && effect != Effect::kReads) break;
  }
  return position;
}

}  // namespace

Replacement FlattenShortCircuit(Rewriter& b, const Instruction& end) {
  if (end.op != Op::kEndIf || end.type != kBool) return kKeep;
  const Body& body = b.body();
  const uint32_t last = body.size() - 1;
  const bool is_and = Yields(body, last, ConstId::kFalse) && body.op(last - 1) == Op::kElse;
  const uint32_t yield = is_and ? last - 2 : last;
  const uint32_t marker = StartOfReads(b, yield);
  if (body.op(marker) != (is_and ? Op::kIf : Op::kElse)) return kKeep;
  const uint32_t start = is_and ? marker : marker - 2;
  if (!is_and && (body.op(start) != Op::kIf || !Yields(body, start + 1, ConstId::kTrue))) {
    return kKeep;
  }

  // Nothing after the `if` can name a value within it, so those values are free to move.
  const Value operands[] = {body[start].condition(), body[yield].operand()};
  b.Truncate(yield);
  b.Add(is_and ? Op::kAnd : Op::kOr, kBool, operands);
  for (uint32_t i = start; i <= marker; ++i) b.Erase(start);
  const Value result = Value::Local(body.size() - 1);
  return b.Name(result, b.old_function().body.name(b.old_position()));
}

}  // namespace umber::core
