#include "cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/strings.h"

namespace umber::cli {
namespace {

// Stops a huge file or an endless stream before it exhausts memory.
constexpr size_t kMaxInputSize = 128 << 20;
constexpr size_t kFirstStreamRead = size_t{1} << 14;

// Describes `errno`.
[[gnu::cold]] Diagnostic SystemError(std::string_view action, std::string_view path) {
  return CommandError(Join({"cannot ", action, " '", path, "': ", std::strerror(errno)}));
}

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

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

bool WriteAndClose(int descriptor, std::string_view bytes) {
  const bool written = WriteAll(descriptor, bytes);
  return close(descriptor) == 0 && written;
}

bool IsStandardOutput(const struct stat& status) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status.st_dev &&
         output.st_ino == status.st_ino;
}

struct Destination {
  enum Kind : uint8_t { kNewFile, kOldFile, kStandardOutput, kOtherStream };

  Kind kind;
  std::string path;  // With symbolic links followed, so that they are kept.
  mode_t mode = 0;   // Of an old file.
  std::string temporary;

  bool is_stream() const { return kind >= kStandardOutput; }
};

Destination FindDestination(const std::string& path) {
  if (path == kStandardStream) return {Destination::kStandardOutput};
  struct stat status;
  if (lstat(path.c_str(), &status) != 0) return {Destination::kNewFile, path};

  const char* target = path.c_str();
  char resolved[PATH_MAX];
  if (S_ISLNK(status.st_mode)) {
    if (stat(target, &status) != 0) return {Destination::kNewFile, path};
    // /dev/stdout may lead to a file that the shell opened, perhaps to append.
    if (IsStandardOutput(status)) return {Destination::kStandardOutput};
    if (realpath(target, resolved) == nullptr) return {Destination::kOtherStream, path};
    target = resolved;
  }
  if (!S_ISREG(status.st_mode)) return {Destination::kOtherStream, path};
  return {Destination::kOldFile, target, status.st_mode & ALLPERMS};
}

// Writes a temporary file in the destination's folder, from where a rename is atomic.
bool Stage(std::string_view bytes, size_t first_number, Destination& destination) {
  std::string name = destination.path.substr(0, destination.path.rfind('/') + 1);
  name.append(".umber-").append(std::to_string(getpid())).append("-");
  int descriptor;
  // A run that was killed may hold a name.
  for (size_t attempt = first_number;; ++attempt) {
    std::string candidate = name + std::to_string(attempt);
    descriptor = open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
    if (descriptor >= 0) {
      destination.temporary = std::move(candidate);
      break;
    }
    if (errno != EEXIST) return false;
  }
  // Keeping the mode is a courtesy: some file systems have none.
  if (destination.kind == Destination::kOldFile) fchmod(descriptor, destination.mode);
  return WriteAndClose(descriptor, bytes);
}

bool WriteStream(std::string_view bytes, const Destination& destination) {
  if (destination.kind == Destination::kStandardOutput) return WriteAll(STDOUT_FILENO, bytes);
  const int descriptor = open(destination.path.c_str(), O_WRONLY);
  return descriptor >= 0 && WriteAndClose(descriptor, bytes);
}

// Returns the file that could not be written, or null.
const File* StageAndRename(std::span<const File> files, std::vector<Destination>& destinations) {
  for (const File& file : files) {
    Destination& destination = destinations.emplace_back(FindDestination(file.path));
    if (destination.is_stream()) continue;
    if (!Stage(file.bytes, destinations.size() - 1, destination)) return &file;
  }
  // What goes to a stream cannot be taken back, so it waits for the files.
  for (size_t i = 0; i < files.size(); ++i) {
    if (destinations[i].is_stream() && !WriteStream(files[i].bytes, destinations[i])) {
      return &files[i];
    }
  }
  for (size_t i = 0; i < files.size(); ++i) {
    Destination& destination = destinations[i];
    if (destination.is_stream()) continue;
    if (std::rename(destination.temporary.c_str(), destination.path.c_str()) != 0) return &files[i];
    destination.temporary.clear();
  }
  return nullptr;
}

}  // namespace

std::optional<Diagnostic> ReadFile(const std::string& path, std::string& bytes) {
  const bool is_standard = path == kStandardStream;
  const int descriptor = is_standard ? STDIN_FILENO : open(path.c_str(), O_RDONLY);
  std::optional<Diagnostic> error;
  if (descriptor < 0 || !ReadAll(descriptor, bytes)) {
    const bool is_too_long = errno == EFBIG;
    error = SystemError("read", path);
    if (is_too_long)
      error->message += Join({"; the limit is ", std::to_string(kMaxInputSize), " bytes"});
  }
  if (descriptor >= 0 && !is_standard) close(descriptor);
  return error;
}

std::optional<Diagnostic> WriteFiles(std::span<const File> files) {
  std::vector<Destination> destinations;
  const File* failed = StageAndRename(files, destinations);
  if (failed == nullptr) return std::nullopt;

  Diagnostic error = SystemError("write", failed->path);
  for (const Destination& destination : destinations) {
    if (!destination.temporary.empty()) unlink(destination.temporary.c_str());
  }
  return error;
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

bool IsSameRegularFile(const std::string& a, const std::string& b) {
  struct stat first;
  struct stat second;
  return stat(a.c_str(), &first) == 0 && S_ISREG(first.st_mode) && stat(b.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool AreOneDestination(const std::string& a, const std::string& b) {
  const auto resolve = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  if (IsStream(a) || IsStream(b)) return false;
  const std::filesystem::path first = resolve(a);
  return !first.empty() && first == resolve(b);
}

bool IsStream(const std::string& path) { return FindDestination(path).is_stream(); }

}  // namespace umber::cli
