// `umber strip [--keep-printf] [--remove-names] INPUT -o OUTPUT`
#include <unistd.h>

#include <utility>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output_files.h"
#include "umber/strip.h"

namespace umber::cli {
namespace {

struct StripArguments : options::ParsedWords, StripOptions {
  std::string output;
};

constexpr options::Option<StripArguments> kStripOptions[] = {
    {{"--keep-printf"}, options::SetNumber<&StripOptions::keep_printf>},
    {{"--remove-names"}, options::SetNumber<&StripOptions::remove_names_and_lines>},
    {options::ForCommand("--output", "FILE", "", "-o"), options::SetText<&StripArguments::output>},
};

}  // namespace

int RunStripCommand(std::span<const char* const> words) {
  StripArguments arguments;
  const auto search = [&](options::Match& match) { match.Search(kStripOptions, arguments); };
  if (const std::optional<int> status = ParseModeArguments(words, arguments, search))
    return *status;
  if (arguments.input.empty()) return ExitWith(UsageError("'umber strip' needs a module"));
  if (arguments.output.empty()) return ExitWith(UsageError("'umber strip' needs -o FILE"));
  if (arguments.output == kStandardStream && isatty(STDOUT_FILENO)) {
    return ExitWith(UsageError("binary output would go to the terminal"));
  }
  std::string module;
  if (const auto error = ReadFile(arguments.input, module)) return ExitWith(*error);
  Output stripped = StripSpirv(module, arguments);
  if (stripped.status != Status::kOk) {
    return ExitWith(FileError(arguments.input, std::move(stripped.diagnostics[0].message)));
  }
  return ExitAfterWriting(arguments.output, std::move(stripped.bytes));
}

}  // namespace umber::cli
