#include "cli/includes.h"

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

std::optional<std::string> IncludeLoader::Load(const std::string& path) {
  IncludedFile file = cache_ != nullptr ? IncludedFile(cache_->Load(path)) : ReadInclude(path);
  if (!file.exists) {
    missing_.push_back(path);
    return std::nullopt;
  }
  if (!error_) error_ = std::move(file.error);
  return std::move(file.bytes);
}

void IncludeLoader::Explain(dxc::Outcome& outcome) const {
  if (error_) outcome = {Status::kBadInput, {*error_}};
  if (outcome.ok()) return;
  for (Diagnostic& diagnostic : outcome.diagnostics) {
    for (const std::string& path : missing_) {
      if (!ReportsMissing(diagnostic.message, path)) continue;
      if (std::optional<Note> note = NoteOtherLetterCase(path)) {
        diagnostic.notes.insert(diagnostic.notes.begin(), std::move(*note));
        break;
      }
    }
  }
}

}  // namespace umber::cli
