// Finds, loads and decodes the files that a source includes, each once.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_INCLUDE_FILES_H_
#define UMBER_HLSL_READER_PREPROCESSOR_INCLUDE_FILES_H_

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "hlsl/reader/origins.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

struct IncludeFile {
  const SourceFile* source = nullptr;  // Null where the path names no file.
  size_t next_folder = 0;  // The include folder after the one in which it was last found.
  bool once = false;
  // While this macro is defined, including the file again would add nothing.
  Symbol guard = Symbol::kNone;
};

class IncludeFiles {
 public:
  IncludeFiles(const HlslReadOptions& options, Origins& origins)
      : options_(options), origins_(origins) {}

  IncludeFile& AddMainFile(std::string bytes);

  // `header` has its quotes or angle brackets. A quoted name is looked for beside each open file,
  // from the innermost, and then in the include folders; an angled one in the folders first. The
  // built-in headers come last.
  IncludeFile* Find(std::string_view header, std::span<const std::string_view> open_files,
                    SourceOffset included_at);

  // For `#include_next`: only in the folders after the one that the includer was found in.
  IncludeFile* FindNext(std::string_view header, const IncludeFile& includer,
                        SourceOffset included_at);

 private:
  IncludeFile* SearchFolders(size_t first, std::string_view name, SourceOffset included_at);
  IncludeFile* LoadBuiltIn(std::string_view name, SourceOffset included_at);
  IncludeFile* Load(std::string_view folder, std::string_view name, SourceOffset included_at);
  const SourceFile& Add(std::string name, std::string bytes, SourceOffset included_at);

  const HlslReadOptions& options_;
  Origins& origins_;
  std::map<std::string, IncludeFile> by_path_;
  std::map<std::string, IncludeFile> built_in_;
};

// The text for a path such as `vk/spirv.h`. It is empty if there is no such header.
std::string_view BuiltInHeader(std::string_view path);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_INCLUDE_FILES_H_
