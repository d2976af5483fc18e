// Reads and writes a bit-field in the integer that holds it.
#ifndef UMBER_HLSL_READER_LOWER_BIT_FIELDS_H_
#define UMBER_HLSL_READER_LOWER_BIT_FIELDS_H_

#include <cstdint>

#include "core/ir/builder.h"
#include "hlsl/reader/lower/ir_names.h"

namespace umber::hlsl::reader {

struct BitRange {
  uint32_t offset;
  uint32_t width;
};

// A value of `type`, which says whether the field has a sign.
Value ReadBits(core::Builder& b, Value holder, BitRange bits, TypeId type);

// The holder's new value.
Value WriteBits(core::Builder& b, Value holder, BitRange bits, Value value);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_BIT_FIELDS_H_
