// Spreads independent jobs over threads.
#ifndef UMBER_CLI_PARALLEL_H_
#define UMBER_CLI_PARALLEL_H_

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace umber::cli {

#if defined(__EMSCRIPTEN__)
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

inline uint32_t CountCores() { return std::max(std::thread::hardware_concurrency(), 1U); }

// Calls `job` once for each item, starting them in order, and waits for all.
template <typename Item, typename Job>
void ForEachInParallel(std::vector<Item>& items, size_t max_threads, const Job& job) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < items.size(); i = next++) job(items[i]);
  };
  if (!kHasThreads) return work();
  std::vector<std::thread> threads(std::min(max_threads, items.size()));
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
}

}  // namespace umber::cli

#endif  // UMBER_CLI_PARALLEL_H_
