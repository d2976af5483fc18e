#include "core/transform/flatten_short_circuits.h"

#include "core/transform/pass_tools.h"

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

// Whether the passes have made every index and division safe, whatever the conditions around it.
bool IsFullyGuarded(const Rewriter& b) {
  const GuardOptions& guards = b.options().guards;
  return b.module().original().follows_webgpu_rules && b.options().robustness &&
         guards.integer_division && guards.runtime_arrays && guards.textures &&
         guards.bounded_buffers.empty();
}

bool PicksKnownPart(const Builder& b, const Instruction& path) {
  TypeId type = Pointee(b.TypeOf(path.base()));
  for (const Value index : path.indices()) {
    if (!index.is_constant()) return false;
    const uint64_t number = b.constants()[index.constant()].bits;
    if (number >= b.types()[type].count) return false;
    type = b.types().Part(type, static_cast<uint32_t>(number));
  }
  return true;
}

// Whether a pointer is sure to lead into its variable or buffer.
bool IsInBounds(const Builder& b, Value pointer) {
  for (uint32_t steps = 0; pointer.is_local() && steps < kMaxInstructions; ++steps) {
    const Instruction source = b.body()[pointer.local()];
    switch (source.op) {
      case Op::kVar: return true;
      case Op::kParam: return SpaceOf(source.type) == Space::kFunction;
      case Op::kAccess:
        if (!PicksKnownPart(b, source)) return false;
        break;
      case Op::kLoad:
      case Op::kBufferContents: break;
      default: return false;
    }
    pointer = source.base();
  }
  return pointer.is_global();
}

// Whether the condition before it may be what keeps its behaviour defined.
bool MayFault(const Builder& b, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kDiv:
    case Op::kRem:
      return !IsFloat(b.types()[instruction.type].scalar) && !IsSafeDivisor(b, instruction.rhs());
    case Op::kIndex: return !PicksKnownPart(b, instruction);
    case Op::kLoad: return !IsInBounds(b, instruction.pointer());
    default:
      return IsTextureOp(instruction.op) ||
             b.module().InfoOf(instruction.op).effect == Effect::kReads;
  }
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

  if (!IsFullyGuarded(b)) {
    for (uint32_t position = marker + 1; position < yield; ++position) {
      if (MayFault(b, body[position])) return kKeep;
    }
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
