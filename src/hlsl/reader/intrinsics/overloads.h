// Finds a name's rows, and fits one row to the arguments of a call.
#ifndef UMBER_HLSL_READER_INTRINSICS_OVERLOADS_H_
#define UMBER_HLSL_READER_INTRINSICS_OVERLOADS_H_

#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "hlsl/reader/intrinsics/row.h"

namespace umber::hlsl::reader {

// Of a method, these include other objects' overloads.
std::span<const IntrinsicRow> OverloadsOf(const IntrinsicUse& use);
// `object` is null for a function.
bool Receives(const IntrinsicRow& row, const Type* object);
// Whether the object's overload has this parameter.
bool Applies(const Pattern& pattern, const Type* object);

// Why a row does not fit. A later one is a nearer miss.
enum class Misfit : uint8_t {
  kCount,
  kTemplateArguments,
  kShaderModel,
  kNotNumeric,  // This and the rest are of one argument.
  kScalar,
  kShape,
  kConversion,
  kNotWritable,
  kNone,
};

struct Fit {
  Misfit misfit = Misfit::kNone;
  uint32_t argument = 0;
  const Type* result = nullptr;
  // After kConversion, the last is the one at fault. Its type is null if it takes many.
  absl::InlinedVector<IntrinsicParameter, IntrinsicRow::kMaxParameters> parameters = {};
};

Fit FitRow(Program& program, const IntrinsicRow& row, const IntrinsicUse& use);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_OVERLOADS_H_
