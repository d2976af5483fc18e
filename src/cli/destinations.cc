#include "cli/destinations.h"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "base/concat.h"
#include "cli/files.h"

namespace umber::cli {
namespace {

FileId IdOf(const struct stat& status) { return {status.st_dev, status.st_ino}; }

bool IsStandardOutput(const struct stat& status) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && IdOf(output) == IdOf(status);
}

}  // namespace

Destination Destination::Of(const std::string& path) {
  if (path == kStandardStream) return {kStandardOutput};
  struct stat status;
  if (lstat(path.c_str(), &status) != 0) return {kNewFile, path};

  const char* target = path.c_str();
  char resolved[PATH_MAX];
  if (S_ISLNK(status.st_mode)) {
    if (stat(target, &status) != 0) return {kNewFile, path};
    // /dev/stdout may lead to a file that the shell opened, perhaps to append.
    if (IsStandardOutput(status)) return {kStandardOutput};
    if (realpath(target, resolved) == nullptr) return {kOtherStream, path};
    target = resolved;
  }
  if (!S_ISREG(status.st_mode)) return {kOtherStream, path};
  return {kOldFile, target, status.st_mode & ~S_IFMT, IdOf(status)};
}

Destination::Place Destination::place() const {
  const size_t name = path.rfind('/') + 1;
  struct stat folder;
  if (stat(name == 0 ? "." : path.substr(0, name).c_str(), &folder) != 0) return {{}, path};
  return {IdOf(folder), path.substr(name)};
}

bool IsStream(const std::string& path) { return Destination::Of(path).is_stream(); }

void InputFiles::Add(std::string path) {
  const std::lock_guard lock(mutex_);
  new_paths_.push_back(std::move(path));
}

bool InputFiles::Contains(const Destination& destination) {
  if (destination.kind != Destination::kOldFile) return false;
  const std::lock_guard lock(mutex_);
  for (const std::string& path : std::exchange(new_paths_, {})) {
    struct stat status;
    const int result =
        path == kStandardStream ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
    if (result == 0) ids_.insert(IdOf(status));
  }
  return ids_.contains(destination.id);
}

std::string OutputPlaces::Claim(const std::string& given_path, const Destination& destination) {
  const auto [entry, is_new] = given_paths_.try_emplace(destination.place(), given_path);
  if (is_new) return {};
  return Concat("two outputs are one file: '", entry->second, "' and '", given_path, "'");
}

}  // namespace umber::cli
