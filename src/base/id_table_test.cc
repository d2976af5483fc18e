#include "base/id_table.h"

#include <gtest/gtest.h>

#include "base/overlay.h"

namespace umber {
namespace {

enum class RowId : uint32_t {};

TEST(IdTableTest, KeepsItemsInPlaceAsItGrows) {
  IdTable<RowId, uint32_t> table;
  uint32_t& first = table[RowId{3}];
  for (uint32_t i = 0; i < 100'000; i += 997) table[RowId{i}] = i + 1;
  first = 7;
  EXPECT_EQ(table.Get(RowId{3}), 7);
  EXPECT_EQ(table.Get(RowId{997 * 50}), 997 * 50 + 1);
  EXPECT_EQ(table.Get(RowId{997 * 50 + 1}), 0);
  EXPECT_EQ(table.Get(RowId{5'000'000}), 0);
}

TEST(CopyOnWriteTableTest, LeavesTheFrozenTableAsItWas) {
  for (const uint32_t count : {1, 31, 32, 33, 64, 200}) {
    CopyOnWriteTable<RowId, uint32_t> frozen;
    for (uint32_t i = 0; i < count; ++i) frozen.Add(i);
    for (const uint32_t shift : {1000, 2000}) {
      CopyOnWriteTable<RowId, uint32_t> overlay(&frozen);
      for (uint32_t i = count; i < count + 70; ++i) EXPECT_EQ(overlay.Add(i), RowId{i});
      for (uint32_t i = 0; i < overlay.size(); i += 2) overlay.Edit(RowId{i}) += shift;
      for (uint32_t i = 0; i < overlay.size(); ++i) {
        EXPECT_EQ(overlay[RowId{i}], i % 2 == 0 ? i + shift : i);
      }
    }
    for (uint32_t i = 0; i < count; ++i) EXPECT_EQ(frozen[RowId{i}], i);
  }
}

}  // namespace
}  // namespace umber
