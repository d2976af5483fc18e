// What `--validate` and `umber test` do with each output.
#ifndef UMBER_CLI_VALIDATION_H_
#define UMBER_CLI_VALIDATION_H_

#include "cli/arguments.h"

namespace umber::cli {

// It serves as Arguments::find_fault.
std::string FindFault(const Shader& shader, const GenerateOptions& options, std::string_view output,
                      const Arguments& arguments, dxc::Outcome& outcome);

}  // namespace umber::cli

#endif  // UMBER_CLI_VALIDATION_H_
