#include "cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "absl/strings/match.h"
#include "base/concat.h"
#include "cli/console.h"

namespace umber::cli {
namespace {

// Stops a huge file or an endless stream before it exhausts memory.
constexpr size_t kMaxInputSize = 128 << 20;
constexpr size_t kFirstStreamRead = size_t{1} << 14;

bool ReadAll(int descriptor, std::string& bytes) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return false;
  const size_t known_size = S_ISREG(status.st_mode) ? status.st_size : 0;

  size_t size = 0;
  size_t capacity = known_size != 0 ? known_size : kFirstStreamRead;
  while (capacity <= kMaxInputSize) {
    bytes.resize(capacity);
    const ssize_t count = read(descriptor, bytes.data() + size, capacity - size);
    if (count < 0) return false;
    size += count;
    if (count == 0 || size == known_size) {
      bytes.resize(size);
      return true;
    }
    if (size == capacity) capacity *= 2;
  }
  errno = EFBIG;
  return false;
}

// The entry of `folder` that has this name in any letter case, or an empty path.
std::filesystem::path FindIgnoringCase(const std::filesystem::path& folder,
                                       const std::filesystem::path& name) {
  std::error_code error;
  if (std::filesystem::exists(folder / name, error)) return folder / name;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != end(entry); entry.increment(error)) {
    const std::filesystem::path found = entry->path().filename();
    if (absl::EqualsIgnoreCase(found.native(), name.native())) return folder / found;
  }
  return {};
}

}  // namespace

std::optional<Diagnostic> ReadFile(const std::string& path, std::string& bytes) {
  const bool is_standard = path == kStandardStream;
  const int descriptor = is_standard ? STDIN_FILENO : open(path.c_str(), O_RDONLY);
  std::optional<Diagnostic> error;
  if (descriptor < 0 || !ReadAll(descriptor, bytes)) {
    const int reason = errno;
    error = SystemError("read", path);
    if (reason == EFBIG) error->message += Concat("; the limit is ", kMaxInputSize, " bytes");
    if (std::optional<Note> note = reason == ENOENT ? NoteOtherLetterCase(path) : std::nullopt) {
      error->notes.push_back(std::move(*note));
    }
  }
  if (descriptor >= 0 && !is_standard) close(descriptor);
  return error;
}

Diagnostic SystemError(std::string_view action, std::string_view path) {
  return CommandError(Concat("cannot ", action, " '", path, "': ", std::strerror(errno)));
}

size_t FindExtension(std::string_view path) {
  const size_t name = path.rfind('/') + 1;
  const size_t dot = path.rfind('.');
  return dot == std::string_view::npos || dot <= name ? path.size() : dot;
}

bool IsRegularFile(const std::string& path) {
  struct stat status;
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::optional<Note> NoteOtherLetterCase(const std::string& path) {
  std::filesystem::path found;
  for (const std::filesystem::path& name : std::filesystem::path(path)) {
    found = FindIgnoringCase(found, name);
    if (found.empty()) return std::nullopt;
  }
  if (!IsRegularFile(found)) return std::nullopt;
  return Note{"this file's path differs only in letter case", {.file = found}};
}

}  // namespace umber::cli
