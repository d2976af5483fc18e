// Temporary files and folders, which are removed even if a signal ends the process.
#ifndef UMBER_CLI_TEMPORARY_PATH_H_
#define UMBER_CLI_TEMPORARY_PATH_H_

#include <csignal>
#include <list>
#include <string>

namespace umber::cli {

// Handles the signals by which users and build tools stop a process, unless they are ignored.
void RemoveTemporaryPathsOnSignals();

// While any thread has one of these, those signals wait. So it must not span a call that can block.
class SignalsDeferred {
 public:
  SignalsDeferred();
  SignalsDeferred(const SignalsDeferred&) = delete;
  SignalsDeferred& operator=(const SignalsDeferred&) = delete;
  ~SignalsDeferred();

 private:
  sigset_t old_mask_;
};

// Owns a file or an empty folder. Make the file and its owner under one SignalsDeferred.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::string path);
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;
  ~TemporaryPath();

  const std::string& path() const { return *entry_; }
  // Says that the file has been renamed, and so needs no removing.
  void Release() { is_released_ = true; }

 private:
  std::list<std::string>::iterator entry_;
  bool is_released_ = false;
};

}  // namespace umber::cli

#endif  // UMBER_CLI_TEMPORARY_PATH_H_
