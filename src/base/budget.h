// A deterministic limit on work. Whatever can grow faster than the input draws on one.
#ifndef UMBER_BASE_BUDGET_H_
#define UMBER_BASE_BUDGET_H_

#include <cstdint>
#include <string_view>

#include "base/compiler.h"
#include "base/diagnostics.h"
#include "umber/limits.h"

namespace umber {

class Budget {
 public:
  explicit Budget(uint64_t units) : limit_(units), left_(units) {}

  uint64_t limit() const { return limit_; }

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
  UMBER_COLD void ReportExhaustion(Diagnostics& diagnostics, Span span,
                                   std::string_view what) const;

  uint64_t limit_;
  uint64_t left_;
  bool exhausted_ = false;
};

// A Token has too few bits to number the words of a longer source.
constexpr uint32_t MaxSourceBytes(const ReadLimits& limits) {
  constexpr uint32_t kCeiling = 64 << 20;
  return limits.source_bytes < kCeiling ? limits.source_bytes : kCeiling;
}

UMBER_COLD void ReportLongOutput(const GenerateLimits& limits, Diagnostics& diagnostics);

// Reports an output that has grown too long, and then returns false.
inline bool CheckOutputSize(uint64_t bytes, const GenerateLimits& limits,
                            Diagnostics& diagnostics) {
  if (bytes > limits.output_bytes) ReportLongOutput(limits, diagnostics);
  return bytes <= limits.output_bytes;
}

}  // namespace umber

#endif  // UMBER_BASE_BUDGET_H_
