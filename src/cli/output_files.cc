#include "cli/output_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <utility>

#include "base/concat.h"
#include "cli/console.h"

namespace umber::cli {
namespace {

// More of a stream than this waits in a file, not in memory.
constexpr size_t kMaxHeldBytes = 16 << 20;

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

}  // namespace

// The temporary file is in the destination's folder, from where a rename is atomic.
bool OutputFiles::StagedFile::Stage(std::string_view bytes) {
  static std::atomic<uint64_t> next_number = 0;
  const std::string_view path = destination.path;
  const std::string_view folder = path.substr(0, path.rfind('/') + 1);
  int descriptor = -1;
  // A run that was killed may hold a name.
  while (descriptor < 0) {
    std::string name = Concat(folder, ".umber-", getpid(), "-", next_number++);
    const SignalsDeferred deferred;
    descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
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
    if (count < 0 || !WriteAll(descriptor, {piece.data(), static_cast<size_t>(count)}))
      return false;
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
  if (inputs_.Contains(destination)) {
    return CommandError(Concat("'", path, "' is both the input and the output"));
  }
  if (std::string problem = places_.Claim(path, destination); !problem.empty()) {
    return CommandError(std::move(problem));
  }
  StagedFile& file = files_.emplace_back();
  file.given_path = path;
  file.destination = std::move(destination);
  if (!file.Stage(bytes)) return SystemError("write", path);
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
  const auto unwritten = std::ranges::find_if_not(streams_, &HeldStream::Write);
  std::optional<Diagnostic> error =
      unwritten != streams_.end() ? SystemError("write", unwritten->given_path) : InstallFiles();
  Discard();
  return error;
}

void OutputFiles::Discard() {
  places_ = {};
  files_.clear();
  streams_.clear();
}

std::optional<Diagnostic> WriteFile(const std::string& path, std::string bytes) {
  InputFiles none;
  OutputFiles outputs(none);
  std::optional<Diagnostic> error = outputs.Add(path, std::move(bytes));
  return error ? error : outputs.Commit();
}

int ExitAfterWriting(const std::string& path, std::string bytes, Status status) {
  const std::optional<Diagnostic> error = WriteFile(path, std::move(bytes));
  return error ? ExitWith(*error) : ExitStatus(status);
}

}  // namespace umber::cli
