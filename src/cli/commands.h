// The command's modes. Each takes the words after its name and returns the exit status.
#ifndef UMBER_CLI_COMMANDS_H_
#define UMBER_CLI_COMMANDS_H_

#include <span>
#include <string>

#include "cli/destinations.h"
#include "cli/includes.h"

namespace umber::cli {

// `umber ...`
int RunTranslateCommand(std::span<const char* const> words);

// `umber batch ...`
int RunBatchCommand(std::span<const char* const> words);

// What the lines of a batch share.
struct BatchContext {
  InputFiles inputs;
  IncludeCache includes;
};

// One line of a batch, which has no standard streams. `report` gets what it would have printed on
// standard error. Many may run at once.
Status TranslateInBatch(std::span<const char* const> words, BatchContext& batch,
                        std::string& report);

// `umber test ...`
int RunTestCommand(std::span<const char* const> words);

// `umber strip ...`
int RunStripCommand(std::span<const char* const> words);

}  // namespace umber::cli

#endif  // UMBER_CLI_COMMANDS_H_
