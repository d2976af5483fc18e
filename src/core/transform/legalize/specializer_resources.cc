// Turns resources into tags where they are loaded, and tags back into resources where they are
// used.
#include <algorithm>

#include "core/transform/by_parts.h"
#include "core/transform/legalize/specializer.h"
#include "core/transform/pass_tools.h"
#include "core/transform/texture_tools.h"

namespace umber::core {

Specializer::Known Specializer::LoadResource(Value pointer, TypeId type) {
  const auto [root, indices] = ChainOf(old_, pointer);
  if (!root.is_global() || SpaceOf(module_.TypeOfNonLocal(root)) != Space::kHandle) {
    shared_.context.diagnostics.Error(Span::At(facts_.location),
                                      "a resource cannot be kept in this kind of memory");
    return {b_.Zero(facts_.WithTags(type))};
  }
  const TypeId whole = Pointee(module_.TypeOfNonLocal(root));
  const Fact all = facts_.Of(whole, {root.global()});
  return indices.empty() ? Known{.fact = all} : Pick(all, whole, indices, type);
}

// An element of a view.
Specializer::Known Specializer::Pick(Fact view, TypeId view_type, std::span<const Value> indices,
                                     TypeId type) {
  const Source first = facts_.Sources(view)[0];
  uint32_t known_offset = first.index;
  Value offset;
  for (const Value index : indices) {
    view_type = module_.types[view_type].element;
    const uint32_t stride = facts_.ResourceCount(view_type);
    if (const uint32_t number = IndexOf(index); number != kAnyIndex) {
      known_offset += number * stride;
      continue;
    }
    Value term = b_.AsUnsigned(ValueOf(index));
    if (stride != 1) term = b_.Binary(Op::kMul, term, b_.U32(stride));
    offset = offset ? b_.Binary(Op::kAdd, offset, term) : term;
  }
  if (!offset)
    return {.fact = facts_.Of(type, {first.global, std::min(known_offset, kAnyIndex - 1)})};
  if (known_offset != 0) offset = b_.Binary(Op::kAdd, offset, b_.U32(known_offset));
  const Value tags = TagsFrom(first.global, offset, type);
  return {tags, facts_.Of(type, {first.global, kAnyIndex})};
}

Value Specializer::TagsFrom(GlobalId global, Value first, TypeId type) {
  const Type info = module_.types[type];
  if (info.kind != TypeKind::kArray)
    return b_.Add(Op::kConstruct, kTag, {b_.U32(Index(global)), first});
  if (!facts_.Spend(info.count)) return b_.Zero(facts_.WithTags(type));
  Operands parts;
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value next = b_.Binary(Op::kAdd, first, b_.U32(i * facts_.ResourceCount(info.element)));
    parts.push_back(TagsFrom(global, next, info.element));
  }
  return b_.Add(Op::kConstruct, facts_.WithTags(type), parts);
}

bool Specializer::NeedsChoice(Value old) const {
  if (!old.is_local()) return false;
  const TypeId type = old_.type(old.local());
  return known_[old.local()].deferred || (!IsPointer(type) && facts_.HasResources(type));
}

// The resource that a deferred pointer leads into, or the resource itself.
Value Specializer::ResourceBehind(Value old) const {
  while (IsPointer(old_.type(old.local()))) old = old_[old.local()].base();
  return old;
}

// Of an instruction that needs real resources, if it has any operands of that kind.
Specializer::Known Specializer::Use(const Instruction& instruction) {
  if (facts_.HasResources(instruction.type)) {
    shared_.context.diagnostics.Error(Span::At(facts_.location),
                                      "computing a resource in this function is not implemented");
    return {b_.Zero(facts_.WithTags(Pointee(instruction.type)))};
  }
  Operands operands;
  Choices choices;
  for (const Value operand : instruction.operands) {
    const bool chosen = NeedsChoice(operand);
    if (chosen) choices.push_back({static_cast<uint32_t>(operands.size()), operand});
    operands.push_back(chosen ? Value() : ValueOf(operand));
    if (Lookup(operand).slot != kNoSlot) Write(Locate(operand), Fact::kNothing);
  }
  // A branch cannot yield a pointer.
  if (IsPointer(instruction.type) && !choices.empty() &&
      facts_.Sources(FactOf(ResourceBehind(choices[0].old))).size() != 1) {
    return {.deferred = true};
  }
  return {AddChosen(instruction, operands, choices)};
}

