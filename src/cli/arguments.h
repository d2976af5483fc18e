// The command line of a translation.
#ifndef UMBER_CLI_ARGUMENTS_H_
#define UMBER_CLI_ARGUMENTS_H_

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "cli/formats.h"
#include "cli/judges.h"
#include "dxc/compile.h"

namespace umber::cli {

// The command takes all that DXC does, and adds these.
struct Arguments : dxc::Request {
  const OutputFormat* format = nullptr;  // Null unless it was named.
  Judges judges;
  // Unless it is null, it says what is wrong with each output. It may warn in the outcome.
  std::string (*find_fault)(const Shader&, const GenerateOptions&, std::string_view output,
                            const Arguments&, dxc::Outcome&) = nullptr;
  bool dump_ir = false;
  bool time_passes = false;
  bool json_diagnostics = false;
  bool help = false;
  bool version = false;
};

// Visits the option tables that are not the command's own.
template <typename Visit>
void ForEachOptionTable(const Visit& visit) {
  visit(options::HlslInputOptions());
  visit(dxc::RequestOptions());
  visit(options::CommonOptions());
  visit(options::WgslOptions());
  visit(options::MslOutputOptions());
}

// Where words were written. A shader may set only the options that change its translation.
enum class Origin : uint8_t { kCommandLine, kShader };

// Returns what is wrong with `words`, or an empty string.
std::string ParseArguments(std::span<const char* const> words, Origin origin, Arguments& arguments);

// Fills in what a whole command line left out. Returns what is wrong, or an empty string.
std::string CompleteArguments(Arguments& arguments);

// Parses the words that follow a mode's name, such as `test`. If they are wrong, or ask for help,
// it prints that, and returns the exit status.
std::optional<int> ParseModeArguments(std::span<const char* const> words,
                                      options::ParsedWords& parsed,
                                      const std::function<void(options::Match&)>& search);

std::string HelpText();

}  // namespace umber::cli

#endif  // UMBER_CLI_ARGUMENTS_H_
