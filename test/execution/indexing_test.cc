// Indices out of range. WGSL allows several results, and lavapipe gives one of them, zero, for a
// buffer by itself. So these tests ask for Umber's own: the last element.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

// The members around the array, vector and matrix show a stray access.
const std::string kGuarded = R"(
  struct Guarded {
    before: vec4i, elements: array<vec4i, 2>, vector: vec3i, between: i32, matrix: mat2x4f,
    after: vec4i,
  }
  const initial = Guarded(vec4(1), array(vec4(2), vec4(3)), vec3(4, 5, 6), 7,
                          mat2x4(vec4f(8), vec4(9, 10, 11, 12)), vec4(13));
)";

const Words kInitial = {1, 1, 1,   1,   2,   2,   2,   2,    3,    3,    3,  3,  4,  5,
                        6, 7, 8.0, 8.0, 8.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13, 13, 13, 13};

const std::vector<Row> kReads = {
    {"data.elements[i(0)].x", {2}},     {"data.elements[i(1)].x", {3}},
    {"data.elements[i(2)].x", {3}},     {"data.elements[u(0x40000000)].x", {3}},
    {"data.elements[i(-1)].x", {3}},    {"data.vector[i(1)]", {5}},
    {"data.vector[u(3)]", {6}},         {"data.vector[i(-4)]", {6}},
    {"data.matrix[u(0)].x", {8.0}},     {"data.matrix[u(2)].x", {9.0}},
    {"data.matrix[i(9)][u(4)]", {12.0}}};

TEST(ExecutionIndexing, AnIndexFollowsASwizzleOfABuffersVector) {
  ExpectValues(
      {kGuarded + "@group(0) @binding(0) var<storage> data: Guarded;", {Storage(Buffer(kInitial))}},
      {{"data.vector.zxy[i(0)]", {6}},
       {"data.vector.yz[u(1)]", {6}},
       {"data.matrix[1].wzyx.xw[i(1)]", {9.0}}});
}

TEST(ExecutionIndexing, ReadsStayInsideBuffers) {
  ExpectValues(
      {kGuarded + "@group(0) @binding(0) var<storage> data: Guarded;", {Storage(Buffer(kInitial))}},
      kReads);
  ExpectValues(
      {kGuarded + "@group(0) @binding(0) var<uniform> data: Guarded;", {Uniform(kInitial)}},
      kReads);
  ExpectValues({kGuarded + "var<private> data = initial;"}, kReads);
}

TEST(ExecutionIndexing, ReadsStayInsideValues) {
  ExpectValues({kGuarded + "const data = initial;"}, kReads);
  ExpectValues({}, {{"array(i(1), 2, 3)[u(1)]", {2}},
                    {"array(i(1), 2, 3)[u(3)]", {3}},
                    {"vec3(i(1), 2, 3)[i(-1)]", {3}},
                    {"mat2x2(f(1), 2, 3, 4)[u(2)]", {3.0, 4.0}}});
}

TEST(ExecutionIndexing, WritesStayInsideEachAddressSpace) {
  const struct {
    std::string global, local;
  } places[] = {{"", "var data: Guarded;"},
                {"var<private> data: Guarded;", ""},
                {"var<workgroup> data: Guarded;", ""},
                {"@group(0) @binding(2) var<storage, read_write> data: Guarded;", ""}};
  for (const auto& place : places) {
    const Buffer result(Words(kInitial.size(), 0));
    Dispatch({kGuarded + place.global + R"(
      @group(0) @binding(0) var<storage, read_write> result: Guarded;
      @group(0) @binding(1) var<uniform> two: i32;
      @compute @workgroup_size(1) fn main() {)" +
                  place.local + R"(
        data = initial;
        data.elements[two] = vec4(20);
        data.elements[1 - two][two * 2] += 1;
        data.vector[two + 1] = 22;
        data.matrix[two][u32(two) << 29] = 23;
        result = data;
      })",
              {Storage(result), Uniform({2}), Storage(Buffer(kInitial))}});
    EXPECT_TRUE(
        Holds(result.Read(), {1,  1, 1,   1,   2,   2,   2,   2,    20,   20,   20, 21, 4,  5,
                              22, 7, 8.0, 8.0, 8.0, 8.0, 9.0, 10.0, 11.0, 23.0, 13, 13, 13, 13}))
        << place.global << place.local;
  }
}

TEST(ExecutionIndexing, RuntimeSizedArraysEndWithTheirBuffer) {
  const Buffer bare({1, 2, 3});
  const Buffer tail({1, 0, 2, 3, 4, 5, 6});  // The last word is not a whole element.
  const Buffer counters({1, 2});
  ExpectValues({R"(
    struct Tail { head: u32, pairs: array<vec2u> }
    @group(0) @binding(0) var<storage, read_write> bare: array<u32>;
    @group(0) @binding(1) var<storage, read_write> tail: Tail;
    @group(0) @binding(2) var<storage, read_write> counters: array<atomic<u32>>;
    fn write(index: i32) -> u32 {
      bare[index] = 30;
      tail.pairs[index].y = 50;
      return atomicAdd(&counters[index], 10);
    })",
                {Storage(bare), Storage(tail), Storage(counters)}},
               {{"vec2(arrayLength(&bare), arrayLength(&tail.pairs))", {3, 2}},
                {"vec4(bare[u(1)], bare[u(3)], bare[i(-1)], bare[100])", {2, 3, 3, 3}},
                {"tail.pairs[u(2)]", {4, 5}},
                {"write(i(3))", {2}}});
  EXPECT_TRUE(Holds(bare.Read(), {1, 2, 30}));
  EXPECT_TRUE(Holds(tail.Read(), {1, 0, 2, 3, 4, 50, 6}));
  EXPECT_TRUE(Holds(counters.Read(), {1, 12}));
}

// Robustness may skip a clamp only where the index cannot be out of range.
TEST(ExecutionIndexing, IndicesThatOnlyLookBoundedAreClamped) {
  ExpectValues({R"(
    struct Data { elements: array<i32, 4>, after: array<i32, 8> }
    @group(0) @binding(0) var<storage> data: Data;
    fn sum_one_too_many() -> i32 {
      var sum = 0;
      for (var k = 0; k <= 4; k++) { sum += data.elements[k]; }
      return sum;
    })",
                {Storage(Buffer(Sequence(1, 12)))}},
               {{"data.elements[u(4) & 4]", {4}},
                {"data.elements[u(4) % 5]", {4}},
                {"data.elements[i(-1) % 4]", {4}},
                {"data.elements[min(i(-1), 3)]", {4}},
                {"data.elements[u(0xFFFFFFFF) >> 29]", {4}},
                {"sum_one_too_many()", {14}}});
}

TEST(ExecutionIndexing, WithoutRobustnessIndicesInRangeStillWork) {
  ExpectValues(
      {.source = kGuarded + "var<private> data = initial;", .options = {.robustness = false}},
      {{"data.elements[i(1)].x", {3}}, {"initial.matrix[u(1)][i(2)]", {11.0}}});
}

}  // namespace
}  // namespace umber::test
