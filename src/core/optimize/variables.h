// The values of the variables that the optimizer follows, at the current point of its walk. A load
// gives a slot's value, and a store only replaces it. Where paths join, a slot whose values differ
// gets a phi.
//
// An array may be indexed at run time, so it is also kept in memory, and each store writes through
// to that. If nothing ever has to read the memory, it is dead code. A slot of an array may be
// unknown, and is then read from there.
#ifndef UMBER_CORE_OPTIMIZE_VARIABLES_H_
#define UMBER_CORE_OPTIMIZE_VARIABLES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/optimize/draft.h"
#include "core/optimize/slot_layout.h"

namespace umber::core {

// What a pointer into a followed variable stands for.
struct Place {
  TypeId type;  // Of what it points to, or of the vector or matrix that holds that.
  uint32_t first_slot;
  uint32_t slot_count;
  Value pointer = {};  // Into memory, if it is in an array or in something opaque.
  bool exact = true;   // Otherwise it is somewhere in its slots.
  bool guarded = false;
  uint8_t depth = 0;
  Value indices[2] = {};  // Within the vector or matrix.
};

// The state at the start of a construct, which can be gone back to.
struct Checkpoint {
  uint32_t id = 0;
  uint32_t slot_count = 0;
  uint32_t trail_size = 0;
};

// The paths that have arrived at a place where paths join.
struct Junction {
  struct Change {
    uint32_t slot;
    Value value;
  };
  struct Path {
    uint32_t edge;
    uint32_t change_end;
  };

  void Clear() {
    paths.clear();
    changes.clear();
  }

  std::vector<Path> paths;
  std::vector<Change> changes;  // Since the construct's checkpoint.
};

class Variables {
 public:
  // What a slot holds before anything is stored to it.
  static constexpr Value kUndefined = Value::Literal(0);

  Variables(Draft& draft, SlotLayout& layout) : draft_(draft), layout_(layout) {}

  uint32_t slot_count() const { return static_cast<uint32_t>(slots_.size()); }
  // Ends the lives of the variables that were declared since there were this many slots.
  void Release(uint32_t slot_count) { slots_.resize(slot_count); }
  // A measure of the time spent so far.
  uint64_t work() const { return work_; }

  // `initial` may be absent.
  Place Declare(TypeId type, Value initial, Symbol name);
  Place Access(Place place, Op op, std::span<const Value> indices);
  Value Load(const Place& place);
  void Store(const Place& place, Value value);

  // Absent if it is unknown.
  Value Get(uint32_t slot) const { return slots_[slot].value; }
  void Set(uint32_t number, Value value);
  TypeId TypeOf(uint32_t slot) const { return slots_[slot].type; }
  Symbol NameOf(uint32_t slot) const { return slots_[slot].name; }
  // Whether it has been set since the innermost checkpoint.
  bool IsChanged(uint32_t slot) const { return slots_[slot].saved_in == current_.id; }
  // The value of a slot, which reads memory if it is unknown.
  Value Read(uint32_t number);

  // Makes a new innermost checkpoint, and returns the one that it hides.
  Checkpoint Push();
  const Checkpoint& current() const { return current_; }
  // Undoes every change since the innermost checkpoint to the slots that it covers.
  void Rewind();
  // Drops the innermost checkpoint, after a Rewind.
  void Pop(const Checkpoint& outer) { current_ = outer; }
  // Drops it, and keeps the changes.
  void Commit(const Checkpoint& outer);

  // Adds the current path to a junction of the construct that has this checkpoint. The slots that
  // were declared since then, up to `slot_end`, go along.
  void Arrive(Junction& junction, uint32_t edge, const Checkpoint& since, uint32_t slot_end = 0);
  // Gives each slot its value after the paths have joined. The state must have been rewound. With a
  // `condition`, the first of two paths is the one for which that is true, and selects stand in for
  // phis.
  void Join(const Junction& junction, uint32_t construct, Flags place, Value condition = {});
  // Whether selects can join the paths.
  bool CanSelect(const Junction& junction) const;

 private:
  struct Slot {
    Value value;
    TypeId type;
    uint32_t saved_in = 0;  // The checkpoint for which the trail last got its old value.
    Value memory = {};      // The Var that holds the array that it is in.
    uint32_t offset = 0;    // Among that array's slots.
    Symbol name = Symbol::kNone;
    uint32_t row = 0;  // During a Join, from 1.
  };
  struct Saved {
    uint32_t slot;
    Value value;
    uint32_t saved_in;
  };

  void AddSlots(TypeId type, Symbol name, Value memory, uint32_t first);
  Value Undefined(TypeId type);
  Value Gather(TypeId type, uint32_t slot);
  void Scatter(TypeId type, uint32_t slot, Value value, bool in_memory);
  bool HasUnknown(uint32_t first, uint32_t count) const;
  Value Replace(Value whole, std::span<const Value> indices, Value part, bool guarded);
  Value JoinRow(uint32_t slot, std::span<const Value> values, const Junction& junction,
                uint32_t construct, Flags place, Value condition);

  Draft& draft_;
  SlotLayout& layout_;
  std::vector<Slot> slots_;
  std::vector<Saved> trail_;
  Checkpoint current_;
  uint32_t checkpoint_count_ = 0;
  uint64_t work_ = 0;

  // Reused by each Join.
  std::vector<uint32_t> joined_slots_;
  std::vector<Value> rows_;
  std::vector<Draft::Input> inputs_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_OPTIMIZE_VARIABLES_H_
