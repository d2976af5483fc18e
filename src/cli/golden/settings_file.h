// One folder's `umber-test.json`. docs/golden-testing.md has the schema.
#ifndef UMBER_CLI_GOLDEN_SETTINGS_FILE_H_
#define UMBER_CLI_GOLDEN_SETTINGS_FILE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace umber::cli {

inline constexpr std::string_view kSettingsName = "umber-test.json";
// It is listed among the formats, but no writer makes it.
inline constexpr std::string_view kReflectionFormat = "reflection";

// What a whole file, one of its patterns, or a variant says.
struct SettingsLayer {
  std::string name;  // The pattern, or the variant's name.
  std::vector<std::string> flags;
  std::vector<std::string> include_folders;  // Relative to the file.
  std::optional<std::vector<std::string>> formats;
  std::optional<bool> allows_errors;
  std::vector<SettingsLayer> variants;
};

struct SettingsFile {
  SettingsLayer all;
  std::vector<SettingsLayer> shaders;
  std::vector<std::string> excluded;
  std::vector<std::string> hlsl_extensions;
};

// Returns what is wrong with `text`, or an empty string.
std::string ParseSettingsFile(std::string text, SettingsFile& file);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_SETTINGS_FILE_H_
