// Finds the globals that each function needs, itself or through its calls. MSL has no variables at
// file scope, so the entry point declares them all, and any other function takes them as
// parameters.
#ifndef UMBER_MSL_WRITER_VARIABLE_USES_H_
#define UMBER_MSL_WRITER_VARIABLE_USES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"

namespace umber::msl::writer {

class VariableUses {
 public:
  // Its callees must have been added. This takes no longer than printing the function does.
  void Add(core::FunctionId id, const core::Body& body);

  // In order of first mention. The view lasts until the next Add.
  std::span<const core::GlobalId> Of(core::FunctionId id) const {
    const Range range = ranges_.Get(id);
    return std::span(globals_).subspan(range.begin, range.end - range.begin);
  }
  bool LatestUses(core::GlobalId id) const { return latest_user_.Get(id) == added_; }

 private:
  struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  IdTable<core::FunctionId, Range> ranges_;  // Each one's part of `globals_`.
  std::vector<core::GlobalId> globals_;
  IdTable<core::GlobalId, uint32_t> latest_user_;      // What `added_` was at the time.
  IdTable<core::FunctionId, uint32_t> latest_caller_;  // Likewise.
  uint32_t added_ = 0;
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_VARIABLE_USES_H_
