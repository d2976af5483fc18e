// GlslShaderIO is IoToGlobals with OpenGL's policy, and SplitStageValues. In the entry point's
// function, which it calls `main`, each built-in then gets the type and the meaning that GLSL gives
// it.
//
//   %i = Load @vertex_index   =>   %i = Add (BuiltinInput vertex_index), (the first vertex)
//   Store @position, %p       =>   Store @position, (x, -y, 2z - w, w)
//
// A private variable that may start as a long zero is stored to as that function starts.
#ifndef UMBER_GLSL_WRITER_RAISE_SHADER_IO_H_
#define UMBER_GLSL_WRITER_RAISE_SHADER_IO_H_

#include "core/pass/pipeline.h"
#include "glsl/writer/dialect.h"

namespace umber::glsl::writer {

void WrapEntryPoint(core::PassContext& context);

inline constexpr core::Pass kShaderIo = {
    .name = "GlslShaderIO",
    .forbids = {Op::kOverrideValue},
    .run = WrapEntryPoint,
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_SHADER_IO_H_
