// Runs the built command with scripts in place of DXC, FXC, spirv-val and xcrun.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cli/validation.h"
#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using test::ShellResult;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;

TEST(BuiltInJudgeTest, WgslIsReadBack) {
  const Shader shader = *Shader::ReadWgsl("fn f() {}").shader;
  dxc::Outcome outcome;
  // The shader has no entry point, so no second generation is compared with the text.
  const auto validate = [&](std::string_view text) {
    return FindFault(shader, {.format = Format::kWgsl}, text, Arguments(), outcome);
  };
  EXPECT_EQ(validate("enable wgpu_binding_array; fn f() {}"), "");
  EXPECT_THAT(validate("fn f() { _ = missing; }"), HasSubstr("'missing'"));
}

class JudgesTest : public testing::Test {
 protected:
  JudgesTest() {
    folder_.Write("in.wgsl", "@fragment fn line() {}\n");
    // It keeps its arguments, and a copy of the last, which is the shader.
    folder_.Write("accept; $x",
                  "#!/bin/sh\necho \"$@\" > arguments\nfor last; do :; done\ncp \"$last\" seen\n");
    folder_.Write("refuse", "#!/bin/sh\necho 'error X3000' >&2\nexit 1\n");
    folder_.Run("chmod +x accept* refuse && mkdir temporary");
  }

  ShellResult Umber(const std::string& arguments) const {
    return folder_.Run("TMPDIR=temporary umber in.wgsl " + arguments);
  }

  test::ScratchFolder folder_;
};

TEST_F(JudgesTest, GivesDxcTheOutputWithItsProfileAndNewName) {
  const ShellResult result =
      Umber("-o out.hlsl --hlsl-shader-model 6.2 --validate --dxc './accept; $x' --fxc ./refuse");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(folder_.Read("arguments"),
              MatchesRegex("-T ps_6_2 -HV 2021 -E line_1 -Fo [^ ]+ [^ ]+\\.hlsl\n"));
  EXPECT_THAT(folder_.Read("seen"), HasSubstr("void line_1()"));
  EXPECT_EQ(folder_.Read("seen"), folder_.Read("out.hlsl"));
  EXPECT_THAT(folder_.Run("ls -A temporary").out, IsEmpty());
}

TEST_F(JudgesTest, GivesFxcItsOwnFormat) {
  const ShellResult result = Umber("-f hlsl-fxc --validate --dxc ./refuse --fxc './accept; $x'");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(folder_.Read("arguments"), HasSubstr("-T ps_5_1 -E line_1 "));
  EXPECT_EQ(folder_.Read("seen"), result.out);
}

TEST_F(JudgesTest, GivesGlslangAFileThatNamesTheStage) {
  const ShellResult result = Umber("-f glsl --validate --glslang './accept; $x'");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(folder_.Read("arguments"), MatchesRegex("-l [^ ]+\\.frag\n"));
  EXPECT_EQ(folder_.Read("seen"), result.out);
  EXPECT_EQ(Umber("-f glsl --validate --glslang ./refuse").status, 70);
}

TEST_F(JudgesTest, GivesMetalTheOutputWithItsVersion) {
  const ShellResult result =
      Umber("-o out.metal --msl-version 2.3 --validate --xcrun './accept; $x'");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(folder_.Read("arguments"),
              MatchesRegex("metal -c -std=macos-metal2.3 -o [^ ]+ [^ ]+\\.metal\n"));
  EXPECT_EQ(folder_.Read("seen"), folder_.Read("out.metal"));
  EXPECT_EQ(Umber("-f msl --validate --xcrun ./refuse").status, 70);
}

TEST_F(JudgesTest, GivesSpirvValTheModuleAndItsVulkan) {
  const ShellResult result =
      Umber("-o out.spv --spirv-version 1.5 --validate --spirv-val './accept; $x'");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(folder_.Read("arguments"), MatchesRegex("--target-env vulkan1.2 .*\\.spv\n"));
  EXPECT_EQ(folder_.Read("seen"), folder_.Read("out.spv"));
}

TEST_F(JudgesTest, WhatAJudgeRefusesIsNotPinned) {
  for (const std::string judge : {"--dxc", "--fxc", "--spirv-val"}) {
    const ShellResult result = folder_.Run("umber test --update in.wgsl " + judge + " ./refuse");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, HasSubstr("error X3000"));
    EXPECT_THAT(folder_.List(), testing::Not(testing::Contains(HasSubstr("expected"))));
  }
  EXPECT_EQ(folder_.Run("umber test --update in.wgsl --dxc='./accept; $x'").status, 0);
  EXPECT_THAT(folder_.Read("seen"), HasSubstr("void line_1()"));
}

TEST_F(JudgesTest, ReportsARefusalAndKeepsTheOldOutput) {
  folder_.Write("out.hlsl", "old");
  const ShellResult result = Umber("-o out.hlsl --validate --dxc ./refuse");
  EXPECT_EQ(result.status, 70);
  EXPECT_THAT(result.err, HasSubstr("error X3000"));
  EXPECT_EQ(folder_.Read("out.hlsl"), "old");
  EXPECT_THAT(folder_.Run("ls -A temporary").out, IsEmpty());
}

TEST_F(JudgesTest, RefusesACompilerThatWouldNotRun) {
  const ShellResult missing = Umber("-f hlsl --validate --dxc ./missing");
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("cannot run './missing'"));

  const ShellResult unasked = Umber("-f hlsl --dxc ./refuse");
  EXPECT_EQ(unasked.status, 1);
  EXPECT_THAT(unasked.err, HasSubstr("need '--validate'"));
}

}  // namespace
}  // namespace umber::cli
