// The command line of a translation.
#ifndef UMBER_CLI_ARGUMENTS_H_
#define UMBER_CLI_ARGUMENTS_H_

#include <span>
#include <string>
#include <string_view>

#include "cli/formats.h"
#include "umber/hlsl.h"
#include "umber/options.h"

namespace umber::cli {

// As a path, standard input or standard output.
inline constexpr std::string_view kStandardStream = "-";

struct Arguments {
  std::string input;
  std::string output;
  const OutputFormat* format = nullptr;  // Null unless it was named.
  GenerateOptions generate;
  HlslReadOptions hlsl;

  bool input_is_hlsl = false;  // Whether an option has said so.
  bool preprocess_only = false;
  bool validate = false;
  HlslCompilers compilers;
  bool dump_ir = false;
  bool time_passes = false;
  bool json_diagnostics = false;
  bool help = false;
  bool version = false;
};

// Where words were written. A shader may set only the options that change its translation.
enum class Origin : uint8_t { kCommandLine, kShader };

// Returns what is wrong with `words`, or an empty string.
std::string ParseArguments(std::span<const char* const> words, Origin origin, Arguments& arguments);

std::string HelpText();

}  // namespace umber::cli

#endif  // UMBER_CLI_ARGUMENTS_H_
