// Which types convert to which, and how overload resolution ranks each conversion.
#ifndef UMBER_HLSL_READER_PROGRAM_CONVERSION_RULES_H_
#define UMBER_HLSL_READER_PROGRAM_CONVERSION_RULES_H_

#include <cstdint>
#include <optional>

#include "hlsl/reader/program/declaration.h"

namespace umber::hlsl::reader {

// A call costs the sum of its arguments' conversions, and the cheapest overload wins. One
// conversion of a worse kind outweighs dozens of better ones.
using Cost = uint64_t;

// Nothing if the conversion needs a cast. Records must be complete. Before HLSL 2021, structs
// with the same leaves convert.
std::optional<Cost> ImplicitCost(const Type* from, const Type* to, uint32_t version);

bool CanCast(const Type* from, const Type* to);

// The base of `derived` that is `base`, or that leads to it. Null if there is none.
const Field* StepToBase(const Type* derived, const Type* base);

// The scalar or object type at a position among a type's leaves.
const Type* LeafAt(const Type* type, uint32_t position);

// The operand whose shape two numeric operands take, or null if they do not fit together.
const Type* CommonShape(const Type* a, const Type* b);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_CONVERSION_RULES_H_
