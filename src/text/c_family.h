// The operations that the shading languages of C's family have in common.
#ifndef UMBER_TEXT_C_FAMILY_H_
#define UMBER_TEXT_C_FAMILY_H_

#include <algorithm>
#include <array>
#include <span>

#include "text/printer.h"
#include "text/spelling.h"

namespace umber::text {

inline constexpr Spelling kCommonFunctions[] = {
    {core::Op::kTranspose, "transpose"},
    {core::Op::kDeterminant, "determinant"},
    {core::Op::kAbs, "abs"},
    {core::Op::kAcos, "acos"},
    {core::Op::kAll, "all"},
    {core::Op::kAny, "any"},
    {core::Op::kAsin, "asin"},
    {core::Op::kAtan, "atan"},
    {core::Op::kAtan2, "atan2"},
    {core::Op::kCeil, "ceil"},
    {core::Op::kClamp, "clamp"},
    {core::Op::kCos, "cos"},
    {core::Op::kCosh, "cosh"},
    {core::Op::kCross, "cross"},
    {core::Op::kDistance, "distance"},
    {core::Op::kDot, "dot"},
    {core::Op::kExp, "exp"},
    {core::Op::kExp2, "exp2"},
    {core::Op::kFaceForward, "faceforward"},
    {core::Op::kFloor, "floor"},
    {core::Op::kFma, "fma"},
    {core::Op::kFract, "fract"},
    {core::Op::kInverseSqrt, "rsqrt"},
    {core::Op::kIsInf, "isinf"},
    {core::Op::kIsNan, "isnan"},
    {core::Op::kLength, "length"},
    {core::Op::kLog, "log"},
    {core::Op::kLog2, "log2"},
    {core::Op::kMax, "max"},
    {core::Op::kMin, "min"},
    {core::Op::kMix, "mix"},
    {core::Op::kNormalize, "normalize"},
    {core::Op::kPow, "pow"},
    {core::Op::kReflect, "reflect"},
    {core::Op::kRefract, "refract"},
    {core::Op::kSin, "sin"},
    {core::Op::kSinh, "sinh"},
    {core::Op::kSqrt, "sqrt"},
    {core::Op::kStep, "step"},
    {core::Op::kTan, "tan"},
    {core::Op::kTrunc, "trunc"},
    {core::Op::kFwidth, "fwidth"},
};

// A language's own rows overrule those.
constexpr Spellings WithCommonFunctions(std::span<const Spelling> own) {
  std::array<Spelling, core::kOpCount> rows = {};
  const auto end =
      std::ranges::copy(own, std::ranges::copy(kCommonFunctions, rows.begin()).out).out;
  return Spellings({rows.begin(), end});
}

// What each of their printers accepts, besides the opcodes that have a spelling.
inline constexpr core::Features kFamilyOpcodes = [] {
  using enum core::Op;
  return kCommonOpcodes | core::Features{kFallthrough,
                                         kUnreachable,
                                         kKill,
                                         kDemote,
                                         kBarrier,
                                         kSplat,
                                         kSelect,
                                         kTextureSample,
                                         kTextureGather,
                                         kTextureLevel,
                                         kTextureLevelUnclamped,
                                         kTextureLoad,
                                         kTexelPointer,
                                         kTextureStore};
}();

}  // namespace umber::text

#endif  // UMBER_TEXT_C_FAMILY_H_
