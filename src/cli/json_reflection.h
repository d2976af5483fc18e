// Reflection as `--reflect` writes it. docs/reflection.md has the schema.
#ifndef UMBER_CLI_JSON_REFLECTION_H_
#define UMBER_CLI_JSON_REFLECTION_H_

#include <string>

#include "umber/reflection.h"

namespace umber::cli {

std::string ReflectionToJson(const Reflection& reflection);

}  // namespace umber::cli

#endif  // UMBER_CLI_JSON_REFLECTION_H_
