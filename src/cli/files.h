// Reading whole files, and questions about paths. The path `-` is a standard stream.
#ifndef UMBER_CLI_FILES_H_
#define UMBER_CLI_FILES_H_

#include <optional>
#include <string>
#include <string_view>

#include "umber/diagnostic.h"

namespace umber::cli {

inline constexpr std::string_view kStandardStream = "-";
inline constexpr std::string_view kNullDevice = "/dev/null";

struct File {
  std::string path;
  std::string bytes;
};

// Returns the error, if there is one.
std::optional<Diagnostic> ReadFile(const std::string& path, std::string& bytes);

// Says that `action`, such as "read", failed, and gives `errno` as the reason.
Diagnostic SystemError(std::string_view action, std::string_view path);

// Where a path's extension starts, or its end.
size_t FindExtension(std::string_view path);

bool IsRegularFile(const std::string& path);

// A note that names a file whose path differs from this one only in letter case, if there is one.
std::optional<Note> NoteOtherLetterCase(const std::string& path);

}  // namespace umber::cli

#endif  // UMBER_CLI_FILES_H_
