// Writes a program as GLSL, and runs it on OpenGL with copies of its resources, which it binds as
// reflection says. A test is skipped if it needs something that has no equivalent there.
#ifndef UMBER_TEST_EXECUTION_HARNESS_GL_PROGRAM_H_
#define UMBER_TEST_EXECUTION_HARNESS_GL_PROGRAM_H_

#include "test/execution/harness/program.h"

namespace umber::test {

void DispatchOnGl(const Program& program, VkExtent3D workgroups);
void DrawOnGl(const Program& program, const Drawing& drawing);

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_GL_PROGRAM_H_
