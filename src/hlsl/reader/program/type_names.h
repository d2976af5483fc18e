// The names of scalar, vector and matrix types, such as `float3x4`.
#ifndef UMBER_HLSL_READER_PROGRAM_TYPE_NAMES_H_
#define UMBER_HLSL_READER_PROGRAM_TYPE_NAMES_H_

#include <string_view>

#include "hlsl/reader/program/type.h"

namespace umber::hlsl::reader {

// The type as it is without 16-bit types enabled, or null.
const Type* ParseNumericTypeName(std::string_view name);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_TYPE_NAMES_H_
