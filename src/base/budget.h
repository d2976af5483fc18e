// A deterministic limit on work. Whatever can grow faster than the input draws on it, and reports
// a diagnostic when it runs out.
#ifndef UMBER_BASE_BUDGET_H_
#define UMBER_BASE_BUDGET_H_

#include <cstdint>

namespace umber {

class Budget {
 public:
  // A unit is about one IR instruction.
  static constexpr uint64_t kDefaultUnits = 4'000'000;

  explicit Budget(uint64_t units = kDefaultUnits) : left_(units) {}

  // Once this returns false, it always does.
  [[nodiscard]] bool Spend(uint64_t units) {
    exhausted_ = exhausted_ || units > left_;
    if (!exhausted_) left_ -= units;
    return !exhausted_;
  }

  bool exhausted() const { return exhausted_; }

 private:
  uint64_t left_;
  bool exhausted_ = false;
};

}  // namespace umber

#endif  // UMBER_BASE_BUDGET_H_
