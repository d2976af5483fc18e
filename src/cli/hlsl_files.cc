#include "cli/hlsl_files.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/strings.h"

namespace umber::cli {
namespace {

std::string EscapeForMake(std::string_view path) {
  return absl::StrReplaceAll(std::string(path),
                             {{" ", "\\ "}, {"#", "\\#"}, {":", "\\:"}, {"$", "$$"}});
}

// Make and Ninja share no way to escape these.
bool FitsInRule(std::string_view path) {
  return std::ranges::none_of(
      path, [](char c) { return absl::ascii_iscntrl(c) || c == ';' || c == '|' || c == '\\'; });
}

IncludedFile ReadInclude(const std::string& path) {
  IncludedFile file = {.exists = IsRegularFile(path)};
  // With this prefix, no name can mean standard input.
  if (file.exists) file.error = ReadFile(path == kStandardStream ? "./-" : path, file.bytes);
  return file;
}

}  // namespace

const IncludedFile& IncludeCache::Load(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = files_.try_emplace(path);
  if (is_new) entry->second = ReadInclude(path);
  return entry->second;
}

void IncludeLoader::AttachTo(HlslReadOptions& options, IncludeCache* cache) {
  options.load_include = [this, cache](const std::string& path) -> std::optional<std::string> {
    IncludedFile file = cache != nullptr ? IncludedFile(cache->Load(path)) : ReadInclude(path);
    if (!file.exists) return std::nullopt;
    if (!error_) error_ = std::move(file.error);
    paths_.push_back(path);
    return std::move(file.bytes);
  };
}

std::optional<std::string> DependencyRule(std::string_view target, std::string_view input,
                                          std::span<const std::string> includes) {
  if (!FitsInRule(target) || !FitsInRule(input) || !std::ranges::all_of(includes, FitsInRule)) {
    return std::nullopt;
  }
  std::string rule = Join({EscapeForMake(target), ": ", EscapeForMake(input)});
  for (const std::string& path : includes) rule += Join({" \\\n ", EscapeForMake(path)});
  return rule + "\n";
}

std::optional<std::string> ArrayDefinition(std::string_view name, std::string_view bytes) {
  // C and C++ allow letters beyond ASCII, as HLSL does.
  const auto fits = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || !absl::ascii_isascii(c);
  };
  if (!std::ranges::all_of(name, fits) || absl::ascii_isdigit(name.front())) return std::nullopt;
  constexpr size_t kBytesInLine = 12;
  std::string text = Join({"const unsigned char ", name, "[] = {"});
  for (size_t i = 0; i < bytes.size(); ++i) {
    absl::StrAppendFormat(&text, "%s0x%02x,", i % kBytesInLine == 0 ? "\n  " : " ",
                          static_cast<unsigned char>(bytes[i]));
  }
  return text + "\n};\n";
}

}  // namespace umber::cli
