// Rules about the shape of the project.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "test/support/paths.h"

namespace umber::test {
namespace {

struct Layer {
  std::string_view folder;
  // The prefixes of the project's headers that it may include, besides its own.
  std::vector<std::string_view> may_include;
};

const Layer kLayers[] = {
    {"include/umber/", {}},
    {"src/base/", {"umber/"}},
    {"src/core/", {"umber/", "base/"}},
    {"src/wgsl/language/", {"umber/", "base/", "core/"}},
    {"src/wgsl/reader/", {"umber/", "base/", "core/", "wgsl/language/"}},
    {"src/hlsl/reader/", {"umber/", "base/", "core/"}},
    {"src/text/", {"umber/", "base/", "core/"}},
    {"src/hlsl/writer/", {"umber/", "base/", "core/", "text/"}},
    {"src/wgsl/writer/", {"umber/", "base/", "core/", "text/", "wgsl/language/"}},
    {"src/msl/writer/", {"umber/", "base/", "core/", "text/"}},
    {"src/glsl/writer/", {"umber/", "base/", "core/", "text/"}},
    {"src/spirv/writer/", {"umber/", "base/", "core/"}},
    {"src/spirv/strip/", {"umber/", "base/"}},
    {"src/spirv/tools/", {"base/"}},
    {"src/options/", {"umber/", "base/"}},
    {"src/dxc/", {"umber/", "base/", "options/", "spirv/tools/"}},
    {"src/dxcompiler/", {"umber/", "base/", "dxc/", "spirv/tools/"}},
    {"src/api/",
     {"umber/", "base/", "options/", "core/", "wgsl/", "hlsl/", "spirv/", "msl/", "glsl/"}},
    {"src/d3d12/", {"umber/"}},
    {"src/cli/", {"umber/", "base/", "options/", "dxc/"}},
    {"src/wasm/", {"umber/", "base/", "cli/"}},
    {"examples/", {"umber/"}},
};

std::vector<std::string> ReadLines(const std::string& path) {
  std::ifstream file(SourcePath(path));
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> ListAll(std::initializer_list<std::string_view> folders,
                                 std::string_view suffix) {
  std::vector<std::string> all;
  for (std::string_view folder : folders) {
    for (std::string& path : ListSourceFiles(folder, suffix)) all.push_back(std::move(path));
  }
  return all;
}

bool MayInclude(std::string_view path, std::string_view header) {
  const auto layer = std::find_if(std::begin(kLayers), std::end(kLayers),
                                  [&](const Layer& each) { return path.starts_with(each.folder); });
  if (layer == std::end(kLayers) || header.starts_with(".")) return false;
  if (header.starts_with("spirv-tools/")) return path.starts_with("src/spirv/tools/");
  if (header.starts_with("absl/") || header.starts_with("spirv/unified1/")) {
    return path.starts_with("src/");
  }
  const bool is_system_header = !std::ifstream(SourcePath("src/").append(header)) &&
                                !header.starts_with("umber/") && !header.starts_with("test/");
  const std::string_view own = layer->folder.substr(layer->folder.find('/') + 1);
  return is_system_header || (!own.empty() && header.starts_with(own)) ||
         std::any_of(layer->may_include.begin(), layer->may_include.end(),
                     [&](std::string_view prefix) { return header.starts_with(prefix); });
}

TEST(ProjectTest, TheLayeringRuleRefusesWhatItShould) {
  EXPECT_TRUE(MayInclude("src/core/a.cc", "base/source.h"));
  EXPECT_FALSE(MayInclude("src/core/a.cc", "cli/files.h"));
  EXPECT_FALSE(MayInclude("src/cli/a.cc", "core/ir/module.h"));
  EXPECT_FALSE(MayInclude("src/spirv/writer/a.cc", "spirv-tools/libspirv.h"));
  EXPECT_FALSE(MayInclude("include/umber/a.h", "absl/types/span.h"));
  EXPECT_FALSE(MayInclude("src/unknown/a.cc", "vector"));
}

// Unit tests are exempt: a writer's test may well start from WGSL.
TEST(ProjectTest, IncludesPointOneWay) {
  constexpr std::string_view kDirective = "#include ";
  const std::vector<std::string> paths = ListAll({"examples", "include", "src"}, "");
  ASSERT_FALSE(paths.empty());
  for (const std::string& path : paths) {
    if (path.ends_with("_test.cc")) continue;
    for (const std::string& line : ReadLines(path)) {
      if (!line.starts_with(kDirective)) continue;
      const size_t begin = kDirective.size() + 1;
      const std::string header = line.substr(begin, line.find_first_of("\">", begin) - begin);
      EXPECT_TRUE(MayInclude(path, header)) << path << " may not include " << header;
    }
  }
}

// The files under a folder that have this text, tests aside.
std::vector<std::string> FilesThatMention(std::string_view folder, std::string_view text) {
  std::vector<std::string> paths = ListAll({folder}, "");
  std::erase_if(paths, [&](const std::string& path) {
    return path.ends_with("_test.cc") ||
           ReadWholeFile(SourcePath(path)).find(text) == std::string::npos;
  });
  return paths;
}

TEST(ProjectTest, OnlyDebugInformationAsksForTheSourceLanguage) {
  // The others set it, copy it, or spell it in text IR.
  EXPECT_THAT(FilesThatMention("src", "source_language"),
              testing::UnorderedElementsAre(
                  "src/spirv/writer/debug_info.cc", "src/hlsl/reader/reader.cc",
                  "src/core/ir/module.h", "src/core/ir/module.cc", "src/core/ir/text/printer.cc"));
}

TEST(ProjectTest, TheCoreNamesNoTarget) {
  for (const char* text : {" Format::", "(Format::", "options.format", "options().format",
                           "options.spirv", "options().spirv", "options.hlsl", "options().hlsl"}) {
    EXPECT_THAT(FilesThatMention("src/core", text), testing::IsEmpty()) << text;
  }
}

TEST(ProjectTest, TheSourceListNamesEachFileOnce) {
  EXPECT_THAT(ReadLines("sources.txt"), testing::UnorderedElementsAreArray(
                                            ListAll({"examples", "src", "test", "tools"}, ".cc")));
}

}  // namespace
}  // namespace umber::test
