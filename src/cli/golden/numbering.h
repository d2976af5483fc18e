// Keeps one added statement from renumbering every later `%123` or `_7`.
#ifndef UMBER_CLI_GOLDEN_NUMBERING_H_
#define UMBER_CLI_GOLDEN_NUMBERING_H_

#include <string>
#include <string_view>

namespace umber::cli {

// Returns `actual` with its numbered names renamed, one to one, so that as many of its lines as
// possible equal those of `pinned`. The meaning stays. `path` tells the format by its extension,
// and one with no such names is returned as it is.
std::string KeepNumbering(std::string_view path, std::string_view pinned, std::string_view actual);

}  // namespace umber::cli

#endif  // UMBER_CLI_GOLDEN_NUMBERING_H_
