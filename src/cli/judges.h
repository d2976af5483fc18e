// Validation of output by other programs: DXC, FXC, glslang and spirv-val.
#ifndef UMBER_CLI_JUDGES_H_
#define UMBER_CLI_JUDGES_H_

#include <string>
#include <string_view>

#include "dxc/request.h"

namespace umber::cli {

// The paths of the programs. One that is empty is not run.
struct Judges {
  std::string dxc;
  std::string fxc;
  std::string spirv_val;
  std::string glslang;

  bool any() const {
    return !dxc.empty() || !fxc.empty() || !spirv_val.empty() || !glslang.empty();
  }
  // Returns which of them cannot be run, or an empty string.
  std::string Check() const;
};

// These run `program` with no shell, and return what is wrong with the output, or an empty string.

// The text's first line gives the arguments.
std::string JudgeHlsl(const std::string& program, std::string_view text);
// Its second line names its stage.
std::string JudgeGlsl(const std::string& program, std::string_view text);
std::string JudgeSpirv(const std::string& program, std::string_view module,
                       spirv::tools::SpirvRules rules);

}  // namespace umber::cli

#endif  // UMBER_CLI_JUDGES_H_
