// Tries each kind of access, in each address space, with indices that are out of range in each way.
// None may reach the guards on either side. As in indexing_test.cc, it must reach the last element.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

// Some wrap to a small offset once they are multiplied by a stride.
const std::string kWildIndices = "array(3, -1, -0x80000000, 0x7FFFFFFF, 0x40000000, 0x10000000)";
constexpr int kRounds = 6;

// Each word holds its own position. The strides are too tight for a plain uniform buffer.
const std::string kNumbered = R"(
  struct Cell { before: i32, inner: array<i32, 2>, after: i32 }
  struct Numbered {
    before: vec4i, elements: array<i32, 3>, guard_7: i32, vector: vec3i, guard_11: i32,
    matrix: mat3x2f, guard_18: vec2i, cells: array<Cell, 2>, after: vec4i,
  }
  const numbered = Numbered(vec4(0, 1, 2, 3), array(4, 5, 6), 7, vec3(8, 9, 10), 11,
                            mat3x2(12, 13, 14, 15, 16, 17), vec2(18, 19),
                            array(Cell(20, array(21, 22), 23), Cell(24, array(25, 26), 27)),
                            vec4(28, 29, 30, 31));
)";

Words NumberedWords() {
  Words words = Sequence(0, 32);
  for (int i = 12; i < 18; ++i) words[i] = 1.0 * i;
  return words;
}

Words ForEachRound(const Words& words) {
  Words all;
  for (int round = 0; round < kRounds; ++round) all.insert(all.end(), words.begin(), words.end());
  return all;
}

// In each `round`, the program's `attempt` gets a wild index, and must give the expected numbers.
void ExpectAttempts(Program program, const Words& expected) {
  program.source += "const wild = " + kWildIndices + "; const rounds = " + std::to_string(kRounds) +
                    "; const count = " + std::to_string(expected.size()) + R"(;
    var<private> round: u32;
    fn attempt_each() -> array<i32, rounds * count> {
      var results: array<i32, rounds * count>;
      for (round = 0; round < u(rounds); round++) {
        let numbers = attempt(i(wild[round]));
        for (var n = 0u; n < count; n++) { results[round * count + n] = i32(numbers[n]); }
      }
      return results;
    })";
  ExpectValues(program, {{"attempt_each()", ForEachRound(expected)}});
}

// A way to have `data`, which holds `numbered`.
struct Home {
  std::string space;  // Empty for a value.
  std::string global;
  std::string local;

  // Declares `data`, and `attempt(k)`, which runs the statements.
  Program With(const std::string& functions, const std::string& statements) const {
    const std::string access = space == "storage" ? ", read_write" : "";
    Program program = {kNumbered + global + functions + "fn attempt(k: i32) -> array<i32, 6> {" +
                       local + statements + "}"};
    if (!space.empty()) {
      program.source += "alias IntPointer = ptr<" + space + ", i32" + access + ">;";
      program.source += "alias CellPointer = ptr<" + space + ", Cell" + access + ">;";
    }
    program.bindings = {
        space == "uniform" ? Uniform(NumberedWords()) : Storage(Buffer(NumberedWords())),
        Storage(Buffer(ForEachRound(Words(32, 0))))};
    return program;
  }
};

const std::vector<Home> kWritableHomes = {
    {"function", "", "var data = numbered;"},
    {"private", "var<private> data: Numbered;", "data = numbered;"},
    {"workgroup", "var<workgroup> data: Numbered;", "data = numbered;"},
    {"storage", "@group(0) @binding(0) var<storage, read_write> data: Numbered;",
     "data = numbered;"}};

std::vector<Home> AllHomes() {
  std::vector<Home> homes = kWritableHomes;
  homes.push_back({"uniform", "@group(0) @binding(0) var<uniform> data: Numbered;"});
  return homes;
}

const std::string kReadEachPart = R"(
  return array(data.elements[k], data.elements[u32(k)], data.vector[k], i32(data.matrix[k][k]),
               data.cells[k].inner[u32(k)], data.cells[0].inner[k]);)";
const Words kLastOfEachPart = {6, 6, 10, 17, 26, 22};

