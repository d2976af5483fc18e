#include "core/optimize/variables.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

// Whether it is a whole scalar, vector or matrix that is not in memory, as most places are.
bool IsOneSlot(const Place& place) {
  return IsFixed(place.type) && !place.pointer && place.exact && place.depth == 0;
}

}  // namespace

// The readers limit how deeply types nest, and so the recursion in this file.
void Variables::AddSlots(TypeId type, Symbol name, Value memory, uint32_t first) {
  const Type info = draft_.types()[type];
  if (!memory && (info.kind == TypeKind::kArray || layout_.IsOpaque(type))) {
    memory = draft_.Name(draft_.Var(type), name);
    first = slot_count();
  }
  if (layout_.IsSplit(type)) {
    for (uint32_t i = 0; i < info.count; ++i)
      AddSlots(draft_.types().Part(type, i), name, memory, first);
    return;
  }
  slots_.push_back({.value = layout_.IsOpaque(type) ? Value() : kUndefined,
                    .type = type,
                    .memory = memory,
                    .offset = slot_count() - first,
                    .name = name});
}

Place Variables::Declare(TypeId type, Value initial, Symbol name) {
  const uint32_t first = slot_count();
  if (IsFixed(type)) {
    slots_.push_back({.value = initial ? initial : kUndefined, .type = type, .name = name});
    return {type, first, 1};
  }
  AddSlots(type, name, {}, first);
  Place place = {type, first, slot_count() - first};
  work_ += place.slot_count;
  if (!layout_.IsSplit(type) || draft_.types()[type].kind == TypeKind::kArray) {
    place.pointer = slots_[first].memory;
  }
  if (initial) Store(place, initial);
  return place;
}

Place Variables::Access(Place place, Op op, std::span<const Value> indices) {
  const Types& types = draft_.types();
  for (const Value index : indices) {
    const uint64_t number = index.is_constant() ? draft_.constants()[index.constant()].bits : 0;
    if (place.pointer) {
      const TypeId pointer = draft_.TypeOf(place.pointer);
      const TypeId part = types.Part(Pointee(pointer), static_cast<uint32_t>(number));
      place.pointer = draft_.Add(op, WithPointee(pointer, part), {place.pointer, index});
    }
    if (!place.exact) continue;
    if (!layout_.IsSplit(place.type) && !layout_.IsOpaque(place.type)) {
      place.indices[place.depth++] = index;
      place.guarded |= op == Op::kAccessGuarded;
      continue;
    }
    // An index out of range leaves it to memory, which is clamped if it is guarded.
    place.exact =
        index.is_constant() && layout_.IsSplit(place.type) && number < types[place.type].count;
    if (!place.exact) continue;
    place.first_slot += layout_.Offset(place.type, number);
    place.type = types.Part(place.type, static_cast<uint32_t>(number));
    place.slot_count = layout_.Count(place.type);
    if (!place.pointer &&
        (types[place.type].kind == TypeKind::kArray || layout_.IsOpaque(place.type))) {
      place.pointer = slots_[place.first_slot].memory;
    }
  }
  return place;
}

// Zero, where the type has one, so that the result is the same everywhere.
Value Variables::Undefined(TypeId type) {
  return draft_.types()[type].constructible() ? draft_.Zero(type) : draft_.Load(draft_.Var(type));
}

Value Variables::Read(uint32_t number) {
  const Slot& slot = slots_[number];
  if (slot.value == kUndefined) return Undefined(slot.type);
  if (slot.value) return slot.value;
  absl::InlinedVector<Value, 4> path;
  TypeId type = Pointee(draft_.TypeOf(slot.memory));
  for (uint32_t offset = slot.offset; layout_.IsSplit(type);) {
    uint32_t part = draft_.types()[type].count - 1;
    while (layout_.Offset(type, part) > offset) --part;
    offset -= layout_.Offset(type, part);
    type = draft_.types().Part(type, part);
    path.push_back(draft_.U32(part));
  }
  return draft_.Load(draft_.Access(slot.memory, path));
}

bool Variables::HasUnknown(uint32_t first, uint32_t count) const {
  return std::ranges::any_of(std::span(slots_).subspan(first, count),
                             [](const Slot& slot) { return !slot.value; });
}

