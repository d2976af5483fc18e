#include "cli/hlsl_compilers.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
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

std::string CompileIn(const std::string& folder, const std::string& program,
                      std::string_view text) {
  const TemporaryPath source(folder + "/shader.hlsl");
  const TemporaryPath object(folder + "/shader.bin");
  const TemporaryPath log(folder + "/log");
  if (const auto error = WriteFile(source.path(), std::string(text))) return error->message;

  // The first line is `// dxc ARGUMENTS` or `// fxc ARGUMENTS`.
  std::string_view line = TakeUntil(text, '\n');
  line.remove_prefix(line.find('-'));
  std::vector<std::string> words = {program};
  while (!line.empty()) words.emplace_back(TakeUntil(line, ' '));
  words.insert(words.end(), {"-Fo", object.path(), source.path()});
  return Run(std::move(words), log.path());
}

}  // namespace

std::string CompileHlsl(const std::string& program, std::string_view text) {
  if (program.empty()) return {};
  std::error_code error;
  std::string folder = std::filesystem::temp_directory_path(error) / "umber-XXXXXX";
  std::optional<TemporaryPath> owner;
  if (const SignalsDeferred deferred; !error && mkdtemp(folder.data()) != nullptr)
    owner.emplace(folder);
  if (!owner) {
    return Concat("cannot make a temporary folder: ",
                  error ? error.message() : std::strerror(errno));
  }
  std::string problem = CompileIn(folder, program, text);
  std::filesystem::remove_all(folder, error);  // The program may have left other files.
  return problem;
}

}  // namespace umber::cli
