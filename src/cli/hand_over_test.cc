// Runs the built command with a script in place of the real DXC.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class HandOverTest : public testing::Test, protected test::ScratchFolder {
 protected:
  HandOverTest() {
    Write("a.hlsl", "float main() : SV_Target { return 1; }\n");
    Write("a.wgsl", "@fragment fn main() {}\n");
    Write("real/bin/dxc", "#!/bin/sh\nprintf '[%s]' \"$@\"\nexit 5\n");
    Write("real/lib/libdxcompiler.so", "");
    Run("chmod +x real/bin/dxc");
  }

  using ScratchFolder::Run;
};

TEST_F(HandOverTest, TheRealDxcGetsTheWordsAndGivesTheStatus) {
  for (const std::string named : {"real/bin/dxc", "real", "real/lib/libdxcompiler.so"}) {
    const auto result = Run("UMBER_DXC=" + named + " umber -dxil-only '-T ps_6_0' a.hlsl '$x'");
    EXPECT_EQ(result.status, 5) << result.err;
    EXPECT_EQ(result.out, "[-dxil-only][-T ps_6_0][a.hlsl][$x]");
  }
}

TEST_F(HandOverTest, UmberKeepsItsOwnWork) {
  Write("options", "-spirv");
  for (const std::string words : {"-T ps_6_0 a.hlsl -spirv", "-T ps_6_0 a.hlsl @options", "a.wgsl",
                                  "-T ps_6_0 a.hlsl -f hlsl", "-T ps_6_0 a.hlsl -o b.hlsl",
                                  "--version", "-f none < a.wgsl"}) {
    EXPECT_EQ(Run("UMBER_DXC=real umber " + words).status, 0) << words;
  }
}

TEST_F(HandOverTest, FailsWithAReason) {
  const auto error = [this](const std::string& command) {
    const auto result = Run(command + " -T ps_6_0 a.hlsl -dxil-only");
    EXPECT_EQ(result.status, 1) << command;
    return result.err;
  };
  EXPECT_THAT(error("UMBER_DXC= umber"), AllOf(HasSubstr("DXIL"), HasSubstr("set UMBER_DXC")));
  EXPECT_THAT(error("UMBER_DXC=missing umber"), HasSubstr("UMBER_DXC is 'missing'"));
  EXPECT_THAT(error("UMBER_DXC=a.hlsl umber"), HasSubstr("cannot run"));
  EXPECT_THAT(error("UMBER_DXC=$(command -v umber) umber"), HasSubstr("a real DXC"));

  Write("list", "-T ps_6_0 a.hlsl -Fo a.dxil\n");
  EXPECT_THAT(Run("UMBER_DXC=real umber batch list").err, HasSubstr("a batch hands no line"));
}

}  // namespace
}  // namespace umber::cli
