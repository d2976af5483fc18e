#include "test/execution/harness/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace umber::test {
namespace {

struct GlFormat {
  VkFormat vulkan;
  GLenum internal;
  GLenum channels;
  GLenum type;
};

GlFormat GlFormatOf(VkFormat format) {
  constexpr GlFormat kFormats[] = {
      {VK_FORMAT_R32G32B32A32_SFLOAT, GL_RGBA32F, GL_RGBA, GL_FLOAT},
      {VK_FORMAT_R32G32B32A32_SINT, GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
      {VK_FORMAT_R32G32B32A32_UINT, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
      {VK_FORMAT_R32G32_SFLOAT, GL_RG32F, GL_RG, GL_FLOAT},
      {VK_FORMAT_R32_SFLOAT, GL_R32F, GL_RED, GL_FLOAT},
      {VK_FORMAT_R32_SINT, GL_R32I, GL_RED_INTEGER, GL_INT},
      {VK_FORMAT_R32_UINT, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
      {VK_FORMAT_R16G16B16A16_SFLOAT, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
      {VK_FORMAT_R16G16_UINT, GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT},
      {VK_FORMAT_R8G8B8A8_UNORM, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
      {VK_FORMAT_R8G8B8A8_SINT, GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE},
      {VK_FORMAT_D32_SFLOAT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
  };
  for (const GlFormat& row : kFormats) {
    if (row.vulkan == format) return row;
  }
  throw std::logic_error("the harness has no OpenGL format for " + std::to_string(format));
}

GLenum TargetOf(const TextureShape& shape) {
  if (shape.samples != VK_SAMPLE_COUNT_1_BIT) return GL_TEXTURE_2D_MULTISAMPLE;
  switch (shape.view) {
    case VK_IMAGE_VIEW_TYPE_1D_ARRAY:
    case VK_IMAGE_VIEW_TYPE_2D_ARRAY: return GL_TEXTURE_2D_ARRAY;
    case VK_IMAGE_VIEW_TYPE_3D: return GL_TEXTURE_3D;
    case VK_IMAGE_VIEW_TYPE_CUBE: return GL_TEXTURE_CUBE_MAP;
    case VK_IMAGE_VIEW_TYPE_CUBE_ARRAY: return GL_TEXTURE_CUBE_MAP_ARRAY;
    default: return GL_TEXTURE_2D;
  }
}

// The texture is bound.
void Upload(const Texture& texture, GLenum target, uint32_t level) {
  const GlFormat format = GlFormatOf(texture.shape().format);
  const VkExtent3D size = texture.shape().SizeAt(level);
  const uint32_t slices = size.depth * texture.shape().layers;
  const std::vector<uint32_t> texels = BitsOf(texture.Read(level));
  if (target != GL_TEXTURE_2D && target != GL_TEXTURE_CUBE_MAP) {
    return glTexSubImage3D(target, level, 0, 0, 0, size.width, size.height, slices, format.channels,
                           format.type, texels.data());
  }
  for (uint32_t face = 0; face < slices; ++face) {
    glTexSubImage2D(target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level,
                    0, 0, size.width, size.height, format.channels, format.type,
                    &texels[texels.size() / slices * face]);
  }
}

// OpenGL ES reads only some formats, so the texels are first copied to one of words.
void ReadSlice(const GlTexture& texture, uint32_t slice, Words& words) {
  const TextureShape& shape = texture.original.shape();
  const auto [width, height, depth] = shape.size;
  const bool is_depth = texture.format == GL_DEPTH_COMPONENT32F;
  const uint32_t count = shape.WordsPerTexel();
  const GlObject copy = MakeGlObject(glGenTextures, glDeleteTextures);
  glBindTexture(GL_TEXTURE_2D, *copy);
  const GLenum format = count == 4 ? GL_RGBA32UI : count == 2 ? GL_RG32UI : GL_R32UI;
  glTexStorage2D(GL_TEXTURE_2D, 1, is_depth ? texture.format : format, width, height);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glCopyImageSubData(*texture.name, texture.target, 0, 0, 0, slice, *copy, GL_TEXTURE_2D, 0, 0, 0,
                     0, width, height, 1);

  const GlObject framebuffer = MakeGlObject(glGenFramebuffers, glDeleteFramebuffers);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, *framebuffer);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                         GL_TEXTURE_2D, *copy, 0);
  const uint32_t stride = is_depth ? 1 : 4;
  std::vector<uint32_t> texels(size_t{width} * height * stride);
  glReadPixels(0, 0, width, height, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA_INTEGER,
               is_depth ? GL_FLOAT : GL_UNSIGNED_INT, texels.data());
  CheckGl();
  for (size_t i = 0; i < texels.size(); ++i) {
    if (i % stride < count) words.emplace_back(texels[i]);
  }
}

EGLContext CreateContext(EGLDisplay display, GlslVersion version) {
  const bool is_es = version == GlslVersion::kEs310;
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, is_es ? 3 : 4, EGL_CONTEXT_MINOR_VERSION,
                               is_es ? 1 : 5, EGL_NONE};
  eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

}  // namespace

void UseGlContext(GlslVersion version) {
  static const EGLDisplay kDisplay = [] {
    if (!OnGpu()) setenv("LIBGL_ALWAYS_SOFTWARE", "true", /*replace=*/1);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    eglInitialize(display, nullptr, nullptr);
    return display;
  }();
  static EGLContext contexts[2] = {};
  EGLContext& context = contexts[static_cast<size_t>(version)];
  if (context == EGL_NO_CONTEXT) context = CreateContext(kDisplay, version);
  if (context == EGL_NO_CONTEXT ||
      eglMakeCurrent(kDisplay, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    throw std::runtime_error(
        "EGL gives no OpenGL context: install libegl-mesa0 and libgl1-mesa-dri");
  }
}

void CheckGl() {
  if (const GLenum error = glGetError()) {
    throw std::runtime_error("OpenGL error " + std::to_string(error));
  }
}

GlObject MakeGlObject(void (*generate)(GLsizei, GLuint*), void (*destroy)(GLsizei, const GLuint*)) {
  GLuint name = 0;
  generate(1, &name);
  return {new GLuint(name), [destroy](const GLuint* owned) {
            destroy(1, owned);
            delete owned;
          }};
}

GlTexture::GlTexture(const Texture& texture)
    : original(texture),
      target(TargetOf(texture.shape())),
      format(GlFormatOf(texture.shape().format).internal),
      name(texture.gl_samples()) {
  if (name) return;
  const TextureShape& shape = texture.shape();
  const auto [width, height, depth] = shape.size;
  name = MakeGlObject(glGenTextures, glDeleteTextures);
  glBindTexture(target, *name);
  if (target == GL_TEXTURE_2D_MULTISAMPLE) {
    glTexStorage2DMultisample(target, shape.samples, format, width, height, GL_TRUE);
    texture.gl_samples() = name;
    return;
  }
  if (target == GL_TEXTURE_2D || target == GL_TEXTURE_CUBE_MAP) {
    glTexStorage2D(target, shape.levels, format, width, height);
  } else {
    glTexStorage3D(target, shape.levels, format, width, height, depth * shape.layers);
  }
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  for (uint32_t level = 0; level < shape.levels; ++level) Upload(texture, target, level);
  CheckGl();
}

void GlTexture::CopyBack() const {
  if (target == GL_TEXTURE_2D_MULTISAMPLE) return;
  Words words;
  for (uint32_t slice = 0; slice < original.shape().size.depth * original.shape().layers; ++slice) {
    ReadSlice(*this, slice, words);
  }
  original.Write(0, words);
}

}  // namespace umber::test
