// What the command can write. A back end is a row of the table in formats.cc.
#ifndef UMBER_CLI_FORMATS_H_
#define UMBER_CLI_FORMATS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "umber/umber.h"

namespace umber::cli {

struct OutputFormat {
  std::string_view name;
  std::string_view extension;  // Of an output file that selects this format.
  std::string_view help;

  // The writer that runs for each entry point. Without one, `print_module` gives the output, if
  // there is any.
  std::optional<Format> writer;
  std::string (*print_module)(const Shader&) = nullptr;

  // Replaces the writer's bytes with the final form, and returns whether it could.
  bool (*convert)(std::string& bytes) = nullptr;

  // What starts a comment line. Empty for a binary format.
  std::string_view comment;
  // `umber test` can pin this format in SHADER.expected.SUFFIX, unless the suffix is empty.
  std::string_view expectation_suffix;

  bool is_binary() const { return writer && comment.empty(); }
};

std::span<const OutputFormat> OutputFormats();

// Both return null when there is no such format.
const OutputFormat* FindFormat(std::string_view name);
const OutputFormat* FindFormatOfPath(std::string_view path);

}  // namespace umber::cli

#endif  // UMBER_CLI_FORMATS_H_
