#include "wgsl/language/severity_map.h"

#include <algorithm>
#include <iterator>

namespace umber::wgsl {

SeverityMap::SeverityMap(std::span<const DiagnosticFilter> filters, DiagnosticRule rule,
                         Severity unfiltered)
    : unfiltered_(unfiltered) {
  std::vector<const DiagnosticFilter*> open;
  const auto close_until = [&](SourceOffset offset) {
    while (!open.empty() && open.back()->range.end <= offset) {
      const SourceOffset end = open.back()->range.end;
      open.pop_back();
      changes_.push_back({end, open.empty() ? unfiltered : open.back()->severity});
    }
  };
  for (const DiagnosticFilter& filter : filters) {
    if (filter.rule != rule) continue;
    close_until(filter.range.begin);
    open.push_back(&filter);
    changes_.push_back({filter.range.begin, filter.severity});
  }
  close_until(kNoOffset);
}

std::optional<Severity> SeverityMap::At(SourceOffset offset) const {
  const auto next = std::ranges::upper_bound(changes_, offset, {}, &Change::offset);
  return next == changes_.begin() ? unfiltered_ : std::prev(next)->severity;
}

}  // namespace umber::wgsl
