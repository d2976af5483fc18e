// Explains a uniformity failure: the call that needs uniformity, then each step back from it to a
// value that may differ between invocations.
#ifndef UMBER_WGSL_LANGUAGE_UNIFORMITY_REPORT_H_
#define UMBER_WGSL_LANGUAGE_UNIFORMITY_REPORT_H_

#include <span>
#include <string_view>

#include "base/compiler.h"
#include "base/diagnostics.h"
#include "wgsl/language/uniformity/collectives.h"
#include "wgsl/language/uniformity/graph.h"

namespace umber::wgsl::uniformity {

// `failed` has reached a source. `error` is as for CheckUniformity.
UMBER_COLD void ReportFailure(const core::Module& module, const Collectives& collectives,
                              const Graph& graph, std::span<const Summary> summaries,
                              const Requirement& failed, Diagnostics& diagnostics,
                              std::string_view error);

}  // namespace umber::wgsl::uniformity

#endif  // UMBER_WGSL_LANGUAGE_UNIFORMITY_REPORT_H_
