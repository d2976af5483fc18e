// The evaluator's parts. A component is one scalar's Constant::bits. Each function that takes a
// status leaves an earlier failure in it, so the first is the one reported.
#ifndef UMBER_CORE_CONSTANT_COMPONENTS_H_
#define UMBER_CORE_CONSTANT_COMPONENTS_H_

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/constant/evaluate.h"
#include "core/constant/float16.h"

namespace umber::core {

// The same component of each operand.
using ComponentOperands = std::array<uint64_t, 4>;

inline double AsFloat(uint64_t component) { return std::bit_cast<double>(component); }
inline uint64_t AsComponent(double value) { return std::bit_cast<uint64_t>(value); }

inline bool IsLess(Scalar scalar, uint64_t a, uint64_t b) {
  if (IsFloat(scalar)) return AsFloat(a) < AsFloat(b);
  return IsSigned(scalar) ? static_cast<int64_t>(a) < static_cast<int64_t>(b) : a < b;
}

inline void Fail(EvalStatus& status, EvalStatus failure) {
  if (status == EvalStatus::kOk) status = failure;
}

constexpr uint64_t LowMask(uint64_t bits) {
  return bits >= 64 ? ~uint64_t{0} : (uint64_t{1} << bits) - 1;
}

// Keeps the low bits, of which there is at least one, and extends them.
constexpr uint64_t Extend(uint64_t component, uint32_t bits, bool is_signed) {
  const uint32_t unused = 64 - bits;
  return is_signed ? static_cast<int64_t>(component << unused) >> unused
                   : component << unused >> unused;
}
constexpr uint64_t Wrap(Scalar scalar, uint64_t component) {
  return Extend(component, BitWidth(scalar), IsSigned(scalar));
}

// Arithmetic that rounds every step to one scalar, and fails if any is not finite.
class FloatMath {
 public:
  FloatMath(Scalar scalar, EvalStatus& status) : scalar_(scalar), status_(status) {}

  double Round(double value) {
    value = NearestFloat(scalar_, value);
    if (!std::isfinite(value)) Fail(status_, EvalStatus::kOverflow);
    return value;
  }
  double Add(double a, double b) { return Round(a + b); }
  double Sub(double a, double b) { return Round(a - b); }
  double Mul(double a, double b) { return Round(a * b); }
  double Div(double a, double b) { return Round(a / b); }
  double Sqrt(double a) { return Round(std::sqrt(a)); }

  void RequireDomain(bool inside) {
    if (!inside) Fail(status_, EvalStatus::kOutOfDomain);
  }

 private:
  Scalar scalar_;
  EvalStatus& status_;
};

// One component of a component-wise operation whose first operand has this scalar. Bools count as
// integers.
uint64_t EvaluateIntegerComponent(Op op, Scalar scalar, const ComponentOperands& in,
                                  EvalStatus& status);
uint64_t EvaluateFloatComponent(Op op, Scalar scalar, const ComponentOperands& in,
                                EvalStatus& status);
uint64_t ConvertComponent(Scalar from, Scalar to, uint64_t component, EvalStatus& status);

// The fault that CheckKnownOperands finds in one component.
EvalStatus CheckComponent(Op op, Scalar scalar, const ComponentOperands& in);

// The operations whose components affect each other.
inline constexpr Features kGeometric = {
    Op::kMatrixMul,   Op::kTranspose, Op::kDeterminant, Op::kCross,   Op::kDistance, Op::kDot,
    Op::kFaceForward, Op::kLength,    Op::kNormalize,   Op::kReflect, Op::kRefract};
Evaluated EvaluateGeometry(Module& module, Op op, TypeId type, std::span<const ConstId> operands);
Evaluated EvaluatePacking(Module& module, Op op, TypeId type, std::span<const ConstId> operands);
Evaluated EvaluateBitcast(Module& module, TypeId type, ConstId operand);

}  // namespace umber::core

#endif  // UMBER_CORE_CONSTANT_COMPONENTS_H_
