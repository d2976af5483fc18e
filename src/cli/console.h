// How the command speaks to its user.
#ifndef UMBER_CLI_CONSOLE_H_
#define UMBER_CLI_CONSOLE_H_

#include <span>
#include <string>
#include <string_view>

#include "umber/umber.h"

namespace umber::cli {

int ExitStatus(Status status);

// An error about `file` as a whole.
Diagnostic FileError(std::string_view file, std::string message);

// An error about no file in particular.
Diagnostic CommandError(std::string message);

// Whether standard error is a terminal that takes escapes.
bool IsInteractive();

// Whether it is, and the user has not asked for no colour.
bool ShowsColor();

// For standard error, in colour if that is a terminal.
std::string FormatForConsole(std::span<const Diagnostic> diagnostics);

// Prints the error, and returns the exit status for bad input.
int ExitWith(const Diagnostic& error);

// One line of JSON. docs/command.md has the schema.
std::string DiagnosticsToJson(std::span<const Diagnostic> diagnostics);

void PrintToStandardError(std::string_view text);

}  // namespace umber::cli

#endif  // UMBER_CLI_CONSOLE_H_
