// Times the translation of a folder of shaders, in process. tools/bench builds and runs it.
//
//   shader/PATH/read           source text to IR
//   shader/PATH/WRITER         IR to output, for every entry point
//   shader/PATH/WRITER-total   both
//   stage/WRITER/NAME          one stage or pass, summed over all the shaders
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "base/concat.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/golden/shader_flags.h"
#include "umber/umber.h"

namespace umber::cli {
namespace {

namespace fs = std::filesystem;

struct Input {
  std::string name;
  std::string source;
  std::vector<GenerateOptions> jobs;  // One for each entry point that translates.
};

Shader Read(const Input& input, const Observer& observer = {}) {
  return *Shader::ReadWgsl(input.source, {.observer = observer}).shader;
}

void Generate(const Input& input, const Shader& shader) {
  for (const GenerateOptions& job : input.jobs) benchmark::DoNotOptimize(shader.Generate(job));
}

// Says why, and leaves `jobs` empty, if the shader cannot be timed.
Input Load(const fs::path& path, const fs::path& folder, Format writer) {
  Input input = {.name = path.lexically_relative(folder)};
  Arguments arguments;
  const std::optional<Diagnostic> unreadable = ReadFile(path, input.source);
  const std::string problem =
      unreadable ? unreadable->message : ParseShaderFlags(input.source, arguments);
  const ReadResult read = Shader::ReadWgsl(input.source, {.file_name = path});
  if (!problem.empty() || !read.shader) {
    PrintToStandardError(
        Concat("skipping ", input.name, ": ", problem.empty() ? "it is invalid" : problem, "\n"));
    return input;
  }

  for (const std::string& entry_point : read.shader->EntryPointNames()) {
    GenerateOptions job = arguments.generate;
    if (!job.entry_point.empty() && job.entry_point != entry_point) continue;
    job.entry_point = entry_point;
    job.format = writer;
    if (const Output output = read.shader->Generate(job); output.status == Status::kOk) {
      input.jobs.push_back(job);
    } else {
      PrintToStandardError(Concat("skipping '", entry_point, "' of ", input.name, ": ",
                                  output.diagnostics.front().message, "\n"));
    }
  }
  return input;
}

std::vector<Input> LoadFolder(const fs::path& folder, Format writer) {
  std::vector<Input> inputs;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".wgsl") inputs.push_back(Load(entry.path(), folder, writer));
  }
  std::erase_if(inputs, [](const Input& input) { return input.jobs.empty(); });
  std::sort(inputs.begin(), inputs.end(),
            [](const Input& a, const Input& b) { return a.name < b.name; });
  return inputs;
}

template <typename Work>
void RegisterForShader(const Input& input, std::string_view part, Work work) {
  const auto run = [&input, work](benchmark::State& state) {
    const Shader shader = Read(input);
    for ([[maybe_unused]] auto iteration : state) work(shader);
    state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(input.source.size()));
  };
  benchmark::RegisterBenchmark(Concat("shader/", input.name, "/", part).c_str(), run)
      ->Unit(benchmark::kMicrosecond);
}

void RegisterShader(const Input& input, std::string_view writer) {
  RegisterForShader(input, "read", [&input](const Shader&) { Read(input); });
  RegisterForShader(input, writer, [&input](const Shader& shader) { Generate(input, shader); });
  RegisterForShader(input, Concat(writer, "-total"),
                    [&input](const Shader&) { Generate(input, Read(input)); });
}

void TranslateAll(std::vector<Input> inputs, const Observer& observer) {
  for (Input& input : inputs) {
    for (GenerateOptions& job : input.jobs) job.observer = observer;
    Generate(input, Read(input, observer));
  }
}

void RegisterStages(const std::vector<Input>& inputs, std::string_view writer) {
  std::vector<std::string> stages;
  TranslateAll(inputs, {.on_time = [&](std::string_view stage, uint64_t) {
                 if (std::find(stages.begin(), stages.end(), stage) != stages.end()) return;
                 stages.emplace_back(stage);
               }});

  // Timing a stage runs all the others too, so a time limit would make the briefest take hours.
  constexpr int kIterations = 20;
  for (const std::string& stage : stages) {
    const auto run = [&inputs, stage](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state) {
        uint64_t total = 0;
        TranslateAll(inputs, {.on_time = [&](std::string_view name, uint64_t nanoseconds) {
                       if (name == stage) total += nanoseconds;
                     }});
        state.SetIterationTime(static_cast<double>(total) * 1e-9);
      }
    };
    benchmark::RegisterBenchmark(Concat("stage/", writer, "/", stage).c_str(), run)
        ->UseManualTime()
        ->Iterations(kIterations)
        ->Unit(benchmark::kMicrosecond);
  }
}

int Run(const fs::path& folder, const OutputFormat& format) {
  const std::vector<Input> inputs = LoadFolder(folder, *format.writer);
  if (inputs.empty()) {
    PrintToStandardError(Concat("error: no shader in '", folder.native(), "' translates\n"));
    return 1;
  }
  for (const Input& input : inputs) RegisterShader(input, format.name);
  RegisterStages(inputs, format.name);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}

}  // namespace
}  // namespace umber::cli

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const umber::cli::OutputFormat* format = umber::cli::FindFormat(argc == 3 ? argv[2] : "spirv");
  if (argc < 2 || argc > 3 || !std::filesystem::is_directory(argv[1]) || format == nullptr ||
      !format->writer) {
    std::fputs("usage: tools/bench [--benchmark_OPTION]... FOLDER [FORMAT]\n", stderr);
    return 1;
  }
  return umber::cli::Run(argv[1], *format);
}
