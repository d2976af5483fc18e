// Where outputs' paths lead, and the rule that no output replaces an input or another output.
#ifndef UMBER_CLI_DESTINATIONS_H_
#define UMBER_CLI_DESTINATIONS_H_

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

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

bool IsStream(const std::string& path);

// The files that a run, or any line of a batch, reads. Threads may share it.
class InputFiles {
 public:
  void Add(std::string path);
  bool Contains(const Destination& destination);

 private:
  std::mutex mutex_;
  std::vector<std::string> new_paths_;  // They are looked up only when an output exists already.
  std::set<FileId> ids_;
};

// The files that one run writes.
class OutputPlaces {
 public:
  // Returns an error's message if another output has that place, and otherwise an empty string.
  std::string Claim(const std::string& given_path, const Destination& destination);

 private:
  std::map<Destination::Place, std::string> given_paths_;
};

}  // namespace umber::cli

#endif  // UMBER_CLI_DESTINATIONS_H_
