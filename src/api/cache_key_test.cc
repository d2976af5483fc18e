#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "umber/umber.h"

namespace umber {
namespace {

template <typename Options>
void ExpectDistinctKeys(const std::vector<Options>& all) {
  std::set<std::string> keys;
  for (size_t i = 0; i < all.size(); ++i) {
    EXPECT_TRUE(keys.insert(CacheKey(all[i])).second) << "row " << i;
  }
}

TEST(CacheKeyTest, ReadOptionsThatDifferHaveDifferentKeys) {
  using Names = std::vector<std::string>;
  ExpectDistinctKeys<ReadOptions>({{},
                                   {.file_name = "a"},
                                   {.extensions = EmptyList()},
                                   {.extensions = Names{""}},
                                   {.extensions = Names{"a", "bc"}},
                                   {.extensions = Names{"ab", "c"}},
                                   {.language_features = EmptyList()},
                                   {.limits = {.instantiation_steps = 1}},
                                   {.validate_ir = true}});
}

TEST(CacheKeyTest, GenerateOptionsThatDifferHaveDifferentKeys) {
  ExpectDistinctKeys<GenerateOptions>({{},
                                       {.format = Format::kHlsl},
                                       {.entry_point = "a"},
                                       {.new_entry_point_name = "a"},
                                       {.overrides = {{"a", 0.0}}},
                                       {.overrides = {{"a", -0.0}}},
                                       {.overrides = {{"b", 0.0}}},
                                       {.bindings = {{.from = {0, 1}}}},
                                       {.bindings = {{.to = {0, 1}}}},
                                       {.bindings = {{.second_plane = ResourceSlot()}}},
                                       {.bindings = {{.parameters = ResourceSlot()}}},
                                       {.robustness = false},
                                       {.spirv = {.depth_range_offset = 0}},
                                       {.spirv = {.open_overrides = true}},
                                       {.hlsl = {.fragment_locations = std::vector<uint32_t>()}},
                                       {.debug = {.command_line = "a"}},
                                       {.limits = {.output_bytes = 1}},
                                       {.split_sweeps = true}});
}

TEST(CacheKeyTest, HoldsTheReleaseButNotTheObserver) {
  const GenerateOptions plain = {.entry_point = "main", .overrides = {{"a", 1}}};
  GenerateOptions observed = plain;
  observed.observer.on_time = [](std::string_view, uint64_t) {};
  EXPECT_EQ(CacheKey(plain), CacheKey(observed));
  EXPECT_NE(CacheKey(plain).find(Version()), std::string::npos);
}

}  // namespace
}  // namespace umber
