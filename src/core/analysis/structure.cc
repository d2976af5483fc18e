#include "core/analysis/structure.h"

#include <algorithm>
#include <utility>

namespace umber::core {

Structure::Structure(const Body& body) : links_(body.size()) {
  struct Open {
    uint32_t first;
    uint32_t latest;
  };
  std::vector<Open> open;
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Op op = body.op(i);
    if (!Is(op, ops::kOpens | ops::kDivides | ops::kCloses)) continue;
    if (Is(op, ops::kOpens)) {
      open.push_back({i, i});
      continue;
    }
    links_[std::exchange(open.back().latest, i)] = i;
    if (Is(op, ops::kCloses)) {
      links_[i] = open.back().first;
      open.pop_back();
    }
  }
}

uint32_t Structure::CaseFor(const Body& body, uint32_t switch_marker, Value selector) const {
  uint32_t default_case = 0;
  for (uint32_t at = Next(switch_marker); body.op(at) == Op::kCase; at = Next(at)) {
    if (std::ranges::count(body[at].operands, selector) != 0) return at;
    if (body[at].Has(kDefaultCase)) default_case = at;
  }
  return default_case;
}

}  // namespace umber::core
