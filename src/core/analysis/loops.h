// What can be proved about a function's loops, in one pass over its body.
#ifndef UMBER_CORE_ANALYSIS_LOOPS_H_
#define UMBER_CORE_ANALYSIS_LOOPS_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "core/ir/module.h"

namespace umber::core {

// The integers from `least` to `most`.
struct Range {
  int64_t least;
  int64_t most;
};

// All the values of an i32, or else of a u32.
constexpr Range WholeRange(TypeId type) {
  return type == kI32 ? Range{INT32_MIN, INT32_MAX} : Range{0, UINT32_MAX};
}

class Loops {
 public:
  Loops(const Module& module, const Body& body);

  // Whether the loop that starts at `position` plainly ends: each iteration tests an integer
  // variable against a bound, and then, in the loop's only write to it, steps it by a constant
  // towards that bound, which it cannot wrap past.
  bool IsFinite(uint32_t position) const { return facts_[position].loop.finite; }

  // Whether such a loop starts from a constant and has a constant bound, which it reaches within
  // this many iterations.
  bool EndsWithin(uint32_t position, uint32_t iterations) const {
    return IsFinite(position) && facts_[position].loop.most_iterations <= iterations;
  }

  // What the Load at `position` can give to the instruction at `use`, if it reads such a counter
  // within its loop, and the test comes before that use.
  std::optional<Range> CounterRange(uint32_t position, uint32_t use) const;

 private:
  class Analysis;

  // Only the entries of loops and variables are ever set or read.
  union Facts {
    struct {
      bool finite;
      uint32_t most_iterations;
    } loop;
    struct {
      // The places of the last two instructions that may have written to it.
      uint32_t last_write;
      uint32_t write_before;
      // The places of the start, the test and the step of the loop that it counts, or zeros.
      uint32_t loop_start;
      uint32_t tested_at;
      uint32_t stepped_at;
      Range range;  // Once the test has passed.
    } variable;
  };

  const Body& body_;
  std::unique_ptr<Facts[]> facts_;  // By position.
};

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_LOOPS_H_