// Adds the instruction once for each source that its resources may have.
Value Specializer::AddChosen(const Instruction& instruction, Operands& operands,
                             std::span<const Choice> choices) {
  const TypeId type = instruction.type;
  if (choices.empty()) {
    const bool non_uniform = instruction.Has(kNonUniform) && operands[0].is_local() &&
                             b_.body()[operands[0].local()].Has(kNonUniform);
    return b_.Add(instruction.op, type, operands,
                  (instruction.flags & ~kNonUniform) | (non_uniform ? kNonUniform : 0));
  }
  const Value resource = ResourceBehind(choices[0].old);
  const std::span<const Source> sources = facts_.Sources(FactOf(resource));
  if (sources.empty() || facts_.MayBeUnset(FactOf(resource))) {
    instance_.unset_uses.push_back({facts_.location, /*on_every_path=*/sources.empty()});
  }
  if (sources.empty() || !facts_.Spend(8 * (sources.size() - 1))) {
    return type == kVoid || IsPointer(type) ? Value() : b_.Zero(type);
  }

  const auto read = [&](Source source) {
    operands[choices[0].operand] = Reach(choices[0].old, source);
    return AddChosen(instruction, operands, choices.subspan(1));
  };
  // Neighbours may choose differently, so all of them must make each read that takes derivatives.
  absl::InlinedVector<Value, 4> early;
  if (TakesDerivatives(instruction)) {
    for (const Source source : sources) early.push_back(read(source));
  }
  const auto add_for = [&](size_t i) {
    const Value result = early.empty() ? read(sources[i]) : early[i];
    if (sources.size() > 1 && type != kVoid) b_.Yield(result);
    return result;
  };
  for (size_t i = 0; i + 1 < sources.size(); ++i) {
    const Source source = sources[i];
    const Value tag = ValueOf(resource);
    Value test = b_.Binary(Op::kEqual, SimplifiedPart(b_, tag, 0), b_.U32(Index(source.global)));
    if (sources[i + 1].global == source.global) {
      test = b_.Binary(Op::kAnd, test,
                       b_.Binary(Op::kEqual, SimplifiedPart(b_, tag, 1), b_.U32(source.index)));
    }
    b_.If(test);
    add_for(i);
    b_.Else();
  }
  Value result = add_for(sources.size() - 1);
  for (size_t open = sources.size() - 1; open > 0; --open) {
    result = b_.EndIf(type);
    if (open > 1 && type != kVoid) b_.Yield(result);
  }
  return result;
}

// A resource, or a deferred pointer into one, given its source.
Value Specializer::Reach(Value old, Source source) {
  const Instruction step = old_[old.local()];
  if (!IsPointer(step.type)) return LoadSource(old, source);
  Operands operands = {Reach(step.base(), source)};
  for (const Value operand : step.indices()) operands.push_back(ValueOf(operand));
  return b_.Add(step.op, step.type, operands, b_.body()[operands[0].local()].flags & kNonUniform);
}

Value Specializer::LoadSource(Value old, Source source) {
  const TypeId whole = module_.globals[source.global].type;
  const TypeId type = old_.type(old.local());
  if (Pointee(whole) == type) return b_.Add(Op::kLoad, type, {source.global});

  const bool known = source.index < kAnyIndex;
  const bool non_uniform =
      source.index == kScatteredIndex || (!known && old_[old.local()].Has(kNonUniform));
  const Flags flags = non_uniform ? kNonUniform : 0;
  Operands operands = {source.global};
  Value rest = known ? Value() : SimplifiedPart(b_, ValueOf(old), 1);
  for (TypeId array = Pointee(whole); array != type; array = module_.types[array].element) {
    const uint32_t stride = std::max(facts_.ResourceCount(module_.types[array].element), 1U);
    if (known) {
      operands.push_back(b_.U32(source.index / stride));
      source.index %= stride;
    } else if (module_.types[array].element == type) {
      operands.push_back(rest);
    } else {
      operands.push_back(b_.Binary(Op::kDiv, rest, b_.U32(stride)));
      rest = b_.Binary(Op::kRem, rest, b_.U32(stride));
    }
  }
  const Value pointer = b_.Add(Op::kAccess, WithPointee(whole, type), operands, flags);
  return b_.Add(Op::kLoad, type, {pointer}, flags);
}

}  // namespace umber::core
