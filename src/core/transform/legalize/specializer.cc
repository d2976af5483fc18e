// The walk, and what it does with values, variables and calls.
#include "core/transform/legalize/specializer.h"

#include <algorithm>
#include <utility>

#include "core/constant/evaluate.h"
#include "core/ir/simplify.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

// How a function follows one of its parameters.
enum class Passed : uint8_t { kUnfollowed, kValue, kVariable, kStatic };

Passed HowPassed(const Facts& facts, const Demand& demand, const Body& body, uint32_t parameter) {
  const TypeId type = body.type(parameter);
  if (!demand.Wants(parameter) && !facts.HasResources(type)) return Passed::kUnfollowed;
  switch (SpaceOf(type)) {
    case Space::kNone: return Passed::kValue;
    case Space::kFunction: return Passed::kVariable;
    case Space::kPrivate: return Passed::kStatic;
    default: return Passed::kUnfollowed;
  }
}

}  // namespace

Specializer::Specializer(Legalization& shared, CallKey key, FunctionId copy)
    : shared_(shared),
      facts_(shared.facts),
      module_(shared.context.module),
      key_(std::move(key)),
      old_function_(module_.functions[key_.callee]),
      old_(old_function_.body),
      demand_(shared.demands[Index(key_.callee)]),
      instance_{copy},
      b_(module_, instance_.function),
      known_(old_.size()),
      state_{.reachable = true} {
  Function& function = instance_.function;
  function.name = old_function_.name;
  function.return_type = facts_.WithTags(old_function_.return_type);
  function.span = old_function_.span;
  function.body.Reserve(old_.size(), old_.size());
  if (old_function_.features.Has(Trait::kLongVector)) function.features.Add(Trait::kLongVector);
  AddParameters();
}

// A parameter whose value is known is left out.
void Specializer::AddParameters() {
  auto argument = key_.arguments.begin();
  if (demand_.uses_statics) AddSlot(shared_.statics.type(), key_.statics);
  for (; old_.op(position_) == Op::kParam; ++position_) {
    Known& known = known_[position_];
    const TypeId type = old_.type(position_);
    const Passed passed = HowPassed(facts_, demand_, old_, position_);
    if (passed == Passed::kValue) {
      known = Settle({}, (argument++)->fact);
      if (facts_.IsExact(known.fact)) continue;
    } else if (passed == Passed::kVariable) {
      known.slot = AddSlot(Pointee(type), (argument++)->fact);
    } else if (passed == Passed::kStatic) {
      known.slot = Statics::kSlot;
      static_parameters_[position_] = (argument++)->in_static;
    }
    b_.set_location(old_.location(position_));
    known.value = b_.Name(b_.Param(facts_.WithTags(type)), old_.name(position_));
  }
  instance_.afterwards.resize(state_.slots.size());
}

std::optional<CallKey> Specializer::Run() {
  while (position_ < old_.size() && !shared_.context.diagnostics.failed()) {
    if (!state_.reachable) {
      if (open_.empty()) break;
      position_ = open_.back().next;
    }
    const uint32_t current = position_++;
    const Instruction instruction = old_[current];
    facts_.location = old_.location(current);
    b_.set_location(facts_.location);
    if (IsControl(instruction.op)) {
      Control(instruction);
      continue;
    }
    const uint32_t first_added = b_.body().size();
    if (instruction.op == Op::kCall && shared_.demands[Index(instruction.callee())].rewrite) {
      CallKey key = KeyOf(instruction);
      const auto known = shared_.instance_of.find(key);
      if (known == shared_.instance_of.end()) {
        position_ = current;
        return key;
      }
      known_[current] = Call(instruction, shared_.instances[known->second]);
    } else {
      known_[current] = Evaluate(instruction);
    }
    const Value value = known_[current].value;
    if (old_.name(current) != Symbol::kNone && value.is_local() && value.local() >= first_added) {
      b_.Name(value, old_.name(current));
    }
  }
  Finish();
  return std::nullopt;
}

void Specializer::Finish() {
  if (shared_.context.diagnostics.failed()) return;
  const uint32_t size = b_.body().size();
  if (size == 0 || !IsJump(b_.body().op(size - 1))) b_.Add(Op::kUnreachable);
  if (!shared_.context.options.debug.variables) b_.EraseUnused();
  if (returned_.reachable) {
    std::copy_n(returned_.slots.begin(), instance_.afterwards.size(), instance_.afterwards.begin());
  }
  shared_.instance_of.emplace(key_, static_cast<uint32_t>(shared_.instances.size()));
  shared_.instances.push_back(std::move(instance_));
}

Specializer::Known Specializer::Lookup(Value old) const {
  if (old.is_local()) return known_[old.local()];
  if (old.is_constant()) return {old, Facts::Of(old.constant())};
  const bool is_static =
      old.is_global() && demand_.uses_statics && shared_.statics.Contains(old.global());
  return {.value = old, .slot = is_static ? Statics::kSlot : kNoSlot};
}

Value Specializer::ValueOf(Value old) {
  if (!old.is_local()) return old;
  Known& known = known_[old.local()];
  if (!known.value) known.value = facts_.Materialize(known.fact);
  return known.value;
}

