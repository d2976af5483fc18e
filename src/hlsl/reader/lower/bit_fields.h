// Reads and writes a bit-field in the integer that holds it.
#ifndef UMBER_HLSL_READER_LOWER_BIT_FIELDS_H_
#define UMBER_HLSL_READER_LOWER_BIT_FIELDS_H_

#include <cstdint>

#include "core/ir/builder.h"

namespace umber::hlsl::reader {

struct BitRange {
  uint32_t offset;
  uint32_t width;
};

// A value of `type`, which says whether the field has a sign.
core::Value ReadBits(core::Builder& b, core::Value holder, BitRange bits, core::TypeId type);

// The holder's new value.
core::Value WriteBits(core::Builder& b, core::Value holder, BitRange bits, core::Value value);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_BIT_FIELDS_H_
