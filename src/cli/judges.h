// Validation of output by other programs: DXC, FXC, glslang, spirv-val and Apple's compiler.
#ifndef UMBER_CLI_JUDGES_H_
#define UMBER_CLI_JUDGES_H_

#include <algorithm>
#include <array>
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
  std::string xcrun;

  auto all() const { return std::array{&dxc, &fxc, &spirv_val, &glslang, &xcrun}; }
  bool any() const {
    return std::ranges::any_of(all(), [](const std::string* program) { return !program->empty(); });
  }
  // Returns which of them cannot be run, or an empty string.
  std::string Check() const;
};

// Each runs `program` with no shell, and returns what is wrong with the output, or an empty string.

// The text's first line gives the arguments.
std::string JudgeHlsl(const std::string& program, std::string_view text);
// Likewise. With no program, it uses the system's `xcrun`, if that can find a Metal compiler.
std::string JudgeMsl(const std::string& xcrun, std::string_view text);
// Its second line names its stage.
std::string JudgeGlsl(const std::string& program, std::string_view text);
std::string JudgeSpirv(const std::string& program, std::string_view module,
                       spirv::tools::SpirvRules rules);

}  // namespace umber::cli

#endif  // UMBER_CLI_JUDGES_H_
