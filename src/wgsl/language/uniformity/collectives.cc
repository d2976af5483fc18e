#include "wgsl/language/uniformity/collectives.h"

namespace umber::wgsl::uniformity {

Collectives::Collectives(Scope scope, bool has_subgroup_scope,
                         std::span<const DiagnosticFilter> filters)
    : scope_(scope),
      has_subgroup_scope_(has_subgroup_scope),
      severities_(filters, rule(), Severity::kError) {}

std::optional<Severity> Collectives::SeverityAt(const core::Body& body, uint32_t position) const {
  const core::Op op = body.op(position);
  if (IsBarrier(op)) return Severity::kError;
  if (op == core::Op::kTextureSample && !TakesDerivatives(body[position])) return std::nullopt;
  return severities_.At(body.location(position));
}

}  // namespace umber::wgsl::uniformity
