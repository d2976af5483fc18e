// Adds the constant buffer that holds the sizes of the storage buffers that the options list. A
// buffer that is bound as a root descriptor, or at a dynamic offset, cannot be asked for its own.
//
//   %bytes = BufferSize @items   =>   %bytes = Load (Access @buffer_sizes, 0u, 2u)
#ifndef UMBER_HLSL_WRITER_RAISE_BUFFER_SIZES_H_
#define UMBER_HLSL_WRITER_RAISE_BUFFER_SIZES_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

void AddBufferSizes(core::PassContext& context);

// A storage buffer's size in bytes, from that constant buffer or else from the buffer itself.
core::Value SizeOfBuffer(core::Rewriter& b, core::GlobalId buffer);

inline constexpr core::Pass kBufferSizes = {
    .name = "BufferSizes",
    .run = AddBufferSizes,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_BUFFER_SIZES_H_
