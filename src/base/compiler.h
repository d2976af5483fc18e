// Everything that is particular to one C++ compiler. Each has a plain fallback for the others.
#ifndef UMBER_BASE_COMPILER_H_
#define UMBER_BASE_COMPILER_H_

#include <cstdint>
#include <cstdlib>

// Hints for the optimizer, which never change what the code means.
#if defined(__GNUC__)
#define UMBER_ALWAYS_INLINE [[gnu::always_inline]]
#define UMBER_NOINLINE [[gnu::noinline]]  // It also keeps a frame out of a recursive caller's.
#define UMBER_FLATTEN [[gnu::flatten]]    // Inlines every call in the function.
#define UMBER_COLD [[gnu::cold]]
#define UMBER_UNROLL _Pragma("GCC unroll 8")
// Unlike UMBER_UNREACHABLE, it checks nothing.
#define UMBER_ASSUME_UNREACHABLE() __builtin_unreachable()
#else
#define UMBER_ALWAYS_INLINE
#if defined(_MSC_VER)
#define UMBER_NOINLINE __declspec(noinline)
#else
#define UMBER_NOINLINE
#endif
#define UMBER_FLATTEN
#define UMBER_COLD
#define UMBER_UNROLL
#define UMBER_ASSUME_UNREACHABLE() std::abort()
#endif

namespace umber {

// The upper half of the 128-bit product, from 32-bit pieces.
constexpr uint64_t HighProductByPieces(uint64_t a, uint64_t b) {
  constexpr uint64_t kLow = 0xffffffff;
  const uint64_t middle = (a >> 32) * (b & kLow) + ((a & kLow) * (b & kLow) >> 32);
  const uint64_t other_middle = (a & kLow) * (b >> 32) + (middle & kLow);
  return (a >> 32) * (b >> 32) + (middle >> 32) + (other_middle >> 32);
}

// The two halves of the 128-bit product, combined by exclusive or.
constexpr uint64_t FoldedProduct(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__)
  const auto product = static_cast<__uint128_t>(a) * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
#else
  return (a * b) ^ HighProductByPieces(a, b);
#endif
}

static_assert(HighProductByPieces(0xfedcba9876543210, 0x9e3779b97f4a7c15) == 0x9d8375c53037f2ff);

}  // namespace umber

#endif  // UMBER_BASE_COMPILER_H_
