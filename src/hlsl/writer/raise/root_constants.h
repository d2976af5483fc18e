// Gives the embedder's constants Direct3D's default registers, for whatever the options do not
// place: b0 for immediate data, b1 for the values of a draw or a dispatch, and b2 for buffers'
// sizes. Direct3D 11 has no space for them, so there they are b13, b12 and b11. It changes no code:
// later passes load from these blocks.
#ifndef UMBER_HLSL_WRITER_RAISE_ROOT_CONSTANTS_H_
#define UMBER_HLSL_WRITER_RAISE_ROOT_CONSTANTS_H_

#include "core/pass/pass_context.h"

namespace umber::hlsl::writer {

void AddDefaultBlocks(core::PassContext& context);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_ROOT_CONSTANTS_H_
