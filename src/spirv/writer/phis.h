// Turns the variables that the optimizer made for its phis back into OpPhi. Such a variable is
// never declared: a store gives it a value for the next edge, and its one load takes the value at
// the label.
#ifndef UMBER_SPIRV_WRITER_PHIS_H_
#define UMBER_SPIRV_WRITER_PHIS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/ir/module.h"
#include "spirv/writer/declarations.h"
#include "spirv/writer/sections.h"

namespace umber::spirv::writer {

// Those of one construct. A place in it is given by the flags of the variables that join there.
class Phis {
 public:
  // What they are written with. A variable's current value is its entry in `locals`, or 0 for none.
  struct Output {
    const core::Body& body;
    std::span<Id> locals;
    Words& code;
    Declarations& declarations;
    Sections& sections;
    bool zeroes;  // What was never set, as when a loop is cut short, is zero and not undefined.
  };

  static constexpr core::Flags kStart = core::kJoinsAtStart;
  static constexpr core::Flags kEnd = core::kJoinsAtEnd;
  static constexpr core::Flags kContinuing = kStart | kEnd;

  static bool IsPhi(const Instruction& variable) {
    return variable.op == Op::kVar && (variable.flags & kContinuing) != 0;
  }

  bool empty() const { return variables_.empty(); }
  void AddVariable(uint32_t position) { variables_.push_back(position); }

  // Takes the values for an edge from this block. If control never reaches it, they do not count.
  void AddEdge(const Output& out, core::Flags place, Id block, bool is_reached);
  // After the place's label. Where the edges agree, no instruction is needed.
  void Join(const Output& out, core::Flags place);

  // After a loop's header's label, when it has only the edge from before the loop.
  void BeginLoop(const Output& out, Id block_before);
  void CloseLoop(const Output& out, Id last_block);

 private:
  struct Edge {
    core::Flags place;
    Id block;
    bool is_reached;
    uint32_t first_value;
  };

  // Calls `visit` with the position of each variable that joins there.
  void ForEach(const Output& out, core::Flags place, auto visit) const;

  std::vector<uint32_t> variables_;
  std::vector<Edge> edges_;
  std::vector<Id> values_;
  uint32_t header_offset_ = 0;  // Of a loop's first OpPhi in the code.
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_PHIS_H_
