// What Umber says about a shader.
#ifndef UMBER_DIAGNOSTIC_H_
#define UMBER_DIAGNOSTIC_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace umber {

enum class Severity : uint8_t { kInfo, kWarning, kError };

// A range of a source file. `line` is 0 when a message is about the file as a whole.
struct Location {
  std::string file;
  uint32_t offset = 0;  // In bytes, from the start of the file.
  uint32_t length = 0;  // In bytes.
  uint32_t line = 0;    // From 1.
  uint32_t column = 0;  // From 1, in code points.
  // The line that holds the start of the range, or a part of a very long one, and its offset.
  std::string excerpt;
  uint32_t excerpt_offset = 0;
};

struct Note {
  std::string message;
  Location location;
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string message;
  Location location;
  std::vector<Note> notes;
};

// Each diagnostic as `file:line:column: error: message`, its source line, an underline and its
// notes. `color` adds terminal escapes.
std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, bool color = false);

}  // namespace umber

#endif  // UMBER_DIAGNOSTIC_H_
