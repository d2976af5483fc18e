// Matches up a function's control-flow markers, for passes that must find their way about a body.
#ifndef UMBER_CORE_ANALYSIS_STRUCTURE_H_
#define UMBER_CORE_ANALYSIS_STRUCTURE_H_

#include <cstdint>
#include <vector>

#include "core/ir/function.h"

namespace umber::core {

class Structure {
 public:
  Structure() = default;
  explicit Structure(const Body& body);

  bool empty() const { return links_.empty(); }

  // For a marker that opens or divides a construct, that construct's next marker.
  uint32_t Next(uint32_t marker) const { return links_[marker]; }
  // For a marker that closes a construct, the one that opened it.
  uint32_t First(uint32_t marker) const { return links_[marker]; }
  // For any marker, the one that closes its construct. It takes a step for each part on the way.
  uint32_t Last(uint32_t marker) const {
    while (links_[marker] > marker) marker = links_[marker];
    return marker;
  }

  // The Case at which a constant selector enters this Switch.
  uint32_t CaseFor(const Body& body, uint32_t switch_marker, Value selector) const;

 private:
  std::vector<uint32_t> links_;  // By position. The markers of a construct form a ring.
};

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_STRUCTURE_H_
