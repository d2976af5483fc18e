#include "cli/console.h"

#include <sysexits.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "base/concat.h"

namespace umber::cli {
namespace {

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool IsInteractive() { return isatty(STDERR_FILENO) && Environment("TERM") != "dumb"; }

}  // namespace

int ExitStatus(Status status) {
  return status == Status::kOk ? 0 : status == Status::kBadInput ? 1 : EX_SOFTWARE;
}

Diagnostic FileError(std::string_view file, std::string message) {
  return {.message = std::move(message), .location = {.file = std::string(file)}};
}

Diagnostic CommandError(std::string message) { return FileError("umber", std::move(message)); }

Diagnostic UsageError(std::string_view problem) {
  return CommandError(Concat(problem, "; see 'umber --help'"));
}

bool ShowsColor() { return IsInteractive() && Environment("NO_COLOR").empty(); }

std::string FormatForConsole(const Diagnostic& error) {
  return FormatDiagnostics({&error, 1}, ShowsColor());
}

void PrintToStandardError(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

int ExitWith(const Diagnostic& error) {
  PrintToStandardError(FormatForConsole(error));
  return ExitStatus(Status::kBadInput);
}

void ProgressBar::Step(std::string_view report) {
  constexpr std::string_view kEraseLine = "\r\x1b[K";
  constexpr size_t kWidth = 40;
  static const bool is_shown = IsInteractive();
  if (!is_shown) return PrintToStandardError(report);
  const std::lock_guard lock(mutex_);
  std::string bar(kWidth * ++done_ / total_, '=');
  bar.resize(kWidth, ' ');
  PrintToStandardError(Concat(kEraseLine, report,
                              done_ == total_ ? "" : Concat("[", bar, "] ", done_, "/", total_)));
}

}  // namespace umber::cli
