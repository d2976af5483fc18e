#include "hlsl/reader/check/generality.h"

#include <algorithm>
#include <bit>

namespace umber::hlsl::reader {
namespace {

// Whether `general` stands for at least the part of the tree that `special` does.
bool Covers(const Hole& general, const Hole& special) {
  if (general.path != special.path) return special.path.StartsWith(general.path);
  return (general.qualifiers & ~special.qualifiers) == 0;
}

// Whether each hole below one node has a twin, for the same parameter, below another.
bool RepeatsHoles(Holes holes, TreePath from, TreePath to) {
  return std::ranges::all_of(holes, [&](const Hole& hole) {
    return !hole.path.StartsWith(from) || std::ranges::any_of(holes, [&](const Hole& twin) {
      return twin.parameter == hole.parameter && twin.path == hole.path.Moved(from, to);
    });
  });
}

bool IsAsSpecialized(Holes special, Holes general) {
  for (const Hole& hole : special) {
    if (std::ranges::none_of(general, [&](const Hole& other) { return Covers(other, hole); })) {
      return false;
    }
  }
  // A parameter that appears twice demands that two parts be the same.
  for (const Hole& hole : general) {
    const Hole& first = *std::ranges::find(general, hole.parameter, &Hole::parameter);
    if (&first != &hole && !(RepeatsHoles(special, first.path, hole.path) &&
                             RepeatsHoles(special, hole.path, first.path))) {
      return false;
    }
  }
  return true;
}

}  // namespace

int TreePath::bits() const { return (64 - std::countl_zero(steps_) + 7) / 8 * 8; }

TreePath TreePath::Child(size_t position) const {
  TreePath child = *this;
  if (bits() < 64) child.steps_ |= (uint64_t{position} % 255 + 1) << bits();
  return child;
}

bool TreePath::StartsWith(TreePath prefix) const {
  return std::countr_zero(steps_ ^ prefix.steps_) >= prefix.bits();
}

TreePath TreePath::Moved(TreePath from, TreePath to) const {
  if (from.bits() < 64 && to.bits() < 64) to.steps_ |= steps_ >> from.bits() << to.bits();
  return to;
}

bool IsMoreSpecialized(Holes a, Holes b) { return IsAsSpecialized(a, b) && !IsAsSpecialized(b, a); }

}  // namespace umber::hlsl::reader
