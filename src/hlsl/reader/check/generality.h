// Orders the templates that match one list of arguments, from the most specialized to the least.
//
// Think of the arguments as a tree. A template's patterns spell out some of it, and leave holes
// for its parameters to fill. For `vector<int, 2>`, the pattern `T` has a hole at the root, and
// `vector<T, 2>` has one further down, so the second is more specialized. Between `vector<T, 2>`
// and `vector<int, N>` there is no order.
#ifndef UMBER_HLSL_READER_CHECK_GENERALITY_H_
#define UMBER_HLSL_READER_CHECK_GENERALITY_H_

#include <cstdint>
#include <span>

#include "hlsl/reader/program/type.h"

namespace umber::hlsl::reader {

// The way from the root to a node. Only the first steps are kept.
class TreePath {
 public:
  TreePath Child(size_t position) const;
  bool StartsWith(TreePath prefix) const;
  // The node that is as far below `to` as this one is below `from`.
  TreePath Moved(TreePath from, TreePath to) const;

  friend bool operator==(TreePath, TreePath) = default;

 private:
  int bits() const;

  uint64_t steps_ = 0;  // A byte for each, from the lowest. None is 0.
};

struct Hole {
  TreePath path;
  uint32_t parameter;
  Modifiers qualifiers;  // Those that the pattern spells out, as in `const T`.

  friend bool operator==(const Hole&, const Hole&) = default;
};

// A function that is no template has none.
using Holes = std::span<const Hole>;

// Whether `b` matches whatever `a` does, and not the reverse.
bool IsMoreSpecialized(Holes a, Holes b);

// Of several that match: one that is better than all others, or else two that have no order.
template <typename Match>
struct Ranking {
  const Match* best = nullptr;
  const Match* rival = nullptr;
};

template <typename Match, typename IsBetter>
Ranking<Match> RankMatches(std::span<const Match> matches, IsBetter is_better) {
  Ranking<Match> ranking;
  for (const Match& match : matches) {
    if (ranking.best == nullptr || is_better(match, *ranking.best)) ranking.best = &match;
  }
  for (const Match& match : matches) {
    if (&match != ranking.best && !is_better(*ranking.best, match)) ranking.rival = &match;
  }
  return ranking;
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_GENERALITY_H_
