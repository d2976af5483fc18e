// An id is an `enum class : uint32_t` that indexes one kind of table.
#ifndef UMBER_BASE_ID_H_
#define UMBER_BASE_ID_H_

#include <cstdint>
#include <type_traits>

namespace umber {

// The position that an id or an enumerator stands for.
template <typename Id>
requires std::is_enum_v<Id>
constexpr uint32_t Index(Id id) { return static_cast<uint32_t>(id); }

}  // namespace umber

#endif  // UMBER_BASE_ID_H_
