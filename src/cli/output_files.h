// Writing a run's outputs: all of them, whole, or none.
#ifndef UMBER_CLI_OUTPUT_FILES_H_
#define UMBER_CLI_OUTPUT_FILES_H_

#include <cstdio>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/destinations.h"
#include "cli/files.h"
#include "cli/temporary_path.h"
#include "umber/umber.h"

namespace umber::cli {

// Each function that can fail returns its error. Until Commit succeeds, old files stay as they
// were.
class OutputFiles {
 public:
  // No output may replace one of the inputs.
  explicit OutputFiles(InputFiles& inputs) : inputs_(inputs) {}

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

  std::optional<Diagnostic> AddToStream(const std::string& path, Destination destination,
                                        std::string bytes);
  std::optional<Diagnostic> InstallFiles();

  InputFiles& inputs_;
  OutputPlaces places_;
  std::list<StagedFile> files_;
  std::vector<HeldStream> streams_;
};

// Writes one file, whole or not at all.
std::optional<Diagnostic> WriteFile(const std::string& path, std::string bytes);

// Likewise, as a run's last step. Returns the exit status: that of `status`, unless writing fails.
int ExitAfterWriting(const std::string& path, std::string bytes, Status status = Status::kOk);

}  // namespace umber::cli

#endif  // UMBER_CLI_OUTPUT_FILES_H_
