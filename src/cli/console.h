// How the command speaks to its user.
#ifndef UMBER_CLI_CONSOLE_H_
#define UMBER_CLI_CONSOLE_H_

#include <mutex>
#include <string>
#include <string_view>

#include "umber/umber.h"

namespace umber::cli {

int ExitStatus(Status status);

// An error about `file` as a whole.
Diagnostic FileError(std::string_view file, std::string message);

// An error about no file in particular.
Diagnostic CommandError(std::string message);

// The same, which points to the help.
Diagnostic UsageError(std::string_view problem);

// Whether standard error is a terminal that takes escapes, and the user has not refused colour.
bool ShowsColor();

// For standard error, in colour if that is a terminal.
std::string FormatForConsole(const Diagnostic& error);

// Prints the error, and returns the exit status for bad input.
int ExitWith(const Diagnostic& error);

void PrintToStandardError(std::string_view text);

// Shows on a terminal how many jobs are done, until all are. Threads may share it.
class ProgressBar {
 public:
  explicit ProgressBar(size_t total) : total_(total) {}

  // Counts a job, and prints `report` above the bar.
  void Step(std::string_view report = "");

 private:
  const size_t total_;
  std::mutex mutex_;
  size_t done_ = 0;
};

}  // namespace umber::cli

#endif  // UMBER_CLI_CONSOLE_H_
