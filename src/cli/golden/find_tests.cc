#include "cli/golden/find_tests.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "base/concat.h"
#include "cli/console.h"

namespace umber::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExpectationInfix = ".expected.";

bool ResemblesSettingsName(std::string name) {
  if (name == kSettingsName) return false;
  std::erase_if(name, [](char c) { return !absl::ascii_isalpha(c); });
  absl::AsciiStrToLower(&name);
  return name == "umbertestjson" || name == "umbertestsjson" || name == "umbertestjsonc";
}

class TestFinder {
 public:
  // Takes a folder, or one shader.
  std::optional<Diagnostic> Add(const fs::path& path) {
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    folder_ = is_folder ? path : (fs::path(".") / path).parent_path();
    only_name_ = is_folder ? "" : path.filename();
    found_any_ = false;
    if (!error) real_folder_ = fs::canonical(folder_, error);
    if (!error) {
      error = is_folder ? Scan<fs::recursive_directory_iterator>() : Scan<fs::directory_iterator>();
    }
    if (error) return CommandError(Concat("cannot read '", path.native(), "': ", error.message()));
    if (is_folder) settings_.CheckPatternsUnder(real_folder_);
    if (misnamed_) return misnamed_;
    if (settings_.error() || found_any_) return settings_.error();
    return CommandError(
        Concat("no .wgsl or .hlsl file in '", path.native(), "', or only excluded ones"));
  }

  void TakeTests(std::vector<ShaderTest>& tests) {
    for (auto& [real_path, shader] : shaders_) {
      ShaderTest leftovers = {.shader = shader.path};
      for (const std::string& suffix : shader.suffixes) {
        leftovers.pinned_paths.insert(leftovers.path_prefix() + suffix);
      }
      for (Variant& variant : shader.variants) {
        ShaderTest& test = tests.emplace_back(ShaderTest{shader.path, std::move(variant)});
        std::erase_if(leftovers.pinned_paths, [&](const std::string& path) {
          return path.starts_with(test.path_prefix()) && test.pinned_paths.insert(path).second;
        });
      }
      if (!leftovers.pinned_paths.empty()) tests.push_back(std::move(leftovers));
    }
  }

 private:
  struct FoundShader {
    std::string path;               // As the user would spell it.
    std::vector<Variant> variants;  // Empty if the shader is gone.
    std::set<std::string> suffixes;
  };

  template <typename DirectoryIterator>
  std::error_code Scan() {
    std::error_code error;
    for (DirectoryIterator entry(folder_, error); !error && entry != end(entry);
         entry.increment(error)) {
      std::error_code broken_link;
      if (entry->is_regular_file(broken_link)) AddFile(entry->path());
    }
    return error;
  }

  void AddFile(const fs::path& file) {
    const fs::path place =
        (real_folder_ / file.lexically_relative(folder_)).lexically_normal().parent_path();
    settings_.Visit(place);
    std::string name = file.filename();
    if (ResemblesSettingsName(name) && !settings_.IsExcluded(place / name)) {
      misnamed_ = FileError(file.lexically_normal().native(),
                            Concat("a settings file must be named '", kSettingsName, "'"));
    }

    std::optional<std::string> suffix;
    const size_t infix = name.rfind(kExpectationInfix);
    if (infix != std::string::npos && settings_.HasShaderExtension(place / name.substr(0, infix))) {
      suffix = name.substr(infix + kExpectationInfix.size());
      name.resize(infix);
    }
    const fs::path real_path = place / name;
    if (!only_name_.empty() && name != only_name_) return;
    if (!settings_.HasShaderExtension(real_path) || settings_.IsExcluded(real_path)) return;

    found_any_ = true;
    FoundShader& shader = shaders_[real_path];
    if (shader.path.empty()) shader.path = (file.parent_path() / name).lexically_normal();
    if (suffix) {
      shader.suffixes.insert(*suffix);
    } else {
      shader.variants = settings_.VariantsOf(real_path);
    }
  }

  SettingsTree settings_;
  std::map<std::string, FoundShader> shaders_;  // By real path, so that none is run twice.
  std::optional<Diagnostic> misnamed_;

  // These are about the path that is being added.
  fs::path folder_;
  fs::path real_folder_;
  std::string only_name_;
  bool found_any_ = false;
};

}  // namespace

std::string ShaderTest::name() const {
  return variant && !variant->name.empty() ? Concat(shader, ":", variant->name) : shader;
}

std::string ShaderTest::path_prefix() const {
  const std::string prefix = Concat(shader, kExpectationInfix);
  return variant && !variant->name.empty() ? Concat(prefix, variant->name, ".") : prefix;
}

std::optional<Diagnostic> FindTests(const std::vector<std::string>& paths,
                                    std::vector<ShaderTest>& tests) {
  TestFinder finder;
  for (const std::string& path : paths) {
    if (std::optional<Diagnostic> error = finder.Add(path)) return error;
  }
  finder.TakeTests(tests);
  return std::nullopt;
}

}  // namespace umber::cli
