#include "core/optimize/walker.h"

#include <algorithm>

namespace umber::core {

bool Walker::Run(FunctionId id, std::span<const GlobalId> statics) {
  planned_steps_ = plan_[id].size;
  EnterFunction(id, /*call=*/0);
  Push(Kind::kCall, 0).next = frame_.body->size();
  for (; frame_.body->op(position_) == Op::kParam; ++position_) {
    b_.set_location(frame_.body->location(position_));
    Define(position_,
           b_.Name(b_.Param(frame_.body->type(position_)), frame_.body->name(position_)));
    b_.Keep(Map(Value::Local(position_)));
  }
  b_.set_location(module_.functions[id].span.begin);
  for (const GlobalId global_id : statics) {
    const Global& global = module_.globals[global_id];
    statics_[global_id] =
        AddPlace(variables_.Declare(Pointee(global.type), global.initializer, global.name));
  }
  has_statics_ = !statics.empty();
  static_slot_count_ = variables_.slot_count();

  for (;; ++steps_) {
    if (!reachable_) position_ = top().next;
    const Body& body = *frame_.body;
    if (position_ == body.size()) {
      if (callers_.empty()) break;
      EndCall();
      continue;
    }
    if (Work() > allowance_.work) return false;
    const uint32_t position = position_++;
    const Instruction instruction = body[position];
    b_.set_location(body.location(position));
    if (IsControl(instruction.op)) {
      Control(instruction, position);
      continue;
    }
    const uint32_t first_value = frame_.first_value;  // A call changes the frame.
    const Value value = values_[first_value + position] = Visit(instruction, position);
    if (keeps_names_) b_.Name(value, body.name(position));
  }
  allowance_.work -= std::min(allowance_.work, Work());
  allowance_.unrolling -= std::min(allowance_.unrolling, UnrollingSteps());
  return true;
}

Value Walker::MapGlobal(Value global) const {
  const Value place = statics_.Get(global.global());
  return place ? place : global;
}

Value Walker::AddPlace(const Place& place) {
  places_.push_back(place);
  return Value::Literal(static_cast<uint32_t>(places_.size() - 1));
}

std::span<const Value> Walker::MapOperands(const Instruction& instruction) {
  const size_t count = instruction.operands.size();
  if (operands_.size() < count) operands_.resize(count);
  for (size_t i = 0; i < count; ++i) operands_[i] = Map(instruction.operands[i]);
  return {operands_.data(), count};
}

// Of any instruction but a marker or a jump.
Value Walker::Visit(const Instruction& instruction, uint32_t position) {
  const std::span<const Value> operands = MapOperands(instruction);
  switch (instruction.op) {
    case Op::kCall: return Call(instruction, position);
    case Op::kVar: {
      const Symbol name = frame_.body->name(position);
      if (frame_.plan->Escapes(position))
        return b_.Name(b_.Add(Op::kVar, instruction.type, operands), name);
      return AddPlace(variables_.Declare(Pointee(instruction.type),
                                         operands.empty() ? Value() : operands[0], name));
    }
    case Op::kAccess:
    case Op::kAccessGuarded:
      if (const Place* place = PlaceOf(operands[0])) {
        return AddPlace(variables_.Access(*place, instruction.op, operands.subspan(1)));
      }
      break;
    case Op::kLoad:
      if (const Place* place = PlaceOf(operands[0])) return variables_.Load(*place);
      break;
    case Op::kStore:
      if (const Place* place = PlaceOf(operands[0])) {
        variables_.Store(*place, operands[1]);
      } else {
        StoreByParts(operands[0], operands[1], instruction.flags);
      }
      return {};
    default:
      // A ray query is opaque, so it is in memory.
      if (Is(instruction.op, ops::kRayQuery) && PlaceOf(operands[0]) != nullptr) {
        operands_[0] = PlaceOf(operands[0])->pointer;
      }
  }
  return b_.Add(instruction.op, instruction.type, operands, instruction.flags);
}

// A later pass would split a store to a buffer, but could not see through to the parts' values.
void Walker::StoreByParts(Value pointer, Value value, Flags flags) {
  constexpr uint32_t kMaxParts = 64;
  const TypeId type = b_.TypeOf(value);
  if (!IsBufferSpace(SpaceOf(b_.TypeOf(pointer))) || !layout_.IsSplit(type) ||
      layout_.Count(type) > kMaxParts || !b_.CanSplitAccess(pointer)) {
    b_.Add(Op::kStore, kVoid, {pointer, value}, flags);
    return;
  }
  for (uint32_t i = 0; i < b_.types()[type].count; ++i) {
    const Value part = b_.Extract(value, i);
    StoreByParts(b_.Access(pointer, b_.U32(i)), part, flags);
  }
}

void Walker::EnterFunction(FunctionId id, uint32_t call) {
  const Body& body = module_.functions[id].body;
  const uint32_t first_value =
      frame_.body != nullptr ? frame_.first_value + frame_.body->size() : 0;
  frame_ = {&body, &plan_[id], first_value, static_cast<uint32_t>(places_.size()), depth_, call};
  if (values_.size() < first_value + body.size()) values_.resize(first_value + body.size());
  position_ = 0;
}

// The operands have been mapped. The result of a call that is inlined is defined at its end.
Value Walker::Call(const Instruction& call, uint32_t position) {
  const std::span<const Value> operands(operands_.data(), call.operands.size());
  const FunctionPlan& callee = plan_[call.callee()];
  if (!callee.inlined) {
    return b_.AddWithEffects({Op::kCall, call.flags, call.type, operands},
                             {.writes = callee.written_spaces,
                              .observable = callee.observable || !callee.outer_writes.empty()});
  }
  const Instruction next = (*frame_.body)[position + 1];
  const bool is_last =
      frame_.is_last && call.type == kVoid && next.op == Op::kReturn && next.operands.empty();
  callers_.push_back(frame_);
  EnterFunction(call.callee(), position);
  frame_.is_last = is_last;
  for (const Value argument : operands.subspan(1)) Define(position_++, argument);
  const bool is_block = callee.returns_early && !is_last;
  Push(is_block ? Kind::kCallBlock : Kind::kCall, 0, is_block ? call.type : kVoid).next =
      frame_.body->size();
  if (is_block) OpenBlock();
  return {};
}

// Return, or Unreachable.
void Walker::Return(const Instruction& instruction) {
  Value value = Map(instruction.optional_value());
  if (frame_.is_last) {
    b_.Keep(b_.AddWithEffects({instruction.op, 0, kVoid, std::span(&value, value ? 1 : 0)}, {}));
    reachable_ = false;
    return;
  }
  const Construct& call = stack_[frame_.construct];
  if (call.kind == Kind::kCallBlock) {
    if (value) variables_.Store(call.result, value);
    return Leave(frame_.construct);
  }
  const Frame& caller = callers_.back();
  const TypeId type = caller.body->type(frame_.call);
  if (!value && type != kVoid) value = variables_.Load(variables_.Declare(type, {}, Symbol::kNone));
  values_[caller.first_value + frame_.call] = value;
}

void Walker::EndCall() {
  const uint32_t call = frame_.call;
  places_.resize(frame_.first_place);
  frame_ = callers_.back();
  callers_.pop_back();
  position_ = call + 1;
  b_.set_location(frame_.body->location(call));
  if (top().kind == Kind::kCallBlock) {
    Define(call, CloseBlock());
  } else {
    Pop();
  }
}

}  // namespace umber::core
