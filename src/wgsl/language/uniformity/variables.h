// The node that each function-scope variable holds, during one walk over a function.
//
// Where paths meet, a variable's node joins those that it held at each jump to that place. A jump
// only notes the time. A variable catches up with the jumps that it missed just before it changes,
// so the work does not grow with variables times jumps, and a region costs nothing for the
// variables that it does not mention.
#ifndef UMBER_WGSL_LANGUAGE_UNIFORMITY_VARIABLES_H_
#define UMBER_WGSL_LANGUAGE_UNIFORMITY_VARIABLES_H_

#include <cstdint>
#include <vector>

#include "wgsl/language/uniformity/graph.h"

namespace umber::wgsl::uniformity {

enum class VariableId : uint32_t {};

enum class RegionKind : uint8_t {
  kFunction,
  kIf,  // A whole chain of `else if`s.
  kSwitch,
  kLoop,
  kBranch,  // One way through an `if` or a switch. Its changes are undone at its end.
};

class Variables {
 public:
  explicit Variables(Graph& graph) : graph_(graph) {}

  // Forgets everything, and opens a function's region.
  void BeginFunction();

  VariableId Declare(NodeId value);
  NodeId Read(VariableId id);
  void Write(VariableId id, NodeId value);
  // The join of what a parameter held at each return.
  NodeId Returned(VariableId id);

  void Open(RegionKind kind);
  // Returns whether anything jumped to the region's end.
  bool Close();
  // Starts a loop's continuing part, and returns whether anything jumped to it.
  bool BeginContinuing();

  // Jumps.
  void Return() { regions_[0].last_exit = ++clock_; }
  void Break() { regions_[regions_.back().breakable].last_exit = ++clock_; }
  void Continue() { regions_[regions_.back().loop].last_continue = ++clock_; }
  // To the end of the innermost `if` or switch.
  void LeaveBranch();

  // A measure of the work done, which grows with variables times nesting.
  uint32_t record_count() const { return static_cast<uint32_t>(records_.size()); }

 private:
  using Time = uint32_t;
  using RecordId = uint32_t;  // 0 is none.

  struct Region {
    RegionKind kind;
    Time opened;
    // The depths of the innermost regions of each sort, this one included, or 0.
    uint32_t breakable;
    uint32_t loop;
    Time last_exit = 0;
    Time last_continue = 0;
    RecordId records = 0;  // A list.
  };

  // What a variable held at the jumps to one target, up to a time.
  struct Arrivals {
    NodeId value = NodeId::kUniform;
    Time seen = 0;
  };

  // A variable has one for each open region from its own to the deepest that has mentioned it.
  struct Record {
    VariableId variable;
    uint32_t depth;
    RecordId next_in_region;
    // The same variable's records in other regions.
    RecordId outer;
    RecordId breakable;
    RecordId loop;
    NodeId entry;        // In a loop, the value at the start of any iteration.
    Time caught_up = 0;  // It has missed no jump up to this.
    Arrivals exit = {};
    Arrivals continuing = {};
  };

  struct Variable {
    NodeId value;
    RecordId outermost;
    RecordId innermost;
  };

  RecordId AddRecord(VariableId id, uint32_t depth, RecordId outer);
  void ExtendTo(VariableId id, uint32_t depth);
  void CatchUp(RecordId id, Time until);

  Graph& graph_;
  std::vector<Region> regions_;
  std::vector<Record> records_;
  std::vector<Variable> variables_;
  Time clock_ = 0;
};

}  // namespace umber::wgsl::uniformity

#endif  // UMBER_WGSL_LANGUAGE_UNIFORMITY_VARIABLES_H_
