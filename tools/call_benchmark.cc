// Usage: umber_call_benchmark WORD...
// Prints the best time, in seconds, in which the library does what a command line asks, with all
// files in memory. It is the counterpart of web/benchmark.js.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "cli/console.h"
#include "cli/includes.h"

namespace umber::cli {
namespace {

using Clock = std::chrono::steady_clock;

bool Translate(std::span<const char* const> words, IncludeCache& files) {
  Arguments arguments;
  if (!ParseArguments(words, Origin::kCommandLine, arguments).empty() ||
      !CompleteArguments(arguments).empty()) {
    return false;
  }
  arguments.hlsl.load_include = [&](const std::string& path) {
    const IncludedFile& file = files.Load(path);
    return file.exists ? std::optional(file.bytes) : std::nullopt;
  };
  const std::string& source = files.Load(arguments.input).bytes;
  if (arguments.input_is_hlsl) return TranslateHlsl(source, arguments.format, arguments).ok();
  dxc::Result result = ReadWgsl(source, arguments);
  if (!result.ok()) return false;
  TranslateEntryPoints(*result.shader, *arguments.format, arguments, result,
                       [](const std::string&, const std::string&) {});
  return result.ok();
}

int Run(std::span<const char* const> words) {
  IncludeCache files;
  Clock::duration best = Clock::duration::max();
  for (const auto end = Clock::now() + std::chrono::milliseconds(300); Clock::now() < end;) {
    const auto start = Clock::now();
    if (!Translate(words, files)) return ExitWith(CommandError("that command line fails"));
    best = std::min(best, Clock::now() - start);
  }
  std::printf("%.9f\n", std::chrono::duration<double>(best).count());
  return 0;
}

}  // namespace
}  // namespace umber::cli

int main(int argc, char** argv) { return umber::cli::Run({argv + 1, argv + argc}); }