Value Variables::Gather(TypeId type, uint32_t slot) {
  if (!layout_.IsSplit(type)) return Read(slot);
  const Type info = draft_.types()[type];
  if (info.count == 0) return draft_.Zero(type);
  // One load of a whole array is better than one for each element.
  if (info.kind == TypeKind::kArray && Pointee(draft_.TypeOf(slots_[slot].memory)) == type &&
      HasUnknown(slot, layout_.Count(type))) {
    return draft_.Load(slots_[slot].memory);
  }
  absl::InlinedVector<Value, 16> parts;
  for (uint32_t i = 0; i < info.count; ++i) {
    const TypeId part = draft_.types().Part(type, i);
    parts.push_back(Gather(part, std::exchange(slot, slot + layout_.Count(part))));
  }
  return draft_.Add(Op::kConstruct, type, parts);
}

void Variables::Scatter(TypeId type, uint32_t slot, Value value, bool in_memory) {
  const Type info = draft_.types()[type];
  if (!in_memory && (info.kind == TypeKind::kArray || layout_.IsOpaque(type))) {
    draft_.Store(slots_[slot].memory, value);
    in_memory = true;
  }
  if (layout_.IsOpaque(type)) return;
  if (!info.aggregate()) return Set(slot, value);
  for (uint32_t i = 0; i < info.count; ++i) {
    const TypeId part = draft_.types().Part(type, i);
    Scatter(part, std::exchange(slot, slot + layout_.Count(part)), draft_.Extract(value, i),
            in_memory);
  }
}

Value Variables::Load(const Place& place) {
  work_ += place.slot_count;
  if (IsOneSlot(place)) return Read(place.first_slot);
  if (place.pointer && (!place.exact || HasUnknown(place.first_slot, place.slot_count))) {
    return draft_.Load(place.pointer);
  }
  Value value = Gather(place.type, place.first_slot);
  for (const Value index : std::span(place.indices, place.depth)) {
    const TypeId part = draft_.types()[draft_.TypeOf(value)].element;
    value = draft_.Add(place.guarded ? Op::kIndexGuarded : Op::kIndex, part, {value, index});
  }
  return value;
}

// A vector or a matrix with one part replaced.
Value Variables::Replace(Value whole, std::span<const Value> indices, Value part, bool guarded) {
  if (indices.empty()) return part;
  Draft& b = draft_;
  const TypeId type = b.TypeOf(whole);
  const Type info = b.types()[type];
  Value index = b.AsUnsigned(indices[0]);
  if (guarded || index.is_constant()) index = b.Binary(Op::kMin, index, b.U32(info.count - 1));
  if (info.kind == TypeKind::kVector && index.is_constant()) {
    return b.Add(Op::kInsert, type, {whole, part, Value::Literal(NumberOf(b, index))});
  }
  absl::InlinedVector<Value, 4> parts;
  if (info.kind == TypeKind::kVector) {
    const TypeId numbers = b.types().WithScalar(type, Scalar::kU32);
    for (uint32_t i = 0; i < info.count; ++i) parts.push_back(b.U32(i));
    const Value each = b.Splat(numbers, index);
    const Value chosen = b.Binary(Op::kEqual, each, b.Add(Op::kConstruct, numbers, parts));
    return b.Select(chosen, b.Splat(type, part), whole);
  }
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value column = b.Extract(whole, i);
    const Value chosen = b.Splat(b.types().WithScalar(info.element, Scalar::kBool),
                                 b.Binary(Op::kEqual, index, b.U32(i)));
    parts.push_back(b.Select(chosen, Replace(column, indices.subspan(1), part, guarded), column));
  }
  return b.Add(Op::kConstruct, type, parts);
}

void Variables::Store(const Place& place, Value value) {
  work_ += place.slot_count;
  if (IsOneSlot(place)) return Set(place.first_slot, value);
  if (place.pointer) draft_.Store(place.pointer, value);
  if (!place.exact) {
    for (uint32_t i = 0; i < place.slot_count; ++i) Set(place.first_slot + i, {});
  } else if (place.depth == 0) {
    Scatter(place.type, place.first_slot, value, static_cast<bool>(place.pointer));
  } else if (Get(place.first_slot)) {
    Set(place.first_slot, Replace(Read(place.first_slot), std::span(place.indices, place.depth),
                                  value, place.guarded));
  }
}

