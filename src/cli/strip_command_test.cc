// Runs `umber strip` on modules from Umber and from glslang.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "spirv/tools/spirv_tools.h"
#include "test/support/scratch_folder.h"
#include "umber/strip.h"

namespace umber::cli {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;

class StripTest : public testing::Test, protected test::ScratchFolder {
 protected:
  StripTest() {
    Write("a.hlsl", R"(
      AppendStructuredBuffer<float> log : register(u0);
      float4 main(float brightness : BRIGHTNESS) : SV_Target {
        log.Append(brightness);
        printf("%f", brightness);
        return brightness * 2;
      })");
  }

  // The assembly of the valid module that the command writes to out.spv.
  std::string AssemblyFrom(const std::string& command) {
    const test::ShellResult result = Run(command + " out.spv");
    EXPECT_EQ(result.status, 0) << command << "\n" << result.out << result.err;
    std::string module = Read("out.spv");
    EXPECT_EQ(spirv::tools::ValidateSpirv(module), "") << command;
    EXPECT_TRUE(spirv::tools::DisassembleSpirv(module));
    return module;
  }

  void ExpectStripping(const std::string& compile) {
    const auto has_reflection =
        AnyOf(HasSubstr("GOOGLE"), HasSubstr("DecorateString"), HasSubstr("CounterBuffer"));
    const auto has_non_semantic = AnyOf(HasSubstr("NonSemantic"), HasSubstr("non_semantic"));
    const auto computes =
        AllOf(HasSubstr("OpFMul"), HasSubstr("OpAtomicIAdd"), HasSubstr("Location 0"));
    EXPECT_THAT(AssemblyFrom(compile), AllOf(has_reflection, has_non_semantic, computes));
    Write("in.spv", Read("out.spv"));
    EXPECT_THAT(AssemblyFrom("umber strip in.spv -o"),
                AllOf(Not(has_reflection), Not(has_non_semantic), computes, HasSubstr("OpName")));
    EXPECT_THAT(AssemblyFrom("umber strip in.spv --keep-printf --remove-names -o"),
                AllOf(HasSubstr("DebugPrintf"), HasSubstr("\"%f\""), Not(HasSubstr("DebugInfo")),
                      Not(HasSubstr("brightness")), Not(HasSubstr("a.hlsl")),
                      Not(HasSubstr("OpLine")), computes));
  }

  using ScratchFolder::Run;
};

TEST_F(StripTest, StripsUmbersModules) {
  ExpectStripping("umber -spirv -T ps_6_0 -fspv-reflect a.hlsl -Fo");
}

TEST_F(StripTest, StripsGlslangsModules) {
  const std::string glslang =
      "glslangValidator -V -D -Od -S frag -e main -fhlsl_functionality1 a.hlsl";
  ExpectStripping(glslang + " -g -o");
  ExpectStripping(glslang + " -gVS -o");
}

TEST_F(StripTest, KeepsTheByteOrder) {
  AssemblyFrom("umber -spirv -T ps_6_0 -fspv-reflect a.hlsl -Fo");
  const auto swapped = [](std::string bytes) {
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
    return bytes;
  };
  const std::string module = Read("out.spv");
  EXPECT_LT(StripSpirv(module).bytes.size(), module.size());
  EXPECT_EQ(StripSpirv(swapped(module)).bytes, swapped(StripSpirv(module).bytes));
}

TEST_F(StripTest, RefusesAnIdThatIsDefinedTwice) {
  AssemblyFrom("umber -spirv -T ps_6_0 a.hlsl -Fo");
  const std::string empty_string_999("\7\0\3\0\xE7\3\0\0\0\0\0\0", 12);
  const std::string module = Read("out.spv") + empty_string_999;
  EXPECT_EQ(StripSpirv(module).status, Status::kOk);
  EXPECT_THAT(FormatDiagnostics(StripSpirv(module + empty_string_999).diagnostics),
              HasSubstr("defines id 999 twice"));
}

TEST_F(StripTest, RefusesWhatIsNotAWholeModule) {
  AssemblyFrom("umber -spirv -T ps_6_0 a.hlsl -Fo");
  const std::string module = Read("out.spv");
  for (size_t size = 4; size < module.size(); ++size) {
    const Output output = StripSpirv(module.substr(0, size));
    ASSERT_EQ(output.status, Status::kBadInput) << size;
    EXPECT_THAT(output.diagnostics[0].message, HasSubstr("cut short"));
  }
  const test::ShellResult result = Run("umber strip a.hlsl -o out.spv");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("a.hlsl: error: this is not a SPIR-V module"));
  EXPECT_EQ(Read("out.spv"), module);
}

}  // namespace
}  // namespace umber::cli
