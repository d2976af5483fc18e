#include "cli/includes.h"

#include <utility>
#include <vector>

#include "base/concat.h"
#include "cli/files.h"

namespace umber::cli {
namespace {

IncludedFile ReadInclude(const std::string& path) {
  IncludedFile file = {.exists = IsRegularFile(path)};
  // With this prefix, no name can mean standard input.
  if (file.exists) file.error = ReadFile(path == kStandardStream ? "./-" : path, file.bytes);
  return file;
}

// Whether the message says that an include with this file's name was not found.
bool ReportsMissing(std::string_view message, std::string_view path) {
  if (!ReportsMissingInclude(message)) return false;
  message.remove_suffix(1);  // The closing quote or bracket.
  return message.substr(message.find_last_of("/\\\"<") + 1) == path.substr(path.rfind('/') + 1);
}

void NoteLetterCase(const std::vector<std::string>& missing, Diagnostic& diagnostic) {
  for (const std::string& path : missing) {
    if (!ReportsMissing(diagnostic.message, path)) continue;
    if (std::optional<Note> note = NoteOtherLetterCase(path)) {
      diagnostic.notes.insert(diagnostic.notes.begin(), std::move(*note));
      return;
    }
  }
}

}  // namespace

bool ReportsMissingInclude(std::string_view message) {
  return message.starts_with("cannot find ") && (message.ends_with('"') || message.ends_with('>'));
}

const IncludedFile& IncludeCache::Load(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = files_.try_emplace(path);
  if (is_new) entry->second = ReadInclude(path);
  return entry->second;
}

std::string PathOfInclude(std::string_view folder, const std::string& name) {
  return name.starts_with('/') ? name : Concat(folder, name);
}

dxc::Result TranslateHlslWithFiles(std::string source, const OutputFormat* format,
                                   Arguments& arguments, IncludeCache* cache,
                                   std::string_view folder) {
  std::vector<std::string> missing;
  std::optional<Diagnostic> unreadable;
  if (cache != nullptr) arguments.hlsl.cache = cache->headers;
  arguments.hlsl.load_include = [&](const std::string& name) -> std::optional<std::string> {
    const std::string path = PathOfInclude(folder, name);
    IncludedFile file = cache != nullptr ? IncludedFile(cache->Load(path)) : ReadInclude(path);
    if (!file.exists) missing.push_back(path);
    if (!unreadable) unreadable = std::move(file.error);
    return file.exists ? std::optional(std::move(file.bytes)) : std::nullopt;
  };
  dxc::Result result = TranslateHlsl(std::move(source), format, arguments);
  if (unreadable) return {{Status::kBadInput, {*unreadable}}, {}, std::move(result.includes)};
  for (Diagnostic& diagnostic : result.diagnostics) NoteLetterCase(missing, diagnostic);
  return result;
}

}  // namespace umber::cli
