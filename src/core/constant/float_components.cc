// Operations on one float. Where WGSL defines one by a formula, each of its steps must be finite.
#include <algorithm>
#include <numbers>

#include "core/constant/components.h"

namespace umber::core {
namespace {

bool InDomain(Op op, double x, double y) {
  switch (op) {
    case Op::kAcos:
    case Op::kAsin: return std::abs(x) <= 1;
    case Op::kAcosh: return x >= 1;
    case Op::kAtanh: return std::abs(x) < 1;
    case Op::kInverseSqrt:
    case Op::kLog:
    case Op::kLog2: return x > 0;
    case Op::kPow: return x > 0 || (x == 0 && y > 0);
    case Op::kSqrt: return x >= 0;
    default: return true;
  }
}

double Saturate(double x) { return std::fmin(std::fmax(x, 0.0), 1.0); }

// The functions that are computed as a double and rounded once.
double Elementary(Op op, double x, double y) {
  switch (op) {
    case Op::kAbs: return std::abs(x);
    case Op::kAcos: return std::acos(x);
    case Op::kAcosh: return std::acosh(x);
    case Op::kAsin: return std::asin(x);
    case Op::kAsinh: return std::asinh(x);
    case Op::kAtan: return std::atan(x);
    case Op::kAtan2: return std::atan2(x, y);
    case Op::kAtanh: return std::atanh(x);
    case Op::kCeil: return std::ceil(x);
    case Op::kCos: return std::cos(x);
    case Op::kCosh: return std::cosh(x);
    case Op::kDegrees: return x * (180 / std::numbers::pi);
    case Op::kExp: return std::exp(x);
    case Op::kExp2: return std::exp2(x);
    case Op::kFloor: return std::floor(x);
    case Op::kFract: return x - std::floor(x);
    case Op::kInverseSqrt: return 1 / std::sqrt(x);
    case Op::kLog: return std::log(x);
    case Op::kLog2: return std::log2(x);
    case Op::kMax:
    case Op::kMaxNumber: return std::fmax(x, y);
    case Op::kMin:
    case Op::kMinNumber: return std::fmin(x, y);
    case Op::kPow: return std::pow(x, y);
    case Op::kRadians: return x * (std::numbers::pi / 180);
    case Op::kRound: return std::nearbyint(x);
    case Op::kSaturate: return Saturate(x);
    case Op::kSign: return x > 0 ? 1 : x < 0 ? -1 : 0;
    case Op::kSin: return std::sin(x);
    case Op::kSinh: return std::sinh(x);
    case Op::kSqrt: return std::sqrt(x);
    case Op::kStep: return x <= y ? 1 : 0;
    case Op::kTan: return std::tan(x);
    case Op::kTanh: return std::tanh(x);
    case Op::kTrunc: return std::trunc(x);
    default: UMBER_UNREACHABLE();
  }
}

double Smoothstep(FloatMath& math, double low, double high, double x) {
  const double t = Saturate(math.Div(math.Sub(x, low), math.Sub(high, low)));
  return math.Mul(math.Mul(t, t), math.Sub(3, math.Mul(2, t)));
}

double Ldexp(double x, uint64_t exponent_component) {
  constexpr int64_t kBeyondAnyFloat = 4096;
  const auto exponent = static_cast<int64_t>(exponent_component);
  return std::ldexp(x, static_cast<int>(std::clamp(exponent, -kBeyondAnyFloat, kBeyondAnyFloat)));
}

double ComputeOfFloats(Op op, Scalar scalar, const ComponentOperands& in, EvalStatus& status) {
  if (kChecksOperands.Has(op)) Fail(status, CheckComponent(op, scalar, in));
  FloatMath math(scalar, status);
  const double x = AsFloat(in[0]);
  const double y = AsFloat(in[1]);
  const double z = AsFloat(in[2]);
  switch (op) {
    case Op::kNegate: return -x;
    case Op::kAdd:
    case Op::kMatrixAdd: return math.Add(x, y);
    case Op::kSub:
    case Op::kMatrixSub: return math.Sub(x, y);
    case Op::kMul:
    case Op::kScale: return math.Mul(x, y);
    case Op::kDiv: return math.Div(x, y);
    case Op::kRem: return math.Sub(x, math.Mul(y, std::trunc(math.Div(x, y))));
    case Op::kFma: return math.Add(math.Mul(x, y), z);
    case Op::kMix: return math.Add(math.Mul(x, math.Sub(1, z)), math.Mul(y, z));
    case Op::kClamp: return std::fmin(std::fmax(x, y), z);
    case Op::kLdexp: return math.Round(Ldexp(x, in[1]));
    case Op::kSmoothstep: return Smoothstep(math, x, y, z);
    case Op::kQuantizeToF16: return AsFloat(ConvertComponent(scalar, Scalar::kF16, in[0], status));
    default: math.RequireDomain(InDomain(op, x, y)); return math.Round(Elementary(op, x, y));
  }
}

}  // namespace

uint64_t EvaluateFloatComponent(Op op, Scalar scalar, const ComponentOperands& in,
                                EvalStatus& status) {
  if (op == Op::kIsInf) return std::isinf(AsFloat(in[0]));
  if (op == Op::kIsNan) return std::isnan(AsFloat(in[0]));
  if (!IsComparison(op)) return AsComponent(ComputeOfFloats(op, scalar, in, status));
  const double x = AsFloat(in[0]);
  const double y = AsFloat(in[1]);
  switch (op) {
    case Op::kEqual: return x == y;
    case Op::kNotEqual: return x != y;
    case Op::kLess: return x < y;
    case Op::kLessEqual: return x <= y;
    case Op::kGreater: return x > y;
    default: return x >= y;
  }
}

}  // namespace umber::core
