// Sets of scalars, and WGSL's automatic conversions between scalars.
#ifndef UMBER_WGSL_READER_CHECK_SCALARS_H_
#define UMBER_WGSL_READER_CHECK_SCALARS_H_

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>

#include "wgsl/reader/ir_names.h"

namespace umber::wgsl::reader {

using ScalarSet = uint16_t;
constexpr ScalarSet SetOf(std::same_as<Scalar> auto... scalars) {
  return ((1U << Index(scalars)) | ...);
}

inline constexpr ScalarSet kBools = SetOf(Scalar::kBool);
inline constexpr ScalarSet kFloats = SetOf(Scalar::kAbstractFloat, Scalar::kF32, Scalar::kF16);
inline constexpr ScalarSet kNumbers =
    SetOf(Scalar::kAbstractInt, Scalar::kI32, Scalar::kU32) | kFloats;
inline constexpr ScalarSet kAnyScalar = kBools | kNumbers;
inline constexpr ScalarSet kConcreteScalars =
    kAnyScalar & ~SetOf(Scalar::kAbstractInt, Scalar::kAbstractFloat);

// What each scalar converts to, itself included.
inline constexpr std::array<ScalarSet, core::kScalarCount> kConversionTargets = [] {
  std::array<ScalarSet, core::kScalarCount> targets = {};
  for (uint32_t i = 0; i < core::kScalarCount; ++i) targets[i] = SetOf(static_cast<Scalar>(i));
  targets[Index(Scalar::kAbstractInt)] = kNumbers;
  targets[Index(Scalar::kAbstractFloat)] = kFloats;
  return targets;
}();

constexpr bool ConvertsTo(Scalar from, Scalar to) {
  return (kConversionTargets[Index(from)] & SetOf(to)) != 0;
}

// The one that the specification's ConversionRank prefers, or kNone if there is no candidate.
constexpr Scalar BestScalar(ScalarSet candidates) {
  if (candidates == 0) return Scalar::kNone;
  if ((candidates & (candidates - 1)) == 0)
    return static_cast<Scalar>(std::countr_zero(candidates));
  for (const Scalar scalar :
       {Scalar::kAbstractInt, Scalar::kI32, Scalar::kU32, Scalar::kAbstractFloat}) {
    if ((candidates & SetOf(scalar)) != 0) return scalar;
  }
  return Scalar::kF32;
}

// The best scalar that both convert to automatically, or kNone.
constexpr Scalar CommonScalar(Scalar a, Scalar b) {
  if (ConvertsTo(a, b)) return b;
  return ConvertsTo(b, a) ? a : Scalar::kNone;
}

constexpr Scalar ConcreteScalar(Scalar scalar) {
  if (scalar == Scalar::kAbstractInt) return Scalar::kI32;
  return scalar == Scalar::kAbstractFloat ? Scalar::kF32 : scalar;
}

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_SCALARS_H_
