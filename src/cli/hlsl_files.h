// The files that only HLSL input has: those that it includes, and those that DXC also writes.
#ifndef UMBER_CLI_HLSL_FILES_H_
#define UMBER_CLI_HLSL_FILES_H_

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/hlsl.h"

namespace umber::cli {

struct IncludedFile {
  bool exists = false;
  std::string bytes;
  std::optional<Diagnostic> error;  // Why it could not be read.
};

// Reads each path once, for any threads.
class IncludeCache {
 public:
  const IncludedFile& Load(const std::string& path);

 private:
  std::mutex mutex_;
  std::map<std::string, IncludedFile> files_;  // Its entries never move.
};

// Reads included files from disk, and remembers which.
class IncludeLoader {
 public:
  // The loader, and the cache if there is one, must outlive the options' use.
  void AttachTo(HlslReadOptions& options, IncludeCache* cache = nullptr);

  std::span<const std::string> paths() const { return paths_; }
  // Why a file that exists could not be read.
  const std::optional<Diagnostic>& error() const { return error_; }

 private:
  std::vector<std::string> paths_;
  std::optional<Diagnostic> error_;
};

// A rule for Make or Ninja, unless a path cannot be written in one.
std::optional<std::string> DependencyRule(std::string_view target, std::string_view input,
                                          std::span<const std::string> includes);

// C source that defines an array of these bytes, unless C does not allow the name.
std::optional<std::string> ArrayDefinition(std::string_view name, std::string_view bytes);

}  // namespace umber::cli

#endif  // UMBER_CLI_HLSL_FILES_H_
