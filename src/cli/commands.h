// The command's modes. Each takes the words after its name and returns the exit status.
#ifndef UMBER_CLI_COMMANDS_H_
#define UMBER_CLI_COMMANDS_H_

#include <span>

namespace umber::cli {

// `umber ...`
int RunTranslateCommand(std::span<const char* const> words);

// `umber test ...`
int RunTestCommand(std::span<const char* const> words);

// `umber strip ...`
int RunStripCommand(std::span<const char* const> words);

}  // namespace umber::cli

#endif  // UMBER_CLI_COMMANDS_H_
