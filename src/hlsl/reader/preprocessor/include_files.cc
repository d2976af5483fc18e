#include "hlsl/reader/preprocessor/include_files.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "base/concat.h"
#include "base/saved_text.h"

namespace umber::hlsl::reader {
namespace {

constexpr std::string_view kBuiltInFolder = "<built-in>/";

std::filesystem::path PathOf(std::string_view text) {
  std::string portable(text);
  std::ranges::replace(portable, '\\', '/');
  return portable;
}

std::filesystem::path Joined(std::string_view folder, std::string_view name) {
  return PathOf(folder) / PathOf(name);
}

// Most paths are normal as they are, and taking one apart costs as much as scanning a short header.
std::string NormalPath(std::string_view folder, std::string_view name) {
  std::string path = Concat(folder, folder.empty() || folder.ends_with('/') ? "" : "/", name);
  const auto has = [&](std::string_view part) { return path.find(part) != std::string::npos; };
  const bool is_normal =
      !name.empty() && !path.ends_with('.') && !has("./") && !has("//") && !has("\\") && !has(":");
  return is_normal ? path : Joined(folder, name).lexically_normal().generic_string();
}

std::string_view FolderOf(std::string_view path) {
  return path.substr(0, path.find_last_of("/\\") + 1);
}

}  // namespace

const SourceFile& IncludeFiles::Add(std::string name, std::string bytes, SourceOffset included_at) {
  const bool is_valid = NormalizeSavedText(bytes);
  const SourceFile& source = origins_.AddFile(std::move(name), std::move(bytes), included_at);
  if (!is_valid) {
    origins_.Error({.offset = source.base},
                   "the file has a UTF-16 byte-order mark, but is not valid UTF-16");
  }
  return source;
}

IncludeFile& IncludeFiles::AddMainFile(std::string bytes) {
  IncludeFile& file = by_path_[NormalPath("", options_.file_name)];
  file.source = &Add(options_.file_name, std::move(bytes), kNoOffset);
  return file;
}

IncludeFile* IncludeFiles::Load(std::string_view folder, std::string_view name,
                                SourceOffset included_at) {
  const bool as_spelled = options_.includes_as_spelled;
  const auto [entry, is_new] = by_path_.try_emplace(NormalPath(folder, name));
  auto& [normal, file] = *entry;
  // `a/../b.h` may be missing where `b.h` is not.
  if ((is_new || as_spelled) && file.source == nullptr && options_.load_include) {
    const std::string path =
        as_spelled ? Joined(folder.empty() ? "." : folder, name).generic_string() : normal;
    if (std::optional<std::string> bytes = options_.load_include(path)) {
      file.source = &Add(path, std::move(*bytes), included_at);
    }
  }
  return file.source != nullptr ? &file : nullptr;
}

IncludeFile* IncludeFiles::LoadBuiltIn(std::string_view name, SourceOffset included_at) {
  const std::string path = PathOf(name).generic_string();
  const std::string_view text = BuiltInHeader(path);
  if (text.empty()) return nullptr;
  IncludeFile& file = built_in_[path];
  if (file.source == nullptr)
    file.source = &Add(Concat(kBuiltInFolder, path), std::string(text), included_at);
  return &file;
}

IncludeFile* IncludeFiles::SearchFolders(size_t first, std::string_view name,
                                         SourceOffset included_at) {
  for (size_t i = first; i < options_.include_folders.size(); ++i) {
    if (IncludeFile* found = Load(options_.include_folders[i], name, included_at)) {
      found->next_folder = i + 1;
      return found;
    }
  }
  return nullptr;
}

IncludeFile* IncludeFiles::FindNext(std::string_view header, const IncludeFile& includer,
                                    SourceOffset included_at) {
  const std::string_view name = header.substr(1, header.size() - 2);
  IncludeFile* found = SearchFolders(includer.next_folder, name, included_at);
  return found != nullptr ? found : LoadBuiltIn(name, included_at);
}

IncludeFile* IncludeFiles::Find(std::string_view header,
                                std::span<const std::string_view> open_files,
                                SourceOffset included_at) {
  const std::string_view name = header.substr(1, header.size() - 2);
  if (!open_files.empty() && open_files.back().starts_with(kBuiltInFolder))
    return LoadBuiltIn(name, included_at);
  IncludeFile* found = nullptr;
  const auto search_beside_open_files = [&] {
    for (size_t i = open_files.size(); i > 0 && found == nullptr; --i) {
      const std::string_view folder = FolderOf(open_files[i - 1]);
      const bool is_searched = i < open_files.size() && folder == FolderOf(open_files[i]);
      if (!is_searched) found = Load(folder, name, included_at);
    }
  };
  if (header[0] == '"') search_beside_open_files();
  if (found == nullptr) found = SearchFolders(0, name, included_at);
  if (header[0] == '<') search_beside_open_files();
  return found != nullptr ? found : LoadBuiltIn(name, included_at);
}

}  // namespace umber::hlsl::reader
