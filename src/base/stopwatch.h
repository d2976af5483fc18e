// Times stages for an Observer. It reads no clock unless the observer asks for times.
#ifndef UMBER_BASE_STOPWATCH_H_
#define UMBER_BASE_STOPWATCH_H_

#include <cstdint>
#include <string_view>

namespace umber {

struct Observer;

class Stopwatch {
 public:
  explicit Stopwatch(const Observer& observer);

  // Reports the time since construction or the last lap.
  void Lap(std::string_view stage);

 private:
  const Observer& observer_;
  uint64_t start_ = 0;
};

}  // namespace umber

#endif  // UMBER_BASE_STOPWATCH_H_
