// Finds the lines of many offsets quickly, for debug information.
#ifndef UMBER_BASE_LINE_TABLE_H_
#define UMBER_BASE_LINE_TABLE_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace umber {

class LineTable {
 public:
  // After `#line`. Lines and columns count from 1, and columns count bytes.
  struct Position {
    std::string_view file;
    uint32_t line = 0;
    uint32_t column = 0;
    bool renumbered = false;
  };

  explicit LineTable(const Sources& sources);

  Position At(SourceOffset offset) const;

 private:
  const Sources& sources_;
  std::vector<SourceOffset> starts_;  // Of the lines of all files.
};

}  // namespace umber

#endif  // UMBER_BASE_LINE_TABLE_H_
