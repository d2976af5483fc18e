// Module-scope declarations may be written in any order. This finds one in which each follows all
// that it mentions.
#ifndef UMBER_WGSL_READER_ANALYSIS_DECLARATION_ORDER_H_
#define UMBER_WGSL_READER_ANALYSIS_DECLARATION_ORDER_H_

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "wgsl/reader/syntax/syntax.h"

namespace umber::wgsl::reader {

inline constexpr uint32_t kUndeclared = ~uint32_t{0};

// Both hold places in Syntax::declarations.
struct DeclarationOrder {
  std::vector<uint32_t> by_name;  // By Symbol, or kUndeclared.
  std::vector<uint32_t> sorted;
};

// Reports redeclarations and cycles. Within a cycle, some declaration precedes one that it
// mentions.
DeclarationOrder OrderDeclarations(const Syntax& syntax, const Symbols& symbols,
                                   Diagnostics& diagnostics);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_ANALYSIS_DECLARATION_ORDER_H_
