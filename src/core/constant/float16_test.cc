#include "core/constant/float16.h"

#include "gtest/gtest.h"

namespace umber::core {
namespace {

TEST(Float16, DecodesKnownPatterns) {
  EXPECT_EQ(FromHalfBits(0x3c00), 1);
  EXPECT_EQ(FromHalfBits(0xc100), -2.5);
  EXPECT_EQ(FromHalfBits(0x7bff), 65504);
  EXPECT_EQ(FromHalfBits(0x0400), 0x1p-14);
  EXPECT_EQ(FromHalfBits(0x0001), 0x1p-24);
  EXPECT_EQ(FromHalfBits(0xfc00), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(FromHalfBits(0x7c01)));
}

TEST(Float16, EveryNumberSurvivesARoundTrip) {
  for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
    if ((bits & 0x7fff) > 0x7c00) continue;
    ASSERT_EQ(ToHalfBits(FromHalfBits(bits)), bits);
  }
}

TEST(Float16, RoundsTiesToEven) {
  EXPECT_EQ(ToHalfBits(2049), 0x6800);
  EXPECT_EQ(ToHalfBits(2051), 0x6802);
  EXPECT_EQ(ToHalfBits(2047.5), 0x6800);
  EXPECT_EQ(ToHalfBits(0x1p-25), 0);
  EXPECT_EQ(ToHalfBits(0x1.8p-24), 2);
  EXPECT_EQ(ToHalfBits(65519), 0x7bff);
  EXPECT_EQ(ToHalfBits(65520), 0x7c00);
}

TEST(Float16, RoundToFloatRefusesWhatIsBeyondTheFiniteRange) {
  EXPECT_EQ(RoundToFloat(Scalar::kF16, -65504), -65504);
  EXPECT_EQ(RoundToFloat(Scalar::kF16, 65505), std::nullopt);
  EXPECT_EQ(RoundToFloat(Scalar::kF32, 0.1), 0x1.99999ap-4);
  EXPECT_EQ(RoundToFloat(Scalar::kF32, 0x1.ffffffp127), std::nullopt);
  EXPECT_EQ(RoundToFloat(Scalar::kF64, std::nan("")), std::nullopt);
}

}  // namespace
}  // namespace umber::core
