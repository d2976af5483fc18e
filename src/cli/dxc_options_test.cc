// Runs the built command, as a script written for DXC would.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "spirv/tools/spirv_tools.h"
#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using test::ShellResult;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class DxcCommandTest : public testing::Test, protected test::ScratchFolder {
 protected:
  DxcCommandTest() {
    Write("my headers/scale.h", "float Scale(float x) { return SCALE * x; }\n");
    Write("a.hlsl",
          "#include <scale.h>\n"
          "Buffer<float> data : register(t1);\n"
          "Buffer<float> unused;\n"
          "float pixel(float x : X) : SV_Target { clip(x); return Scale(x) + data[0]; }\n");
  }

  using ScratchFolder::Run;

  ShellResult Compile(const std::string& flags) {
    return Run("umber -spirv -T ps_6_0 -E pixel -I 'my headers' -D SCALE=3 a.hlsl " + flags);
  }

  std::string Succeed(const std::string& flags) {
    const ShellResult result = Compile(flags);
    EXPECT_EQ(result.status, 0) << flags;
    EXPECT_EQ(result.err, "") << flags;
    return result.out;
  }

  std::string Refuse(const std::string& flags) {
    const ShellResult result = Compile(flags);
    EXPECT_EQ(result.status, 1) << flags;
    return result.err;
  }
};

TEST_F(DxcCommandTest, EverySpellingGivesTheSameModule) {
  Succeed("-Fo plain.bin -fvk-t-shift 5 all");
  EXPECT_EQ(spirv::tools::ValidateSpirv(Read("plain.bin")), "");
  Write("flags",
        "# A comment.\r\n/Tps_6_0 /Epixel\r\n\"-Imy headers\" -DSCALE=3 -fvk-t-shift 5 0\n");
  EXPECT_EQ(Run("umber /spirv @flags /nologo /Foother.bin \"$PWD/a.hlsl\"").status, 0);
  EXPECT_EQ(Read("other.bin"), Read("plain.bin"));
}

TEST_F(DxcCommandTest, AnOptionAndItsValuesMayBeOneWord) {
  Succeed(
      "-Fo plain.bin -HV 2018 -vkbr t1 0 7 2 -fvk-bind-globals 3 4 -Dunused='x : register(t1)'");
  const ShellResult result =
      Run("umber -spirv '-T ps_6_0' '/E  pixel' '-I my headers' '-D SCALE=3' '' '-HV 2018' "
          "'-vkbr t1 0 7 2' '-fvk-bind-globals 3' 4 "
          "'-D unused=x : register(t1)' '-Fo a=b c.bin' a.hlsl");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(Read("a=b c.bin"), Read("plain.bin"));
  EXPECT_THAT(Refuse("'-Fo '"), HasSubstr("'-Fo' needs a value"));
  EXPECT_THAT(Refuse("'-fvk-t-shift 1 2 3'"), HasSubstr("needs a value: SHIFT SPACE"));
}

TEST_F(DxcCommandTest, WritesSideOutputs) {
  EXPECT_EQ(Succeed("-Fo a.spv -Fc a.txt -Fh a.h -Vn code -MD"), "");
  EXPECT_EQ(Read("a.txt"), Succeed(""));
  EXPECT_THAT(Read("a.h"), StartsWith("const unsigned char code[] = {\n  0x03, 0x02, 0x23, 0x07,"));
  EXPECT_EQ(Read("a.d"), "a.spv: a.hlsl \\\n my\\ headers/scale.h\n");
  EXPECT_EQ(Succeed("-M"), "a.hlsl: a.hlsl \\\n my\\ headers/scale.h\n");
}

TEST_F(DxcCommandTest, AFailureLeavesOldFilesAndWritesDiagnostics) {
  Write("a.spv", "old");
  EXPECT_EQ(Refuse("-E missing -Fo a.spv -Fe log"), "");
  EXPECT_THAT(Read("log"), HasSubstr("error: there is no function 'missing'"));
  EXPECT_EQ(Read("a.spv"), "old");
}

TEST_F(DxcCommandTest, SaysWhatToDoInPlaceOfDxil) {
  const ShellResult result = Run("umber -T ps_6_0 a.hlsl -Fo a.dxil");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("DXIL"), HasSubstr("-spirv"), HasSubstr("--format hlsl")));
}

TEST_F(DxcCommandTest, RefusesBadValues) {
  EXPECT_THAT(Refuse("-fvk-t-shift 1"), HasSubstr("needs a value: SHIFT SPACE"));
  EXPECT_THAT(Refuse("-fvk-bind-globals 1 x"), HasSubstr("invalid value '1 x'"));
  EXPECT_THAT(Refuse("-fspv-target-env=vulkan2"), HasSubstr("vulkan1.3"));
  EXPECT_THAT(Refuse("-fspv-extension=Mine"), HasSubstr("not the name of a SPIR-V extension"));
  EXPECT_THAT(Refuse("-Oconfig=--no-such-pass"), HasSubstr("unknown pass"));
  EXPECT_THAT(Refuse("-fspv-max-id 8"), HasSubstr("at most 8 ids"));
  EXPECT_THAT(Refuse("-Fc a.hlsl"), HasSubstr("both the input and the output"));
}

