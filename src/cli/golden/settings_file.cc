#include "cli/golden/settings_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/ascii.h"
#include "base/concat.h"
#include "base/saved_text.h"
#include "cli/golden/shader_flags.h"
#include "cli/word_lists.h"

namespace umber::cli {
namespace {

using Json = nlohmann::ordered_json;

// The library's own reader keeps the last of two equal keys, and only throws its messages.
struct SyntaxCheck {
  static bool null() { return true; }
  static bool boolean(bool) { return true; }
  static bool number_integer(int64_t) { return true; }
  static bool number_unsigned(uint64_t) { return true; }
  static bool number_float(double, const std::string&) { return true; }
  static bool string(std::string&) { return true; }
  static bool binary(Json::binary_t&) { return true; }
  bool start_array(size_t size) { return start_object(size); }
  bool end_array() { return end_object(); }
  bool start_object(size_t) {
    constexpr size_t kMaxDepth = 16;
    keys.emplace_back();
    if (keys.size() > kMaxDepth) problem = "the values nest too deeply";
    return problem.empty();
  }
  bool end_object() {
    keys.pop_back();
    return true;
  }
  bool key(std::string& name) {
    if (!keys.back().insert(name).second) problem = Concat("'", name, "' is given twice");
    return problem.empty();
  }
  bool parse_error(size_t, const std::string&, const Json::exception& error) {
    problem = error.what();
    problem.erase(0, problem.find(' ') + 1);  // The exception's identifier.
    return false;
  }

  std::vector<std::set<std::string>> keys;
  std::string problem;
};

class SettingsReader {
 public:
  std::string Read(const Json& json, SettingsFile& file) {
    if (!json.is_object()) return "the file must hold an object";
    for (const auto& [key, value] : json.items()) {
      if (key == "exclude") {
        file.excluded = ReadList(key, value);
      } else if (key == "hlsl_extensions") {
        file.hlsl_extensions = ReadList(key, value);
      } else if (key == "shaders") {
        file.shaders = ReadLayers(key, value, /*are_variants=*/false);
      } else {
        ReadField(key, value, /*is_variant=*/false, file.all);
      }
    }
    for (const std::string& extension : file.hlsl_extensions) {
      Require(extension.starts_with('.') && extension != ".wgsl",
              Concat("'", extension, "' is no extension for HLSL, as '.fx' is"));
    }
    return problem_;
  }

 private:
  bool Require(bool condition, std::string_view problem) {
    if (!condition && problem_.empty()) problem_ = Concat(place_, problem);
    return condition;
  }

  std::vector<std::string> ReadList(const std::string& key, const Json& value) {
    const bool is_list =
        value.is_array() && std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_string));
    if (!Require(is_list, Concat("'", key, "' must be a list of strings"))) return {};
    return value.get<std::vector<std::string>>();
  }

  std::vector<std::string> ReadFlags(const Json& value) {
    std::vector<std::string> flags =
        value.is_string() ? SplitWords(value.get<std::string>()) : ReadList("flags", value);
    Require(std::ranges::none_of(flags, [](const auto& word) { return word.starts_with("-I"); }),
            "list include folders under 'include', and not with '-I'");
    Arguments trial;
    const std::string problem = ApplyFlags(flags, trial);
    Require(problem.empty(), problem);
    return flags;
  }

  std::vector<std::string> ReadFormats(const Json& value) {
    std::vector<std::string> known = {std::string(kReflectionFormat)};
    std::string choices(kReflectionFormat);
    for (const OutputFormat& format : OutputFormats()) {
      if (format.expectation_suffix.empty()) continue;
      known.emplace_back(format.name);
      choices += Concat(", ", format.name);
    }
    std::vector<std::string> names = ReadList("formats", value);
    Require(!names.empty(), "'formats' is empty");
    for (const std::string& name : names) {
      Require(std::ranges::count(known, name) != 0,
              Concat("the format '", name, "' is not one of ", choices));
    }
    return names;
  }

  void ReadField(const std::string& key, const Json& value, bool is_variant, SettingsLayer& layer) {
    if (key == "flags") {
      layer.flags = ReadFlags(value);
    } else if (key == "include") {
      layer.include_folders = ReadList(key, value);
    } else if (key == "formats") {
      layer.formats = ReadFormats(value);
    } else if (key == "allow_errors") {
      Require(value.is_boolean(), "'allow_errors' must be true or false");
      layer.allows_errors = value == true;
    } else if (key == "variants" && !is_variant) {
      layer.variants = ReadLayers(key, value, /*are_variants=*/true);
      Require(!layer.variants.empty(), "'variants' is empty");
    } else {
      Require(false, Concat("there is no setting '", key, "' here"));
    }
  }

  std::vector<SettingsLayer> ReadLayers(const std::string& key, const Json& json,
                                        bool are_variants) {
    std::vector<SettingsLayer> layers;
    if (!Require(json.is_object(), Concat("'", key, "' must be an object"))) return layers;
    const std::string outer_place = place_;
    std::set<std::string> file_names;
    for (const auto& [name, value] : json.items()) {
      place_ = Concat(outer_place, "in '", name, "': ");
      SettingsLayer& layer = layers.emplace_back(SettingsLayer{.name = name});
      if (are_variants) {
        const auto fits = [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; };
        Require(!name.empty() && std::ranges::all_of(name, fits),
                "a variant's name has only letters, digits, '_' and '-'");
        Require(file_names.insert(absl::AsciiStrToLower(name)).second,
                "variants' names must differ in more than letter case");
      }
      if (!value.is_object()) {
        layer.flags = ReadFlags(value);
        continue;
      }
      for (const auto& [field, content] : value.items()) {
        ReadField(field, content, are_variants, layer);
      }
    }
    place_ = outer_place;
    return layers;
  }

  std::string place_;
  std::string problem_;
};

}  // namespace

std::string ParseSettingsFile(std::string text, SettingsFile& file) {
  NormalizeSavedText(text);
  SyntaxCheck check;
  if (!Json::sax_parse(text, &check, Json::input_format_t::json, /*strict=*/true,
                       /*ignore_comments=*/true)) {
    return check.problem;
  }
  return SettingsReader().Read(
      Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true), file);
}

}  // namespace umber::cli
