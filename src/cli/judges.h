// Validation of output by other programs: DXC, FXC, glslang, spirv-val and Apple's compiler.
#ifndef UMBER_CLI_JUDGES_H_
#define UMBER_CLI_JUDGES_H_

#include <algorithm>
#include <array>
#include <span>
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

std::span<const options::Option<Judges>> JudgeOptions();

// Has the judge of `format` check the output, with no shell. Returns what is wrong, or an empty
// string.
std::string AskJudge(const Judges& judges, Format format, std::string_view output,
                     spirv::tools::SpirvRules rules);

}  // namespace umber::cli

#endif  // UMBER_CLI_JUDGES_H_
