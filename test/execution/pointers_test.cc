// Pointers as parameters, and as views of untyped buffers.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

TEST(ExecutionPointers, ParametersReachPartsOfVariablesInEachAddressSpace) {
  const struct {
    std::string pointer, globals, locals;
  } spaces[] = {{"function, Pair", "", "var a: Grid; var b: Pair;"},
                {"private, Pair", "var<private> a: Grid; var<private> b: Pair;", ""},
                {"workgroup, Pair", "var<workgroup> a: Grid; var<workgroup> b: Pair;", ""},
                {"storage, Pair, read_write",
                 R"(@group(0) @binding(0) var<storage, read_write> a: Grid;
          @group(0) @binding(1) var<storage, read_write> b: Pair;)",
                 ""}};
  for (const auto& space : spaces) {
    SCOPED_TRACE(space.pointer);
    ExpectValues({"alias Pointer = ptr<" + space.pointer + ">;" + space.globals + R"(
      alias Pair = array<u32, 2>;
      struct Grid { head: u32, rows: array<Pair, 3> }
      fn add(p: Pointer, k: u32, amount: u32) { p[k] += amount; }
      fn add_to_both(p: Pointer, amount: u32) { add(p, 0, amount); add(p, 1, 2 * amount); }
      fn run() -> array<u32, 8> {)" +
                      space.locals + R"(
        var row = u(1);
        let chosen = &a.rows[row];
        row = 0;  // The pointer keeps its index.
        add_to_both(chosen, 1);
        add_to_both(&a.rows[u(7)], 10);
        add_to_both(&b, 100);
        add(&a.rows[row], u(5), 7);
        return array(a.rows[0][0], a.rows[0][1], a.rows[1][0], a.rows[1][1], a.rows[2][0],
                     a.rows[2][1], b[0], b[1]);
      })",
                  {Storage(Buffer(Words(7, 0))), Storage(Buffer(Words(2, 0)))}},
                 {{"run()", {0, 7, 1, 2, 10, 20, 100, 200}}});
  }
}

TEST(ExecutionPointers, ParametersReachUniformsAndRuntimeSizedArrays) {
  ExpectValues(
      {R"(
    struct Tail { head: u32, words: array<u32> }
    @group(0) @binding(0) var<uniform> matrices: array<mat2x2f, 2>;
    @group(0) @binding(1) var<storage> bare: array<u32>;
    @group(0) @binding(2) var<storage> tail: Tail;
    fn read(p: ptr<uniform, vec2f>) -> vec2f { return *p; }
    fn column(p: ptr<uniform, mat2x2f>, k: u32) -> vec2f { return read(&p[k]); }
    fn length_and_last(p: ptr<storage, array<u32>>) -> vec2u {
      return vec2(arrayLength(p), p[u(50)]);
    })",
       {Uniform(Sequence(0.0, 8)), Storage(Buffer({1, 2})), Storage(Buffer({3, 4, 5, 6}))}},
      {{"column(&matrices[u(1)], u(1))", {6.0, 7.0}},
       {"column(&matrices[0], 1)", {2.0, 3.0}},
       {"length_and_last(&bare)", {2, 2}},
       {"length_and_last(&tail.words)", {3, 6}}});
}

TEST(ExecutionPointers, ViewsReadABufferAsAnyType) {
  const std::string source = R"(
    struct Record { id: u32, position: vec2f, columns: mat2x2f }
    @group(0) @binding(0) )";
  const Words words = {0, 1, 2, -3, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10, 11};
  const std::vector<Row> rows = {{"bufferLength(&data)", {48}},
                                 {"*bufferView<i32>(&data, 12)", {-3}},
                                 {"*bufferView<vec4f>(&data, u(16))", {4.0, 5.0, 6.0, 7.0}},
                                 {"*bufferView<vec2f>(&data, i(31))", {6.0, 7.0}},
                                 {"bufferView<Record>(&data, u(8)).columns[u(1)]", {8.0, 9.0}},
                                 {"(*bufferView<Record>(&data, u(8))).id", {2}},
                                 {"*bufferView<array<u32, 2>>(&data, u(40))", {10, 11}}};
  ExpectValues({source + "var<storage> data: buffer;", {Storage(Buffer(words))}}, rows);
  ExpectValues({source + "var<uniform> data: buffer<48>;", {Uniform(words)}}, rows);
}

