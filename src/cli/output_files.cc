#include "cli/output_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "base/concat.h"
#include "cli/console.h"

namespace umber::cli {
namespace {

// More of a stream than this waits in a file, not in memory.
constexpr size_t kMaxHeldBytes = 16 << 20;

FileId IdOf(const struct stat& status) { return {status.st_dev, status.st_ino}; }

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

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
  return {kOldFile, target, status.st_mode & ALLPERMS, IdOf(status)};
}

Destination::Place Destination::place() const {
  const size_t name = path.rfind('/') + 1;
  struct stat folder;
  if (stat(name == 0 ? "." : path.substr(0, name).c_str(), &folder) != 0) return {{}, path};
  return {IdOf(folder), path.substr(name)};
}

// The temporary file is in the destination's folder, from where a rename is atomic.
bool OutputFiles::StagedFile::Stage(std::string_view bytes) {
  static std::atomic<uint64_t> next_number = 0;
  const std::string_view folder =
      std::string_view(destination.path).substr(0, destination.path.rfind('/') + 1);
  int descriptor = -1;
  // A run that was killed may hold a name.
  while (descriptor < 0) {
    std::string name = Concat(folder, ".umber-", getpid(), "-", next_number++);
    const SignalsDeferred deferred;
    descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
    if (descriptor < 0 && errno != EEXIST) return false;
    if (descriptor >= 0) temporary.emplace(std::move(name));
  }
  // Keeping the mode is a courtesy: some file systems have none.
  if (destination.kind == Destination::kOldFile) fchmod(descriptor, destination.mode);
  const bool written = WriteAll(descriptor, bytes);
  return close(descriptor) == 0 && written;
}

bool OutputFiles::StagedFile::Install(bool keep_backup) {
  const char* path = destination.path.c_str();
  if (keep_backup && destination.kind == Destination::kOldFile) {
    std::string name = temporary->path() + ".old";
    // With a link, the path is never without a file, but some file systems have no links.
    if (link(path, name.c_str()) != 0 && std::rename(path, name.c_str()) != 0) return false;
    backup = std::move(name);
  }
  if (std::rename(temporary->path().c_str(), path) != 0) return false;
  temporary->Release();
  temporary.reset();
  return true;
}

void OutputFiles::StagedFile::RollBack() const {
  const bool is_installed = !temporary;
  if (!backup.empty()) {
    // Renaming one link over another to the same file leaves both.
    if (std::rename(backup.c_str(), destination.path.c_str()) == 0) unlink(backup.c_str());
  } else if (is_installed) {
    unlink(destination.path.c_str());
  }
}

bool OutputFiles::HeldStream::Append(std::string more) {
  if (!bytes.empty() && bytes.size() + more.size() > kMaxHeldBytes) {
    if (!spool) spool.reset(std::tmpfile());
    if (!spool || !WriteAll(fileno(spool.get()), bytes)) return false;
    bytes.clear();
  }
  if (bytes.empty()) {
    bytes = std::move(more);
  } else {
    bytes += more;
  }
  return true;
}

bool OutputFiles::HeldStream::WriteTo(int descriptor) const {
  std::string piece(spool ? size_t{1} << 20 : 0, '\0');
  for (off_t offset = 0; spool;) {
    const ssize_t count = pread(fileno(spool.get()), piece.data(), piece.size(), offset);
    if (count == 0) break;
    if (count < 0 || !WriteAll(descriptor, std::string_view(piece).substr(0, count))) return false;
    offset += count;
  }
  return WriteAll(descriptor, bytes);
}

bool OutputFiles::HeldStream::Write() const {
  if (destination.kind == Destination::kStandardOutput) return WriteTo(STDOUT_FILENO);
  const int descriptor = open(destination.path.c_str(), O_WRONLY);
  if (descriptor < 0) return false;
  const bool written = WriteTo(descriptor);
  return close(descriptor) == 0 && written;
}

bool OutputFiles::IsInput(FileId id) {
  for (const std::string& path : std::exchange(unidentified_inputs_, {})) {
    struct stat status;
    const int result =
        path == kStandardStream ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
    if (result == 0) inputs_.insert(IdOf(status));
  }
  return inputs_.contains(id);
}

std::optional<Diagnostic> OutputFiles::AddToStream(const std::string& path, Destination destination,
                                                   std::string bytes) {
  auto stream = std::ranges::find(streams_, destination.path,
                                  [](const HeldStream& each) { return each.destination.path; });
  if (stream == streams_.end()) stream = streams_.insert(stream, {path, std::move(destination)});
  if (!stream->Append(std::move(bytes))) return SystemError("keep a temporary copy of", path);
  return std::nullopt;
}

std::optional<Diagnostic> OutputFiles::Add(const std::string& path, std::string bytes) {
  if (path == kNullDevice) return std::nullopt;
  Destination destination = Destination::Of(path);
  if (destination.is_stream()) return AddToStream(path, std::move(destination), std::move(bytes));
  if (destination.kind == Destination::kOldFile && IsInput(destination.id)) {
    return CommandError(Concat("'", path, "' is both the input and the output"));
  }
  const auto [entry, is_new] = files_by_place_.try_emplace(destination.place());
  if (!is_new) return CommandError(DescribeOneDestination(entry->second->given_path, path));

  StagedFile& file = files_.emplace_back();
  file.given_path = path;
  file.destination = std::move(destination);
  entry->second = &file;
  if (!file.Stage(bytes)) return SystemError("write", path);
  return std::nullopt;
}

std::optional<Diagnostic> OutputFiles::WriteStreams() const {
  for (const HeldStream& stream : streams_) {
    if (!stream.Write()) return SystemError("write", stream.given_path);
  }
  return std::nullopt;
}

std::optional<Diagnostic> OutputFiles::InstallFiles() {
  const SignalsDeferred deferred;
  for (StagedFile& file : files_) {
    if (file.Install(/*keep_backup=*/&file != &files_.back())) continue;
    Diagnostic error = SystemError("write", file.given_path);
    for (const StagedFile& each : files_) each.RollBack();
    return error;
  }
  for (const StagedFile& file : files_) {
    if (!file.backup.empty()) unlink(file.backup.c_str());
  }
  return std::nullopt;
}

// What goes to a stream cannot be taken back, so it waits until every file is staged.
std::optional<Diagnostic> OutputFiles::Commit() {
  std::optional<Diagnostic> error = WriteStreams();
  if (!error) error = InstallFiles();
  Discard();
  return error;
}

void OutputFiles::Discard() {
  files_by_place_.clear();
  files_.clear();
  streams_.clear();
}

std::optional<Diagnostic> WriteFile(const std::string& path, std::string bytes) {
  OutputFiles outputs;
  std::optional<Diagnostic> error = outputs.Add(path, std::move(bytes));
  return error ? error : outputs.Commit();
}

bool IsStream(const std::string& path) { return Destination::Of(path).is_stream(); }

bool AreOneDestination(const std::string& a, const std::string& b) {
  const Destination first = Destination::Of(a);
  const Destination second = Destination::Of(b);
  return !first.is_stream() && !second.is_stream() && first.place() == second.place();
}

std::string DescribeOneDestination(std::string_view a, std::string_view b) {
  return Concat("two outputs are one file: '", a, "' and '", b, "'");
}

}  // namespace umber::cli
