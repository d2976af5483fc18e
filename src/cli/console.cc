#include "cli/console.h"

#include <sysexits.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace umber::cli {
namespace {

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

int ExitStatus(Status status) {
  return status == Status::kOk ? 0 : status == Status::kBadInput ? 1 : EX_SOFTWARE;
}

Diagnostic FileError(std::string_view file, std::string message) {
  return {.message = std::move(message), .location = {.file = std::string(file)}};
}

Diagnostic CommandError(std::string message) { return FileError("umber", std::move(message)); }

bool IsInteractive() { return isatty(STDERR_FILENO) && Environment("TERM") != "dumb"; }

bool ShowsColor() { return IsInteractive() && Environment("NO_COLOR").empty(); }

std::string FormatForConsole(std::span<const Diagnostic> diagnostics) {
  if (diagnostics.empty()) return {};
  return FormatDiagnostics(diagnostics, ShowsColor());
}

void PrintToStandardError(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

int ExitWith(const Diagnostic& error) {
  PrintToStandardError(FormatForConsole({&error, 1}));
  return ExitStatus(Status::kBadInput);
}

}  // namespace umber::cli
