#include "cli/judges.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/split.h"
#include "cli/output_files.h"

namespace umber::cli {
namespace {

// Returns why the program did not succeed, or an empty string. All that it prints goes to `log`.
std::string Run(std::vector<std::string> words, const std::string& log) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return Concat("cannot run '", words[0], "': ", std::strerror(error));

  int status = 0;
  if (waitpid(child, &status, 0) == child && status == 0) return {};
  std::string messages;
  if (const auto unreadable = ReadFile(log, messages)) messages = unreadable->message;
  return Concat("'", words[0], "' refuses the output:\n", messages);
}

struct Language {
  std::string_view extension;
  std::string_view output_option = {};  // Of a compiler, which must be told where to write.
};

// `words` start with the program.
std::string JudgeIn(const std::string& folder, std::vector<std::string> words,
                    std::string_view bytes, Language language) {
  const TemporaryPath source(Concat(folder, "/shader", language.extension));
  const TemporaryPath object(folder + "/shader.bin");
  const TemporaryPath log(folder + "/log");
  if (const auto error = WriteFile(source.path(), std::string(bytes))) return error->message;
  if (!language.output_option.empty())
    words.insert(words.end(), {std::string(language.output_option), object.path()});
  words.push_back(source.path());
  return Run(std::move(words), log.path());
}

std::string Judge(std::vector<std::string> words, std::string_view bytes, Language language) {
  std::error_code error;
  std::string folder = std::filesystem::temp_directory_path(error) / "umber-XXXXXX";
  std::optional<TemporaryPath> owner;
  if (const SignalsDeferred deferred; !error && mkdtemp(folder.data()) != nullptr)
    owner.emplace(folder);
  if (!owner) {
    return Concat("cannot make a temporary folder: ",
                  error ? error.message() : std::strerror(errno));
  }
  std::string problem = JudgeIn(folder, std::move(words), bytes, language);
  std::filesystem::remove_all(folder, error);  // The program may have left other files.
  return problem;
}

// Adds those of the text's first line, which is `// COMPILER ARGUMENTS`.
std::vector<std::string> WithArgumentsOf(std::string_view text, std::vector<std::string> words) {
  std::string_view line = text.substr(0, text.find('\n'));
  line.remove_prefix(line.find('-'));
  while (!line.empty()) words.emplace_back(TakeUntil(line, ' '));
  return words;
}

}  // namespace

std::string Judges::Check() const {
  for (const std::string* program : all()) {
    if (program->empty() || (IsRegularFile(*program) && access(program->c_str(), X_OK) == 0))
      continue;
    return Concat("cannot run '", *program, "'");
  }
  return {};
}

std::string JudgeHlsl(const std::string& program, std::string_view text) {
  if (program.empty()) return {};
  return Judge(WithArgumentsOf(text, {program}), text, {".hlsl", "-Fo"});
}

std::string JudgeMsl(const std::string& xcrun, std::string_view text) {
  const std::string program = xcrun.empty() ? "/usr/bin/xcrun" : xcrun;
  if (xcrun.empty() && !Run({program, "metal", "--version"}, "/dev/null").empty()) return {};
  return Judge(WithArgumentsOf(text, {program, "metal", "-c"}), text, {".metal", "-o"});
}

std::string JudgeGlsl(const std::string& program, std::string_view text) {
  if (program.empty()) return {};
  // The second line is `// STAGE shader`, and glslang's name for a stage is its first four letters.
  const std::string extension = Concat(".", text.substr(text.find("\n// ") + 4, 4));
  return Judge({program, "-l"}, text, {extension});
}

std::string JudgeSpirv(const std::string& program, std::string_view module,
                       spirv::tools::SpirvRules rules) {
  if (program.empty()) return {};
  // The oldest Vulkan that takes each minor version of SPIR-V.
  constexpr const char* kVulkans[] = {"1.0", "1.1", "1.1", "1.1", "1.1spv1.4", "1.2", "1.3"};
  uint32_t version = 0;
  std::memcpy(&version, module.data() + sizeof version, sizeof version);
  const uint32_t minor = version >> 8 & 0xff;
  std::vector<std::string> words = {
      program, "--target-env",
      rules.universal ? Concat("spv1.", minor) : Concat("vulkan", kVulkans[minor])};
  if (rules.relaxed_layout) words.emplace_back("--relax-block-layout");
  if (rules.scalar_layout) words.emplace_back("--scalar-block-layout");
  if (rules.standard_uniform_layout) words.emplace_back("--uniform-buffer-standard-layout");
  return Judge(std::move(words), module, {".spv"});
}

}  // namespace umber::cli
