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

constexpr char kHlslTableDeclarations[] = R"(
  RWStructuredBuffer<uint> row_results : register(u0, space1);
  cbuffer Opaque : register(b1, space1) { uint opaque_zero; };
  uint u(uint x) { return x ^ opaque_zero; }
  int i(int x) { return x ^ int(opaque_zero); }
  float f(float x) { return asfloat(u(asuint(x))); }
  static float2 pixel;
)";

constexpr char kHlslComputeEntryPoint[] = R"(
  [numthreads(1, 1, 1)] void main() { evaluate_rows(true); }
)";

constexpr char kHlslFragmentEntryPoint[] = R"(
  float4 fs(float4 position : SV_Position) : SV_Target {
    pixel = position.xy;
    evaluate_rows(all(pixel < 1));
    return position;
  }
)";

std::string EvaluatingHlslFunction(const std::vector<Row>& rows) {
  std::ostringstream text;
  text << "void evaluate_rows(bool report) {\n";
  size_t word = 0;
  for (const Row& row : rows) {
    // An initializer list, unlike a conversion, must have just as many numbers.
    text << "  {\n    uint row_value[" << row.expected.size() << "] = {asuint(" << row.expression
         << ")};\n    if (report) {\n";
    for (size_t i = 0; i < row.expected.size(); ++i) {
      text << "      row_results[" << word++ << "] = row_value[" << i << "];\n";
    }
    text << "    }\n  }\n";
  }
  text << "}\n";
  return text.str();
}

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

void ExpectRows(Program program, const std::string& entry_points, const std::vector<Row>& rows,
                const std::function<void(const Program&)>& run) {
  size_t word_count = 0;
  for (const Row& row : rows) word_count += row.expected.size();
  const Buffer results(Words(word_count, kUnwritten));
  for (Binding binding : {Storage(results), Uniform({0})}) {
    binding.group = 1;
    program.bindings.push_back(binding);
  }
  if (program.hlsl) {
    program.source =
        kHlslTableDeclarations + program.source + EvaluatingHlslFunction(rows) + entry_points;
  } else {
    program.source += entry_points + kTableDeclarations + EvaluatingFunction(rows);
  }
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
  ExpectRows(program, program.hlsl ? kHlslComputeEntryPoint : kComputeEntryPoint, rows,
             [](const Program& table) { Dispatch(table); });
}

void ExpectFragmentValues(const Program& program, const std::vector<Row>& rows) {
  const std::string entry_points = program.hlsl
                                       ? kCoveringHlslVertexShader + kHlslFragmentEntryPoint
                                       : kCoveringVertexShader + kFragmentEntryPoint;
  ExpectRows(program, entry_points, rows,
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
