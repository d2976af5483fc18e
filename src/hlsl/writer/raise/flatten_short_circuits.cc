#include "hlsl/writer/raise/flatten_short_circuits.h"

namespace umber::hlsl::writer {
namespace {

using core::Op;
using core::Value;

// A longer right side is worth a branch.
constexpr uint32_t kMaxInstructions = 48;

bool Yields(const core::Body& body, uint32_t position, core::ConstId constant) {
  return body.op(position) == Op::kYield && body[position].operand() == constant;
}

// The position of the last instruction before `end` that does more than read.
uint32_t StartOfReads(const core::Builder& b, uint32_t end) {
  uint32_t position = end - 1;
  while (end - position <= kMaxInstructions &&
         b.module().InfoOf(b.body().op(position)).effect <= core::Effect::kReads) {
    --position;
  }
  return position;
}

}  // namespace

core::Replacement FlattenShortCircuit(core::Rewriter& b, const core::Instruction& end) {
  if (end.op != Op::kEndIf || end.type != core::kBool) return core::kKeep;
  const core::Body& body = b.body();
  const uint32_t last = body.size() - 1;
  const bool is_and = Yields(body, last, core::ConstId::kFalse) && body.op(last - 1) == Op::kElse;
  const uint32_t yield = is_and ? last - 2 : last;
  const uint32_t marker = StartOfReads(b, yield);
  if (body.op(marker) != (is_and ? Op::kIf : Op::kElse)) return core::kKeep;
  const uint32_t start = is_and ? marker : marker - 2;
  if (!is_and && (body.op(start) != Op::kIf || !Yields(body, start + 1, core::ConstId::kTrue))) {
    return core::kKeep;
  }

  // Nothing after the `if` can name a value within it, so those values are free to move.
  const Value lhs = body[start].condition();
  Value rhs = body[yield].operand();
  const uint32_t markers = marker + 1 - start;
  if (rhs.is_local() && rhs.local() > marker) rhs = Value::Local(rhs.local() - markers);
  b.Truncate(yield);
  for (uint32_t i = 0; i < markers; ++i) b.Erase(start);
  const Value result = b.Add(is_and ? Op::kAnd : Op::kOr, core::kBool, {lhs, rhs});
  return b.Name(result, b.old_function().body.name(b.old_position()));
}

}  // namespace umber::hlsl::writer
