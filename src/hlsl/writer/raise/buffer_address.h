// Where in a buffer a pointer leads, and how whole composites are copied to and from there.
#ifndef UMBER_HLSL_WRITER_RAISE_BUFFER_ADDRESS_H_
#define UMBER_HLSL_WRITER_RAISE_BUFFER_ADDRESS_H_

#include <cstdint>

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

// Each pointer must lead to its variable, by indices that need no guard, and no write may still be
// waiting for DemoteToHelper.
inline constexpr core::Features kForbiddenWhenAddressing = {
    core::Op::kOverrideValue, core::Op::kDiscard, core::Op::kAccessGuarded, core::Op::kBufferView,
    core::Trait::kSharedPointerParameter};

// The byte at `base * unit + offset`.
struct BufferAddress {
  core::GlobalId buffer;
  uint32_t unit = 1;      // Either 1, or the size of a constant buffer's row.
  core::Value base = {};  // A u32. Absent if the address is constant.
  uint32_t offset = 0;
};

// The address of a pointer. It counts in `unit` if the strides on the way allow.
BufferAddress TraceAddress(core::Builder& b, core::Value pointer, uint32_t unit);

// `base + offset / unit`, as a u32.
core::Value CountUnits(core::Builder& b, const BufferAddress& address);

// Reads a scalar or a vector.
using LeafLoader = core::Value (*)(core::Builder&, const BufferAddress&, core::TypeId);

// These copy a value of any type, and touch no padding. An array or a struct gets a helper.
core::Value LoadFrom(core::PassContext& context, core::Builder& b, const BufferAddress& address,
                     core::TypeId type, LeafLoader load_leaf);
void StoreTo(core::PassContext& context, core::Builder& b, const BufferAddress& address,
             core::Value value);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_BUFFER_ADDRESS_H_
