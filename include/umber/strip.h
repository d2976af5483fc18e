// Removes from any compiler's SPIR-V what some drivers refuse and a shipping build does not need.
#ifndef UMBER_STRIP_H_
#define UMBER_STRIP_H_

#include <string_view>

#include "umber/umber.h"

namespace umber {

// Start from the defaults and set fields by name: later releases add fields.
struct StripOptions {
  bool keep_printf = false;  // Keep NonSemantic.DebugPrintf, and the extension that it needs.
  bool remove_names_and_lines = false;  // Source text and file names too.
};

// The module without its reflection decorations, its non-semantic instructions, and the extensions
// for those. It computes the same. Its words may have either byte order, which they keep.
Output StripSpirv(std::string_view module, const StripOptions& options = {});

}  // namespace umber

#endif  // UMBER_STRIP_H_
