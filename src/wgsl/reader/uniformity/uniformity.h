// WGSL's uniformity analysis. It runs on the IR as the reader built it, which has the source's
// structure: only const-expressions, which are uniform, and unreachable statements, which the
// analysis ignores, are gone.
#ifndef UMBER_WGSL_READER_UNIFORMITY_UNIFORMITY_H_
#define UMBER_WGSL_READER_UNIFORMITY_UNIFORMITY_H_

#include <span>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "wgsl/reader/directives.h"

namespace umber::wgsl::reader {

// Costs one mask test for each function if nothing in the module asks for uniformity.
void CheckUniformity(const core::Module& module, std::span<const DiagnosticFilter> filters,
                     bool has_subgroup_scope, uint64_t max_nodes, Diagnostics& diagnostics);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_UNIFORMITY_UNIFORMITY_H_
