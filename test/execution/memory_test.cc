// What variables start with, and how values are laid out in memory.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

constexpr int kPad = 99;

TEST(ExecutionMemory, VariablesStartAtZeroEachTimeTheyAreDeclared) {
  ExpectValues({R"(
    struct Mixed { flag: bool, matrix: mat2x2f, numbers: array<u32, 40> }
    var<private> untouched: Mixed;
    var<private> given = vec2(3, 4);
    fn scalars(rounds: u32) -> u32 {
      var sum: u32;
      for (var k = 0u; k < rounds; k++) {
        var fresh: u32;
        var one = 1u;
        fresh += 10;
        one++;
        sum += fresh + one;
      }
      return sum;
    }
    fn aggregates(rounds: u32) -> u32 {
      var sum = 0u;
      for (var k = 0u; k < rounds; k++) {
        var fresh: Mixed;
        fresh.numbers[k] += 1;
        sum += fresh.numbers[0] + u32(fresh.flag);
        fresh.flag = true;
      }
      return sum;
    })"},
               {{"untouched.numbers[u(39)] + u32(untouched.flag)", {0}},
                {"given", {3, 4}},
                {"scalars(u(3))", {36}},
                {"aggregates(u(3))", {1}}});
}

// Lavapipe hands one workgroup's memory to the next, and each leaves it dirty.
TEST(ExecutionMemory, WorkgroupMemoryStartsAtZero) {
  constexpr uint32_t kWorkgroups = 256;
  const Buffer counts({0, 0});
  Dispatch({R"(
    struct Cell { flag: bool, counters: array<atomic<u32>, 3>, matrix: mat2x2f }
    override length = 19;
    var<workgroup> scalar: u32;
    var<workgroup> counter: atomic<u32>;
    var<workgroup> grid: array<array<u32, 5>, 19>;
    var<workgroup> cells: array<Cell, 19>;
    var<workgroup> sized: array<u32, length>;
    struct Counts { checked: atomic<u32>, dirty: atomic<u32> }
    @group(0) @binding(0) var<storage, read_write> counts: Counts;

    fn is_dirty(k: u32) -> bool {
      var bits = scalar | atomicLoad(&counter) | sized[k];
      for (var j = 0; j < 5; j++) { bits |= grid[k][j] | atomicLoad(&cells[k].counters[j % 3]); }
      return bits != 0 || cells[k].flag || cells[k].matrix[1].y != 0;
    }
    fn soil(k: u32) {
      scalar = 1;
      atomicStore(&counter, 1);
      sized[k] = 1;
      for (var j = 0; j < 5; j++) {
        grid[k][j] = 1;
        atomicStore(&cells[k].counters[j % 3], 1);
      }
      cells[k].flag = true;
      cells[k].matrix[1].y = 1;
    }
    @compute @workgroup_size(2, 3, 2) fn main(@builtin(local_invocation_id) id: vec3u) {
      let first = all(id == vec3(0));
      for (var k = 0u; first && k < 19; k++) {
        atomicAdd(&counts.checked, 1);
        atomicAdd(&counts.dirty, u32(is_dirty(k)));
      }
      workgroupBarrier();
      for (var k = 0u; first && k < 19; k++) { soil(k); }
    })",
            {Storage(counts)}},
           {kWorkgroups, 1, 1});
  EXPECT_TRUE(Holds(counts.Read(), {kWorkgroups * 19, 0}));
}

TEST(ExecutionMemory, StoresLeavePaddingAlone) {
  const Buffer buffer(Words(32, kPad));
  Dispatch({R"(
    struct Inner { @size(8) a: u32, b: u32, c: vec2u }
    struct Outer {
      first: u32, vectors: array<vec3u, 2>, matrix: mat2x3f, inner: array<Inner, 2>,
    }
    @group(0) @binding(0) var<storage, read_write> outer: Outer;
    @compute @workgroup_size(1) fn main() {
      outer = Outer(1, array(vec3(2), vec3(3)), mat2x3(vec3f(4), vec3f(5)),
                    array(Inner(6, 7, vec2(8)), Inner(9, 10, vec2(11))));
    })",
            {Storage(buffer)}});
  EXPECT_TRUE(Holds(buffer.Read(), {1,   kPad, kPad, kPad,                       // first
                                    2,   2,    2,    kPad, 3,   3,   3,   kPad,  // vectors
                                    4.0, 4.0,  4.0,  kPad, 5.0, 5.0, 5.0, kPad,  // matrix
                                    6,   kPad, 7,    kPad, 8,   8,               // inner[0]
                                    9,   kPad, 10,   kPad, 11,  11}));
}

TEST(ExecutionMemory, CopiesBetweenBuffersLeavePaddingAlone) {
  const Buffer target(Words(8, kPad));
  Dispatch({R"(
    @group(0) @binding(0) var<storage, read_write> copy: array<vec3u, 2>;
    @group(0) @binding(1) var<uniform> original: array<vec3u, 2>;
    @compute @workgroup_size(1) fn main() { copy = original; })",
            {Storage(target), Uniform(Sequence(0, 8))}});
  EXPECT_TRUE(Holds(target.Read(), {0, 1, 2, kPad, 4, 5, 6, kPad}));
}

