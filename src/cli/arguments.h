// The command line of a translation.
#ifndef UMBER_CLI_ARGUMENTS_H_
#define UMBER_CLI_ARGUMENTS_H_

#include <span>
#include <string>

#include "cli/formats.h"
#include "cli/judges.h"
#include "dxc/request.h"

namespace umber::cli {

// The command takes all that DXC does, and adds these.
struct Arguments : dxc::Request {
  std::string reflection;                // Where --reflect writes.
  const OutputFormat* format = nullptr;  // Null unless it was named.
  Judges judges;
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

std::string HelpText();

}  // namespace umber::cli

#endif  // UMBER_CLI_ARGUMENTS_H_
