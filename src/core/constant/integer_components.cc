// Operations on one integer or bool.
#include <algorithm>

#include "absl/numeric/int128.h"
#include "core/constant/components.h"

namespace umber::core {
namespace {

constexpr uint64_t kAllOnes = ~uint64_t{0};

int64_t AsSigned(uint64_t component) { return static_cast<int64_t>(component); }

bool IsNegative(Scalar scalar, uint64_t component) {
  return IsSigned(scalar) && AsSigned(component) < 0;
}

uint64_t Min(Scalar scalar, uint64_t a, uint64_t b) { return IsLess(scalar, b, a) ? b : a; }
uint64_t Max(Scalar scalar, uint64_t a, uint64_t b) { return IsLess(scalar, a, b) ? b : a; }

uint64_t AddOrMultiply(Op op, Scalar scalar, int64_t a, int64_t b, EvalStatus& status) {
  const absl::int128 wide = a;
  const absl::int128 exact = op == Op::kAdd ? wide + b : op == Op::kSub ? wide - b : wide * b;
  const uint64_t wrapped = absl::Int128Low64(exact);
  if (scalar == Scalar::kAbstractInt && exact != static_cast<int64_t>(wrapped)) {
    Fail(status, EvalStatus::kOverflow);
  }
  return wrapped;
}

uint64_t Divide(Op op, Scalar scalar, uint64_t a, uint64_t b, EvalStatus& status) {
  const bool overflow = IsSigned(scalar) && b == kAllOnes && a == ~LowMask(BitWidth(scalar) - 1);
  if (overflow) Fail(status, EvalStatus::kOverflow);
  if (b == 0 || overflow) b = 1;
  if (!IsSigned(scalar)) return op == Op::kDiv ? a / b : a % b;
  return op == Op::kDiv ? AsSigned(a) / AsSigned(b) : AsSigned(a) % AsSigned(b);
}

uint64_t ShiftRight(Scalar scalar, uint64_t value, uint64_t count) {
  return IsSigned(scalar) ? AsSigned(value) >> std::min<uint64_t>(count, 63) : value >> count;
}

uint64_t Shift(Op op, Scalar scalar, const ComponentOperands& in, EvalStatus& status) {
  const uint64_t count = IsAbstract(scalar) ? in[1] : in[1] % BitWidth(scalar);
  if (op == Op::kShr) return ShiftRight(scalar, in[0], count);
  const uint64_t result = count < 64 ? Wrap(scalar, in[0] << count) : 0;
  if (ShiftRight(scalar, result, count) != in[0]) Fail(status, EvalStatus::kShiftOverflow);
  return result;
}

uint64_t BitField(Op op, Scalar scalar, const ComponentOperands& in) {
  const bool insert = op == Op::kInsertBits;
  const uint64_t offset = std::min<uint64_t>(in[insert ? 2 : 1], BitWidth(scalar));
  const uint64_t count = std::min<uint64_t>(in[insert ? 3 : 2], BitWidth(scalar) - offset);
  if (count == 0) return insert ? in[0] : 0;
  if (!insert) return Extend(in[0] >> offset, count, IsSigned(scalar));
  const uint64_t mask = LowMask(count) << offset;
  return (in[0] & ~mask) | (in[1] << offset & mask);
}

uint64_t CountBits(Op op, Scalar scalar, uint64_t component) {
  const uint64_t width = BitWidth(scalar);
  const uint64_t bits = component & LowMask(width);
  switch (op) {
    case Op::kCountLeadingZeros: return width - std::bit_width(bits);
    case Op::kCountOneBits: return std::popcount(bits);
    case Op::kCountTrailingZeros: return bits == 0 ? width : std::countr_zero(bits);
    case Op::kFirstLeadingBit:
      return kAllOnes + std::bit_width(IsNegative(scalar, component) ? ~component : component);
    case Op::kFirstTrailingBit: return bits == 0 ? kAllOnes : std::countr_zero(bits);
    case Op::kReverseBits: {
      uint64_t reversed = 0;
      for (uint32_t i = 0; i < width; ++i) reversed = reversed << 1 | (bits >> i & 1);
      return reversed;
    }
    default: UMBER_UNREACHABLE();
  }
}

// Bits above the scalar's width mean nothing in the result.
uint64_t ComputeOfIntegers(Op op, Scalar scalar, const ComponentOperands& in, EvalStatus& status) {
  const uint64_t a = in[0];
  const uint64_t b = in[1];
  switch (op) {
    case Op::kNegate: return 0 - a;
    case Op::kNot: return scalar == Scalar::kBool ? a ^ 1 : ~a;
    case Op::kAdd:
    case Op::kSub:
    case Op::kMul: return AddOrMultiply(op, scalar, AsSigned(a), AsSigned(b), status);
    case Op::kDiv:
    case Op::kRem: return Divide(op, scalar, a, b, status);
    case Op::kShl:
    case Op::kShr: return Shift(op, scalar, in, status);
    case Op::kAnd: return a & b;
    case Op::kOr: return a | b;
    case Op::kXor: return a ^ b;
    case Op::kEqual: return a == b;
    case Op::kNotEqual: return a != b;
    case Op::kLess: return IsLess(scalar, a, b);
    case Op::kLessEqual: return !IsLess(scalar, b, a);
    case Op::kGreater: return IsLess(scalar, b, a);
    case Op::kGreaterEqual: return !IsLess(scalar, a, b);
    case Op::kAbs: return IsNegative(scalar, a) ? 0 - a : a;
    case Op::kSign: return IsNegative(scalar, a) ? kAllOnes : a != 0;
    case Op::kMax: return Max(scalar, a, b);
    case Op::kMin: return Min(scalar, a, b);
    case Op::kClamp: return Min(scalar, Max(scalar, a, b), in[2]);
    case Op::kExtractBits:
    case Op::kInsertBits: return BitField(op, scalar, in);
    default: return CountBits(op, scalar, a);
  }
}

}  // namespace

uint64_t EvaluateIntegerComponent(Op op, Scalar scalar, const ComponentOperands& in,
                                  EvalStatus& status) {
  if (kChecksOperands.Has(op)) Fail(status, CheckComponent(op, scalar, in));
  return Wrap(scalar, ComputeOfIntegers(op, scalar, in, status));
}

}  // namespace umber::core
