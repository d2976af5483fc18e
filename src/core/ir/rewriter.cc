#include "core/ir/rewriter.h"

#include <utility>

namespace umber::core {

void Rewriter::Rewrite(FunctionId id, const Features& ops, RuleRef rule) {
  const Rule only{&ops, rule};
  only_buffers_ = false;
  Replace(id, ops, ops, {&only, 1});
}

void Rewriter::Rewrite(FunctionId id, const Features& ops, const Features& all_ops,
                       std::span<const Rule> rules) {
  only_buffers_ = true;
  Replace(id, ops, all_ops, rules);
}

inline bool Rewriter::IsSeen(const Body& body, uint32_t position, const Features& ops) const {
  const Body::Packed& packed = body.code_[position];
  if (!ops.Has(packed.op)) return false;
  if ((packed.op != Op::kLoad && packed.op != Op::kStore) || !only_buffers_) return true;
  return IsBufferSpace(SpaceOf(module().TypeOf(body, packed.words[0])));
}

void Rewriter::Replace(FunctionId id, const Features& ops, const Features& all_ops,
                       std::span<const Rule> rules) {
  const Function& original = module().functions[id];
  uint32_t first = 0;
  while (first < original.body.size() && !IsSeen(original.body, first, ops)) ++first;
  if (first == original.body.size()) return;
  Begin(original, all_ops, rules);
  position_ = first;
  Sweep(original.body.size(), ops);
  if (unchanged_ != kAll) module().functions.Replace(id, std::move(result_));
}

Function Rewriter::Copy(const Function& original, const Features& ops, RuleRef rule,
                        absl::FunctionRef<void(Rewriter&)> prologue) {
  const Rule only{&ops, rule};
  only_buffers_ = false;
  Begin(original, ops, {&only, 1});
  Sweep(original.parameter_count(), ops);
  MarkChanged();
  Intercept(nullptr, nullptr);
  set_location(original.span.begin);
  prologue(*this);
  Sweep(original.body.size(), ops);
  return std::move(result_);
}

void Rewriter::Begin(const Function& original, const Features& all_ops,
                     std::span<const Rule> rules) {
  old_ = &original;
  old_loops_.reset();
  rules_ = rules;
  position_ = 0;
  unchanged_ = kAll;
  Intercept(rules.size() > 1 ? &all_ops : nullptr, OfferAdded);

  result_.name = original.name;
  result_.return_type = original.return_type;
  result_.span = original.span;
  result_.features = original.features;
  Body& body = result_.body;
  body.code_.clear();
  body.origins_.clear();
  const uint32_t room = original.body.size() / 2 + 16;
  body.Reserve(original.body.size() + room,
               static_cast<uint32_t>(original.body.pool_.size()) + room);
  // Pooled operands keep their places, and are mapped where they lie.
  body.pool_.assign(original.body.pool_.begin(), original.body.pool_.end());
}

// Until a rule changes something, nothing needs mapping, so runs of instructions are copied whole.
void Rewriter::SweepUntilChange(uint32_t end, const Features& ops) {
  const Body& old = old_->body;
  Body& body = result_.body;
  while (position_ < end && unchanged_ == kAll) {
    while (position_ < end && !IsSeen(old, position_, ops)) ++position_;
    const uint32_t copied = body.size();
    body.code_.insert(body.code_.end(), old.code_.begin() + copied, old.code_.begin() + position_);
    body.origins_.insert(body.origins_.end(), old.origins_.begin() + copied,
                         old.origins_.begin() + position_);
    if (position_ == end) return;
    if (!OfferCurrent()) {
      body.code_.push_back(old.code_[position_]);
      body.origins_.push_back(old.origins_[position_]);
    }
    ++position_;
  }
}

void Rewriter::Sweep(uint32_t end, const Features& ops) {
  SweepUntilChange(end, ops);
  while (position_ < end) {
    if (IsSeen(old_->body, position_, ops) && OfferCurrent()) {
      ++position_;
    } else {
      CopyMapped(end, ops);
    }
  }
}

// Copies the current instruction, and those after it that no rule sees. Most of a rebuild is spent
// here, so what the loop needs is in locals, which its stores cannot alias.
void Rewriter::CopyMapped(uint32_t end, const Features& ops) {
  Body& body = result_.body;
  const Body::Packed* const code = old_->body.code_.data();
  const Body::Origin* const origins = old_->body.origins_.data();
  Value* const map = map_.data();
  // A local's word is its position, and every other kind of value has a larger one.
  static_assert(Value::Local(1).word() == 1);
  const uint32_t first_mapped = unchanged_;
  const uint32_t mapped_count = end - first_mapped;
  const auto update = [&](Value& operand) {
    if (operand.word() - first_mapped < mapped_count) operand = map[operand.word()];
  };

  uint32_t position = position_;
  uint32_t place = body.size();
  do {
    body.origins_.push_back(origins[position]);
    body.code_.push_back(code[position]);
    Body::Packed& packed = body.code_.back();
    if (packed.count == Body::kPooled) {
      for (Value& operand : body.OperandsOf(packed)) update(operand);
    } else {
      update(packed.words[0]);
      update(packed.words[1]);
    }
    map[position++] = Value::Local(place++);
  } while (position < end && !IsSeen(old_->body, position, ops));
  position_ = position;
}

// Returns whether a rule replaced the instruction at `position_`.
bool Rewriter::OfferCurrent() {
  const Body& old = old_->body;
  if (result_.body.size() > uint64_t{position_} + max_growth_) return false;
  Instruction instruction = old[position_];
  if (unchanged_ != kAll) {
    operands_.clear();
    for (const Value operand : instruction.operands) operands_.push_back(Mapped(operand));
    instruction.operands = operands_;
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
  }
  return true;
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

Value Rewriter::OfferAdded(Builder& builder, const Instruction& instruction) {
  auto& rewriter = static_cast<Rewriter&>(builder);
  if (const Replacement replacement = rewriter.Offer(instruction)) return *replacement;
  return rewriter.Append(instruction.op, instruction.type, instruction.operands, instruction.flags);
}

void Rewriter::MarkChanged() {
  if (unchanged_ != kAll) return;
  unchanged_ = position_;
  if (map_.size() < old_->body.size()) map_.resize(old_->body.size());
}

}  // namespace umber::core
