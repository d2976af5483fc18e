#include "base/source.h"

#include <gtest/gtest.h>

#include "base/code_points.h"

namespace umber {
namespace {

// Locates the first `@` of `text`.
Location LocateMark(const std::string& text) {
  Sources sources;
  sources.Add("a.wgsl", text);
  return sources.Locate(Span::At(static_cast<SourceOffset>(text.find('@'))));
}

TEST(SourceTest, EachLineBreakCountsOnce) {
  for (const std::string line_break :
       {"\n", "\v", "\f", "\r", "\r\n", "\u0085", "\u2028", "\u2029"}) {
    const Location location = LocateMark("a" + line_break + "b @ c" + line_break + "d");
    EXPECT_EQ(location.line, 2u);
    EXPECT_EQ(location.column, 3u);
    EXPECT_EQ(location.excerpt, "b @ c");
  }
  EXPECT_EQ(LocateMark("\n\r@").line, 3u);
}

TEST(SourceTest, ColumnsCountCodePointsAndBadBytes) {
  EXPECT_EQ(LocateMark("é語😀@").column, 4u);
  EXPECT_EQ(LocateMark("\xE8\xAA@").column, 3u);
}

TEST(SourceTest, AnEmptySpanCoversAWordOrACharacter) {
  Sources sources;
  sources.Add("a.wgsl", "café_2+=x");
  EXPECT_EQ(sources.Locate(Span::At(0)).length, 7u);
  EXPECT_EQ(sources.Locate(Span::At(7)).length, 1u);
  EXPECT_EQ(sources.Locate(Span::At(10)).length, 0u);
  EXPECT_EQ(sources.Locate({7, 500}).length, 3u);
}

TEST(SourceTest, AnOffsetNamesItsFile) {
  Sources sources;
  sources.Add("first", "ab");
  const SourceFile& second = sources.Add("second", "c\nd");
  EXPECT_EQ(sources.Locate(Span::At(2)).file, "first");
  const Location location = sources.Locate(Span::At(second.base + 2));
  EXPECT_EQ(location.file, "second");
  EXPECT_EQ(location.offset, 2u);
  EXPECT_EQ(location.line, 2u);
  EXPECT_EQ(sources.Locate({}).file, "first");
  EXPECT_EQ(sources.Locate({}).line, 0u);
}

TEST(SourceTest, ALongLineIsWindowed) {
  const Location location = LocateMark(std::string(5000, 'a') + "@" + std::string(5000, 'b'));
  EXPECT_EQ(location.column, 5001u);
  EXPECT_LT(location.excerpt.size(), 250u);
  EXPECT_EQ(location.excerpt[location.offset - location.excerpt_offset], '@');
}

TEST(CodePointTest, RefusesIllFormedSequences) {
  EXPECT_EQ(FirstCodePoint("\xF4\x8F\xBF\xBF").value, U'\U0010FFFF');
  for (const char* bytes : {"\x80", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                            "\xF8\x88\x80\x80", "\xE2\x82", "\xC3("}) {
    EXPECT_EQ(FirstCodePoint(bytes).value, CodePoint::kInvalid);
    EXPECT_EQ(FirstCodePoint(bytes).size, 1u);
  }
}

}  // namespace
}  // namespace umber
