// The severity that a module's filters give one diagnostic rule at each place in the source.
#ifndef UMBER_WGSL_LANGUAGE_SEVERITY_MAP_H_
#define UMBER_WGSL_LANGUAGE_SEVERITY_MAP_H_

#include <optional>
#include <span>
#include <vector>

#include "wgsl/language/directives.h"

namespace umber::wgsl {

class SeverityMap {
 public:
  SeverityMap(std::span<const DiagnosticFilter> filters, DiagnosticRule rule, Severity unfiltered);

  // Absent where the rule is off.
  std::optional<Severity> At(SourceOffset offset) const;

 private:
  struct Change {
    SourceOffset offset;
    std::optional<Severity> severity;
  };

  Severity unfiltered_;
  std::vector<Change> changes_;  // In order.
};

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_LANGUAGE_SEVERITY_MAP_H_
