// Metal cannot ask a buffer for its size. Unless the embedder's constants have it, it comes from a
// buffer of sizes, at a word that is known once the buffers have their indices.
//
//   %n = ArrayLength (Access @items, 1u)   =>   %bytes = BufferSize @buffer_sizes, @items
//                                               %n = Div (Sub %bytes, 16u), 8u
#ifndef UMBER_MSL_WRITER_RAISE_ARRAY_LENGTHS_H_
#define UMBER_MSL_WRITER_RAISE_ARRAY_LENGTHS_H_

#include "core/pass/pipeline.h"
#include "core/transform/byte_address.h"
#include "msl/writer/dialect.h"

namespace umber::msl::writer {

// Whether it is the buffer of sizes.
bool HoldsSizes(const core::Module& module, const core::Global& global);

Replacement LoadArrayLength(Rewriter& b, const Instruction& length);

inline constexpr core::Pass kArrayLengths = {
    .name = "MslArrayLengths",
    .triggers = {Op::kArrayLength},
    .forbids = core::kForbiddenWhenAddressing,
    .removes = {Op::kArrayLength},
    .adds = {kBufferSize},
    .rule = LoadArrayLength,
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_ARRAY_LENGTHS_H_
