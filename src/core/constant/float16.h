// Floats narrower than the doubles that hold them.
#ifndef UMBER_CORE_CONSTANT_FLOAT16_H_
#define UMBER_CORE_CONSTANT_FLOAT16_H_

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/type/type.h"

namespace umber::core {

// The nearest binary16 value, with ties to even. What is too large becomes an infinity.
uint16_t ToHalfBits(double value);
double FromHalfBits(uint16_t bits);

// A scalar's Constant::bits, as memory holds them. Bits above its width mean nothing.
inline uint64_t ToMemoryBits(Scalar scalar, uint64_t bits) {
  const auto value = std::bit_cast<double>(bits);
  if (scalar == Scalar::kF32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return scalar == Scalar::kF16 ? ToHalfBits(value) : bits;
}

constexpr double LargestFloat(Scalar scalar) {
  if (scalar == Scalar::kF32) return std::numeric_limits<float>::max();
  return scalar == Scalar::kF16 ? 65504 : std::numeric_limits<double>::max();
}

// Of the largest power of two that the scalar holds.
constexpr int LargestExponent(Scalar scalar) {
  if (scalar == Scalar::kF32) return 127;
  return scalar == Scalar::kF16 ? 15 : 1023;
}

struct FloatRange {
  double low;
  double high;
};

// The lowest and highest values that both a float and an integer scalar hold.
inline FloatRange SharedRange(Scalar float_scalar, Scalar integer) {
  const int digits = float_scalar == Scalar::kF16 ? 11 : float_scalar == Scalar::kF32 ? 24 : 53;
  const int bits = static_cast<int>(BitWidth(integer)) - (IsSigned(integer) ? 1 : 0);
  const double end = std::ldexp(1, bits);
  const double largest = LargestFloat(float_scalar);
  return {IsSigned(integer) ? -std::min(end, largest) : 0,
          std::min(end - std::ldexp(1, std::max(bits - digits, 0)), largest)};
}

// The scalar's nearest value as IEEE 754 has it, infinities and NaNs included.
inline double NearestFloat(Scalar scalar, double value) {
  static_assert(std::numeric_limits<float>::is_iec559, "narrowing must overflow to infinity");
  if (scalar == Scalar::kF32) return static_cast<float>(value);
  return scalar == Scalar::kF16 ? FromHalfBits(ToHalfBits(value)) : value;
}

// The scalar's nearest value. Absent for a NaN, and beyond the scalar's finite range.
inline std::optional<double> RoundToFloat(Scalar scalar, double value) {
  if (std::abs(value) <= LargestFloat(scalar)) return NearestFloat(scalar, value);
  return std::nullopt;
}

}  // namespace umber::core

#endif  // UMBER_CORE_CONSTANT_FLOAT16_H_
