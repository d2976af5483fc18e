#include "base/diagnostics.h"

#include <gtest/gtest.h>

namespace umber {
namespace {

std::string FormatError(std::string text, Span span, std::string message = "bad",
                        bool color = false) {
  Sources sources;
  sources.Add("a.wgsl", std::move(text));
  return FormatDiagnostics(Diagnostics(sources).Error(span, std::move(message)).Take(), color);
}

TEST(DiagnosticsTest, ReportsComeInSourceOrderWithTheirNotes) {
  Sources sources;
  sources.Add("a.wgsl", "let one = 1;\nlet one = 2;\n");
  Diagnostics diagnostics(sources);
  diagnostics.Error(Span::At(17), "twice").Note(Span::At(4), "first here");
  diagnostics.Report(Severity::kWarning, {0, 3}, "odd");
  EXPECT_EQ(diagnostics.error_count(), 1u);
  EXPECT_EQ(FormatDiagnostics(diagnostics.Take()), R"(a.wgsl:1:1: warning: odd
let one = 1;
^^^
a.wgsl:2:5: error: twice
let one = 2;
    ^^^
a.wgsl:1:5: note: first here
let one = 1;
    ^^^
)");
}

TEST(DiagnosticsTest, AFloodIsCountedButNotKept) {
  Sources sources;
  sources.Add("a.wgsl", "x");
  Diagnostics diagnostics(sources);
  for (uint32_t i = 0; i < Diagnostics::kMaxKept + 7; ++i) {
    diagnostics.Error(Span::At(0), "bad").Note(Span::At(0), "why");
  }
  const std::vector<Diagnostic> kept = diagnostics.Take();
  ASSERT_EQ(kept.size(), Diagnostics::kMaxKept + 1);
  EXPECT_EQ(kept[Diagnostics::kMaxKept - 1].notes.size(), 1u);
  EXPECT_EQ(kept.back().message, "7 more not shown");
}

TEST(DiagnosticsTest, AnInternalErrorIsAboutTheWholeFile) {
  Sources sources;
  sources.Add("a.wgsl", "x");
  Diagnostics diagnostics(sources);
  EXPECT_TRUE(diagnostics.InternalError("oops").failed_internally());
  EXPECT_EQ(FormatDiagnostics(diagnostics.Take()), "a.wgsl: error: internal error: oops\n");
}

TEST(FormatDiagnosticsTest, UnderlinesBelowTabsAndWideCharacters) {
  EXPECT_EQ(FormatError("\té 語 語x", Span::At(8)),
            "a.wgsl:1:6: error: bad\n\té 語 語x\n\t     ^^^\n");
}

TEST(FormatDiagnosticsTest, UnderlinesOnlyTheFirstLineOfARange) {
  EXPECT_EQ(FormatError("a {\r\n}", {2, 6}), "a.wgsl:1:3: error: bad\na {\n  ^\n");
}

TEST(FormatDiagnosticsTest, PointsPastTheEndOfTheFile) {
  EXPECT_EQ(FormatError("fn", Span::At(2)), "a.wgsl:1:3: error: bad\nfn\n  ^\n");
}

TEST(FormatDiagnosticsTest, NeverEchoesControlCharactersOrBadBytes) {
  EXPECT_EQ(FormatError("\x1b[2J\xff\u009b x", Span::At(8), "bad '\a'"),
            "a.wgsl:1:8: error: bad '\uFFFD'\n\uFFFD[2J\uFFFD\uFFFD x\n       ^\n");
}

TEST(FormatDiagnosticsTest, MarksTheCutInALongLine) {
  EXPECT_EQ(FormatError(std::string(1000, '+') + "x", Span::At(1000)),
            "a.wgsl:1:1001: error: bad\n..." + std::string(100, '+') + "x\n" +
                std::string(103, ' ') + "^\n");
}

TEST(FormatDiagnosticsTest, ColorsTheLabelAndTheUnderline) {
  EXPECT_EQ(FormatError("x", Span::At(0), "bad", /*color=*/true),
            "\x1b[1ma.wgsl:1:1: \x1b[1;31merror: \x1b[0mbad\nx\n\x1b[1;31m^\x1b[0m\n");
}

}  // namespace
}  // namespace umber
