// What each entry point statically uses: every declaration that a chain of mentions leads to.
#ifndef UMBER_WGSL_READER_ANALYSIS_STATIC_USE_H_
#define UMBER_WGSL_READER_ANALYSIS_STATIC_USE_H_

#include <array>
#include <cstdint>
#include <span>

#include "base/budget.h"
#include "base/diagnostics.h"
#include "wgsl/reader/analysis/declaration_order.h"
#include "wgsl/reader/ir_names.h"
#include "wgsl/reader/syntax/syntax.h"

namespace umber::wgsl::reader {

// What using one declaration brings into a shader.
struct DeclarationUse {
  Value definition = {};  // Its function or global, if it is one.
  // Its range of the overrides that a pipeline must evaluate.
  uint32_t first_deferred = 0;
  uint32_t end_deferred = 0;

  // For each stage, the first thing in it that the stage does not allow.
  struct Obstacle {
    std::string_view what;  // Empty if there is none.
    Span span;
  };
  std::array<Obstacle, core::kWebGpuStageCount> obstacles = {};
};

// Fills in each entry point's lists, and reports what its stage or its bindings do not allow.
void ResolveStaticUse(const Syntax& syntax, const DeclarationOrder& order,
                      std::span<const DeclarationUse> uses,
                      std::span<const core::OverrideId> deferred, core::Module& module,
                      Budget& budget, Diagnostics& diagnostics);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_ANALYSIS_STATIC_USE_H_
