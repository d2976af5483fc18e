// Files as people save and name them, and files that cannot be read or written.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"
#include "test/support/scratch_folder.h"

namespace umber::cli {
namespace {

using testing::HasSubstr;

class FilesTest : public testing::Test, protected test::ScratchFolder {
 protected:
  static constexpr char kWgsl[] =
      "// Größe\n@group(0) @binding(0) var<storage, read_write> größe: i32;\n"
      "@compute @workgroup_size(1)\nfn main() {\n größe = 1; // 一\n}\n";
  static constexpr char kHlsl[] =
      "// Größe\n#define ONE \\\n 1\nRWBuffer<int> o;\n"
      "[numthreads(1, 1, 1)]\nvoid main() {\n o[0] = ONE; // 一\n}\n";

  FilesTest() { Write("a.hlsl", kHlsl); }

  std::string Output(const std::string& command) {
    const test::ShellResult result = ScratchFolder::Run(command);
    EXPECT_EQ(result.status, 0) << command << '\n' << result.err;
    return result.out;
  }

  // The message of a command that must fail, and write nothing.
  std::string Failure(const std::string& command) {
    const std::vector<std::string> before = List();
    const test::ShellResult result = ScratchFolder::Run(command);
    EXPECT_EQ(result.status, 1) << command;
    EXPECT_EQ(result.out, "") << command;
    EXPECT_EQ(List(), before) << command;
    return result.err;
  }

  const std::string dxc_ = "umber -spirv -T cs_6_0 ";
};

TEST_F(FilesTest, EachWayOfSavingGivesTheSameModule) {
  const std::pair<std::string, std::string> languages[] = {{kWgsl, "umber "}, {kHlsl, dxc_}};
  for (const auto& [clean, command] : languages) {
    Write("clean", clean);
    const std::string expected = Output(command + "clean");
    for (const std::string& saved :
         {absl::StrReplaceAll(clean, {{"\n", "\r\n"}}), absl::StrReplaceAll(clean, {{"\n", "\r"}}),
          absl::StrReplaceAll(clean, {{" ", "\t"}}), clean.substr(0, clean.size() - 1),
          clean + "// no line break"}) {
      Write("my földer/a b", saved);
      EXPECT_EQ(Output(command + "'my földer/a b'"), expected) << saved;
    }
  }
  Write("my földer/marked.h", std::string("\uFEFF") + kHlsl);
  Write("b.hlsl", "\uFEFF#include \"my földer/marked.h\"");
  EXPECT_EQ(Output(dxc_ + "b.hlsl"), Output(dxc_ + "a.hlsl"));
}

TEST_F(FilesTest, APathStaysWithinItsQuotes) {
  const std::string path = "a\"\nb\\";
  Write(path, kHlsl);
  EXPECT_THAT(Output("umber -T cs_6_0 --debug -f hlsl '" + path + "'"),
              HasSubstr("\n#line 7 \"a\\\" b\\\\\"\n"));
  EXPECT_THAT(Output("umber -P -Fi - '" + path + "'"), HasSubstr("#line 4 \"a\\\" b\\\\\"\n"));
  EXPECT_THAT(Failure("umber --diagnostics-format json '" + path + "'"),
              HasSubstr(R"("file":"a\"\nb\\")"));
}

TEST_F(FilesTest, ARuleEscapesAPathOrRefusesIt) {
  Write("$(x) #:.h", "");
  Write("b.hlsl", "#include \"$(x) #:.h\"");
  EXPECT_EQ(Output(dxc_ + "b.hlsl -M"), "b.hlsl: b.hlsl \\\n $$(x)\\ \\#\\:.h\n");
  for (const std::string name : {"a;b.h", "a|b.h", "a\tb.h"}) {
    Write(name, kHlsl);
    Write("b.hlsl", "#include \"" + name + "\"");
    EXPECT_THAT(Failure(dxc_ + "b.hlsl -Fo b.spv -MD"), HasSubstr("a Make rule cannot hold"));
  }
  EXPECT_THAT(Failure(dxc_ + "a.hlsl -Fo 'a\nb' -MD"), HasSubstr("a Make rule cannot hold"));
}

TEST_F(FilesTest, AHeadersArrayNeedsAName) {
  for (const std::string name : {"'a; int b'", "1st"}) {
    EXPECT_THAT(Failure(dxc_ + "a.hlsl -Fh a.h -Vn " + name), HasSubstr("cannot name an array"));
  }
}

TEST_F(FilesTest, OneFailedWriteWithholdsTheOthers) {
  EXPECT_THAT(Failure(dxc_ + "a.hlsl -Fo a.spv -Fh /dev/full"), HasSubstr("No space left"));
  EXPECT_THAT(Failure(dxc_ + "a.hlsl --reflect a.json >/dev/full"), HasSubstr("No space left"));
  EXPECT_THAT(Failure(dxc_ + "a.hlsl --reflect no/a.json"), HasSubstr("cannot write 'no/a.json'"));
}

TEST_F(FilesTest, TwoOutputsCannotBeOneFile) {
  Output("ln -s . here && echo old > old && ln -s old link");
  for (const std::string outputs : {"-Fo a.spv --reflect ./a.spv", "-Fo a.spv -Fe here/a.spv",
                                    "-Fc old -Fh link", "-Fo a.d -MD"}) {
    EXPECT_THAT(Failure(dxc_ + "a.hlsl " + outputs), HasSubstr("two outputs are one file"));
  }
  EXPECT_EQ(Output("cat old"), "old\n");
  Output(dxc_ + "a.hlsl -Fo /dev/null -Fc /dev/null");
  Output(dxc_ + "a.hlsl -f none -o a.json --reflect a.json");
}

TEST_F(FilesTest, AClosedPipeIsAFailedWrite) {
  // The pipe's only reader is closed before the command starts.
  EXPECT_THAT(Failure("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe; " + dxc_ +
                      "a.hlsl --reflect a.json >&4"),
              HasSubstr("Broken pipe"));
}

// Permissions would not stop the superuser, but a file's size does.
TEST_F(FilesTest, AnUnreadableIncludeIsAnError) {
  Output("truncate -s 200M huge.h");
  Write("b.hlsl", std::string("#include \"huge.h\"\n") + kHlsl);
  EXPECT_EQ(Failure(dxc_ + "b.hlsl -Fo b.spv -MD"),
            "umber: error: cannot read 'huge.h': File too large; the limit is 134217728 bytes\n");
}

TEST_F(FilesTest, ReadsAFileUpToTheLimit) {
  Output("truncate -s 134217728 most.wgsl; truncate -s 134217729 more.wgsl");
  EXPECT_THAT(Failure("umber most.wgsl"), HasSubstr("source is longer than the limit"));
  EXPECT_THAT(Failure("umber more.wgsl"), HasSubstr("the limit is 134217728 bytes"));
}

}  // namespace
}  // namespace umber::cli
