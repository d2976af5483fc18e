// WGSL's uniformity analysis. It runs on IR that has the text's structure, as the reader builds it
// and the writer prints it. Only const-expressions, which are uniform, and unreachable statements,
// which the analysis ignores, are missing.
#ifndef UMBER_WGSL_LANGUAGE_UNIFORMITY_UNIFORMITY_H_
#define UMBER_WGSL_LANGUAGE_UNIFORMITY_UNIFORMITY_H_

#include <span>
#include <string_view>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "wgsl/language/directives.h"

namespace umber::wgsl {

// Costs one mask test for each function if nothing in the module asks for uniformity. Unless it is
// empty, `error` is what a failure says in place of naming the call, with the same notes.
void CheckUniformity(const core::Module& module, std::span<const DiagnosticFilter> filters,
                     bool has_subgroup_scope, uint64_t max_nodes, Diagnostics& diagnostics,
                     std::string_view error = {});

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_LANGUAGE_UNIFORMITY_UNIFORMITY_H_
