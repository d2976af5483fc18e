// A shader's way through the library, as the command and `umber test` both drive it.
#ifndef UMBER_CLI_TRANSLATION_H_
#define UMBER_CLI_TRANSLATION_H_

#include <string>
#include <vector>

#include "cli/arguments.h"
#include "umber/umber.h"

namespace umber::cli {

struct EntryPointOutput {
  std::string entry_point;
  std::string bytes;
};

struct Translation {
  Status status = Status::kOk;
  std::vector<Diagnostic> diagnostics;
  std::vector<EntryPointOutput> outputs;  // Of the entry points that succeeded.

  void Fail(Status failure, Diagnostic error);
};

// Runs `format`'s writer on the entry point that `arguments` names, or else on each one, and adds
// the results to `translation`.
void TranslateEntryPoints(const Shader& shader, std::string_view file_name,
                          const OutputFormat& format, const Arguments& arguments,
                          Translation& translation);

// The outputs of a text format as one text, each under a comment that names its entry point.
std::string LabelAndJoin(std::span<const EntryPointOutput> outputs, const OutputFormat& format);

}  // namespace umber::cli

#endif  // UMBER_CLI_TRANSLATION_H_
