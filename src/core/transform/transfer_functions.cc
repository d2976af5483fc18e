#include "core/transform/transfer_functions.h"

#include "core/transform/polyfill_tools.h"

namespace umber::core {
namespace {

// A power of zero is undefined on some targets, so the base is kept just above it.
Value RaiseTo(Builder& b, Value base, Value exponent) {
  return b.Binary(Op::kPow, WithNumber(b, Op::kMax, base, 0x1p-100), exponent);
}

void BuildGammaCurve(Builder& b) {
  const Value color = b.Param(kVec3F);
  const Value power = b.Param(kVec4F);
  const Value linear = b.Param(kVec3F);
  const auto components = [&](Value from, uint32_t i) { return b.Swizzle(from, {i, i, i}); };
  const Value size = b.Unary(Op::kAbs, color);
  const Value base = b.Add(Op::kFma, kVec3F, {size, components(power, 0), components(power, 1)});
  const Value raised = b.Binary(Op::kPow, base, components(power, 2));
  const Value high = b.Binary(Op::kAdd, raised, components(power, 3));
  const Value low = b.Add(Op::kFma, kVec3F, {size, components(linear, 0), components(linear, 1)});
  const Value chosen = b.Select(b.Binary(Op::kLess, size, components(linear, 2)), low, high);
  b.Return(b.Binary(Op::kMul, b.Unary(Op::kSign, color), chosen));
}

}  // namespace

Value ApplyGammaCurve(PassContext& context, Builder& caller, Value color, Value power,
                      Value linear) {
  return caller.Call(context.Helper({"transfer_function"}, kVec3F, BuildGammaCurve),
                     {color, power, linear});
}

Value DecodeHlg(Builder& b, Value signal, Value luminance) {
  constexpr float kA = 0.17883277F;
  constexpr float kB = 0.28466892F;
  constexpr float kC = 0.55991073F;
  signal = WithNumber(b, Op::kMax, signal, 0);
  const Value dark = WithNumber(b, Op::kDiv, b.Binary(Op::kMul, signal, signal), 3);
  const Value grown =
      b.Unary(Op::kExp, WithNumber(b, Op::kDiv, WithNumber(b, Op::kSub, signal, kC), kA));
  const Value bright = WithNumber(b, Op::kDiv, WithNumber(b, Op::kAdd, grown, kB), 12);
  const Value scene = b.Select(WithNumber(b, Op::kLessEqual, signal, 0.5), dark, bright);
  const Value y = b.Add(Op::kDot, kF32, {scene, b.Swizzle(luminance, {0, 1, 2})});
  return b.Add(Op::kScale, kVec3F, {scene, RaiseTo(b, y, b.Extract(luminance, 3))});
}

Value DecodePq(Builder& b, Value signal) {
  constexpr float kM1 = 2610.0F / 16384;
  constexpr float kM2 = 2523.0F / 32;
  constexpr float kC1 = 3424.0F / 4096;
  constexpr float kC2 = 2413.0F / 128;
  constexpr float kC3 = 2392.0F / 128;
  const Value root = RaiseTo(b, WithNumber(b, Op::kMin, signal, 1), b.Number(kVec3F, 1 / kM2));
  const Value above = WithNumber(b, Op::kSub, root, kC1);
  const Value below = b.Binary(Op::kSub, b.Number(kVec3F, kC2), WithNumber(b, Op::kMul, root, kC3));
  return RaiseTo(b, b.Binary(Op::kDiv, above, below), b.Number(kVec3F, 1 / kM1));
}

}  // namespace umber::core
