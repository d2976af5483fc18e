// OpenGL on Mesa's llvmpipe or a GPU, by EGL, and its copies of the harness's textures. Everything
// here throws on failure, which fails the test.
#ifndef UMBER_TEST_EXECUTION_HARNESS_GL_CONTEXT_H_
#define UMBER_TEST_EXECUTION_HARNESS_GL_CONTEXT_H_

#include <GLES3/gl32.h>

#include <memory>

#include "test/execution/harness/resources.h"
#include "umber/options.h"

namespace umber::test {

// Makes a context of OpenGL ES 3.1, or of OpenGL 4.5, the current one.
void UseGlContext(GlslVersion version);
void CheckGl();

// An OpenGL object, which is deleted with the last copy.
using GlObject = std::shared_ptr<const GLuint>;
GlObject MakeGlObject(void (*generate)(GLsizei, GLuint*), void (*destroy)(GLsizei, const GLuint*));

struct GlTexture {
  // It starts with the texture's texels. A multisampled one has those that OpenGL last drew.
  explicit GlTexture(const Texture& texture);

  // Gives the texture this one's first level.
  void CopyBack() const;

  Texture original;
  GLenum target;
  GLenum format;
  GlObject name;
};

}  // namespace umber::test

#endif  // UMBER_TEST_EXECUTION_HARNESS_GL_CONTEXT_H_