// Each word of the buffer holds its own position.
void ExpectLayout(const std::string& declarations, const std::vector<Row>& rows) {
  const Words positions = Sequence(0.0, 64);
  const std::string source = declarations + R"(
    fn whole() -> Data { return data; }
    @group(0) @binding(0) )";
  ExpectValues({source + "var<uniform> data: Data;", {Uniform(positions)}}, rows);
  ExpectValues({source + "var<storage> data: Data;", {Storage(Buffer(positions))}}, rows);
}

TEST(ExecutionMemory, MatricesOfTwoRowsAreTightlyPacked) {
  ExpectLayout("struct Data { head: f32, matrix: mat3x2f, tail: f32, list: array<mat4x2f, 2> }",
               {{"data.matrix[1]", {4.0, 5.0}},
                {"data.matrix[u(2)]", {6.0, 7.0}},
                {"data.matrix[u(3)][u(1)]", {7.0}},
                {"data.matrix * vec3(1, 10, 100)", {642.0, 753.0}},
                {"data.tail", {8.0}},
                {"data.list[u(1)][u(2)]", {22.0, 23.0}},
                {"whole().list[u(1)][3]", {24.0, 25.0}}});
  ExpectLayout("alias Data = mat2x2f;",
               {{"data[u(1)]", {2.0, 3.0}}, {"determinant(data)", {-2.0}}});
}

TEST(ExecutionMemory, ArraysKeepSmallStrides) {
  ExpectLayout(
      "struct Data { head: f32, scalars: array<f32, 5>, pairs: array<vec2f, 3>, tail: f32 }",
      {{"vec2(data.scalars[1], data.scalars[u(4)])", {2.0, 5.0}},
       {"data.scalars", {1.0, 2.0, 3.0, 4.0, 5.0}},
       {"data.pairs[u(2)]", {10.0, 11.0}},
       {"data.pairs[u(1)][u(1)]", {9.0}},
       {"whole().pairs[u(1)]", {8.0, 9.0}},
       {"data.tail", {12.0}}});
  ExpectLayout("alias Data = array<array<f32, 3>, 2>;",
               {{"data[u(1)][u(1)]", {4.0}}, {"whole()[1]", {3.0, 4.0, 5.0}}});
}

TEST(ExecutionMemory, NestedStructsFollowSizeAndAlign) {
  ExpectLayout(R"(
    struct Small { a: f32, b: f32, c: f32 }
    struct Wide { vector: vec3f, packed: f32, @size(48) matrix: mat2x3f, @align(32) last: f32 }
    struct Data { head: f32, small: Small, smalls: array<Small, 2>, wide: array<Wide, 2> })",
               {{"data.small.c", {3.0}},
                {"data.smalls[u(1)].b", {8.0}},
                {"data.wide[0].vector", {16.0, 17.0, 18.0}},
                {"data.wide[u(1)].packed", {43.0}},
                {"data.wide[u(1)].matrix[u(1)]", {48.0, 49.0, 50.0}},
                {"whole().wide[1].last", {56.0}}});
}

TEST(ExecutionMemory, ImmediateData) {
  ExpectValues({.source = R"(
    struct Data { scalar: i32, vector: vec3f, matrix: mat2x2f }
    var<immediate> data: Data;
    fn whole() -> Data { return data; })",
                .immediates = {-1, kPad, kPad, kPad, 2.0, 3.0, 4.0, kPad, 5.0, 6.0, 7.0, 8.0}},
               {{"data.scalar", {-1}},
                {"data.vector[u(9)]", {4.0}},
                {"data.matrix[u(1)]", {7.0, 8.0}},
                {"whole().vector", {2.0, 3.0, 4.0}}});
  ExpectValues({.source = "var<immediate> bare: u32;", .immediates = {7}}, {{"bare", {7}}});
}

// Versions differ in how aggregates are copied and selected, and in what an entry point lists.
TEST(ExecutionMemory, EverySpirvVersionCopiesAggregates) {
  for (const SpirvVersion version :
       {SpirvVersion::k1_3, SpirvVersion::k1_4, SpirvVersion::k1_5, SpirvVersion::k1_6}) {
    SCOPED_TRACE(static_cast<int>(version));
    const Buffer result(Words(8, kPad));
    Dispatch({.source = R"(
      struct Data { pairs: array<vec2u, 2>, vector: vec3u }
      @group(0) @binding(0) var<storage, read_write> result: Data;
      @group(0) @binding(1) var<uniform> original: Data;
      var<workgroup> common_copy: Data;
      var<private> own_copy: Data;
      @compute @workgroup_size(1) fn main() {
        common_copy = original;
        own_copy = common_copy;
        own_copy.pairs[0] = select(vec2(8u), vec2(9u), original.vector.x == 4);
        own_copy.vector.z = dot4U8Packed(original.vector.z, 2);
        result = own_copy;
      })",
              .bindings = {Storage(result), Uniform(Sequence(0, 8))},
              .options = {.spirv = {.version = version}}});
    EXPECT_TRUE(Holds(result.Read(), {9, 9, 2, 3, 4, 5, 12, kPad}));
  }
}

}  // namespace
}  // namespace umber::test
