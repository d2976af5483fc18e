// Names a set of enumerators by listing them, so that their order means nothing.
#ifndef UMBER_HLSL_READER_ONE_OF_H_
#define UMBER_HLSL_READER_ONE_OF_H_

#include <concepts>

namespace umber::hlsl::reader {

template <typename Enum, std::same_as<Enum>... Others>
constexpr bool IsOneOf(Enum value, Others... others) {
  return ((value == others) || ...);
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_ONE_OF_H_
