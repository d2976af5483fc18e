#include "base/stopwatch.h"

#include <chrono>

#include "umber/options.h"

namespace umber {
namespace {

uint64_t Now() {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  return now.count();
}

}  // namespace

Stopwatch::Stopwatch(const Observer& observer) : observer_(observer) {
  if (observer_.on_time) start_ = Now();
}

void Stopwatch::Lap(std::string_view stage) {
  if (!observer_.on_time) return;
  observer_.on_time(stage, Now() - start_);
  start_ = Now();
}

}  // namespace umber
