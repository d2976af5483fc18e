// What the settings files in a shader's folder and above it say about that shader.
#ifndef UMBER_CLI_GOLDEN_SETTINGS_TREE_H_
#define UMBER_CLI_GOLDEN_SETTINGS_TREE_H_

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/golden/settings_file.h"
#include "umber/diagnostic.h"

namespace umber::cli {

// One way to translate a shader.
struct Variant {
  std::string name;                          // Empty for a shader that has no variants.
  std::vector<std::string> flags;            // They precede the shader's own.
  std::vector<std::string> last_flags;       // The variant's, which follow the shader's own.
  std::vector<std::string> include_folders;  // Relative to the shader.
  // A new writer must not join these, or it would add files to every tree.
  std::vector<std::string> formats = {"spvasm", "hlsl", "hlsl-fxc"};
  bool allows_errors = true;
};

// Each path that it takes is absolute, and has no links among its folders.
class SettingsTree {
 public:
  using Path = std::filesystem::path;

  bool HasShaderExtension(const Path& file);
  bool IsExcluded(const Path& file);
  std::vector<Variant> VariantsOf(const Path& shader);

  // Reads the folder's file, if it has one.
  void Visit(const Path& folder) { Load(folder); }
  // Reports each pattern under `folder` that VariantsOf has not used.
  void CheckPatternsUnder(const Path& folder);

  // The first thing that was wrong with a file.
  const std::optional<Diagnostic>& error() const { return error_; }

 private:
  struct Entry {
    Path folder;
    SettingsFile file;
  };

  // The files that apply in the folder, from the outermost.
  const std::vector<const Entry*>& Load(const Path& folder);
  void Apply(const Entry& entry, const SettingsLayer& layer, const Path& shader, Variant& variant);
  void Fail(const Path& folder, std::string message);

  std::map<Path, Entry> entries_;
  std::map<Path, std::vector<const Entry*>> chains_;
  std::set<const SettingsLayer*> used_patterns_;
  std::optional<Diagnostic> error_;
};

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_SETTINGS_TREE_H_
