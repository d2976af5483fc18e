#include "core/pass/rewriter.h"

#include <algorithm>
#include <utility>

namespace umber::core {

void Rewriter::Rewrite(FunctionId id, const Features& ops, RuleRef rule) {
  const Rule only{&ops, rule};
  Replace(id, {ops}, ops, {&only, 1});
}

void Rewriter::Rewrite(FunctionId id, const Features& ops, const Features& all_ops,
                       std::span<const Rule> rules) {
  Replace(id, {ops, /*only_buffers=*/true}, all_ops, rules);
}

// The first such position from `position` on, or `end`.
inline uint32_t Rewriter::FindWanted(const Body& body, uint32_t position, uint32_t end,
                                     Wanted wanted) const {
  const Body::Packed* const code = body.code_.data();
  for (const Body::Packed* packed = code + position; packed != code + end; ++packed) {
    if (!wanted.ops.Has(packed->op)) continue;
    if ((packed->op != Op::kLoad && packed->op != Op::kStore) || !wanted.only_buffers ||
        IsBufferSpace(SpaceOf(module().TypeOf(body, packed->words[0])))) {
      return static_cast<uint32_t>(packed - code);
    }
  }
  return end;
}

void Rewriter::Replace(FunctionId id, Wanted wanted, const Features& all_ops,
                       std::span<const Rule> rules) {
  const Function& original = module().functions[id];
  const uint32_t first = FindWanted(original.body, 0, original.body.size(), wanted);
  if (first == original.body.size()) return;
  Begin(original, all_ops, rules);
  CopyUpTo(first);
  Sweep(original.body.size(), wanted);
  if (unchanged_ != kAll) module().functions.Replace(id, std::move(result_));
}

Function Rewriter::Copy(const Function& original, const Features& ops, RuleRef rule,
                        Prologue prologue) {
  const Rule only{&ops, rule};
  Begin(original, ops, {&only, 1});
  Sweep(original.parameter_count(), {ops});
  MarkChanged();
  Intercept(nullptr);
  set_location(original.span.begin);
  prologue(*this);
  Sweep(original.body.size(), {ops});
  return std::move(result_);
}

void Rewriter::Begin(const Function& original, const Features& all_ops,
                     std::span<const Rule> rules) {
  old_ = &original;
  old_loops_.reset();
  rules_ = rules;
  position_ = 0;
  unchanged_ = kAll;
  Intercept(rules.size() > 1 ? &all_ops : nullptr);

  result_.name = original.name;
  result_.return_type = original.return_type;
  result_.span = original.span;
  result_.features = original.features;
  // Pooled operands keep their places, and are mapped where they lie.
  result_.body.PrepareToCopy(original.body, original.body.size() / 2 + 16);
}

void Rewriter::Sweep(uint32_t end, Wanted wanted) {
  // An instruction that the rules keep starts the next run to be copied.
  for (uint32_t next = position_;; ++next) {
    next = FindWanted(old_->body, next, end, wanted);
    if (next != position_) CopyUpTo(next);
    if (next == end) return;
    if (OfferCurrent()) ++position_;
  }
}

// Most of a rebuild is spent here, so what the loop needs is in locals, which its stores cannot
// alias.
inline void Rewriter::CopyUpTo(uint32_t end) {
  Body& body = result_.body;
  const uint32_t start = std::exchange(position_, end);
  // Until a rule changes something, nothing needs mapping.
  if (unchanged_ == kAll) return body.CopyFrom(old_->body, end);

  body.MakeRoom(end - start);
  const Body::Packed* const old_code = old_->body.code_.data();
  const Body::Origin* const old_origins = old_->body.origins_.data();
  Body::Packed* const code = body.code_.data();
  Body::Origin* const origins = body.origins_.data();
  Value* const map = map_.data();
  // A local's word is its position, and every other kind of value has a larger one.
  static_assert(Value::Local(1).word() == 1);
  const uint32_t first_mapped = unchanged_;
  const uint32_t mapped_count = end - first_mapped;
  const auto update = [&](Value& operand) {
    if (operand.word() - first_mapped < mapped_count) operand = map[operand.word()];
  };

  size_t place = std::exchange(body.size_, body.size_ + (end - start));
  for (size_t position = start; position != end; ++position, ++place) {
    origins[place] = old_origins[position];
    Body::Packed& packed = code[place] = old_code[position];
    if (packed.count == Body::kPooled) {
      for (Value& operand : body.OperandsOf(packed)) update(operand);
    } else {
      update(packed.words[0]);
      update(packed.words[1]);
    }
    map[position] = Value::Local(static_cast<uint32_t>(place));
  }
}

// Returns whether a rule replaced the instruction at `position_`.
bool Rewriter::OfferCurrent() {
  const Body& old = old_->body;
  if (result_.body.size() > uint64_t{position_} + max_growth_) return false;
  Instruction instruction = old[position_];
  if (unchanged_ != kAll) {
    const size_t count = instruction.operands.size();
    if (count > operands_.size()) operands_.resize(2 * count);
    std::ranges::transform(instruction.operands, operands_.begin(),
                           [&](Value operand) { return Mapped(operand); });
    instruction.operands = {operands_.data(), count};
  }
  set_location(old.location(position_));
  const uint32_t first_added = result_.body.size();
  const Replacement replacement = Offer(instruction);
  if (!replacement) {
    UMBER_ASSERT(result_.body.size() == first_added);
    return false;
  }
  MarkChanged();
  map_[position_] = *replacement;
  if (replacement->is_local() && replacement->local() >= first_added) {
    Name(*replacement, old.name(position_));
    if (instruction.Has(kPrecise)) MarkPrecise(first_added, replacement->local());
  }
  return true;
}

// What stands for a precise instruction is precise: its result, and the floats that lead to it.
void Rewriter::MarkPrecise(uint32_t first, uint32_t result) {
  for (uint32_t i = first; i < result; ++i) {
    if (IsFloat(types()[body().type(i)].scalar)) AddFlags(i, kPrecise);
  }
  AddFlags(result, kPrecise);
}

Replacement Rewriter::Offer(const Instruction& instruction) {
  const std::span<const Rule> rules = rules_;
  Replacement replacement = kKeep;
  for (size_t i = 0; i < rules.size() && !replacement; ++i) {
    if (!rules[i].ops->Has(instruction.op)) continue;
    rules_ = rules.subspan(i + 1);
    replacement = rules[i].apply(*this, instruction);
  }
  rules_ = rules;
  return replacement;
}

// What one rule adds is offered to the rules after it.
Value Rewriter::AddIntercepted(const Instruction& instruction) {
  const Replacement replacement = Offer(instruction);
  return replacement ? *replacement : Builder::AddIntercepted(instruction);
}

void Rewriter::MarkChanged() {
  if (unchanged_ != kAll) return;
  unchanged_ = position_;
  if (map_.size() < old_->body.size()) map_.resize(old_->body.size());
}

}  // namespace umber::core
