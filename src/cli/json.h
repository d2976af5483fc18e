// The JSON that the command writes.
#ifndef UMBER_CLI_JSON_H_
#define UMBER_CLI_JSON_H_

#include <span>
#include <string>

#include "umber/reflection.h"

namespace umber::cli {

// docs/reflection.md has the schema.
std::string ReflectionToJson(const Reflection& reflection);

// One line. docs/command.md has the schema.
std::string DiagnosticsToJson(std::span<const Diagnostic> diagnostics);

}  // namespace umber::cli

#endif  // UMBER_CLI_JSON_H_
