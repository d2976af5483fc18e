// Validation of HLSL by running DXC or FXC on it.
#ifndef UMBER_CLI_HLSL_COMPILERS_H_
#define UMBER_CLI_HLSL_COMPILERS_H_

#include <string>
#include <string_view>

namespace umber::cli {

// The paths of the programs. One that is empty is not run.
struct HlslCompilers {
  std::string dxc;
  std::string fxc;
};

// Runs `program` on the text, with the arguments that its first line gives and no shell. Returns
// what is wrong with the text, or an empty string.
std::string CompileHlsl(const std::string& program, std::string_view text);

}  // namespace umber::cli

#endif  // UMBER_CLI_HLSL_COMPILERS_H_
