#include "core/optimize/draft.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/analysis/pointers.h"
#include "core/optimize/rules.h"

namespace umber::core {
namespace {

constexpr Features kEveryOp = Features::CoreOps() | Features::DialectOps();

}  // namespace

Draft::Draft(Module& module, bool strict_floats, uint32_t expected_size)
    : Builder(module, function_), strict_floats_(strict_floats), scopes_{{kNone, kNone}} {
  function_.body.Reserve(expected_size, expected_size);
  nodes_.reserve(expected_size);
  latest_.reserve(expected_size);
  index_.Reserve(expected_size / 2);
  Intercept(&kEveryOp);
}

Value Draft::Record(Value added) {
  const uint32_t position = added.local();
  nodes_.push_back({scope_, last_ == kNone ? kNone : std::exchange(nodes_[last_].next, position)});
  last_ = position;
  return added;
}

uint32_t Draft::VersionOf(Spaces spaces) const {
  // The spaces that one instruction reads are always written together.
  return spaces == 0 ? 0 : versions_[std::countr_zero(spaces)];
}

void Draft::Invalidate(Spaces spaces) {
  for (; spaces != 0; spaces &= spaces - 1) ++versions_[std::countr_zero(spaces)];
}

uint32_t& Draft::Lookup(const Instruction& instruction, uint32_t version) {
  uint64_t hash = HashMix(index_.seed() + Index(instruction.op),
                          uint64_t{version} << 32 | Index(instruction.type));
  // Two operands fill a word, so they are taken in pairs, from both ends.
  const std::span<const Value> operands = instruction.operands;
  for (size_t i = 0, j = operands.size(); i < j--; ++i)
    hash = HashMix(hash, uint64_t{operands[i].word()} << 32 | operands[j].word());
  const auto matches = [&](uint32_t id) {
    const uint32_t position = latest_[id];
    if (position == kNone) return false;
    const Instruction other = body()[position];
    return other.op == instruction.op && other.type == instruction.type &&
           other.flags == instruction.flags && nodes_[position].detail == version &&
           std::ranges::equal(other.operands, instruction.operands);
  };
  const auto next = static_cast<uint32_t>(latest_.size());
  const uint32_t id = index_.FindOrInsert(hash, matches, next);
  return id == next ? latest_.emplace_back(kNone) : latest_[id];
}

Value Draft::AddIntercepted(const Instruction& instruction) {
  if (const Value simpler = ApplyRules(*this, instruction)) return simpler;
  return AddWithEffects(instruction, EffectsOf(module(), body(), instruction));
}

Value Draft::AddWithEffects(const Instruction& instruction, const Effects& effects) {
  if (!effects.speculatable && instruction.op != Op::kStore &&
      (effects.reads != 0 || !effects.repeatable)) {
    stored_variable_ = {};
  }
  const auto append = [&] {
    if (const Value hoisted =
            effects.speculatable && loop_depth_ != 0 ? AddBeforeLoops(instruction) : Value())
      return hoisted;
    scopes_[scope_].cost += effects.speculatable ? 1 : kUnspeculatable;
    return Record(
        Append(instruction.op, instruction.type, instruction.operands, instruction.flags));
  };
  if (effects.repeatable) {
    const uint32_t version = VersionOf(effects.reads);
    uint32_t& known = Lookup(instruction, version);
    if (known == kNone || !IsAvailable(Value::Local(known))) {
      known = append().local();
      nodes_[known].detail = version;
      nodes_[known].can_sink =
          effects.speculatable || (instruction.op == Op::kLoad && effects.reads == 0);
    }
    return Value::Local(known);
  }
  const Value added = append();
  Invalidate(effects.writes);
  if (instruction.op == Op::kStore) {
    NoteStore(added);
    MergeStores(added);
  } else if (effects.observable || (effects.reads != 0 && loop_depth_ != 0)) {
    // A loop that only reads coherent memory is waiting for another invocation.
    Keep(added);
  }
  return added;
}

Value Draft::Insert(const Instruction& instruction, uint32_t after, uint32_t scope) {
  const Value added =
      Append(instruction.op, instruction.type, instruction.operands, instruction.flags);
  nodes_.push_back({scope, std::exchange(nodes_[after].next, added.local())});
  if (last_ == after) last_ = added.local();
  return added;
}

// What every iteration computes alike is computed once. Returns nothing if it is not like that.
Value Draft::AddBeforeLoops(const Instruction& instruction) {
  uint32_t scope = scope_;
  Construct* outermost = nullptr;
  for (; scope != 0; scope = scopes_[scope].parent) {
    Construct& construct = constructs_[scopes_[scope].construct];
    const auto varies = [&](Value operand) {
      return operand.is_local() && ScopeOf(operand.local()) == scope;
    };
    if (!construct.is_loop || construct.before_entry == kNone ||
        std::ranges::any_of(instruction.operands, varies))
      break;
    // The continuing part is within the body, and belongs to the same loop.
    if (scopes_[scopes_[scope].parent].construct == scopes_[scope].construct) return {};
    outermost = &construct;
  }
  if (outermost == nullptr) return {};
  uint32_t& last = outermost->before_entry;
  while (nodes_[last].next != outermost->entry) last = nodes_[last].next;
  return Insert(instruction, last, scope);
}

// Stores that cover a variable between them become one store, where no other invocation can tell.
void Draft::MergeStores(Value store) {
  constexpr uint32_t kMaxParts = 16;
  const Value variable = std::exchange(stored_variable_, Value());
  const std::optional<Instruction> access = Match(body()[store.local()].pointer(), Op::kAccess);
  if (!access || access->indices().size() != 1 || !access->indices()[0].is_constant() ||
      (SpaceBit(SpaceOf(access->type)) & kSharedSpaces) != 0) {
    return;
  }
  const Value base = access->base();
  const TypeId type = Pointee(TypeOf(base));
  const Type info = types()[type];
  const uint64_t part = constants()[access->indices()[0].constant()].bits;
  if (!info.aggregate() || info.count > kMaxParts || part >= info.count) return;
  if (base != variable) unread_stores_.assign(info.count, kNone);
  unread_stores_[part] = store.local();
  stored_variable_ = base;
  if (std::ranges::count(unread_stores_, kNone) != 0) return;

  absl::InlinedVector<Value, kMaxParts> parts;
  for (const uint32_t position : unread_stores_) {
    parts.push_back(body()[position].stored_value());
    nodes_[position].is_overwritten = true;
  }
  stored_variable_ = {};
  Store(base, Add(Op::kConstruct, type, parts));
}

// A store to a local variable matters only if something else uses the variable.
void Draft::NoteStore(Value store) {
  const Value variable = LocalVariableOf(body(), body()[store.local()].pointer());
  if (!variable) return Keep(store);
  nodes_[store.local()].detail = std::exchange(nodes_[variable.local()].detail, store.local());
}

bool Draft::CanSplitAccess(Value pointer) const {
  const std::optional<Instruction> contents = Match(RootOf(body(), pointer), Op::kBufferContents);
  if (!contents) return true;
  const BufferKind kind = types()[TypeOf(contents->operand())].buffer_kind();
  return kind != BufferKind::kAppend && kind != BufferKind::kConsume;
}

// The new load goes right after the old one, where memory holds the same.
Value Draft::LoadPart(Value load, std::span<const Value> indices) {
  const Node origin = nodes_[load.local()];
  const Value pointer = body()[load.local()].pointer();
  absl::InlinedVector<Value, 8> operands = {pointer};
  Flags flags = 0;
  Op op = Op::kAccess;
  if (pointer.is_local()) {
    const Instruction base = body()[pointer.local()];
    flags = base.flags & kNonUniform;
    if (base.op == Op::kAccess || base.op == Op::kAccessGuarded) {
      op = base.op;
      operands.assign(base.operands.begin(), base.operands.end());
    }
  }
  TypeId type = TypeOf(load);
  for (const Value index : indices) {
    operands.push_back(U32(index.literal()));
    type = types().Part(type, index.literal());
  }
  const Instruction access = {op, flags, WithPointee(TypeOf(pointer), type), operands};
  const auto find = [&](const Instruction& instruction, uint32_t version) {
    const uint32_t known = Lookup(instruction, version);
    return known != kNone && IsAvailable(Value::Local(known)) ? Value::Local(known) : Value();
  };
  if (const Value same = find(access, 0)) {
    if (const Value loaded = find({Op::kLoad, 0, type, {&same, 1}}, origin.detail)) return loaded;
  }

  const auto add = [&](const Instruction& instruction, Value after, uint32_t version) {
    uint32_t& entry = Lookup(instruction, version);
    entry = Insert(instruction, after.local(), origin.scope).local();
    nodes_[entry].detail = version;
    nodes_[entry].can_sink = origin.can_sink;
    return Value::Local(entry);
  };
  const Value part = add(access, load, 0);
  return add({Op::kLoad, 0, type, {&part, 1}}, part, origin.detail);
}

uint32_t Draft::AddConstruct() {
  const uint32_t before_entry = last_;
  constructs_.push_back({AddEdge(), before_entry});
  return static_cast<uint32_t>(constructs_.size() - 1);
}

Value Draft::AddControl(uint32_t construct, Op op, std::span<const Value> operands, Flags flags) {
  const Value added = Record(Append(op, kVoid, operands, flags));
  nodes_[added.local()].detail =
      std::exchange(constructs_[construct].first_instruction, added.local());
  const bool is_loop = op == Op::kLoop || op == Op::kLoopGuarded;
  constructs_[construct].is_loop |= is_loop;
  loop_depth_ += is_loop - (op == Op::kEndLoop);
  stored_variable_ = {};
  if (IsJump(op) || op == Op::kEndLoop) scopes_[scope_].cost += kUnspeculatable;
  return added;
}

uint32_t Draft::OpenScope(uint32_t construct) {
  scopes_.push_back({scope_, construct, last_});
  return scope_ = static_cast<uint32_t>(scopes_.size() - 1);
}

void Draft::CloseScope() {
  Scope& closed = scopes_[scope_];
  closed.limit = 0;
  scope_ = closed.parent;
  scopes_[scope_].cost += std::min(closed.cost, kUnspeculatable);
}

Value Draft::AddPhi(TypeId type, uint32_t construct, Flags place, std::span<const Input> inputs) {
  const Value phi = Record(Append(kPhi, type, {}, 0));
  scopes_[scope_].cost += kUnspeculatable;
  nodes_[phi.local()].detail = static_cast<uint32_t>(phis_.size());
  phis_.push_back({phi.local(), construct, place, static_cast<uint32_t>(inputs_.size()),
                   static_cast<uint32_t>(inputs.size())});
  inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
  return phi;
}

std::span<Draft::Input> Draft::InputsOf(Value phi) {
  const Phi& record = phis_[nodes_[phi.local()].detail];
  return std::span(inputs_).subspan(record.first_input, record.input_count);
}

}  // namespace umber::core
