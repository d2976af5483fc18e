// What WGSL cannot reach: wide and narrow integers, long vectors, and the values of failures.
// test/wgsl/constants has the rest.
#include "core/constant/evaluate.h"

#include <cmath>
#include <vector>

#include "core/ir/module.h"
#include "gtest/gtest.h"

namespace umber::core {
namespace {

using enum Scalar;

class EvaluateTest : public testing::Test {
 protected:
  ConstId Int(Scalar scalar, int64_t value) { return module_.constants.Int(scalar, value); }
  ConstId Float(Scalar scalar, double value) { return module_.constants.Float(scalar, value); }

  ConstId Vector(Scalar scalar, const std::vector<int64_t>& values) {
    std::vector<ConstId> components;
    components.reserve(values.size());
    for (const int64_t value : values) {
      components.push_back(IsFloat(scalar) ? Float(scalar, static_cast<double>(value))
                                           : Int(scalar, value));
    }
    return module_.constants.Composite(module_.types.Vector(scalar, values.size()), components);
  }

  // The result's type is that of the value expected.
  testing::AssertionResult Gives(Op op, const std::vector<ConstId>& operands, ConstId expected,
                                 EvalStatus status = EvalStatus::kOk) {
    const Evaluated result = Evaluate(module_, op, module_.constants.TypeOf(expected), operands);
    if (result.value == expected && result.status == status) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "bits " << module_.constants[result.value].bits
                                       << ", status " << Index(result.status);
  }

  Module module_;
};

TEST_F(EvaluateTest, IntegersWrapAtTheirOwnWidth) {
  EXPECT_TRUE(Gives(Op::kAdd, {Int(kI16, 32767), Int(kI16, 1)}, Int(kI16, -32768)));
  EXPECT_TRUE(Gives(Op::kMul, {Int(kU16, 256), Int(kU16, 257)}, Int(kU16, 256)));
  EXPECT_TRUE(Gives(Op::kSub, {Int(kI64, INT64_MIN), Int(kI64, 1)}, Int(kI64, INT64_MAX)));
  EXPECT_TRUE(Gives(Op::kNot, {Int(kU16, 1)}, Int(kU16, 0xfffe)));
}

TEST_F(EvaluateTest, TheTopBitOfAU64IsNoSign) {
  const ConstId highest = Int(kU64, -1);
  EXPECT_TRUE(Gives(Op::kDiv, {highest, Int(kU64, 2)}, Int(kU64, INT64_MAX)));
  EXPECT_TRUE(Gives(Op::kLess, {Int(kU64, 1), highest}, ConstId::kTrue));
  EXPECT_TRUE(Gives(Op::kShr, {highest, Int(kU32, 63)}, Int(kU64, 1)));
  EXPECT_TRUE(Gives(Op::kConvert, {highest}, Float(kF64, 0x1p64)));
}

TEST_F(EvaluateTest, BitOperationsKnowTheWidth) {
  EXPECT_TRUE(Gives(Op::kCountLeadingZeros, {Int(kU16, 1)}, Int(kU16, 15)));
  EXPECT_TRUE(Gives(Op::kCountOneBits, {Int(kI16, -1)}, Int(kI16, 16)));
  EXPECT_TRUE(Gives(Op::kCountTrailingZeros, {Int(kI64, 0)}, Int(kI64, 64)));
  EXPECT_TRUE(Gives(Op::kFirstLeadingBit, {Int(kU16, 0)}, Int(kU16, 0xffff)));
  EXPECT_TRUE(Gives(Op::kReverseBits, {Int(kI64, 1)}, Int(kI64, INT64_MIN)));
  EXPECT_TRUE(Gives(Op::kExtractBits, {Int(kI64, -5), Int(kU32, 0), Int(kU32, 64)}, Int(kI64, -5)));
}

TEST_F(EvaluateTest, FloatsConvertToTheNearestIntegerThatBothTypesHold) {
  EXPECT_TRUE(Gives(Op::kConvert, {Float(kF16, 65504)}, Int(kI16, 32752)));
  EXPECT_TRUE(Gives(Op::kConvert, {Float(kF64, 1e30)}, Int(kI64, INT64_MAX - 1023)));
  EXPECT_TRUE(Gives(Op::kConvert, {Float(kF64, -1e30)}, Int(kI64, INT64_MIN)));
  EXPECT_TRUE(Gives(Op::kConvert, {Float(kF64, 1e30)}, Int(kU64, -2048)));
  EXPECT_TRUE(Gives(Op::kConvert, {Float(kF64, -0.5)}, Int(kU64, 0)));
}

TEST_F(EvaluateTest, BitcastPutsLowComponentsInLowBits) {
  EXPECT_TRUE(Gives(Op::kBitcast, {Vector(kU32, {0, 0x3ff00000})}, Float(kF64, 1)));
  EXPECT_TRUE(Gives(Op::kBitcast, {Int(kU64, 0x0004'0003'ffff'0001)}, Vector(kI16, {1, -1, 3, 4})));
}

TEST_F(EvaluateTest, VectorsMayBeLong) {
  const ConstId a = Vector(kF32, {1, 2, 3, 4, 5, 6});
  EXPECT_TRUE(Gives(Op::kDot, {a, a}, Float(kF32, 91)));
  EXPECT_TRUE(Gives(Op::kScale, {a, Float(kF32, 2)}, Vector(kF32, {2, 4, 6, 8, 10, 12})));
  EXPECT_TRUE(Gives(Op::kConstruct, {Vector(kF32, {1, 2}), Vector(kF32, {3, 4, 5, 6})}, a));
}

TEST_F(EvaluateTest, AFailureStillHasTheValueThatHardwareWouldGive) {
  EXPECT_TRUE(Gives(Op::kDiv, {Float(kF32, 1), Float(kF32, 0)}, Float(kF32, HUGE_VAL),
                    EvalStatus::kOverflow));
  EXPECT_TRUE(
      Gives(Op::kShl, {Int(kU32, 1), Int(kU32, 33)}, Int(kU32, 2), EvalStatus::kShiftTooFar));
  EXPECT_TRUE(Gives(Op::kShl, {Int(kI32, 1), Int(kU32, 31)}, Int(kI32, INT32_MIN),
                    EvalStatus::kShiftOverflow));
}

TEST_F(EvaluateTest, SharedPartsOfANestedArrayAreConvertedOnce) {
  // 2^48 scalars, which could not be visited one by one.
  const auto nest = [&](Scalar scalar) {
    ConstId a = Int(scalar, 1);
    ConstId b = Int(scalar, 2);
    for (int depth = 0; depth < 48; ++depth) {
      const TypeId type = module_.types.Array(module_.constants.TypeOf(a), 2, /*stride=*/0);
      const ConstId next = module_.constants.Composite(type, std::array{a, b});
      b = module_.constants.Composite(type, std::array{b, a});
      a = next;
    }
    return a;
  };
  EXPECT_TRUE(Gives(Op::kConvert, {nest(kAbstractInt)}, nest(kU32)));
}

}  // namespace
}  // namespace umber::core
