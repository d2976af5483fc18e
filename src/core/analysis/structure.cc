#include "core/analysis/structure.h"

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

}  // namespace umber::core
