// Files as people save and name them, and files that cannot be read or written.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

#include "absl/strings/str_replace.h"
#include "cli/output_files.h"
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
  for (const std::string name : {"a;b.h", "a|b.h", "a\tb.h", "lib(a.h)"}) {
    Write(name, kHlsl);
    Write("b.hlsl", "#include \"" + name + "\"");
    EXPECT_THAT(Failure(dxc_ + "b.hlsl -Fo b.spv -MD"), HasSubstr("a Make rule cannot hold"));
  }
  EXPECT_THAT(Failure(dxc_ + "a.hlsl -Fo 'a\nb' -MD"), HasSubstr("a Make rule cannot hold"));
}

// `make -q` gives 0 for a target that is up to date, 1 for one that is not, and 2 for an error.
TEST_F(FilesTest, MakeReadsTheRuleForAnyPath) {
  for (const std::string name :
       {"a=b", "=a", "a+=b", "a%b", "a b#c:d$e", "a[1]", "a*?", "a&", "C:\\x\\ y"}) {
    SCOPED_TRACE(name);
    const std::string header = absl::StrReplaceAll(name, {{"\\", "/"}}) + ".h";
    Write(header, kHlsl);
    Write(name + ".in", "#include \"" + header + "\"");
    // A backslash in the input's name would start a folder for its includes.
    Output(dxc_ + "-I . '" + name + ".in' -Fo '" + name + "' -MF rule");
    Output(R"(sed -i '$a\\ttrue' rule)");
    const std::string files = "'" + name + ".in' '" + header + "'";
    for (const std::string& changed : {std::string(), name + ".in", header}) {
      Output("touch -d 2001-01-01 " + files + " && touch -d 2002-01-01 '" + name + "'");
      if (!changed.empty()) Output("touch '" + changed + "'");
      // Make takes a goal with `=` for an assignment, and passes over a default one with `%`.
      const std::string goal = name == "a%b" ? name : "";
      EXPECT_EQ(ScratchFolder::Run("make -qrf rule " + goal).status, changed.empty() ? 0 : 1)
          << changed << '\n'
          << Read("rule");
    }
  }
}

TEST_F(FilesTest, NoOutputReplacesAFileThatWasRead) {
  Write("b.hlsl", "#include \"a.hlsl\"");
  Write("flags", "-nologo");
  Write("c.one.wgsl", "@fragment fn one() {} @fragment fn two() {}");
  Write("list", "c.one.wgsl -ep one -f hlsl -o list");
  for (const std::string& command :
       {dxc_ + "b.hlsl -f hlsl -o a.hlsl", dxc_ + "b.hlsl -P -Fi ./a.hlsl",
        dxc_ + "b.hlsl -Fo b.spv -Fe a.hlsl", dxc_ + "b.hlsl -E missing -Fe a.hlsl",
        dxc_ + "b.hlsl @flags -Fo flags", dxc_ + "-Fo a.hlsl <a.hlsl",
        std::string("umber c.one.wgsl -f hlsl -o c.wgsl"),
        std::string("umber batch list >/dev/null")}) {
    EXPECT_THAT(Failure(command), HasSubstr("both the input and the output")) << command;
  }
  EXPECT_EQ(Read("a.hlsl"), kHlsl);
}

TEST_F(FilesTest, ALateFailureRestoresEarlierOutputs) {
  Write("a.spv", "old");
  for (const std::string option : {"-Fh ", "-Fe ", "-MF ", "--reflect "}) {
    EXPECT_THAT(Failure(dxc_ + "a.hlsl -Fo a.spv -Fc new.txt " + option + std::string(300, 'n')),
                HasSubstr("File name too long"));
    EXPECT_EQ(Read("a.spv"), "old");
  }
  Output(dxc_ + "a.hlsl -Fo a.spv -Fc new.txt");
  EXPECT_THAT(List(), testing::ElementsAre("a.hlsl", "a.spv", "new.txt"));
}

