// Counts the checker's work, which templates, overloads and long searches can make outgrow the
// source.
#ifndef UMBER_HLSL_READER_CHECK_WORK_H_
#define UMBER_HLSL_READER_CHECK_WORK_H_

#include <cstdint>

namespace umber::hlsl::reader {

// A probe is one look at a scope, a link or an item of a list. Code that counts probes need not
// stop: the next Checker::Step does.
class Work {
 public:
  static constexpr uint32_t kProbesInStep = 32;

  explicit Work(uint64_t steps) : probes_left_(static_cast<int64_t>(steps * kProbesInStep)) {}

  void CountProbes(uint64_t probes) { probes_left_ -= static_cast<int64_t>(probes); }
  void CountOverload() { CountProbes(kProbesInStep / 8); }
  void CountSteps(uint64_t steps) { CountProbes(steps * kProbesInStep); }

  int64_t probes_left() const { return probes_left_; }
  bool exhausted() const { return probes_left_ < 0; }

 private:
  int64_t probes_left_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_WORK_H_
