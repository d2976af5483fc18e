#include "wgsl/language/uniformity/collectives.h"

#include <algorithm>

namespace umber::wgsl::uniformity {

Collectives::Collectives(Scope scope, bool has_subgroup_scope,
                         std::span<const DiagnosticFilter> filters)
    : scope_(scope), has_subgroup_scope_(has_subgroup_scope) {
  std::vector<const DiagnosticFilter*> open;
  const auto close_until = [&](SourceOffset offset) {
    while (!open.empty() && open.back()->range.end <= offset) {
      const SourceOffset end = open.back()->range.end;
      open.pop_back();
      changes_.push_back({end, open.empty() ? Severity::kError : open.back()->severity});
    }
  };
  for (const DiagnosticFilter& filter : filters) {
    if (filter.rule != rule()) continue;
    close_until(filter.range.begin);
    open.push_back(&filter);
    changes_.push_back({filter.range.begin, filter.severity});
  }
  close_until(kNoOffset);
}

std::optional<Severity> Collectives::SeverityAt(const core::Body& body, uint32_t position) const {
  const core::Op op = body.op(position);
  if (IsBarrier(op)) return Severity::kError;
  if (op == core::Op::kTextureSample && !TakesDerivatives(body[position])) return std::nullopt;
  const auto next =
      std::ranges::upper_bound(changes_, body.location(position), {}, &Change::offset);
  return next == changes_.begin() ? Severity::kError : std::prev(next)->severity;
}

}  // namespace umber::wgsl::uniformity
