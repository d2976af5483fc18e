// What can be proved about a function's loops, in one pass over its body.
#ifndef UMBER_CORE_ANALYSIS_LOOPS_H_
#define UMBER_CORE_ANALYSIS_LOOPS_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "core/ir/module.h"

namespace umber::core {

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

  // The most that the Load at `position` can give, if it reads such a counter after the test, the
  // bound is a constant, and the counter is never negative.
  std::optional<uint32_t> CounterBound(uint32_t position) const;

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
      // Between these places, it is from 0 to `most`.
      uint32_t bounded_from;
      uint32_t bounded_to;
      uint32_t most;
    } variable;
  };

  const Body& body_;
  std::unique_ptr<Facts[]> facts_;  // By position.
};

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_LOOPS_H_
