// Tables of the names of scalars, vectors and matrices, which are built at compile time.
#ifndef UMBER_TEXT_FIXED_TYPE_NAMES_H_
#define UMBER_TEXT_FIXED_TYPE_NAMES_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "core/type/type.h"
#include "text/buffer.h"

namespace umber::text {

// By TypeId. `spell` is given each name to fill, with its scalar, columns and rows. A vector is one
// column. It leaves a name empty if the language has no such type.
template <typename Spell>
constexpr std::array<ShortText, core::kFixedTypeCount> SpellFixedTypes(Spell spell) {
  std::array<ShortText, core::kFixedTypeCount> names = {};
  for (uint32_t index = 0; index < core::kScalarCount; ++index) {
    const auto scalar = static_cast<core::Scalar>(index);
    for (uint32_t rows = 1; rows <= 4; ++rows) {
      spell(names[Index(VectorType(scalar, rows))], scalar, 1, rows);
      for (uint32_t columns = 2; columns <= 4 && rows > 1; ++columns) {
        spell(names[Index(MatrixType(scalar, columns, rows))], scalar, columns, rows);
      }
    }
  }
  return names;
}

// As `float`, `float3` or `float2x3`.
constexpr void SpellAsInC(ShortText& name, std::string_view scalar, uint32_t columns,
                          uint32_t rows) {
  name << scalar;
  if (columns > 1) name << columns << "x";
  if (rows > 1) name << rows;
}

}  // namespace umber::text

#endif  // UMBER_TEXT_FIXED_TYPE_NAMES_H_
