#include "wgsl/reader/syntax/characters.h"

#include <algorithm>
#include <span>

namespace umber::wgsl::reader {
namespace {

#include "wgsl/reader/syntax/identifier_tables.inc"

bool IsMember(std::span<const char32_t> edges, char32_t c) {
  return (std::ranges::upper_bound(edges, c) - edges.begin()) % 2 == 1;
}

}  // namespace

bool StartsIdentifier(char32_t c) { return IsMember(kStartEdges, c); }
bool ContinuesIdentifier(char32_t c) { return IsMember(kContinueEdges, c); }

}  // namespace umber::wgsl::reader
