// Reads the files that HLSL includes.
#ifndef UMBER_CLI_INCLUDES_H_
#define UMBER_CLI_INCLUDES_H_

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dxc/compile.h"

namespace umber::cli {

// Whether a diagnostic's message says that an included file was not found.
bool ReportsMissingInclude(std::string_view message);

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

// Reads included files for one compilation.
class IncludeLoader {
 public:
  // The cache may be null.
  explicit IncludeLoader(IncludeCache* cache = nullptr) : cache_(cache) {}

  // Returns nothing if there is no such file.
  std::optional<std::string> Load(const std::string& path);

  // Adds what the compiler could not know: why a file was unreadable, or that a missing one is
  // there in another letter case.
  void Explain(dxc::Outcome& outcome) const;

 private:
  IncludeCache* cache_;
  std::vector<std::string> missing_;
  std::optional<Diagnostic> error_;
};

}  // namespace umber::cli

#endif  // UMBER_CLI_INCLUDES_H_
