// Turns typed accesses to a buffer into byte offsets. A pass says how to read and write the scalars
// and vectors, and this walks the composites. It never touches padding.
#ifndef UMBER_CORE_TRANSFORM_BYTE_ADDRESS_H_
#define UMBER_CORE_TRANSFORM_BYTE_ADDRESS_H_

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "core/pass/pass_context.h"

namespace umber::core {

// Each pointer must lead to its variable, by indices that need no guard, and no write may still be
// waiting for DemoteToHelper.
inline constexpr Features kForbiddenWhenAddressing = {Op::kOverrideValue, Op::kDiscard,
                                                      Op::kAccessGuarded, Op::kBufferView,
                                                      Trait::kSharedPointerParameter};

// A value of `type` at the byte `base * unit + offset` of a buffer.
struct ByteAddress {
  TypeId type = kVoid;
  uint32_t offset = 0;
  uint32_t component_stride = 0;  // This is zero except in a column of a row-major matrix.
  Value base = {};                // A u32, or absent if the address is constant.
  uint32_t unit = 1;              // It is larger only for a buffer that is read in rows.
  GlobalId buffer = {};
};

// These give the address of a composite's part.
ByteAddress AddressOfPart(const Types& types, ByteAddress whole, uint32_t index);
ByteAddress AddressOfPart(Builder& b, ByteAddress whole, Value index);

// Gives the address of a pointer that leads into a global, and nothing for any other pointer. It
// counts in `unit`, if the strides on the way allow that.
std::optional<ByteAddress> TraceAddress(Builder& b, Value pointer, uint32_t unit = 1);

// Computes `base + offset / unit`, as a u32.
Value CountUnits(Builder& b, const ByteAddress& address);

// The length of an array that runs from a constant offset to the end of a buffer of this size.
Value CountElements(Builder& b, const ByteAddress& array, Value buffer_bytes);

// These copy one scalar, or one vector whose components are next to each other.
using LeafLoader = absl::FunctionRef<Value(Builder&, const ByteAddress&)>;
using LeafStorer = absl::FunctionRef<void(Builder&, const ByteAddress&, Value)>;

// These copy a value of any type. An array or a struct gets a helper function.
Value LoadFrom(PassContext& context, Builder& b, const ByteAddress& address, LeafLoader load_leaf);
void StoreTo(PassContext& context, Builder& b, const ByteAddress& address, Value value,
             LeafStorer store_leaf);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_BYTE_ADDRESS_H_
