// What a function may contain: its opcodes, and a few facts that depend on types. Builders only
// add to a function's set and passes subtract what they remove, so a pass with nothing to do
// costs one mask test.
#ifndef UMBER_CORE_IR_FEATURES_H_
#define UMBER_CORE_IR_FEATURES_H_

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string_view>

#include "base/compiler.h"
#include "core/ir/op.h"

namespace umber::core {

enum class Trait : uint16_t {
  kPointerParameter = kOpCount,  // To function or private memory.
  kSharedPointerParameter,       // To any other memory.
  kStorageStore,                 // A Store to a storage buffer.
  kPaddedStorageStore,           // One whose type has padding, which WGSL preserves.
  kAggregateBufferCopy,          // A Load or Store of a whole struct or array in a buffer.
  kPartArgument,                 // A Call that passes a pointer to a part of a variable.
  kCompositeIndex,               // An Index into a matrix or an array.
  kIndirectHandle,               // In HLSL, a resource that is not loaded straight from its global.
  kVariableOffset,               // A texture operation whose offset is not a constant.
  kLongVector,      // A type that has more than four components. Module::NoteLongVectors sets it.
  kWideWordAtomic,  // A 64-bit atomic operation on two words of a byte-address buffer.
};

inline constexpr std::string_view kTraitNames[] = {
    "PointerParameter",   "SharedPointerParameter", "StorageStore",
    "PaddedStorageStore", "AggregateBufferCopy",    "PartArgument",
    "CompositeIndex",     "IndirectHandle",         "VariableOffset",
    "LongVector",         "WideWordAtomic",
};

inline constexpr uint32_t kFeatureCount = kOpCount + std::size(kTraitNames);

struct Feature {
  // NOLINTBEGIN(google-explicit-constructor): a set is written as a list of both.
  constexpr Feature(Op op) : index(Index(op)) {}
  constexpr Feature(Trait trait) : index(Index(trait)) {}
  // NOLINTEND(google-explicit-constructor)

  uint32_t index;
};

class Features {
 public:
  constexpr Features() = default;
  constexpr Features(std::initializer_list<Feature> features) {
    for (const Feature feature : features) Add(feature);
  }

  // The core opcodes that have any of these properties.
  static constexpr Features With(uint32_t properties) {
    Features set;
    for (uint32_t i = 0; i < kCoreOpCount; ++i) {
      if (Is(static_cast<Op>(i), properties)) set.Add(static_cast<Op>(i));
    }
    return set;
  }
  static constexpr Features With(Effect effect) {
    Features set;
    for (uint32_t i = 0; i < kCoreOpCount; ++i) {
      if (kCoreOps[i].effect == effect) set.Add(static_cast<Op>(i));
    }
    return set;
  }
  static constexpr Features CoreOps() { return FirstOf(kCoreOpCount); }
  static constexpr Features DialectOps() { return FirstOf(kOpCount) - CoreOps(); }
  static constexpr Features Traits() { return All() - FirstOf(kOpCount); }
  static constexpr Features All() { return FirstOf(kFeatureCount); }

  constexpr void Add(Feature feature) { words_[feature.index / 64] |= Bit(feature); }
  constexpr bool Has(Feature feature) const {
    return (words_[feature.index / 64] >> feature.index % 64 & 1) != 0;
  }

  constexpr bool Intersects(const Features& other) const {
    uint64_t common = 0;
    UMBER_UNROLL
    for (uint32_t i = 0; i < kWords; ++i) common |= words_[i] & other.words_[i];
    return common != 0;
  }
  constexpr bool empty() const { return !Intersects(*this); }

  constexpr Features& operator|=(const Features& other) {
    UMBER_UNROLL
    for (uint32_t i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  constexpr Features& operator-=(const Features& other) {
    UMBER_UNROLL
    for (uint32_t i = 0; i < kWords; ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  friend constexpr Features operator|(Features a, const Features& b) { return a |= b; }
  friend constexpr Features operator-(Features a, const Features& b) { return a -= b; }
  friend constexpr Features operator&(const Features& a, const Features& b) { return a - (a - b); }
  friend constexpr bool operator==(const Features&, const Features&) = default;

 private:
  static constexpr uint32_t kWords = (kFeatureCount + 63) / 64;

  static constexpr Features FirstOf(uint32_t count) {
    Features set;
    for (uint32_t i = 0; i < count; ++i) set.Add(static_cast<Op>(i));
    return set;
  }

  static constexpr uint64_t Bit(Feature feature) { return uint64_t{1} << feature.index % 64; }

  uint64_t words_[kWords] = {};
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_FEATURES_H_