TEST(ExecutionGuards, ReadsOfMemory) {
  for (const Home& home : AllHomes()) {
    SCOPED_TRACE(home.space);
    ExpectAttempts(home.With("", kReadEachPart), kLastOfEachPart);
  }
}

// It can hold no array.
TEST(ExecutionGuards, ReadsOfImmediateData) {
  ExpectAttempts({.source = R"(
    struct Data { before: vec4f, vector: vec3f, guard_7: f32, matrix: mat3x2f, after: vec4f }
    var<immediate> data: Data;
    fn lane(p: ptr<immediate, vec2f>, k: i32) -> f32 { return p[k]; }
    fn attempt(k: i32) -> vec3f {
      return vec3(data.vector[k], data.matrix[u32(k)].x, lane(&data.matrix[k], k));
    })",
                  .immediates = Sequence(0.0, 20)},
                 {6, 12, 13});
}

TEST(ExecutionGuards, ReadsOfValues) {
  const Home homes[] = {
      {"", "const data = numbered;"},
      {"", "@group(0) @binding(0) var<storage> source: Numbered;", "let data = source;"}};
  for (const Home& home : homes) {
    SCOPED_TRACE(home.global);
    ExpectAttempts(home.With("", kReadEachPart), kLastOfEachPart);
  }
}

TEST(ExecutionGuards, ReadsThroughPointers) {
  for (const Home& home : AllHomes()) {
    SCOPED_TRACE(home.space);
    ExpectAttempts(home.With(R"(
      fn read(p: IntPointer) -> i32 { return *p; }
      fn inner(p: CellPointer, k: i32) -> i32 { return read(&p.inner[k]); })",
                             R"(
      let elements = &data.elements;
      let vector = &data.vector;
      let column = &data.matrix[k];
      return array(elements[k], read(&data.elements[u32(k)]), (*vector)[k], i32(column[k]),
                   inner(&data.cells[k], k), inner(&data.cells[0], k));)"),
                   kLastOfEachPart);
  }
}

TEST(ExecutionGuards, Writes) {
  Words expected = NumberedWords();
  for (int word : {6, 10, 22, 26}) expected[word] = word + 100;
  expected[16] = -1.0;
  expected[17] = 117.0;
  for (const Home& home : kWritableHomes) {
    SCOPED_TRACE(home.space);
    const Program program = home.With(R"(
      @group(0) @binding(1) var<storage, read_write> results: array<Numbered>;
      fn add(p: IntPointer) { *p += 100; }
      fn add_inner(p: CellPointer, k: i32) { add(&p.inner[k]); })",
                                      R"(
      data.elements[k] += 99;
      data.elements[u32(k)]++;
      let vector = &data.vector;
      vector[k] = 110;
      data.matrix[u32(k)] = vec2(-1);
      data.matrix[k][k] = 117;
      data.cells[k] = numbered.cells[1];
      add_inner(&data.cells[k], k);
      add(&data.cells[0].inner[k]);
      results[round] = data;)" + kReadEachPart);
    ExpectAttempts(program, {106, 106, 110, 117, 126, 122});
    EXPECT_TRUE(Holds(program.bindings[1].buffer->Read(), ForEachRound(expected)));
  }
}

TEST(ExecutionGuards, Atomics) {
  for (const std::string declaration :
       {"var<workgroup>", "@group(0) @binding(0) var<storage, read_write>"}) {
    SCOPED_TRACE(declaration);
    ExpectAttempts({declaration + R"( data: Counters;
      struct Counters {
        before: atomic<i32>, each: array<atomic<i32>, 2>, after: array<atomic<i32>, 2>,
      }
      fn attempt(k: i32) -> array<i32, 7> {
        atomicStore(&data.each[k], 5);
        let loaded = atomicLoad(&data.each[u32(k)]);
        atomicAdd(&data.each[k], 2);
        atomicMax(&data.each[u32(k)], 1);
        while !atomicCompareExchangeWeak(&data.each[k], 7, 9).exchanged &&
              atomicLoad(&data.each[1]) == 7 {}
        return array(loaded, atomicExchange(&data.each[k], 11), atomicLoad(&data.before),
                     atomicLoad(&data.each[0]), atomicLoad(&data.each[1]),
                     atomicLoad(&data.after[0]), atomicLoad(&data.after[1]));
      })",
                    {Storage(Buffer(Words(5, 0)))}},
                   {5, 9, 0, 0, 11, 0, 0});
  }
}

