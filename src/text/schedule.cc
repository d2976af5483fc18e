#include "text/schedule.h"

#include <algorithm>
#include <utility>

#include "base/compiler.h"

namespace umber::text {
namespace {

using core::Effect;
using core::Instruction;
using core::Op;
using core::Value;

// Bounds the printer's recursion, and keeps brackets within what compilers accept.
constexpr uint8_t kMaxDepth = 32;

// These evaluate their operand once, and do nothing until it is done.
constexpr core::Features kTakesWritingCall = {Op::kStore,  Op::kVar,   Op::kReturn, Op::kIf,
                                              Op::kSwitch, Op::kYield, Op::kBreakIf};

void NoteUse(Slot& operand, const Slot& user, uint32_t position) {
  operand.root = user.root;
  operand.last_use = std::max(operand.last_use, position);
  operand.last_root = std::max(operand.last_root, user.root);
  operand.depth = user.depth + 1;
  operand.surroundings = user.surroundings;
  operand.pinned = std::exchange(operand.used, true);
}

}  // namespace

Schedule::Schedule(const core::Module& module, const ScheduleRules& rules)
    : module_(module), rules_(rules) {
  open_.reserve(16);
}

// This runs for every instruction, so its steps are inlined.
UMBER_FLATTEN void Schedule::Plan(core::FunctionId id) {
  const core::Function& function = module_.functions[id];
  const core::Body& body = function.body;
  const bool has_pointers = function.features.Has(core::Trait::kPointerParameter);
  body_ = &body;
  slots_.assign(body.size(), Slot());
  open_.assign(1, Construct());
  next_control_ = next_write_ = next_statement_ = next_unfit_for_header_ = body.size();

  bool writes = false;
  for (uint32_t position = body.size(); position-- > 0;) {
    if (NestPlainValue(position)) continue;
    const Instruction instruction = body[position];
    const Effect effect = EffectOf(instruction);
    Slot& slot = slots_[position];
    if (effect == Effect::kControl) {
      FollowControl(position, instruction.op);
      writes |= instruction.op == Op::kKill;
      slot.placement = Placement::kStatement;
    } else {
      slot.placement = PlaceValue(position, instruction, effect);
      if (slot.placement == Placement::kUnused || slot.placement == Placement::kAlias) continue;
    }
    if (effect == Effect::kWrites) {
      next_write_ = position;
      slot.root = position;  // Even a call that nests takes its arguments before it writes.
      writes = writes || has_pointers || instruction.op != Op::kStore ||
               SpaceOf(module_.TypeOf(body, instruction.pointer())) != core::Space::kFunction;
    }
    if (slot.placement != Placement::kNested) NoteStatement(position, instruction);
    NoteUses(position, instruction, effect);
  }
  writes_[id] = writes;
  ResolveAliases();
}

// Most instructions are unnamed values that only read. This takes the few steps that they need.
bool Schedule::NestPlainValue(uint32_t position) {
  const Effect effect = rules_.plain_effects[Index(body_->op(position))];
  Slot& slot = slots_[position];
  if (effect == Effect::kControl || !slot.used || !IsFixed(body_->type(position)) ||
      body_->name(position) != Symbol::kNone) {
    return false;
  }
  const Instruction instruction = (*body_)[position];
  if (!CanNest(position, instruction, effect)) return false;
  slot.placement = Placement::kNested;
  if (rules_.has_compound_assignment && instruction.op == Op::kLoad &&
      UpdatesInPlace(position, instruction)) {
    slots_[slot.root].is_compound = true;
    return true;
  }
  for (const Value operand : instruction.operands) {
    if (operand.is_local()) NoteUse(slots_[operand.local()], slot, position);
  }
  return true;
}

// Whether a nested load is the left side of `x = x + y`. Its pointer is then printed only once.
bool Schedule::UpdatesInPlace(uint32_t position, const Instruction& load) const {
  constexpr core::Features kOperators = {
      Op::kAdd,   Op::kSub,        Op::kMul,        Op::kDiv,        Op::kRem,
      Op::kShl,   Op::kShr,        Op::kAnd,        Op::kOr,         Op::kXor,
      Op::kScale, Op::kDivGuarded, Op::kRemGuarded, Op::kShlGuarded, Op::kShrGuarded};
  const Slot& slot = slots_[position];
  if (body_->op(slot.root) != Op::kStore || !kOperators.Has(body_->op(slot.last_use))) return false;
  const Instruction store = (*body_)[slot.root];
  return store.pointer() == load.pointer() && store.stored_value() == Value::Local(slot.last_use) &&
         (*body_)[slot.last_use].lhs() == Value::Local(position) &&
         module_.types[load.type].scalar != core::Scalar::kBool;
}

// Whether it loads a variable, or a fixed part of one, that stays the same up to its last use.
bool Schedule::MayRepeat(uint32_t position, const Instruction& instruction) const {
  if (instruction.op != Op::kLoad ||
      slots_[position].last_root > std::min(next_write_, next_control_)) {
    return false;
  }
  Value pointer = instruction.pointer();
  const core::Space space = SpaceOf(module_.TypeOf(*body_, pointer));
  if (space == core::Space::kWorkgroup || space == core::Space::kStorage) return false;
  while (pointer.is_local() && ScheduleRules::kPaths.Has(body_->op(pointer.local()))) {
    const Instruction access = (*body_)[pointer.local()];
    if (!std::ranges::all_of(access.indices(), &Value::is_constant)) return false;
    pointer = access.base();
  }
  return true;
}

// Whether it names a place, or an element of an array of resources, and so is printed at each use.
bool Schedule::IsPath(const Instruction& instruction) const {
  if (instruction.op == Op::kLoad) {
    return !IsFixed(instruction.type) && instruction.pointer().is_local() &&
           module_.types[instruction.type].Has(core::kHasHandle);
  }
  return ScheduleRules::kPaths.Has(instruction.op);
}

void Schedule::ResolveAliases() {
  for (; !aliases_.empty(); aliases_.pop_back()) {
    const Value operand = (*body_)[aliases_.back()].operand();
    const bool is_alias =
        operand.is_local() && slots_[operand.local()].placement == Placement::kAlias;
    slots_[aliases_.back()].handle = is_alias ? slots_[operand.local()].handle : operand;
  }
}

// A new variable changes nothing that existed. A call that writes nothing may still read memory
// and other invocations.
Effect Schedule::EffectOf(const Instruction& instruction) const {
  if (instruction.op == Op::kVar) return Effect::kPure;
  if (instruction.op == Op::kCall && !writes_.Get(instruction.callee())) {
    return Effect::kConvergent;
  }
  return module_.InfoOf(instruction.op).effect;
}

void Schedule::FollowControl(uint32_t position, Op op) {
  switch (op) {
    case Op::kEndIf: {
      Slot& slot = slots_[position];
      Construct& outer = open_.back();
      slot.carried = outer.continuing > position && slot.last_use > outer.continuing;
      if (slot.carried) outer.fits_header = false;
      open_.push_back({.end = position, .loop = outer.loop});
      break;
    }
    case Op::kEndLoop:
      open_.push_back({.end = position, .loop = static_cast<uint32_t>(open_.size())});
      break;
    case Op::kEndSwitch: open_.push_back({.end = position, .loop = open_.back().loop}); break;
    case Op::kSwitch:
    case Op::kIf:
      slots_[position].partner = open_.back().end;
      open_.pop_back();
      break;
    case Op::kContinuing:
      open_.back().continuing = position;
      open_.back().fits_header = next_unfit_for_header_ == open_.back().end;
      if (rules_.has_continuing && steps_ > 1) open_.back().fits_header = false;
      slots_[position].partner = open_.back().end;
      break;
    case Op::kContinue: open_[open_.back().loop].has_continue = true; break;
    case Op::kLoop:
    case Op::kLoopGuarded: FinishLoop(position); break;
    default: break;
  }
  next_control_ = position;
}

void Schedule::FinishLoop(uint32_t position) {
  const Construct loop = open_.back();
  open_.pop_back();
  Slot& slot = slots_[position];
  slot.partner = loop.continuing != 0 ? loop.continuing : loop.end;
  if (loop.fits_header) {
    slot.loop_form = LoopForm::kFor;
  } else if (loop.continuing != 0 && loop.has_continue && !rules_.has_continuing) {
    slot.loop_form = LoopForm::kGated;
  }
}

Placement Schedule::PlaceValue(uint32_t position, const Instruction& instruction, Effect effect) {
  Slot& slot = slots_[position];
  const Op op = instruction.op;
  if (instruction.type == core::kVoid) return Placement::kStatement;
  if (op == Op::kParam) return Placement::kUnused;
  if (IsPath(instruction)) {
    slot.pinned = !CanNest(position, {op, 0, instruction.type, {}}, Effect::kPure);
    return slot.used ? Placement::kNested : Placement::kUnused;
  }

  const uint16_t traits = IsFixed(instruction.type) ? 0 : module_.types[instruction.type].traits;
  if ((traits & core::kHasHandle) != 0) {
    aliases_.push_back(position);
    return Placement::kAlias;
  }

  const bool is_named = body_->name(position) != Symbol::kNone;
  if (!slot.used && !is_named && effect != Effect::kWrites && op != Op::kCall) {
    return Placement::kUnused;
  }
  bool may_nest = slot.used && !is_named && op != Op::kVar && op != Op::kLet &&
                  !rules_.needs_statement(instruction);
  // An array's or a struct's braces are not an expression, and can only initialize.
  if (op == Op::kConstruct && !IsFixed(instruction.type) && !rules_.aggregates_are_expressions) {
    const Op user = body_->op(slot.last_use);
    may_nest = may_nest && (user == Op::kVar || user == Op::kConstruct);
  }
  if (may_nest && (CanNest(position, instruction, effect) ||
                   (rules_.repeats_loads && MayRepeat(position, instruction)))) {
    return Placement::kNested;
  }

  Construct& around = open_.back();
  slot.carried = around.continuing > position && slot.last_use > around.continuing;
  if (slot.carried) around.fits_header = false;
  return op == Op::kVar && IsForInit(position) ? Placement::kForInit : Placement::kStatement;
}

bool Schedule::CanNest(uint32_t position, const Instruction& instruction, Effect effect) const {
  const Slot& slot = slots_[position];
  if (slot.pinned || slot.root > next_control_ || slot.depth > kMaxDepth) return false;
  if (instruction.Has(core::kPrecise) && (slot.surroundings & kInPrecise) == 0) return false;
  switch (effect) {
    case Effect::kPure: return true;
    case Effect::kReads: return slot.root <= next_write_;
    case Effect::kConvergent:
      return slot.root <= next_write_ && (slot.surroundings & kConditional) == 0;
    default:
      return instruction.op == Op::kCall && slot.root == position + 1 &&
             kTakesWritingCall.Has(body_->op(slot.root));
  }
}

bool Schedule::IsForInit(uint32_t position) const {
  const Slot& loop = slots_[next_statement_];
  return loop.loop_form == LoopForm::kFor && IsFixed(Pointee(body_->type(position))) &&
         slots_[position].last_use < slots_[loop.partner].partner;
}

void Schedule::NoteStatement(uint32_t position, const Instruction& instruction) {
  Slot& slot = slots_[position];
  slot.root = position;
  slot.depth = 0;
  const bool is_precise = instruction.Has(core::kPrecise) && instruction.type != core::kVoid;
  slot.surroundings = is_precise ? kInPrecise : 0;
  next_statement_ = position;
  steps_ = instruction.op == Op::kEndLoop ? 0 : steps_ + 1;
  const bool is_void_call = instruction.op == Op::kCall && instruction.type == core::kVoid;
  if (instruction.op != Op::kStore && !is_void_call) next_unfit_for_header_ = position;
}

void Schedule::NoteUses(uint32_t position, const Instruction& instruction, Effect effect) {
  const Slot& user = slots_[position];
  // A pointer that cannot move is still printed at its uses, so its indices need names.
  const bool is_fixed_pointer = user.pinned && IsPath(instruction);
  const bool short_circuits =
      (instruction.op == Op::kAnd || instruction.op == Op::kOr) && instruction.type == core::kBool;
  // An `inout` argument is copied back after the call, which may have changed an index.
  const bool pins_pointers = instruction.op == Op::kCall && effect == Effect::kWrites;
  for (const Value& operand : instruction.operands) {
    if (!operand.is_local()) continue;
    Slot& slot = slots_[operand.local()];
    NoteUse(slot, user, is_fixed_pointer ? user.last_use : position);
    if (short_circuits && &operand != instruction.operands.data())
      slot.surroundings |= kConditional;
    if (is_fixed_pointer || (pins_pointers && IsPointer(body_->type(operand.local())))) {
      slot.pinned = true;
      slot.last_root = ~uint32_t{0};
    }
  }
}

}  // namespace umber::text
