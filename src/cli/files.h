// Reading whole files, and writing them whole or not at all. The path `-` is a standard stream.
#ifndef UMBER_CLI_FILES_H_
#define UMBER_CLI_FILES_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "umber/diagnostic.h"

namespace umber::cli {

struct File {
  std::string path;
  std::string bytes;
};

// Returns the error, if there is one.
std::optional<Diagnostic> ReadFile(const std::string& path, std::string& bytes);

// Writes each file beside its destination, and renames them into place only when all are complete.
// Streams are written directly. Returns the error, if there is one.
std::optional<Diagnostic> WriteFiles(std::span<const File> files);

// Where a path's extension starts, or its end.
size_t FindExtension(std::string_view path);

bool IsRegularFile(const std::string& path);
bool IsSameRegularFile(const std::string& a, const std::string& b);

// Whether writing one would replace the other. They need not exist yet.
bool AreOneDestination(const std::string& a, const std::string& b);

// Whether `path` is standard output, a pipe or a device: something that cannot be replaced.
bool IsStream(const std::string& path);

}  // namespace umber::cli

#endif  // UMBER_CLI_FILES_H_