TEST(ExecutionGuards, WorkgroupUniformLoad) {
  const Buffer result({0});
  Dispatch({kNumbered + R"(
    var<workgroup> data: Numbered;
    @group(0) @binding(0) var<storage, read_write> result: i32;
    @group(0) @binding(1) var<uniform> k: vec2i;
    @compute @workgroup_size(1) fn main() {
      data = numbered;
      result = 100 * workgroupUniformLoad(&data.elements[k.x]) +
               workgroupUniformLoad(&data.cells[0].inner[k.y]);
    })",
            {Storage(result), Uniform({-1, 2})}});
  EXPECT_TRUE(Holds(result.Read(), {622}));
}

TEST(ExecutionGuards, RuntimeSizedArrays) {
  // The last two words are not a whole element.
  const Buffer buffer(Sequence(0, 11));
  ExpectAttempts({kNumbered + R"(
    struct Tail { before: i32, cells: array<Cell> }
    @group(0) @binding(0) var<storage, read_write> data: Tail;
    fn add(cells: ptr<storage, array<Cell>, read_write>, k: i32) { cells[k].inner[k] += 100; }
    fn attempt(k: i32) -> vec2i {
      add(&data.cells, k);
      let cell = data.cells[u32(k)];
      data.cells[k].inner[u32(k)] -= 100;
      return vec2(cell.before, cell.inner[1]);
    })",
                  {Storage(buffer)}},
                 {5, 107});
  EXPECT_TRUE(Holds(buffer.Read(), Sequence(0, 11)));
}

// WGSL lets a view that does not fit reach any of its buffer's words, so these are all alike.
TEST(ExecutionGuards, Views) {
  const std::string reads = R"(
    let offset = 16 * (k & 3) + (k & ~3);
    let words = bufferArrayView<array<u32>>(&data, u32(offset), u32(k));
    let all = array(*bufferView<u32>(&data, offset), bufferView<vec4u>(&data, u32(offset))[k],
                    bufferView<array<u32, 4>>(&data, u32(k) + 21)[k], words[k], words[0],
                    bufferView<array<u32>>(&data, 8)[k],
                    bufferArrayView<array<u32>>(&data, 8, ~u32(k))[k]);)";
  const std::string writes = R"(
    *bufferView<vec4u>(&data, offset) = vec4(5);
    bufferView<array<u32, 4>>(&data, u32(k) + 21)[k] = 5;
    bufferArrayView<array<u32>>(&data, 8, ~u32(k))[k] = 5;
    words[k] = 5;)";
  const auto attempt = [](const std::string& statements) {
    return "fn attempt(k: i32) -> array<u32, 7> {" + statements + "return all; }";
  };
  const Words fives(7, 5);
  Words contents(8, 5);
  contents.resize(24, -1);

  const Buffer buffer(contents);
  ExpectAttempts(
      {"@group(0) @binding(0) var<storage, read_write> data: buffer<32>;" + attempt(reads + writes),
       {Storage(buffer)}},
      fives);
  EXPECT_TRUE(Holds(buffer.Read(), contents));
  ExpectAttempts({"@group(0) @binding(0) var<storage> data: buffer;" + attempt(reads),
                  {Storage(Buffer(Words(8, 5)))}},
                 fives);
  ExpectAttempts({"@group(0) @binding(0) var<uniform> data: buffer<32>;" + attempt(reads),
                  {Uniform(contents)}},
                 fives);

  ExpectAttempts({R"(
    var<workgroup> before: array<u32, 4>;
    var<workgroup> data: buffer<32>;
    var<workgroup> after: array<u32, 16>;
    fn attempt(k: i32) -> array<u32, 7> {
      *bufferView<array<vec4u, 2>>(&data, 0) = array(vec4u(5), vec4u(5));)" +
                  reads + writes + R"(
      for (var n = 0u; n < u(16); n++) {
        if (before[n % 4] | after[n]) != 0 { return array<u32, 7>(); }
      }
      return all;
    })"},
                 fives);
}

}  // namespace
}  // namespace umber::test
