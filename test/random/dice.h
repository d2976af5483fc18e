// Random choices that a seed decides alike on every compiler, as <random>'s distributions do not.
// C++ leaves open the order of a call's arguments, so no call may have two that both roll.
#ifndef UMBER_TEST_RANDOM_DICE_H_
#define UMBER_TEST_RANDOM_DICE_H_

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace umber::test::random {

class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  // SplitMix64.
  uint32_t Word() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return static_cast<uint32_t>((mixed ^ mixed >> 31) >> 32);
  }

  int Below(size_t limit) { return static_cast<int>(Word() % limit); }
  int Between(int lowest, int highest) { return lowest + Below(highest - lowest + 1); }
  bool OneIn(int count) { return Below(count) == 0; }

  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[Below(choices.size())];
  }

  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

  template <typename T>
  std::vector<T> Shuffled(std::vector<T> items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[Below(i)]);
    return items;
  }

 private:
  uint64_t state_;
};

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_DICE_H_
