// Shows that legalizing a filter costs in proportion to its loops, and not to the shader around it.
//
//   filter/RADIUS/FUNCTIONS   the time of the Legalize pass alone, for a square filter of this
//                             radius in a shader that also calls so many other functions
//   whole/RADIUS/FUNCTIONS    the whole translation. Radius 0 stands for no filter.
#include <benchmark/benchmark.h>

#include <string>

#include "umber/hlsl.h"

namespace umber {
namespace {

constexpr char kFilter[] = R"(
  float4 tap(float2 uv, int x, int y) { return image.Sample(smooth, uv, int2(x, y)); }
  float4 filter(float2 uv) {
    float4 sum = 0;
    for (int y = -RADIUS; y <= RADIUS; ++y) {
      for (int x = -RADIUS; x <= RADIUS; ++x) sum += tap(uv, x, y);
    }
    return sum;
  }
)";

constexpr char kOtherBody[] = R"((float4 color) {
  for (int k = 0; k < color.w; ++k) {
    color += image.SampleLevel(smooth, color.xy, k) * dot(color.xyz, color.zyx);
    if (color.x > color.y) color = normalize(color) * sqrt(abs(color.z)) - color.wzyx;
  }
  return )";

std::string MakeShader(int64_t radius, int64_t functions) {
  std::string source = "#define RADIUS " + std::to_string(radius) +
                       "\nTexture2D image; SamplerState smooth;\n" + kFilter +
                       "float4 step0(float4 color) { return color; }\n";
  for (int64_t i = 1; i <= functions; ++i) {
    source += "float4 step" + std::to_string(i) + kOtherBody + "step" + std::to_string(i - 1) +
              "(color);\n}\n";
  }
  return source + "float4 main(float4 color : COLOR) : SV_Target { return step" +
         std::to_string(functions) + (radius == 0 ? "(color); }" : "(filter(color.xy)); }");
}

// Returns whether it could.
bool Translate(const std::string& source, const GenerateOptions& options) {
  HlslReadOptions read_options;
  read_options.profile = "ps_6_0";
  read_options.for_spirv = true;
  const ReadResult read = Shader::ReadHlsl(source, read_options);
  return read.shader && read.shader->Generate(options).status == Status::kOk;
}

void Whole(benchmark::State& state) {
  const std::string source = MakeShader(state.range(0), state.range(1));
  for ([[maybe_unused]] auto iteration : state) {
    if (!Translate(source, {})) return state.SkipWithError("it does not translate");
  }
}

void Filter(benchmark::State& state) {
  const std::string source = MakeShader(state.range(0), state.range(1));
  GenerateOptions options;
  options.observer.on_time = [&](std::string_view stage, uint64_t nanoseconds) {
    if (stage == "Legalize") state.SetIterationTime(static_cast<double>(nanoseconds) * 1e-9);
  };
  for ([[maybe_unused]] auto iteration : state) {
    if (!Translate(source, options)) return state.SkipWithError("it does not translate");
  }
}

}  // namespace
}  // namespace umber

int main(int argc, char** argv) {
  constexpr int kIterations = 50;
  benchmark::Initialize(&argc, argv);
  benchmark::RegisterBenchmark("filter", umber::Filter)
      ->ArgsProduct({{1, 3, 7}, {10, 100, 1000}})
      ->UseManualTime()
      ->Iterations(kIterations)
      ->Unit(benchmark::kMicrosecond);
  benchmark::RegisterBenchmark("whole", umber::Whole)
      ->ArgsProduct({{0, 1}, {10, 100, 1000}})
      ->Unit(benchmark::kMicrosecond);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
