#include "core/constant/float16.h"

#include <algorithm>

namespace umber::core {
namespace {

constexpr int kFractionBits = 10;
constexpr int kLowestExponent = -14;
constexpr uint32_t kSign = 0x8000;
constexpr uint32_t kInfinity = 0x7c00;
constexpr uint32_t kQuietNan = 0x7e00;

}  // namespace

uint16_t ToHalfBits(double value) {
  const uint32_t sign = std::signbit(value) ? kSign : 0;
  const double magnitude = std::abs(value);
  if (std::isnan(value)) return sign | kQuietNan;
  if (magnitude >= 0x1p16) return sign | kInfinity;

  // The significand's leading bit adds one to the exponent field, and so does a carry out of it.
  const int exponent = magnitude < 0x1p-14 ? kLowestExponent : std::ilogb(magnitude);
  const double significand = std::nearbyint(std::ldexp(magnitude, kFractionBits - exponent));
  const int field = (exponent - kLowestExponent) << kFractionBits;
  return sign | (field + static_cast<uint32_t>(significand));
}

double FromHalfBits(uint16_t bits) {
  const int magnitude = static_cast<int>(bits & ~kSign);
  const int steps = std::max((magnitude >> kFractionBits) - 1, 0);
  const int significand = magnitude - (steps << kFractionBits);
  double value = std::ldexp(significand, steps + kLowestExponent - kFractionBits);
  if ((bits & kInfinity) == kInfinity) value = magnitude == kInfinity ? HUGE_VAL : std::nan("");
  return (bits & kSign) != 0 ? -value : value;
}

}  // namespace umber::core
