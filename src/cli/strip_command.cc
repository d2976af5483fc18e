// `umber strip [--keep-printf] [--remove-names] INPUT -o OUTPUT`
#include <unistd.h>

#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "base/concat.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output_files.h"
#include "umber/strip.h"

namespace umber::cli {
namespace {

struct StripArguments {
  std::string input;
  std::string output;
  StripOptions options;
  bool help = false;
};

// Returns what is wrong, if anything is.
std::string Parse(std::span<const char* const> words, StripArguments& arguments) {
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--help" || word == "-h") {
      arguments.help = true;
      return {};
    } else if (word == "--keep-printf") {
      arguments.options.keep_printf = true;
    } else if (word == "--remove-names") {
      arguments.options.remove_names_and_lines = true;
    } else if (word == "-o" || word == "--output") {
      if (++i == words.size()) return Concat("'", word, "' needs a file");
      arguments.output = words[i];
    } else if (word.size() > 1 && word.starts_with('-')) {
      return Concat("unknown option '", word, "'");
    } else if (!std::exchange(arguments.input, word).empty()) {
      return "'umber strip' takes one module";
    }
  }
  if (arguments.input.empty()) return "'umber strip' needs a module";
  if (arguments.output.empty()) return "'umber strip' needs -o FILE";
  if (arguments.output == "-" && isatty(STDOUT_FILENO)) {
    return "binary output would go to the terminal";
  }
  return {};
}

}  // namespace

int RunStripCommand(std::span<const char* const> words) {
  StripArguments arguments;
  if (const std::string problem = Parse(words, arguments); !problem.empty()) {
    return ExitWith(CommandError(problem + "; see 'umber --help'"));
  }
  if (arguments.help) {
    std::fputs(HelpText().c_str(), stdout);
    return 0;
  }
  std::string module;
  if (const std::optional<Diagnostic> error = ReadFile(arguments.input, module))
    return ExitWith(*error);
  Output stripped = StripSpirv(module, arguments.options);
  if (stripped.status != Status::kOk) {
    return ExitWith(FileError(arguments.input, std::move(stripped.diagnostics[0].message)));
  }
  if (const auto error = WriteFile(arguments.output, std::move(stripped.bytes)))
    return ExitWith(*error);
  return 0;
}

}  // namespace umber::cli
