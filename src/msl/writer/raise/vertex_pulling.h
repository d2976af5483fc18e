// Reads a vertex shader's inputs from its buffers, whose indices are clamped as any others are.
// Metal's own vertex fetch has no bounds, and lacks some of WebGPU's formats and strides.
//
//   %uv = Load @uv   =>   %first = Mul (BuiltinInput vertex_index), 5u
//                         %u = Bitcast (Load (AccessGuarded @vertices, (Add %first, 3u)))
//                         ... and so on
#ifndef UMBER_MSL_WRITER_RAISE_VERTEX_PULLING_H_
#define UMBER_MSL_WRITER_RAISE_VERTEX_PULLING_H_

#include "core/pass/pass_context.h"

namespace umber::msl::writer {

// The value of an input that has a location. Reports an error if the options do not describe it.
core::Value PullAttribute(core::PassContext& context, core::Builder& b, const core::Global& input);

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_VERTEX_PULLING_H_
