// Usage: umber_same_bytes OUTPUT < LIST
// Reads each listed shader once, and checks that eight threads get from it what one does. All that
// they get goes to OUTPUT, for comparing builds. It uses only the public interface.
#include <atomic>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "umber/hlsl.h"
#include "umber/reflection.h"

namespace {

constexpr int kThreads = 8;

std::optional<std::string> Load(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  return (std::ostringstream() << file.rdbuf()).str();
}

// The word that follows an option in the shader's `// flags:` comment.
std::string FlagValue(const std::string& source, const std::string& option, std::string otherwise) {
  if (const size_t at = source.find(" " + option + " "); at != std::string::npos) {
    std::istringstream(source.substr(at + option.size() + 2)) >> otherwise;
  }
  return otherwise;
}

std::vector<umber::ReadResult> Read(const std::string& path, const std::string& source) {
  if (path.ends_with(".wgsl")) return {umber::Shader::ReadWgsl(source, {.file_name = path})};
  umber::HlslReadOptions options = {.file_name = path, .load_include = Load};
  options.profile = FlagValue(source, "-T", "ps_6_0");
  options.entry_point = FlagValue(source, "-E", "main");
  options.spirv.version = umber::SpirvVersion::k1_5;
  const umber::ReadResult for_vulkan = umber::Shader::ReadHlsl(source, options);
  options.for_spirv = false;
  return {for_vulkan, umber::Shader::ReadHlsl(source, options)};
}

std::string GenerateAll(const umber::Shader& shader) {
  std::string all;
  for (const std::string& name : shader.EntryPointNames()) {
    for (const auto format : {umber::Format::kSpirv, umber::Format::kHlsl, umber::Format::kHlslFxc,
                              umber::Format::kWgsl, umber::Format::kMsl, umber::Format::kGlsl}) {
      const umber::GenerateOptions options = {.format = format, .entry_point = name};
      const umber::Output output = shader.Generate(options);
      all += output.bytes + umber::FormatDiagnostics(output.diagnostics);
      all += std::to_string(shader.Reflect(options).reflection.types.size());
    }
  }
  return all;
}

bool ThreadsAgree(const umber::Shader& shader, const std::string& expected) {
  std::atomic<bool> agree = true;
  std::vector<std::thread> threads(kThreads);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      if (GenerateAll(shader) != expected) agree = false;
    });
  }
  for (std::thread& thread : threads) thread.join();
  return agree;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: umber_same_bytes OUTPUT < LIST\n";
    return 1;
  }
  std::ofstream output(argv[1], std::ios::binary);
  int passed = 0;
  int failed = 0;
  for (std::string path; std::getline(std::cin, path);) {
    for (const umber::ReadResult& read : Read(path, Load(path).value())) {
      output << umber::FormatDiagnostics(read.diagnostics);
      if (!read.shader) continue;
      const std::string bytes = GenerateAll(*read.shader);
      output << bytes;
      const bool agree = ThreadsAgree(*read.shader, bytes);
      if (!agree) std::cout << "threads differ on " << path << "\n";
      ++(agree ? passed : failed);
    }
  }
  std::cout << passed << " passed, " << failed << " failed\n";
  return passed != 0 && failed == 0 && output.flush() ? 0 : 1;
}
