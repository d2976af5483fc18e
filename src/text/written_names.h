// The names in a writer's output as strings, for reflection and diagnostics.
#ifndef UMBER_TEXT_WRITTEN_NAMES_H_
#define UMBER_TEXT_WRITTEN_NAMES_H_

#include <string>
#include <string_view>

#include "text/names.h"

namespace umber::text {

inline std::string ToString(Name name) {
  Buffer text(name.stem_size);
  return std::string((text << name).From(0));
}

// What an entry point is called in the output. It is the first to choose its name.
inline std::string WrittenName(std::string_view entry_point, Names::ReservationOf reservation_of) {
  Symbols symbols;
  Names names(symbols, reservation_of, /*rename_all=*/false);
  return ToString(names.AddEntryPoint(symbols.Intern(entry_point)));
}

}  // namespace umber::text

#endif  // UMBER_TEXT_WRITTEN_NAMES_H_
