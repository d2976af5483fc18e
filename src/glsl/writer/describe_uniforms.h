// Tells the application which resource each block and uniform stands for.
#ifndef UMBER_GLSL_WRITER_DESCRIBE_UNIFORMS_H_
#define UMBER_GLSL_WRITER_DESCRIBE_UNIFORMS_H_

#include <span>

#include "glsl/writer/uniforms.h"
#include "umber/reflection.h"

namespace umber::glsl::writer {

// The module is raised and printed, and `entry` has its bindings.
void DescribeUniforms(const core::Module& module, std::span<const Uniform> uniforms,
                      EntryPointReflection& entry);

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_DESCRIBE_UNIFORMS_H_
