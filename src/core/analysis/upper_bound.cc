#include "core/analysis/upper_bound.h"

#include <algorithm>
#include <limits>

namespace umber::core {
namespace {

constexpr uint64_t kUnknown = std::numeric_limits<uint32_t>::max();
constexpr uint64_t kMaxSigned = std::numeric_limits<int32_t>::max();
constexpr int kMaxDepth = 4;

uint64_t Bound(Rewriter& b, Value value, int depth) {
  const Body& body = b.old_function().body;
  const TypeId type = b.module().TypeOf(body, value);
  if (type != kU32 && type != kI32) return kUnknown;
  if (value.is_constant()) return static_cast<uint32_t>(b.constants()[value.constant()].bits);
  if (depth == kMaxDepth) return kUnknown;

  const Instruction source = body[value.local()];
  const auto bound = [&](uint32_t operand) {
    return Bound(b, source.argument(operand), depth + 1);
  };
  // Signed operations agree with unsigned ones only on values that are not negative.
  const uint64_t limit = type == kU32 ? kUnknown : kMaxSigned;
  switch (source.op) {
    case Op::kLoad:
      if (!b.old_function().features.Has(Op::kEndLoop)) return kUnknown;
      return b.old_loops().CounterBound(value.local()).value_or(kUnknown);
    case Op::kLet:
    case Op::kBitcast:
    case Op::kConvert: return bound(0);
    case Op::kAnd: return std::min(bound(0), bound(1));
    case Op::kAdd: return std::min(bound(0) + bound(1), kUnknown);
    case Op::kMul: return std::min(bound(0) * bound(1), kUnknown);
    case Op::kMin: return type == kU32 ? std::min(bound(0), bound(1)) : kUnknown;
    case Op::kClamp: return std::max(bound(1), bound(2)) <= limit ? bound(2) : kUnknown;
    case Op::kDiv:
    case Op::kDivGuarded:
    case Op::kRem:
    case Op::kRemGuarded:
    case Op::kShr:
    case Op::kShrGuarded: {
      if (!source.rhs().is_constant()) return kUnknown;
      const uint64_t lhs = bound(0);
      const uint64_t rhs = static_cast<uint32_t>(b.constants()[source.rhs().constant()].bits);
      if (lhs > limit || rhs > limit || rhs == 0) return kUnknown;
      if (source.op == Op::kShr || source.op == Op::kShrGuarded) return lhs >> rhs % 32;
      if (source.op == Op::kDiv || source.op == Op::kDivGuarded) return lhs / rhs;
      return std::min(lhs, rhs - 1);
    }
    default: return kUnknown;
  }
}

}  // namespace

uint32_t UpperBound(Rewriter& b, Value value) { return static_cast<uint32_t>(Bound(b, value, 0)); }

}  // namespace umber::core
