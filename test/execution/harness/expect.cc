#include "test/execution/harness/expect.h"

#include <sstream>

namespace umber::test {
namespace {

constexpr uint32_t kUnwritten = 0xDEADBEEF;

constexpr char kTableDeclarations[] = R"(
  @group(1) @binding(0) var<storage, read_write> row_results: array<u32>;
  @group(1) @binding(1) var<uniform> opaque_zero: u32;
  fn u(x: u32) -> u32 { return x ^ opaque_zero; }
  fn i(x: i32) -> i32 { return x ^ i32(opaque_zero); }
  fn f(x: f32) -> f32 { return bitcast<f32>(u(bitcast<u32>(x))); }
)";

constexpr char kComputeEntryPoint[] = R"(
  @compute @workgroup_size(1) fn main() { evaluate_rows(true); }
)";

constexpr char kFragmentEntryPoint[] = R"(
  var<private> pixel: vec2f;
  @fragment fn fs(@builtin(position) position: vec4f) -> @location(0) vec4f {
    pixel = position.xy;
    evaluate_rows(all(pixel < vec2(1)));
    return position;
  }
)";

std::string EvaluatingFunction(const std::vector<Row>& rows) {
  std::ostringstream text;
  text << "fn evaluate_rows(report: bool) {\n";
  size_t word = 0;
  for (const Row& row : rows) {
    text << "  {\n    let row_value = " << row.expression << ";\n    if report {\n";
    for (size_t i = 0; i < row.expected.size(); ++i) {
      text << "      row_results[" << word++ << "] = bitcast<u32>(row_value";
      if (row.expected.size() > 1) text << "[" << i << "]";
      text << ");\n";
    }
    text << "    }\n  }\n";
  }
  text << "}\n";
  return text.str();
}

void ExpectRows(Program program, const std::vector<Row>& rows,
                const std::function<void(const Program&)>& run) {
  size_t word_count = 0;
  for (const Row& row : rows) word_count += row.expected.size();
  const Buffer results(Words(word_count, kUnwritten));
  for (Binding binding : {Storage(results), Uniform({0})}) {
    binding.group = 1;
    program.bindings.push_back(binding);
  }
  program.source += kTableDeclarations + EvaluatingFunction(rows);
  run(program);

  const Words words = results.Read();
  const Word* next = words.data();
  for (const Row& row : rows) {
    const Words actual(next, next + row.expected.size());
    next += actual.size();
    EXPECT_TRUE(Holds(actual, row.expected)) << "for " << row.expression;
  }
}

}  // namespace

void ExpectValues(const Program& program, const std::vector<Row>& rows) {
  Program whole = program;
  whole.source += kComputeEntryPoint;
  ExpectRows(whole, rows, [](const Program& table) { Dispatch(table); });
}

void ExpectFragmentValues(const Program& program, const std::vector<Row>& rows) {
  Program whole = program;
  whole.source += kCoveringVertexShader + kFragmentEntryPoint;
  ExpectRows(whole, rows,
             [](const Program& table) { Draw(table, {.colors = {Texture(TextureShape{})}}); });
}

void ExpectPixels(const Texture& texture, const std::function<Words(int x, int y)>& expected) {
  const TextureShape& shape = texture.shape();
  const Words words = texture.Read();
  const Word* next = words.data();
  for (int y = 0; y < static_cast<int>(shape.size.height); ++y) {
    for (int x = 0; x < static_cast<int>(shape.size.width); ++x) {
      const Words actual(next, next + shape.WordsPerTexel());
      next += actual.size();
      ASSERT_TRUE(Holds(actual, expected(x, y))) << "at pixel " << x << ", " << y;
    }
  }
}

}  // namespace umber::test