TEST(ExecutionPointers, ViewsOfArraysHaveTheirOwnLength) {
  ExpectValues({R"(
    struct Tail { head: vec2u, words: array<u32> }
    @group(0) @binding(0) var<storage> data: buffer<64>;
    fn unsized_length(p: ptr<storage, buffer>) -> u32 { return bufferLength(p); }
    fn narrowed_length(p: ptr<storage, buffer<24>>) -> u32 { return unsized_length(p); }
    fn last(p: ptr<storage, array<u32>>) -> u32 { return p[u(1000)]; })",
                {Storage(Buffer(Sequence(0, 20)))}},
               {{"vec2(unsized_length(&data), narrowed_length(&data))", {64, 24}},
                {"arrayLength(bufferView<array<vec2u>>(&data, u(16)))", {6}},
                {"arrayLength(&bufferView<Tail>(&data, u(16)).words)", {10}},
                {"arrayLength(bufferArrayView<array<vec2u>>(&data, u(8), u(28)))", {3}},
                {"last(bufferArrayView<array<u32>>(&data, u(8), u(12)))", {4}},
                {"last(bufferView<array<u32>>(&data, u(8)))", {15}}});
}

TEST(ExecutionPointers, ViewsWriteOnlyTheirOwnBytes) {
  const Buffer buffer(Sequence(0, 12));
  Dispatch({R"(
    enable f16;
    struct Padded { a: u32, b: vec2f }
    @group(0) @binding(0) var<storage, read_write> data: buffer;
    var<workgroup> scratch: buffer<16>;
    @compute @workgroup_size(1) fn main() {
      *bufferView<Padded>(&data, 8) = Padded(20, vec2(21, 22));
      *bufferView<f16>(&data, 26) = 1h;
      *bufferView<vec2u>(&scratch, 8) = vec2(23, 24);
      *bufferView<vec3u>(&data, 32) = bufferView<vec4u>(&scratch, 0).yzw;
    })",
            {Storage(buffer)}});
  EXPECT_TRUE(Holds(buffer.Read(), {0, 1, 20, 3, 21.0, 22.0, 0x3C000006, 7, 0, 23, 24, 11}));
}

TEST(ExecutionPointers, AViewOutOfRangeWritesNothingBeyondItsBuffer) {
  const Buffer buffer({0, 0, 0, 0, 1, 2, 3, 4});
  Dispatch({R"(
    @group(0) @binding(0) var<storage, read_write> data: buffer<16>;
    @group(0) @binding(1) var<uniform> eight: u32;
    @compute @workgroup_size(1) fn main() {
      *bufferView<vec2u>(&data, 2 * eight) = vec2(0);
      *bufferView<array<u32, 4>>(&data, eight) = array<u32, 4>();
      bufferArrayView<array<u32>>(&data, eight, 3 * eight)[5] = 0;
    })",
            {Storage(buffer), Uniform({8})}});
  EXPECT_TRUE(Holds(buffer.Read(), {0, 0, 0, 0, 1, 2, 3, 4}));
}

TEST(ExecutionPointers, AnIdleParameterUndoesNoWriteToItsVariable) {
  ExpectValues({R"(
    alias Pointer = ptr<function, i32>;
    struct Pair { a: i32, b: i32 }
    var<private> shared_value: i32;
    fn write_by_name(idle: ptr<private, i32>) { shared_value = i(5); }
    fn write_first(p: Pointer, idle: Pointer) { *p = i(1); }
    fn write_last(idle: Pointer, n: i32, p: Pointer) { write_first(p, idle); *p += n; }
    fn by_name() -> i32 { write_by_name(&shared_value); return shared_value; }
    fn twice() -> vec2i {
      var x = 0;
      var y = 0;
      write_first(&x, &x);
      write_last(&y, 2, &y);
      return vec2(x, y);
    }
    fn members() -> vec2i {
      var pair: Pair;
      write_first(&pair.a, &pair.b);
      write_last(&pair.a, 6, &pair.b);
      return vec2(pair.a, pair.b);
    })"},
               {{"by_name()", {5}}, {"twice()", {1, 3}}, {"members()", {1, 7}}});
}

TEST(ExecutionPointers, AStaticObjectIsReachedDirectlyAndAStaticArgumentIsCopied) {
  ExpectValues(Hlsl(R"(
    struct Pair { int a; int b; void fill(); };
    static Pair pair;
    static int count;
    void fill_b() { pair.b = i(2); }
    void Pair::fill() { a = i(1); fill_b(); }
    int2 filled() { pair.fill(); return int2(pair.a, pair.b); }
    int set(inout int p) { p = i(7); int seen = count; count = 4; return seen; }
    int2 copied() { int seen = set(count); return int2(seen, count); })"),
               {{"filled()", {1, 2}}, {"copied()", {0, 7}}});
}

}  // namespace
}  // namespace umber::test
