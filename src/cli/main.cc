#include <csignal>
#include <string_view>

#include "cli/commands.h"
#include "cli/temporary_path.h"

int main(int argc, char** argv) {
  // A closed pipe or a file size limit is then a failed write, reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  umber::cli::RemoveTemporaryPathsOnSignals();

  const std::span<const char* const> words(argv + 1, argc > 0 ? argc - 1 : 0);
  const std::string_view mode = words.empty() ? "" : words.front();
  if (mode == "test") return umber::cli::RunTestCommand(words.subspan(1));
  if (mode == "strip") return umber::cli::RunStripCommand(words.subspan(1));
  if (mode == "batch") return umber::cli::RunBatchCommand(words.subspan(1));
  return umber::cli::RunTranslateCommand(words);
}
