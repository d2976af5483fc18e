// A deterministic limit on work. Whatever can grow faster than the input draws on one.
#ifndef UMBER_BASE_BUDGET_H_
#define UMBER_BASE_BUDGET_H_

#include <cstdint>
#include <string_view>

#include "base/diagnostics.h"

namespace umber {

class Budget {
 public:
  explicit Budget(uint64_t units) : left_(units) {}

  // Once this returns false, it always does.
  [[nodiscard]] bool Spend(uint64_t units) {
    exhausted_ = exhausted_ || units > left_;
    if (!exhausted_) left_ -= units;
    return !exhausted_;
  }

  // The same, but the first failure is reported as an error about `what`.
  [[nodiscard]] bool Spend(uint64_t units, Diagnostics& diagnostics, Span span,
                           std::string_view what) {
    if (exhausted_) return false;
    if (!Spend(units)) ReportExhaustion(diagnostics, span, what);
    return !exhausted_;
  }

 private:
  [[gnu::cold]] static void ReportExhaustion(Diagnostics& diagnostics, Span span,
                                             std::string_view what);

  uint64_t left_;
  bool exhausted_ = false;
};

}  // namespace umber

#endif  // UMBER_BASE_BUDGET_H_
