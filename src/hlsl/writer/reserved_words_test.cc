#include <gtest/gtest.h>

#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {
namespace {

using text::Reservation;

TEST(ReservedWords, KnowsKeywordsAndTheShapesOfScalars) {
  for (const char* word : {"cbuffer", "in", "xor_eq", "Texture2DMS", "half", "float4", "int1x1",
                           "min16float2x3", "uint16_t4", "TECHNIQUE", "Pass", "texture2D"}) {
    EXPECT_EQ(ReservationOf(word), Reservation::kKeyword) << word;
  }
}

TEST(ReservedWords, TellsIntrinsicsApart) {
  for (const char* word : {"lerp", "AcceptHitAndEndSearch", "vk", "atan2", "RAY_FLAG_NONE"}) {
    EXPECT_EQ(ReservationOf(word), Reservation::kPredeclared) << word;
  }
}

TEST(ReservedWords, LeavesNearMisses) {
  for (const char* word : {"x", "x1", "x1x1", "Lerp", "float5", "float4x", "float44", "in2"}) {
    EXPECT_EQ(ReservationOf(word), Reservation::kNone) << word;
  }
}

}  // namespace
}  // namespace umber::hlsl::writer