void Variables::Set(uint32_t number, Value value) {
  Slot& slot = slots_[number];
  if (slot.value == value) return;
  if (number < current_.slot_count && slot.saved_in != current_.id) {
    trail_.push_back({number, slot.value, std::exchange(slot.saved_in, current_.id)});
  }
  slot.value = value;
}

Checkpoint Variables::Push() {
  return std::exchange(current_,
                       {++checkpoint_count_, slot_count(), static_cast<uint32_t>(trail_.size())});
}

void Variables::Rewind() {
  for (; trail_.size() > current_.trail_size; trail_.pop_back()) {
    const Saved& saved = trail_.back();
    slots_[saved.slot].value = saved.value;
    slots_[saved.slot].saved_in = saved.saved_in;
  }
}

void Variables::Commit(const Checkpoint& outer) {
  size_t size = current_.trail_size;
  work_ += trail_.size() - size;
  for (const Saved saved : std::span(trail_).subspan(size)) {
    const bool is_covered = saved.slot < outer.slot_count;
    slots_[saved.slot].saved_in = is_covered ? outer.id : saved.saved_in;
    if (is_covered && saved.saved_in != outer.id) trail_[size++] = saved;
  }
  trail_.resize(size);
  current_ = outer;
}

void Variables::Arrive(Junction& junction, uint32_t edge, const Checkpoint& since,
                       uint32_t slot_end) {
  const size_t before = junction.changes.size();
  for (const Saved& saved : std::span(trail_).subspan(since.trail_size)) {
    if (saved.slot < since.slot_count) junction.changes.push_back({saved.slot, Get(saved.slot)});
  }
  for (uint32_t slot = since.slot_count; slot < slot_end; ++slot)
    junction.changes.push_back({slot, Get(slot)});
  junction.paths.push_back({edge, static_cast<uint32_t>(junction.changes.size())});
  work_ += trail_.size() - since.trail_size + junction.changes.size() - before;
}

bool Variables::CanSelect(const Junction& junction) const {
  return junction.paths.size() == 2 &&
         std::ranges::all_of(junction.changes, [&](const Junction::Change& change) {
           return draft_.types()[TypeOf(change.slot)].scalar_or_vector();
         });
}

Value Variables::JoinRow(uint32_t slot, std::span<const Value> values, const Junction& junction,
                         uint32_t construct, Flags place, Value condition) {
  // An undefined value may be taken to be any other.
  Value only = kUndefined;
  bool differs = false;
  for (const Value value : values) {
    if (!value) return {};
    if (value == kUndefined) continue;
    differs |= only != kUndefined && only != value;
    only = value;
  }
  if (!differs && draft_.IsAvailable(only)) return only;
  const TypeId type = TypeOf(slot);
  if (condition) {
    const Value each = draft_.Splat(draft_.types().WithScalar(type, Scalar::kBool), condition);
    return draft_.Select(each, values[0], values[1]);
  }
  inputs_.clear();
  for (size_t i = 0; i < values.size(); ++i) {
    inputs_.push_back({junction.paths[i].edge, values[i] == kUndefined ? Value() : values[i]});
  }
  return draft_.Name(draft_.AddPhi(type, construct, place, inputs_), slots_[slot].name);
}

// A row has one slot's value on each path.
void Variables::Join(const Junction& junction, uint32_t construct, Flags place, Value condition) {
  const size_t width = junction.paths.size();
  joined_slots_.clear();
  rows_.clear();
  size_t path = 0;
  for (uint32_t i = 0; i < junction.changes.size(); ++i) {
    while (i >= junction.paths[path].change_end) ++path;
    const auto [number, value] = junction.changes[i];
    Slot& slot = slots_[number];
    if (slot.row == 0) {
      joined_slots_.push_back(number);
      slot.row = static_cast<uint32_t>(joined_slots_.size());
      rows_.insert(rows_.end(), width, slot.value);
    }
    rows_[(slot.row - 1) * width + path] = draft_.Resolve(value);
  }
  work_ += rows_.size();
  for (size_t row = 0; row < joined_slots_.size(); ++row) {
    const uint32_t slot = joined_slots_[row];
    slots_[slot].row = 0;
    Set(slot, JoinRow(slot, std::span(rows_).subspan(row * width, width), junction, construct,
                      place, condition));
  }
}

}  // namespace umber::core
