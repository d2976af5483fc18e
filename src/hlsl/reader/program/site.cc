#include "hlsl/reader/program/site.h"

#include <string_view>

#include "base/concat.h"

namespace umber::hlsl::reader {

std::string DescribeSites(Sites sites) {
  struct Row {
    Sites sites;
    std::string_view text;
  };
  // A group comes before its parts.
  constexpr Row kRows[] = {
      {kOnCallable, "a function"},
      {kOnFunction, "a function"},
      {kOnMethod, "a method"},
      {kOnVariable, "a variable"},
      {kOnGlobal, "a global variable"},
      {kOnLocal, "a local variable"},
      {kOnStaticMember, "a static member"},
      {kOnParameter, "a parameter"},
      {kOnField, "a member"},
      {kOnType, "a type"},
      {kOnLoop, "a 'for', 'while' or 'do' loop"},
      {kOnIf, "an 'if'"},
      {kOnSwitch, "a 'switch'"},
  };
  std::string text;
  for (const Row& row : kRows) {
    if ((row.sites & ~sites) != 0) continue;
    sites &= ~row.sites;
    text += Concat(text.empty() ? "" : " or ", row.text);
  }
  return text;
}

}  // namespace umber::hlsl::reader
