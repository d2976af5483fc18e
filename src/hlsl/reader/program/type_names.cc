#include "hlsl/reader/program/type_names.h"

namespace umber::hlsl::reader {
namespace {

struct Stem {
  std::string_view text;
  Basic basic;
};

constexpr Stem kStems[] = {
    {"float", Basic::kFloat},
    {"uint", Basic::kUint},
    {"int", Basic::kInt},
    {"bool", Basic::kBool},
    {"half", Basic::kHalf},
    {"double", Basic::kDouble},
    {"dword", Basic::kUint},
    {"min16float", Basic::kMin16Float},
    {"min10float", Basic::kMin10Float},
    {"min16int", Basic::kMin16Int},
    {"min12int", Basic::kMin12Int},
    {"min16uint", Basic::kMin16Uint},
    {"float16_t", Basic::kFloat16},
    {"float32_t", Basic::kFloat},
    {"float64_t", Basic::kDouble},
    {"int16_t", Basic::kInt16},
    {"int32_t", Basic::kInt},
    {"int64_t", Basic::kInt64},
    {"uint16_t", Basic::kUint16},
    {"uint32_t", Basic::kUint},
    {"uint64_t", Basic::kUint64},
    {"int8_t4_packed", Basic::kInt8Packed},
    {"uint8_t4_packed", Basic::kUint8Packed},
};

constexpr bool IsDimension(char digit) { return digit >= '1' && digit <= '4'; }

}  // namespace

const Type* ParseNumericTypeName(std::string_view name) {
  for (const Stem& stem : kStems) {
    if (name.empty() || name[0] != stem.text[0] || !name.starts_with(stem.text)) continue;
    const std::string_view shape = name.substr(stem.text.size());
    if (shape.empty()) return ScalarType(stem.basic);
    if (!IsDimension(shape[0])) continue;
    if (shape.size() == 1) return VectorType(stem.basic, shape[0] - '0');
    if (shape.size() == 3 && shape[1] == 'x' && IsDimension(shape[2])) {
      return MatrixType(stem.basic, shape[0] - '0', shape[2] - '0');
    }
  }
  return nullptr;
}

}  // namespace umber::hlsl::reader