TEST_F(DxcCommandTest, OptimizesUnlessToldNotTo) {
  for (const char* flags : {"-O0", "-O1experimental", "-O3 -Od", "-Oconfig=--compact-ids"}) {
    EXPECT_THAT(Succeed(flags), HasSubstr("OpFunctionCall")) << flags;
  }
  for (const char* flags : {"", "-O1", "-O0 -O3", "-fspv-preserve-interface", "-Gis", "-Zi"}) {
    EXPECT_THAT(Succeed(flags), Not(HasSubstr("OpFunctionCall"))) << flags;
  }
}

TEST_F(DxcCommandTest, GivesSpirvOptNoNullMatrix) {
  Write("a.hlsl",
        "float2 Times(float2 v, float2x2 m) { return mul(v, m); }\n"
        "float2 pixel() : SV_Target { return Times(float2(1, 2), (float2x2)0); }\n");
  EXPECT_THAT(Succeed("-O0"), HasSubstr("OpConstantNull"));
  EXPECT_THAT(Succeed("-Oconfig=-O"), Not(HasSubstr("OpMatrixTimesVector")));
}

TEST_F(DxcCommandTest, WritesWhatSpirvOptCannotRead) {
  // No SPIRV-Tools knows this capability.
  Write("a.hlsl", "[[vk::ext_capability(65000)]] void pixel() {}\n");
  Succeed("-O1experimental -Fo plain.spv");
  const ShellResult result = Compile("-Oconfig=-O -Fo optimized.spv");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("warning:"), HasSubstr("too old")));
  EXPECT_EQ(Read("optimized.spv"), Read("plain.spv"));
}

TEST_F(DxcCommandTest, DoesNotBlameAModuleForAnOldValidator) {
  Write("a.hlsl", "RWBuffer<float> o; [numthreads(4, 1, 1)] void pixel() { o[0] = ddx(o[1]); }");
  EXPECT_EQ(Compile("-T cs_6_6 --validate -Fo a.spv").status, 0);
}

TEST_F(DxcCommandTest, ArraysOfArraysOfResourcesMustBeFlattened) {
  Write("a.hlsl", "Buffer<float> b[2][3]; float pixel() : SV_Target { return b[1][1][0]; }\n");
  EXPECT_THAT(Refuse(""), HasSubstr("-fspv-flatten-resource-arrays"));
  EXPECT_THAT(Succeed("--validate -fspv-flatten-resource-arrays"), HasSubstr("Binding 4"));
}

TEST_F(DxcCommandTest, DiscardDemotesOnlyWhereDxcsDoes) {
  EXPECT_THAT(Succeed(""), HasSubstr("OpKill"));
  EXPECT_THAT(Succeed("-fspv-target-env=vulkan1.3"), HasSubstr("OpDemote"));
  EXPECT_THAT(Succeed("-fspv-extension=SPV_EXT_demote_to_helper_invocation"),
              HasSubstr("OpDemote"));
}

TEST_F(DxcCommandTest, OptionsReachTheModule) {
  EXPECT_THAT(Succeed(""), AllOf(HasSubstr("Version: 1.0"), Not(HasSubstr("unused"))));
  EXPECT_THAT(Succeed("-fspv-preserve-bindings"), HasSubstr("%unused Binding 0"));
  EXPECT_THAT(Succeed("-vkbr t1 0 7 2 -Dunused='x : register(t1)'"), HasSubstr("%data Binding 7"));
  EXPECT_THAT(Succeed("-fspv-entrypoint-name=go"), HasSubstr("%pixel \"go\""));
  EXPECT_THAT(Succeed("-fspv-use-unknown-image-format"), HasSubstr("1 Unknown"));
  EXPECT_THAT(
      Succeed("--validate -fspv-reflect"),
      AllOf(HasSubstr("UserSemantic \"X\""), HasSubstr("UserTypeGOOGLE \"buffer:<float>\"")));
  EXPECT_THAT(Succeed("--validate -Gis -denorm ftz"),
              AllOf(HasSubstr("NoContraction"), HasSubstr("SignedZeroInfNanPreserve 32"),
                    HasSubstr("DenormFlushToZero 32")));
  EXPECT_THAT(Refuse("-Gis -fspv-extension=SPV_KHR_multiview"),
              HasSubstr("SPV_KHR_float_controls, which '-fspv-extension' does not allow"));
}

TEST_F(DxcCommandTest, PinsHlslInExpectationFiles) {
  Write("tests/shared.h", "static const float kValue = 2;\n");
  Write("tests/b.hlsl",
        "// flags: -T ps_6_0 -spirv\n#include \"shared.h\"\n"
        "float main() : SV_Target { return kValue; }\n");
  EXPECT_EQ(Run("umber test tests").status, 1);
  EXPECT_EQ(Run("umber test --update tests").status, 0);
  EXPECT_THAT(Read("tests/b.hlsl.expected.spvasm"), HasSubstr("%float_2"));
  EXPECT_EQ(Run("umber test tests").status, 0);
}

}  // namespace
}  // namespace umber::cli
