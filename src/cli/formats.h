// What the command can write. A back end is a row of the table in formats.cc.
#ifndef UMBER_CLI_FORMATS_H_
#define UMBER_CLI_FORMATS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "umber/umber.h"

namespace umber::cli {

struct Arguments;

struct OutputFormat {
  std::string_view name;
  std::string_view extension;  // Of an output file that selects this format.
  std::string_view help;

  // The writer that runs for each entry point. Without one, `print_module` gives the output, if
  // there is any.
  std::optional<Format> writer;
  std::string (*print_module)(const Shader&) = nullptr;

  // Both return what is wrong with the writer's bytes, or an empty string. The first is built in,
  // and the second runs the program that the arguments name, if they name one.
  std::string (*validate)(std::string_view bytes, const Arguments&) = nullptr;
  std::string (*judge)(std::string_view bytes, const Arguments&) = nullptr;
  // Replaces the writer's bytes with the final form, and returns whether it could.
  bool (*convert)(std::string& bytes) = nullptr;

  // What starts a comment line. Empty for a binary format.
  std::string_view comment;
  // `umber test` can pin this format in SHADER.expected.SUFFIX, unless the suffix is empty.
  std::string_view expectation_suffix;
};

std::span<const OutputFormat> OutputFormats();

// Both return null when there is no such format.
const OutputFormat* FindFormat(std::string_view name);
const OutputFormat* FindFormatOfPath(std::string_view path);

}  // namespace umber::cli

#endif  // UMBER_CLI_FORMATS_H_