// Prefers what a fact says of a value to the code that computes it.
Specializer::Known Specializer::Settle(Value value, Fact fact) const {
  if (const std::optional<ConstId> constant = Facts::AsConstant(fact)) return {*constant, fact};
  return {facts_.IsExact(fact) ? Value() : value, fact};
}

uint32_t Specializer::IndexOf(Value old) const {
  if (old.kind() == Value::Kind::kLiteral) return old.literal();
  const std::optional<ConstId> constant = Facts::AsConstant(FactOf(old));
  if (!constant) return kAnyIndex;
  return static_cast<uint32_t>(
      std::min<uint64_t>(module_.constants[*constant].bits, kAnyIndex - 1));
}

uint32_t Specializer::AddSlot(TypeId type, Fact fact) {
  const auto slot = static_cast<uint32_t>(state_.slots.size());
  state_.slots.push_back(fact);
  slot_types_.resize(slot + 1);
  slot_types_[slot] = type;
  return slot;
}

VariablePart Specializer::Locate(Value pointer) const {
  const auto [root, indices] = ChainOf(old_, pointer);
  VariablePart location = {Lookup(root).slot};
  if (root.is_global()) {
    location = shared_.statics.Locate(root.global());
  } else if (const auto given = static_parameters_.find(root.local());
             given != static_parameters_.end()) {
    location = given->second;
  }
  for (const Value index : indices) location.push_back(IndexOf(index));
  return location;
}

Fact Specializer::Read(const VariablePart& location) {
  Fact fact = state_.slots[location[0]];
  for (size_t i = 1; i < location.size(); ++i) fact = facts_.Part(fact, location[i]);
  return fact;
}

void Specializer::Write(const VariablePart& location, Fact fact) {
  Fact& whole = state_.slots[location[0]];
  whole = facts_.WithPart(whole, slot_types_[location[0]], std::span(location).subspan(1), fact);
}

// If only some invocations get here, they and the others may end up with different elements of one
// array of resources, though each index was uniform.
void Specializer::Assign(const VariablePart& location, Fact fact) {
  const bool outlives_call = location[0] < instance_.afterwards.size();
  instance_.writes_afterwards |= outlives_call;
  const bool is_conditional = location[0] < conditional_slots_ ||
                              (outlives_call && returned_.reachable) ||
                              std::ranges::count(location, kAnyIndex) != 0;
  Write(location, is_conditional ? facts_.Scatter(fact) : fact);
}

Specializer::Known Specializer::Evaluate(const Instruction& instruction) {
  if (kMemoryOps.Has(instruction.op)) return EvaluateMemory(instruction);
  const bool wanted = demand_.Wants(position_ - 1);
  if (Is(instruction.op, ops::kMoves)) {
    const bool follows = wanted || facts_.HasResources(instruction.type);
    return follows ? EvaluateComposite(instruction) : Copy(instruction);
  }
  if (wanted && CanEvaluate(instruction.op)) return Copy(instruction, Fold(instruction));
  return Use(instruction);
}

Specializer::Known Specializer::EvaluateMemory(const Instruction& instruction) {
  const bool wanted = demand_.Wants(position_ - 1);
  if (instruction.op == Op::kVar) {
    Known variable = Copy(instruction);
    if (wanted || facts_.HasResources(instruction.type)) {
      variable.slot = AddSlot(Pointee(instruction.type), FactOf(instruction.optional_value()));
    }
    return variable;
  }
  const Value pointer = instruction.pointer();
  const Known target = Lookup(pointer);
  if (target.slot == kNoSlot) {
    if (target.deferred) return Use(instruction);
    const bool is_resource = instruction.op == Op::kLoad && facts_.HasResources(instruction.type);
    return is_resource ? LoadResource(pointer, instruction.type) : Copy(instruction);
  }
  if (instruction.op == Op::kAccess) return {.value = Copy(instruction).value, .slot = target.slot};
  if (instruction.op == Op::kLoad) {
    const bool follows = wanted || facts_.HasResources(instruction.type);
    return Copy(instruction, follows ? Read(Locate(pointer)) : Fact::kNothing);
  }
  // To know a number that nothing wants would only multiply the copies of functions.
  const Value root = RootOf(old_, pointer);
  const Value stored = instruction.stored_value();
  if (facts_.HasResources(module_.TypeOf(old_, stored))) {
    Assign(Locate(pointer), FactOf(stored));
  } else {
    const bool follows = root.is_local() && demand_.Wants(root.local());
    Write(Locate(pointer), follows ? FactOf(stored) : Fact::kNothing);
  }
  return Copy(instruction);
}

