// The files that only HLSL input has: those that it includes, and those that DXC also writes.
#ifndef UMBER_CLI_HLSL_FILES_H_
#define UMBER_CLI_HLSL_FILES_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/hlsl.h"

namespace umber::cli {

// Reads included files from disk, and remembers which.
class IncludeLoader {
 public:
  // The loader must outlive the options' use.
  void AttachTo(HlslReadOptions& options);

  std::span<const std::string> paths() const { return paths_; }
  // Why a file that exists could not be read.
  const std::optional<Diagnostic>& error() const { return error_; }

 private:
  std::vector<std::string> paths_;
  std::optional<Diagnostic> error_;
};

// A rule for Make or Ninja.
std::string DependencyRule(std::string_view target, std::string_view input,
                           std::span<const std::string> includes);

// C source that defines an array of these bytes.
std::string ArrayDefinition(std::string_view name, std::string_view bytes);

}  // namespace umber::cli

#endif  // UMBER_CLI_HLSL_FILES_H_
