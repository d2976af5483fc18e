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

using options::ForCommand;
using options::SetText;

constexpr options::Option<Judges> kJudgeOptions[] = {
    {ForCommand("--dxc", "PATH", "With --validate, compile 'hlsl' output with this program"),
     SetText<&Judges::dxc>},
    {ForCommand("--fxc", "PATH", "The same for 'hlsl-fxc'"), SetText<&Judges::fxc>},
    {ForCommand("--glslang", "PATH", "The same for 'glsl'"), SetText<&Judges::glslang>},
    {ForCommand("--spirv-val", "PATH", "With --validate, also check SPIR-V with this program"),
     SetText<&Judges::spirv_val>},
    {ForCommand("--xcrun", "PATH",
                "With --validate, compile MSL with this in place of /usr/bin/xcrun"),
     SetText<&Judges::xcrun>},
};

// Returns why the program did not succeed, or an empty string. All that it prints goes to `log`.
std::string Run(const std::vector<std::string>& words, const std::string& log) {
  std::vector<const char*> argv = options::PointersTo(words);
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr,
                                const_cast<char* const*>(argv.data()), environ);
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

// `words` start with the program. If that is empty, nothing is run.
std::string Judge(std::vector<std::string> words, std::string_view bytes, Language language) {
  if (words[0].empty()) return {};
  std::error_code error;
  std::string folder = std::filesystem::temp_directory_path(error) / "umber-XXXXXX";
  std::optional<TemporaryPath> owner;
  if (const SignalsDeferred deferred; !error && mkdtemp(folder.data()) != nullptr)
    owner.emplace(folder);
  if (!owner) {
    return Concat("cannot make a temporary folder: ",
                  error ? error.message() : std::strerror(errno));
  }
  const TemporaryPath source(Concat(folder, "/shader", language.extension));
  const TemporaryPath object(folder + "/shader.bin");
  const TemporaryPath log(folder + "/log");
  if (const auto unwritten = WriteFile(source.path(), std::string(bytes)))
    return unwritten->message;
  if (!language.output_option.empty())
    words.insert(words.end(), {std::string(language.output_option), object.path()});
  words.push_back(source.path());
  std::string problem = Run(words, log.path());
  std::filesystem::remove_all(folder, error);  // The program may have left other files.
  return problem;
}

// Adds those of the text's first line, which is `// COMPILER ARGUMENTS`.
std::vector<std::string> WithArgumentsOf(std::string_view text, std::vector<std::string> words) {
  std::string_view line = text.substr(0, text.find('\n'));
  line.remove_prefix(std::min(line.find('-'), line.size()));
  while (!line.empty()) words.emplace_back(TakeUntil(line, ' '));
  return words;
}

// With no program, it uses the system's `xcrun`, if that can find a Metal compiler.
std::string JudgeMsl(std::string program, std::string_view text) {
  constexpr char kSystemXcrun[] = "/usr/bin/xcrun";
  if (program.empty()) {
    static const bool has_metal = Run({kSystemXcrun, "metal", "--version"}, "/dev/null").empty();
    if (has_metal) program = kSystemXcrun;
  }
  return Judge(WithArgumentsOf(text, {program, "metal", "-c"}), text, {".metal", "-o"});
}

std::string JudgeSpirv(const std::string& program, std::string_view module,
                       spirv::tools::SpirvRules rules) {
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

}  // namespace

std::string Judges::Check() const {
  for (const std::string* program : all()) {
    if (program->empty() || (IsRegularFile(*program) && access(program->c_str(), X_OK) == 0))
      continue;
    return Concat("cannot run '", *program, "'");
  }
  return {};
}

std::span<const options::Option<Judges>> JudgeOptions() { return kJudgeOptions; }

std::string AskJudge(const Judges& judges, Format format, std::string_view output,
                     spirv::tools::SpirvRules rules) {
  switch (format) {
    case Format::kSpirv: return JudgeSpirv(judges.spirv_val, output, rules);
    case Format::kHlsl:
      return Judge(WithArgumentsOf(output, {judges.dxc}), output, {".hlsl", "-Fo"});
    case Format::kHlslFxc:
      return Judge(WithArgumentsOf(output, {judges.fxc}), output, {".hlsl", "-Fo"});
    case Format::kMsl: return JudgeMsl(judges.xcrun, output);
    case Format::kGlsl:
      // The second line is `// STAGE shader`, and glslang names a stage by its first four letters.
      return Judge({judges.glslang, "-l"}, output,
                   {Concat(".", output.substr(output.find("\n// ") + 4, 4))});
    default: return {};
  }
}

}  // namespace umber::cli
