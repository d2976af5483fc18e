#include "base/symbols.h"

#include <gtest/gtest.h>

#include <string>

#include "base/name_suggester.h"

namespace umber {
namespace {

TEST(SymbolsTest, EqualTextGivesOneSymbolAtEveryLength) {
  Symbols symbols;
  const auto for_each_text = [](auto visit) {
    for (size_t size = 1; size <= 40; ++size) {
      for (size_t changed = 0; changed < size; ++changed) {
        std::string text(size, 'a');
        text[changed] = 'b';
        visit(text);
      }
    }
  };
  uint32_t next = 1;
  for_each_text([&](const std::string& text) { EXPECT_EQ(symbols.Intern(text), Symbol{next++}); });
  next = 1;
  for_each_text([&](const std::string& text) {
    EXPECT_EQ(symbols[Symbol{next}], text);
    EXPECT_EQ(symbols.Intern(text), Symbol{next++});
  });
  EXPECT_EQ(symbols.Intern(""), Symbol::kNone);
}

TEST(SymbolsTest, AnOverlayLeavesTheFrozenTableAlone) {
  Symbols frozen;
  const Symbol shared = frozen.Intern("shared");
  Symbols overlay(&frozen);
  EXPECT_EQ(overlay.Intern("shared"), shared);
  EXPECT_EQ(overlay[overlay.Intern("added")], "added");
  EXPECT_EQ(frozen.size(), 2);
  EXPECT_EQ(overlay.size(), 3);
}

TEST(NameSuggesterTest, PicksTheNearestThatIsNearEnough) {
  constexpr std::string_view kNames[] = {"position", "positions", "x"};
  EXPECT_EQ(NameSuggester("positoin").Consider(kNames).Hint(), "; did you mean 'position'?");
  EXPECT_EQ(NameSuggester("X").Consider(kNames).Hint(), "; did you mean 'x'?");
  EXPECT_EQ(NameSuggester("y").Consider(kNames).Hint(), "");
  EXPECT_EQ(NameSuggester("velocity").Consider(kNames).Hint(), "");
}

}  // namespace
}  // namespace umber
