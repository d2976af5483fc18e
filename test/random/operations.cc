#include "test/random/operations.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace umber::test::random {
namespace {

int64_t Times(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}

// The result still has to be wrapped, which also settles the lowest integer over -1.
int64_t ApplyToLane(Operation operation, int64_t a, int64_t b, int64_t c) {
  using enum Operation;
  switch (operation) {
    case kAdd: return a + b;
    case kSubtract: return a - b;
    case kMultiply:
    case kMagnify: return Times(a, b);
    case kDivide: return b == 0 ? a : a / b;
    case kRemainder: return b == 0 ? 0 : a % b;
    case kAnd:
    case kBoth: return a & b;
    case kOr:
    case kEither: return a | b;
    case kXor: return a ^ b;
    case kShiftLeft: return a << (b & 31);
    case kShiftRight: return a >> (b & 31);
    case kEqual: return a == b;
    case kNotEqual: return a != b;
    case kLess: return a < b;
    case kLessEqual: return a <= b;
    case kGreater: return a > b;
    case kGreaterEqual: return a >= b;
    case kMin: return std::min(a, b);
    case kMax: return std::max(a, b);
    case kNegate: return -a;
    case kComplement: return ~a;
    case kNot: return a == 0;
    case kAbs: return std::abs(a);
    case kCountBits: return std::popcount(static_cast<uint32_t>(a));
    case kHighestBit: return 31 - std::countl_zero(static_cast<uint32_t>(a));
    case kSelect: return c != 0 ? b : a;
    case kConvert: return a;
    default: throw std::logic_error("the operation is not lane by lane");
  }
}

// The nearest number that both a float and the other type hold.
int64_t Saturate(int64_t number, Scalar to) {
  if (to == Scalar::kInt) return std::clamp<int64_t>(number, INT32_MIN, 0x7FFFFF80);
  if (to == Scalar::kUint) return std::clamp<int64_t>(number, 0, 0xFFFFFF00);
  return number;
}

// Both are stored by rows, and `a` has `inner` columns.
Lanes MultiplyMatrices(const Lanes& a, const Lanes& b, size_t inner) {
  const size_t columns = b.size() / inner;
  Lanes product(a.size() / inner * columns);
  for (size_t i = 0; i < product.size(); ++i) {
    for (size_t k = 0; k < inner; ++k) {
      const int64_t term = Times(a[i / columns * inner + k], b[k * columns + i % columns]);
      product[i] += static_cast<int32_t>(term);
    }
  }
  return product;
}

Lanes ApplyUnwrapped(const Expression& expression, std::vector<Lanes> values, Language language) {
  const Lanes& first = values[0];
  Lanes result(expression.type->LaneCount());
  switch (expression.operation) {
    case Operation::kAny: return {std::ranges::max(first)};
    case Operation::kAll: return {std::ranges::min(first)};
    case Operation::kDot: return MultiplyMatrices(first, values[1], first.size());
    case Operation::kMatrixProduct: {
      const int right = language == Language::kHlsl ? 1 : 0;
      return MultiplyMatrices(values[1 - right], values[right],
                              expression.operands[right].type->count);
    }
    case Operation::kTranspose: {
      const size_t rows = expression.type->count;
      const size_t columns = expression.type->element->count;
      for (size_t i = 0; i < result.size(); ++i)
        result[i] = first[i % columns * rows + i / columns];
      return result;
    }
    case Operation::kSelect:
      // HLSL's has the same operands in reverse.
      if (language == Language::kHlsl) std::swap(values[0], values[2]);
      break;
    case Operation::kConvert:
      if (expression.operands[0].type->scalar != Scalar::kFloat) break;
      for (int64_t& lane : values[0]) lane = Saturate(lane, expression.type->scalar);
      break;
    default: break;
  }
  values.resize(3, {0});
  for (size_t i = 0; i < result.size(); ++i) {
    const auto lane = [&](int operand) { return values[operand][i % values[operand].size()]; };
    result[i] = ApplyToLane(expression.operation, lane(0), lane(1), lane(2));
  }
  return result;
}

}  // namespace

Lanes Apply(const Expression& expression, std::vector<Lanes> values, Language language) {
  Lanes result = ApplyUnwrapped(expression, std::move(values), language);
  for (int64_t& lane : result) lane = Wrap(expression.type->scalar, lane);
  return result;
}

}  // namespace umber::test::random
