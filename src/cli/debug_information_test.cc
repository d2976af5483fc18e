// Checks the debug information that the command writes, for both languages.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "spirv/tools/spirv_tools.h"
#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::Pair;

// For each opcode or extended instruction, the `file:line` that is in force at its last use.
std::map<std::string, std::string> FindLines(const std::string& assembly) {
  std::map<std::string, std::string> files;  // By the id of an OpString or a DebugSource.
  std::map<std::string, std::string> lines;
  std::string current;
  std::istringstream text(assembly);
  for (std::string line; std::getline(text, line);) {
    std::istringstream stream(line);
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(word);
    words.resize(9);
    const bool has_result = words[1] == "=";
    const std::string op = words[2] == "OpExtInst" ? words[5] : words[has_result ? 2 : 0];
    if (op == "OpString") files[words[0]] = words[3].substr(1, words[3].size() - 2);
    if (op == "DebugSource") files[words[0]] = files[words[6]];
    if (op == "OpLine") current = files[words[1]] + ":" + words[2];
    if (op == "DebugLine") current = files[words[6]] + ":" + words[7].substr(sizeof("%uint"));
    if (op == "OpLabel") current.clear();
    lines[op] = current;
  }
  return lines;
}

class DebugInformationTest : public testing::Test, protected test::ScratchFolder {
 protected:
  DebugInformationTest() {
    Write("lib/wave.h",
          "#define BEND(x) \\\n"
          "  tan(x)\n"
          "float wave(float phase) {\n"
          "  return sin(phase);\n"
          "}\n");
    Write("main.hlsl",
          "#include \"lib/wave.h\"\r\n"
          "float4 main(float level : LEVEL) : SV_Target {\r\n"
          "  float height = wave(level);\r\n"
          "  if (height > 0)\r\n"
          "    height = BEND(height) +\r\n"
          "             sqrt(level);\r\n"
          "#line 70 \"generated.hlsl\"\r\n"
          "  return cos(height);\r\n"
          "}\r\n");
    Write("main.wgsl",
          "struct Pair { a: vec2f, b: mat2x2f }\n"
          "var<private> pairs: array<Pair, 2>;\n"
          "@fragment fn main(@location(0) level: f32) -> @location(0) f32 {\n"
          "  let height = sin(level + pairs[1].a.x);\n"
          "  var total = height;\n"
          "  for (var i = 0; i < 2; i++) {\n"
          "    total = sqrt(total);\n"
          "  }\n"
          "  return cos(total);\n"
          "}\n");
  }

  std::string Output(const std::string& arguments) {
    const test::ShellResult result = Run("umber " + arguments + " -o out");
    EXPECT_EQ(result.status, 0) << arguments << "\n" << result.err;
    return Read("out");
  }

  std::string Assembly(const std::string& arguments) {
    std::string module = Output(arguments + " --format spirv");
    EXPECT_EQ(spirv::tools::ValidateSpirv(module), "") << arguments;
    EXPECT_TRUE(spirv::tools::DisassembleSpirv(module));
    return module;
  }

  using ScratchFolder::Run;
};

TEST_F(DebugInformationTest, HlslLinesFollowIncludesMacrosAndLineDirectives) {
  for (const std::string option : {"-Zi", "-fspv-debug=line", "-fspv-debug=vulkan-with-source"}) {
    const std::string assembly = Assembly("-spirv -T ps_6_0 main.hlsl " + option);
    EXPECT_THAT(FindLines(assembly),
                IsSupersetOf({Pair("Sin", "lib/wave.h:4"), Pair("OpFOrdGreaterThan", "main.hlsl:4"),
                              Pair("Tan", "main.hlsl:5"), Pair("Sqrt", "main.hlsl:6"),
                              Pair("Cos", "generated.hlsl:70")}))
        << option;
    EXPECT_THAT(assembly, AllOf(HasSubstr("return sin(phase);"), HasSubstr("sqrt(level);")));
  }
}

TEST_F(DebugInformationTest, EachCategoryAddsOnlyItsOwn) {
  const std::string command = "-spirv -T ps_6_0 -fspv-target-env=vulkan1.1 main.hlsl -Zi";
  EXPECT_THAT(Assembly(command + " -fspv-debug=file"),
              AllOf(HasSubstr("\"main.hlsl\""), Not(HasSubstr("sqrt(")), Not(HasSubstr("OpLine"))));
  EXPECT_THAT(Assembly(command + " -fspv-debug=source"),
              AllOf(HasSubstr("sqrt("), Not(HasSubstr("OpLine"))));
  EXPECT_THAT(Assembly(command + " -fspv-debug=tool"),
              AllOf(HasSubstr("OpModuleProcessed \"umber -spirv"), Not(HasSubstr("OpString"))));
  EXPECT_THAT(
      Assembly(command + " -fspv-debug=vulkan"),
      AllOf(HasSubstr("OpString \"height\""), HasSubstr("DebugDeclare"), Not(HasSubstr("sqrt("))));
}

TEST_F(DebugInformationTest, LongSourcesAreSplit) {
  Write("long.hlsl",
        "// " + std::string(600'000, 'x') + "\n[numthreads(1, 1, 1)] void main() {}\n");
  EXPECT_THAT(Assembly("-spirv -T cs_6_0 long.hlsl -Zi"), HasSubstr("OpSourceContinued"));
  EXPECT_THAT(Assembly("-spirv -T cs_6_0 long.hlsl --debug"), HasSubstr("DebugSourceContinued"));
}

TEST_F(DebugInformationTest, WgslHasLinesAndVariables) {
  const std::string assembly = Assembly("main.wgsl --debug");
  EXPECT_THAT(FindLines(assembly),
              IsSupersetOf({Pair("Sin", "main.wgsl:4"), Pair("Sqrt", "main.wgsl:7"),
                            Pair("Cos", "main.wgsl:9")}));
  EXPECT_THAT(assembly, AllOf(HasSubstr("OpString \"total\""), HasSubstr("DebugValue"),
                              HasSubstr("DebugGlobalVariable"), HasSubstr("DebugTypeMember")));
  EXPECT_THAT(Run("umber main.wgsl --debug --rename-all -o out.spv").err, HasSubstr("would show"));
}

TEST_F(DebugInformationTest, HlslOutputHasLineDirectives) {
  EXPECT_THAT(Output("main.wgsl --debug --format hlsl"),
              ContainsRegex("#line 7 \"main.wgsl\"\n *total = sqrt"));
  EXPECT_THAT(Output("-T ps_6_0 main.hlsl --debug --format hlsl"),
              AllOf(ContainsRegex("#line 4 \"lib/wave.h\"\n *return sin"),
                    ContainsRegex("#line 70 \"generated.hlsl\"\n[^\n]*cos")));
}

}  // namespace
}  // namespace umber::cli
