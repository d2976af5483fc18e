// Writing a run's outputs: all of them, whole, or none.
#ifndef UMBER_CLI_OUTPUT_FILES_H_
#define UMBER_CLI_OUTPUT_FILES_H_

#include <sys/types.h>

#include <cstdio>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cli/files.h"
#include "cli/temporary_path.h"

namespace umber::cli {

// A device and an inode.
using FileId = std::pair<dev_t, ino_t>;

// What an output's path leads to.
struct Destination {
  enum Kind : uint8_t { kNewFile, kOldFile, kStandardOutput, kOtherStream };
  // The folder and the name in it, which are equal for two paths to one place.
  using Place = std::pair<FileId, std::string>;

  static Destination Of(const std::string& path);

  // Standard output, a pipe or a device: something that cannot be replaced.
  bool is_stream() const { return kind == kStandardOutput || kind == kOtherStream; }
  Place place() const;

  Kind kind = kNewFile;
  std::string path = {};  // With symbolic links followed, so that they are kept.
  mode_t mode = 0;        // Of an old file, as is the id.
  FileId id = {};
};

// Each function that can fail returns its error. Until Commit succeeds, old files stay as they
// were.
class OutputFiles {
 public:
  // No output that is added later may replace this file.
  void ProtectInput(std::string path) { unidentified_inputs_.push_back(std::move(path)); }

  // A file's bytes go at once to a temporary file beside it, so outputs do not pile up in memory.
  // A stream may be added many times, and gets the bytes in order.
  std::optional<Diagnostic> Add(const std::string& path, std::string bytes);

  // Writes the streams, and then renames the files into place. Nothing is pending afterwards.
  std::optional<Diagnostic> Commit();
  void Discard();

 private:
  struct StagedFile {
    std::string given_path;
    Destination destination;
    std::optional<TemporaryPath> temporary = {};
    std::string backup = {};  // Where the old file is kept, while a later rename could fail.

    bool Stage(std::string_view bytes);
    bool Install(bool keep_backup);
    void RollBack() const;
  };

  struct HeldStream {
    struct Close {
      void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::string given_path;
    Destination destination;
    std::unique_ptr<std::FILE, Close> spool = {};  // The start of a long stream.
    std::string bytes = {};                        // The rest.

    bool Append(std::string more);
    bool WriteTo(int descriptor) const;
    bool Write() const;
  };

  bool IsInput(FileId id);
  std::optional<Diagnostic> AddToStream(const std::string& path, Destination destination,
                                        std::string bytes);
  std::optional<Diagnostic> WriteStreams() const;
  std::optional<Diagnostic> InstallFiles();

  std::vector<std::string> unidentified_inputs_;
  std::set<FileId> inputs_;
  std::list<StagedFile> files_;
  std::map<Destination::Place, const StagedFile*> files_by_place_;
  std::vector<HeldStream> streams_;
};

// Writes one file, whole or not at all.
std::optional<Diagnostic> WriteFile(const std::string& path, std::string bytes);

bool IsStream(const std::string& path);

// Whether writing one would replace the other. They need not exist yet.
bool AreOneDestination(const std::string& a, const std::string& b);
std::string DescribeOneDestination(std::string_view a, std::string_view b);

}  // namespace umber::cli

#endif  // UMBER_CLI_OUTPUT_FILES_H_
