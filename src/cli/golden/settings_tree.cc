#include "cli/golden/settings_tree.h"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "cli/console.h"
#include "cli/files.h"

namespace umber::cli {
namespace {

namespace fs = std::filesystem;

// A pattern that matches a folder matches all that is in it.
bool MatchesPattern(const std::string& pattern, const fs::path& folder, const fs::path& file) {
  std::string normal = fs::path(pattern).lexically_normal();
  if (normal.ends_with('/')) normal.pop_back();
  return fnmatch(normal.c_str(), file.lexically_relative(folder).c_str(), FNM_LEADING_DIR) == 0;
}

}  // namespace

bool SettingsTree::HasShaderExtension(const Path& file) {
  const auto ends_with = [&](const std::string& end) { return file.native().ends_with(end); };
  return ends_with(".wgsl") || ends_with(".hlsl") ||
         std::ranges::any_of(Load(file.parent_path()), [&](const Entry* entry) {
           return std::ranges::any_of(entry->file.hlsl_extensions, ends_with);
         });
}

bool SettingsTree::IsExcluded(const Path& file) {
  for (const Entry* entry : Load(file.parent_path())) {
    for (const std::string& pattern : entry->file.excluded) {
      if (MatchesPattern(pattern, entry->folder, file)) return true;
    }
  }
  return false;
}

std::vector<Variant> SettingsTree::VariantsOf(const Path& shader) {
  Variant common;
  const Entry* variants_entry = nullptr;
  const SettingsLayer* variants_layer = nullptr;
  for (const Entry* entry : Load(shader.parent_path())) {
    const auto apply = [&](const SettingsLayer& layer) {
      Apply(*entry, layer, shader, common);
      common.flags.insert(common.flags.end(), layer.flags.begin(), layer.flags.end());
      if (layer.variants.empty()) return;
      variants_entry = entry;
      variants_layer = &layer;
    };
    apply(entry->file.all);
    for (const SettingsLayer& layer : entry->file.shaders) {
      if (!MatchesPattern(layer.name, entry->folder, shader)) continue;
      used_patterns_.insert(&layer);
      apply(layer);
    }
  }
  if (variants_layer == nullptr) return {common};

  std::vector<Variant> variants;
  for (const SettingsLayer& layer : variants_layer->variants) {
    Variant& variant = variants.emplace_back(common);
    variant.name = layer.name;
    variant.last_flags = layer.flags;
    Apply(*variants_entry, layer, shader, variant);
  }
  return variants;
}

void SettingsTree::CheckPatternsUnder(const Path& folder) {
  for (const auto& [place, entry] : entries_) {
    const bool is_under = std::ranges::mismatch(folder, place).in1 == folder.end();
    if (!is_under || IsExcluded(place / kSettingsName)) continue;
    for (const SettingsLayer& layer : entry.file.shaders) {
      if (used_patterns_.contains(&layer)) continue;
      Fail(place, Concat("'", layer.name, "' matches no shader"));
    }
  }
}

const std::vector<const SettingsTree::Entry*>& SettingsTree::Load(const Path& folder) {
  if (const auto found = chains_.find(folder); found != chains_.end()) return found->second;
  std::vector<const Entry*> chain;
  if (folder.has_relative_path()) chain = Load(folder.parent_path());

  const Path path = folder / kSettingsName;
  if (std::error_code absent; fs::exists(fs::symlink_status(path, absent))) {
    Entry& entry = entries_[folder] = {.folder = folder};
    std::string text;
    const std::optional<Diagnostic> unreadable = ReadFile(path, text);
    std::string problem =
        unreadable ? unreadable->message : ParseSettingsFile(std::move(text), entry.file);
    if (!problem.empty()) Fail(folder, std::move(problem));
    chain.push_back(&entry);
  }
  return chains_[folder] = std::move(chain);
}

void SettingsTree::Apply(const Entry& entry, const SettingsLayer& layer, const Path& shader,
                         Variant& variant) {
  for (const std::string& name : layer.include_folders) {
    const Path folder = (entry.folder / name).lexically_normal();
    if (std::error_code error; !fs::is_directory(folder, error)) {
      Fail(entry.folder, Concat("there is no include folder '", name, "'"));
    }
    variant.include_folders.push_back(folder.lexically_relative(shader.parent_path()));
  }
  variant.formats = layer.formats.value_or(variant.formats);
  variant.allows_errors = layer.allows_errors.value_or(variant.allows_errors);
}

void SettingsTree::Fail(const Path& folder, std::string message) {
  if (error_) return;
  std::error_code ignored;
  const Path shown = fs::proximate(folder, ignored) / kSettingsName;
  error_ = FileError(shown.lexically_normal().native(), std::move(message));
}

}  // namespace umber::cli
