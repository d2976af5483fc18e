// Runs each test/passes/PASS/CASE.ir through the pass of that name, and compares the result with
// CASE.ir.expected. UMBER_UPDATE=1 rewrites the expectations.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "cli/files.h"
#include "cli/golden/diff.h"
#include "cli/golden/shader_flags.h"
#include "core/ir/text/text.h"
#include "core/ir/validator.h"
#include "glsl/writer/raise/raise.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/raise.h"
#include "msl/writer/dialect.h"
#include "msl/writer/raise/raise.h"
#include "spirv/writer/raise/raise.h"
#include "test/support/paths.h"
#include "test/text_ir/parser.h"

namespace umber::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolder = "test/passes";

struct WriterPass {
  const core::Pipeline* pipeline;
  const core::Pass* pass;
};

std::vector<WriterPass> AllPasses() {
  std::vector<WriterPass> all;
  for (const core::Pipeline* pipeline :
       {&spirv::writer::RaisePipeline(), &hlsl::writer::kRaisePipeline,
        &msl::writer::kRaisePipeline, &glsl::writer::kRaisePipeline}) {
    for (const core::Pass* pass : pipeline->passes) all.push_back({pipeline, pass});
  }
  return all;
}

std::string PassNameOf(const fs::path& path) { return path.parent_path().filename(); }

// The pass's diagnostics, then the IR if it succeeded.
std::string RunPass(const WriterPass& subject, const core::Module& input,
                    const GenerateOptions& options, Diagnostics& diagnostics) {
  core::Module module(&input);
  module.dialect = input.dialect;
  // A pipeline's first pass chooses what is live. For any other, the file has chosen.
  if (subject.pass != subject.pipeline->passes.front()) {
    module.live_globals = input.live_globals;
    module.live_functions = input.live_functions;
    module.entry_points = input.entry_points;
    module.exports = input.exports;
  }
  core::PassContext context(module, options, diagnostics);
  const core::Pipeline alone = {{&subject.pass, 1},
                                core::Features::All() - subject.pipeline->Tracked()};
  const bool succeeded = core::RunPipeline(alone, context);
  return FormatDiagnostics(diagnostics.Take()) + (succeeded ? core::ToText(module) : "");
}

class PassTest : public testing::TestWithParam<std::string> {};

TEST_P(PassTest, MatchesItsExpectation) {
  const fs::path path = SourcePath(GetParam());
  const std::vector<WriterPass> all = AllPasses();
  const auto subject = std::find_if(all.begin(), all.end(), [&](const WriterPass& each) {
    return each.pass->name == PassNameOf(path);
  });
  ASSERT_NE(subject, all.end()) << "no pipeline has a pass named " << PassNameOf(path);

  Sources sources;
  const SourceFile& file = sources.Add(path.filename(), ReadWholeFile(path));
  cli::Arguments arguments;
  arguments.generate.validate_ir = true;
  ASSERT_EQ(cli::ParseShaderFlags(file.text, arguments), "");

  Diagnostics diagnostics(sources);
  core::Module input;
  if (subject->pipeline == &hlsl::writer::kRaisePipeline) {
    input.dialect = hlsl::writer::kDialect;
    arguments.generate.format = Format::kHlslFxc;  // Which needs every pass.
  }
  if (subject->pipeline == &glsl::writer::kRaisePipeline) input.dialect = glsl::writer::kDialect;
  if (subject->pipeline == &msl::writer::kRaisePipeline) input.dialect = msl::writer::kDialect;
  ASSERT_TRUE(core::ParseText(file, input, diagnostics)) << FormatDiagnostics(diagnostics.Take());
  ASSERT_EQ(core::Validate(input), "");
  ASSERT_EQ(core::ToText(input, input.LiveFeatures() & subject->pass->forbids), "")
      << "an earlier pass would have removed these";

  const std::string actual = RunPass(*subject, input, arguments.generate, diagnostics);
  ASSERT_FALSE(diagnostics.failed_internally()) << actual;

  const std::string expectation = path.native() + ".expected";
  if (std::getenv("UMBER_UPDATE") != nullptr) WriteWholeFile(expectation, actual);
  const std::string expected = ReadWholeFile(expectation);
  EXPECT_TRUE(actual == expected) << cli::Diff(expected, actual);
}

std::string CaseName(const testing::TestParamInfo<std::string>& info) {
  std::string name = PassNameOf(info.param) + "_" + fs::path(info.param).stem().native();
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, PassTest, testing::ValuesIn(ListSourceFiles(kFolder, ".ir")), CaseName);

TEST(PassTestFiles, EveryPassHasACase) {
  const std::vector<std::string> cases = ListSourceFiles(kFolder, ".ir");
  for (const WriterPass& each : AllPasses()) {
    const auto is_its_case = [&](const std::string& path) {
      return PassNameOf(path) == each.pass->name;
    };
    EXPECT_TRUE(std::any_of(cases.begin(), cases.end(), is_its_case)) << each.pass->name;
  }
}

TEST(PassTestFiles, NoExpectationIsAnOrphan) {
  for (const std::string& path : ListSourceFiles(kFolder, ".expected")) {
    EXPECT_TRUE(fs::exists(fs::path(SourcePath(path)).replace_extension())) << path;
  }
}

}  // namespace
}  // namespace umber::test
