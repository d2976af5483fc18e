// Only the json_*.cc files include the JSON library, which is slow to compile.
#include <nlohmann/json.hpp>

#include "cli/console.h"

namespace umber::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kSeverityNames[] = {"info", "warning", "error"};

void AddMessage(const std::string& message, const Location& location, Json& object) {
  object["message"] = message;
  object["file"] = location.file;
  if (location.line == 0) return;
  object["line"] = location.line;
  object["column"] = location.column;
  object["offset"] = location.offset;
  object["length"] = location.length;
}

}  // namespace

std::string DiagnosticsToJson(std::span<const Diagnostic> diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    Json& object = list.emplace_back();
    object["severity"] = kSeverityNames[static_cast<int>(diagnostic.severity)];
    AddMessage(diagnostic.message, diagnostic.location, object);
    Json& notes = object["notes"] = Json::array();
    for (const Note& note : diagnostic.notes) {
      AddMessage(note.message, note.location, notes.emplace_back());
    }
  }
  return list.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) +
         "\n";
}

}  // namespace umber::cli