Specializer::Known Specializer::EvaluateComposite(const Instruction& instruction) {
  const bool wanted = demand_.Wants(position_ - 1);
  const Type type = module_.types[instruction.type];
  absl::InlinedVector<Fact, 8> parts;
  switch (instruction.op) {
    case Op::kLet: return Lookup(instruction.operand());
    case Op::kConstruct:
      for (const Value operand : instruction.operands) {
        const Type part = module_.types[module_.TypeOf(old_, operand)];
        const Fact fact = wanted || part.Has(kHasHandle) ? FactOf(operand) : Fact::kNothing;
        if (type.kind != TypeKind::kVector || part.kind != TypeKind::kVector) {
          parts.push_back(fact);
          continue;
        }
        for (uint32_t i = 0; i < part.count; ++i) parts.push_back(facts_.Part(fact, i));
      }
      return Copy(instruction, facts_.OfParts(instruction.type, parts));
    case Op::kSwizzle:
      for (const Value component : instruction.indices()) {
        parts.push_back(facts_.Part(FactOf(instruction.base()), component.literal()));
      }
      return Copy(instruction, facts_.OfParts(instruction.type, parts));
    case Op::kExtract:
    case Op::kIndex: {
      Fact fact = FactOf(instruction.base());
      if (facts_.IsView(fact)) {
        return Pick(fact, module_.TypeOf(old_, instruction.base()), instruction.indices(),
                    instruction.type);
      }
      for (const Value index : instruction.indices()) fact = facts_.Part(fact, IndexOf(index));
      return Copy(instruction, fact);
    }
    default: return Copy(instruction, Fold(instruction));
  }
}

Fact Specializer::Fold(const Instruction& instruction) {
  if (!CanEvaluate(instruction.op)) return Fact::kNothing;
  // One operand can decide these.
  const bool is_logic = instruction.op == Op::kAnd || instruction.op == Op::kOr;
  const Fact decided = Facts::Of(Constants::Bool(instruction.op == Op::kOr));
  Operands constants;
  for (const Value operand : instruction.operands) {
    const Fact fact = FactOf(operand);
    if (is_logic && fact == decided) return decided;
    if (const std::optional<ConstId> constant = Facts::AsConstant(fact)) {
      constants.push_back(*constant);
    }
  }
  if (constants.size() != instruction.operands.size()) return Fact::kNothing;
  const Value value = core::Fold(module_, {instruction.op, 0, instruction.type, constants});
  return value ? Facts::Of(value.constant()) : Fact::kNothing;
}

// Of an instruction that at most moves resources.
Specializer::Known Specializer::Copy(const Instruction& instruction, Fact fact) {
  if (fact != Fact::kNothing && facts_.IsExact(fact)) return Settle({}, fact);
  Operands operands;
  for (const Value operand : instruction.operands) operands.push_back(ValueOf(operand));
  const TypeId type = facts_.WithTags(instruction.type);
  Flags flags = instruction.flags;
  if ((flags & kNonUniform) != 0 && SpaceOf(type) != Space::kHandle) {
    const bool inherits = IsPointer(type) && type == instruction.type && operands[0].is_local() &&
                          b_.body()[operands[0].local()].Has(kNonUniform);
    if (!inherits) flags &= ~kNonUniform;
  }
  return {b_.Add(instruction.op, type, operands, flags), fact};
}

CallKey Specializer::KeyOf(const Instruction& call) {
  const Demand& demand = shared_.demands[Index(call.callee())];
  const Body& callee = module_.functions[call.callee()].body;
  CallKey key = {call.callee()};
  if (demand.uses_statics) key.statics = state_.slots[Statics::kSlot];
  for (uint32_t i = 0; i < call.call_arguments().size(); ++i) {
    const Value argument = call.call_arguments()[i];
    const Passed passed = HowPassed(facts_, demand, callee, i);
    if (passed == Passed::kValue) key.arguments.push_back({FactOf(argument)});
    if (passed == Passed::kVariable) key.arguments.push_back({Read(Locate(argument))});
    if (passed == Passed::kStatic) key.arguments.push_back({.in_static = Locate(argument)});
  }
  return key;
}

Specializer::Known Specializer::Call(const Instruction& call, const Instance& instance) {
  const Demand& demand = shared_.demands[Index(call.callee())];
  const Body& callee = module_.functions[call.callee()].body;
  auto afterwards = instance.afterwards.begin();
  const auto update = [&](const VariablePart& location, Fact fact) {
    instance.writes_afterwards ? Assign(location, fact) : Write(location, fact);
  };
  if (demand.uses_statics) update({Statics::kSlot}, *afterwards++);
  Operands operands = {instance.id};
  Choices choices;
  for (uint32_t i = 0; i < call.call_arguments().size(); ++i) {
    const Value argument = call.call_arguments()[i];
    const Known known = Lookup(argument);
    const Passed passed = HowPassed(facts_, demand, callee, i);
    if (passed == Passed::kValue && facts_.IsExact(known.fact)) continue;
    if (known.slot != kNoSlot && passed != Passed::kStatic) {
      update(Locate(argument), passed == Passed::kVariable ? *afterwards++ : Fact::kNothing);
    }
    if (known.deferred) choices.push_back({static_cast<uint32_t>(operands.size()), argument});
    operands.push_back(known.deferred ? Value() : ValueOf(argument));
  }
  const Instruction copy = {Op::kCall, call.flags, instance.function.return_type, {}};
  return Settle(AddChosen(copy, operands, choices), instance.result);
}

}  // namespace umber::core