// Each run stages a file, and then waits for ever for a reader of the pipe.
TEST_F(FilesTest, ASignalLeavesNoTemporaryFile) {
  const std::string line = "-spirv -T cs_6_0 a.hlsl -Fc pipe -Fo ";
  Write("list", line + "1.spv\n" + line + "2.spv\n");
  Output("mkfifo pipe");
  const std::pair<std::string, int> signals[] = {{"TERM", 143}, {"HUP", 129}, {"INT", 130}};
  for (const std::string& arguments : {line + "a.spv", std::string("batch --jobs 2 list")}) {
    for (const auto& [name, status] : signals) {
      const test::ShellResult result =
          ScratchFolder::Run("env --default-signal umber " + arguments +
                             " & "
                             "while kill -0 $! && ! ls .umber-*; do sleep 0.01; done; kill -" +
                             name + " $!; wait $!");
      EXPECT_EQ(result.status, status) << arguments;
      EXPECT_THAT(List(), testing::ElementsAre("a.hlsl", "list", "pipe")) << name;
    }
  }
}

TEST_F(FilesTest, WordListsMayBeSavedInAnyWay) {
  const std::u16string list = u"# Größe\r\n-spirv -T cs_6_0 a.hlsl -Fo 一.spv\r\n";
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char16_t unit : list) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  const std::string expected = Output(dxc_ + "a.hlsl -Fo -");
  for (const std::string& saved :
       {little, big, std::string("\uFEFF# A comment\r\r-spirv -T cs_6_0 a.hlsl -Fo 一.spv\r")}) {
    Write("list", saved);
    EXPECT_EQ(Output("umber @list && cat 一.spv && rm 一.spv"), expected);
    EXPECT_EQ(Output("umber batch list >/dev/null && cat 一.spv && rm 一.spv"), expected);
  }
  Write("list", little.substr(2));
  EXPECT_THAT(Failure("umber @list"), HasSubstr("UTF-16 with a byte-order mark"));
}

TEST_F(FilesTest, AFileInAnotherLetterCaseIsNamed) {
  Write("Lib/Shared/Light.h", "");
  Write("b.hlsl", "#include \"shared\\light.H\"");
  EXPECT_THAT(Failure(dxc_ + "b.hlsl -I lib"),
              HasSubstr("Lib/Shared/Light.h: note: this file's path differs only in letter case"));
  EXPECT_THAT(Failure(dxc_ + "b.hlsl"), testing::Not(HasSubstr("letter case")));
  EXPECT_THAT(Failure(dxc_ + "A.hlsl"), HasSubstr("a.hlsl: note:"));
}

TEST_F(FilesTest, PinnedShadersMayBeSavedInAnyWay) {
  Write("t/a.hlsl", std::string("// flags: -T cs_6_0 -spirv\n") + kHlsl);
  Output("umber test --update t && sed -i 's/$/\\r/' t/*");
  Write("t/a.hlsl", "\uFEFF" + absl::StrReplaceAll(Read("t/a.hlsl"), {{"\n", ""}}));
  EXPECT_EQ(Output("umber test t"), "1 passed, 0 failed\n");
}

TEST_F(FilesTest, ALongStreamWaitsOnDiskAndKeepsItsOrder) {
  const std::string folder = Output("printf %s \"$PWD\"");
  Output("mkfifo pipe");
  InputFiles none;
  OutputFiles outputs(none);
  std::string expected;
  for (const char c : {'a', 'b', 'c', 'd'}) {
    const std::string piece(7 << 20, c);
    expected += piece;
    ASSERT_FALSE(outputs.Add(folder + "/pipe", piece));
  }
  std::thread reader([&] { ScratchFolder::Run("cat pipe >copy"); });
  EXPECT_FALSE(outputs.Commit());
  reader.join();
  EXPECT_TRUE(Read("copy") == expected);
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
