// Takes the lengths of runtime-sized arrays from the embedder's constants, for the buffers whose
// sizes are there. Metal cannot ask a buffer for its size, and neither can Direct3D if the buffer
// is a root descriptor or has a dynamic offset.
//
//   %n = ArrayLength (Access @items, 1u)   =>   %bytes = Load (Access @constants, 0u, 2u)
//                                               %n = Div (Sub %bytes, 16u), 8u
#ifndef UMBER_CORE_TRANSFORM_BUFFER_SIZES_H_
#define UMBER_CORE_TRANSFORM_BUFFER_SIZES_H_

#include "core/pass/pipeline.h"
#include "core/transform/byte_address.h"

namespace umber::core {

// The length of an array that runs from a constant offset to the end of a buffer of this size.
Value CountElements(Builder& b, const ByteAddress& array, Value buffer_bytes);

bool HasBufferSizes(const PassContext& context);
void LoadBufferSizes(PassContext& context);

inline constexpr Pass kBufferSizes = {
    .name = "BufferSizes",
    .triggers = {Op::kArrayLength},
    .forbids = kForbiddenWhenAddressing,
    .run = LoadBufferSizes,
    .is_enabled = HasBufferSizes,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_BUFFER_SIZES_H_
