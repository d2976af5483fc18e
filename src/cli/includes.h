// Reads the files that HLSL includes.
#ifndef UMBER_CLI_INCLUDES_H_
#define UMBER_CLI_INCLUDES_H_

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "cli/translation.h"

namespace umber::cli {

// Whether a diagnostic's message says that an included file was not found.
bool ReportsMissingInclude(std::string_view message);

struct IncludedFile {
  bool exists = false;
  std::string bytes;
  std::optional<Diagnostic> error;  // Why it could not be read.
};

// What many translations share, on any threads: each path is read once, and so is each header.
class IncludeCache {
 public:
  const IncludedFile& Load(const std::string& path);

  const std::shared_ptr<HlslCache> headers = MakeHlslCache();

 private:
  std::mutex mutex_;
  std::map<std::string, IncludedFile> files_;  // Its entries never move.
};

// The path of an included file, where relative ones start at `folder`, which is empty or ends in /.
std::string PathOfInclude(std::string_view folder, const std::string& name);

// TranslateHlsl, with includes from files. It adds what the compiler could not know: why a file was
// unreadable, or that a missing one is there in another letter case. The cache may be null.
dxc::Result TranslateHlslWithFiles(std::string source, const OutputFormat* format,
                                   Arguments& arguments, IncludeCache* cache,
                                   std::string_view folder = {});

}  // namespace umber::cli

#endif  // UMBER_CLI_INCLUDES_H_
