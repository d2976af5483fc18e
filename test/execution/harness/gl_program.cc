#include "test/execution/harness/gl_program.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <map>
#include <utility>

#include "test/execution/harness/gl_context.h"
#include "umber/reflection.h"

namespace umber::test {
namespace {

using Kind = GlslUniform::Kind;

constexpr uint32_t kFirstInstanceWord = 32;  // It follows the test's own immediate data.

void EnableClipDistances(const std::string& vertex_shader) {
  constexpr GLenum kClipDistance0 = 0x3000;
  constexpr std::string_view kDeclaration = "float gl_ClipDistance[";
  const size_t at = vertex_shader.find(kDeclaration);
  const int count = at == std::string::npos ? 0 : vertex_shader[at + kDeclaration.size()] - '0';
  for (int i = 0; i < 8; ++i) (i < count ? glEnable : glDisable)(kClipDistance0 + i);
}

class GlProgram {
 public:
  GlProgram(const Program& program, uint32_t first_instance) : program_(program) {
    immediates_ = BitsOf(program.immediates);
    immediates_.resize(kFirstInstanceWord);
    immediates_.push_back(first_instance);
    GenerateOptions& options = program_.options;
    options.format = Format::kGlsl;
    if (const char* version = std::getenv("UMBER_THROUGH_GLSL");
        version != nullptr && std::strcmp(version, "450") == 0) {
      options.glsl.version = GlslVersion::k450;
    }
    if (options.spirv.open_overrides || !options.spirv.static_sampler_textures.empty() ||
        !options.workarounds.empty() || !program.modules.empty()) {
      Skip("it is a test of SPIR-V");
    }
    if (const std::optional<uint32_t> offset = options.spirv.depth_range_offset) {
      options.constants.emplace().depth_range = offset;
    }
    if (first_instance != 0 && !program.hlsl && !options.constants) {
      options.constants.emplace().first_instance = kFirstInstanceWord * sizeof(uint32_t);
    }
    UseGlContext(options.glsl.version);
    name_ = glCreateProgram();
  }
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;
  ~GlProgram() { glDeleteProgram(name_); }

  void AddStage(GLenum type, VkShaderStageFlagBits stage, const char* entry_point) {
    Written written = Write(program_, stage, entry_point);
    if (written.refusal.find("has no equivalent in") != std::string::npos) Skip(written.refusal);
    if (!written.refusal.empty()) throw std::runtime_error(written.refusal);
    for (const auto& [id, value] : program_.specializations) {
      const std::string number = value.is_float ? std::to_string(std::bit_cast<float>(value.bits))
                                                : std::to_string(static_cast<int32_t>(value.bits));
      written.text.insert(written.text.find('\n') + 1,
                          "#define CONSTANT_ID_" + std::to_string(id) + " " + number + "\n");
    }
    const GLuint shader = glCreateShader(type);
    const char* text = written.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    char log[4096] = "";
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    glAttachShader(name_, shader);
    glDeleteShader(shader);
    if (std::strstr(log, "' unsupported in ") != nullptr) Skip(log);  // Mesa lacks an extension.
    logs_ += log + written.text;
    if (type == GL_VERTEX_SHADER) EnableClipDistances(written.text);
    stages_.push_back(std::move(written.interface));
  }

  void LinkAndBind() {
    glLinkProgram(name_);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
    char log[4096] = "";
    glGetProgramInfoLog(name_, sizeof log, nullptr, log);
    if (is_linked == GL_FALSE) throw std::runtime_error(log + logs_);
    glUseProgram(name_);
    for (const EntryPointReflection& stage : stages_) {
      for (const GlslUniform& uniform : stage.glsl_uniforms) Bind(stage, uniform);
    }
    CheckGl();
  }

  GLuint MakeBuffer(GLenum target, std::vector<uint32_t> words) {
    // A `std140` block is a whole number of rows.
    if (target == GL_UNIFORM_BUFFER) words.resize((words.size() + 3) / 4 * 4);
    const GLuint name = *objects_.emplace_back(MakeGlObject(glGenBuffers, glDeleteBuffers));
    glBindBuffer(target, name);
    glBufferData(target, words.size() * sizeof(uint32_t), words.data(), GL_DYNAMIC_READ);
    return name;
  }

  const GlTexture& Mirror(const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + kSpareUnit);
    return textures_.try_emplace(texture.view(), texture).first->second;
  }

  void CopyBack() const {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    CheckGl();
    for (const auto& [handle, mirror] : storage_) {
      const auto& [buffer, name] = mirror;
      const size_t count = buffer.Read().size();
      glBindBuffer(GL_COPY_READ_BUFFER, name);
      const auto* words = static_cast<const uint32_t*>(
          glMapBufferRange(GL_COPY_READ_BUFFER, 0, count * sizeof(uint32_t), GL_MAP_READ_BIT));
      buffer.Write(Words(words, words + count));
    }
    for (const GlTexture* image : images_) image->CopyBack();
  }

 private:
  static constexpr uint32_t kSpareUnit = 31;

  const Binding& At(ResourceSlot slot) const {
    for (const Binding& binding : program_.bindings) {
      if (binding.group == slot.group && slot.binding-- == 0) return binding;
    }
    throw std::logic_error("the test binds nothing at a slot that the shader uses");
  }

  const Binding& ResourceOf(const EntryPointReflection& stage, const GlslUniform& uniform) const {
    if (!uniform.resource) return At(*program_.options.constants->slot);
    const ResourceBinding& binding = stage.bindings[*uniform.resource];
    const std::optional<ResourceSlot> slots[] = {binding.slot, binding.second_plane,
                                                 binding.parameters, binding.counter};
    return At(slots[static_cast<size_t>(uniform.part)].value());
  }

  void Bind(const EntryPointReflection& stage, const GlslUniform& uniform) {
    if (uniform.kind == Kind::kImmediate) {
      immediates_.resize(std::max<size_t>(immediates_.size(), uniform.count));
      return glUniform1uiv(glGetUniformLocation(name_, uniform.name.c_str()), uniform.count,
                           immediates_.data());
    }
    const Binding& resource = ResourceOf(stage, uniform);
    if (uniform.kind == Kind::kUniformBlock) {
      const GLuint name = MakeBuffer(GL_UNIFORM_BUFFER, BitsOf(resource.buffer->Read()));
      glBindBufferBase(GL_UNIFORM_BUFFER, *uniform.binding, name);
    } else if (uniform.kind == Kind::kStorageBlock) {
      GLuint& name =
          storage_.try_emplace(resource.buffer->handle(), *resource.buffer, 0).first->second.second;
      if (name == 0) name = MakeBuffer(GL_SHADER_STORAGE_BUFFER, BitsOf(resource.buffer->Read()));
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, *uniform.binding, name);
    } else if (uniform.kind == Kind::kImage) {
      const GlTexture& image = *images_.emplace_back(&Mirror(*resource.texture));
      glBindImageTexture(*uniform.binding, *image.name, 0, GL_TRUE, 0, GL_READ_WRITE, image.format);
    } else if (uniform.kind == Kind::kSampler) {
      for (uint32_t i = 0; i < uniform.count; ++i) {
        const GlTexture& texture =
            Mirror(i == 0 ? *resource.texture : resource.more_textures.at(i - 1));
        glActiveTexture(GL_TEXTURE0 + *uniform.binding + i);
        glBindTexture(texture.target, *texture.name);
        glBindSampler(*uniform.binding + i,
                      uniform.sampler ? MakeSampler(At(stage.bindings[*uniform.sampler].slot)) : 0);
      }
    } else {
      const TextureShape& shape = resource.texture->shape();
      glUniform1ui(glGetUniformLocation(name_, uniform.name.c_str()), shape.levels * shape.samples);
    }
  }

  GLuint MakeSampler(const Binding& sampler) {
    const GLuint name = *objects_.emplace_back(MakeGlObject(glGenSamplers, glDeleteSamplers));
    const bool is_linear = sampler.filter == VK_FILTER_LINEAR;
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, is_linear ? GL_LINEAR : GL_NEAREST);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        is_linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE,
                        sampler.compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_LESS);
    return name;
  }

  Program program_;
  std::vector<uint32_t> immediates_;
  GLuint name_ = 0;
  std::string logs_;
  std::vector<EntryPointReflection> stages_;
  std::vector<GlObject> objects_;
  std::map<VkBuffer, std::pair<Buffer, GLuint>> storage_;
  std::map<VkImageView, GlTexture> textures_;
  std::vector<const GlTexture*> images_;
};

void SetAttribute(GLuint location, VkFormat format) {
  // Vulkan numbers these in order of their channels, and then as uint, sint and float.
  const uint32_t number = format - VK_FORMAT_R32_UINT;
  constexpr GLsizei kStride = 4 * sizeof(uint32_t);
  if (format == VK_FORMAT_B8G8R8A8_UNORM) {
    glVertexAttribPointer(location, 4, GL_UNSIGNED_BYTE, GL_TRUE, kStride, nullptr);
  } else if (number % 3 == 2) {
    glVertexAttribPointer(location, number / 3 + 1, GL_FLOAT, GL_FALSE, kStride, nullptr);
  } else {
    glVertexAttribIPointer(location, number / 3 + 1, number % 3 == 0 ? GL_UNSIGNED_INT : GL_INT,
                           kStride, nullptr);
  }
  glEnableVertexAttribArray(location);
}

void SetState(const Drawing& drawing) {
  constexpr GLenum kSource1Color = 0x88FA;  // GL_ONE_MINUS_SRC1_COLOR
  const VkExtent3D size = drawing.colors[0].shape().size;
  glViewport(0, 0, size.width, size.height);
  glFrontFace(GL_CW);  // The vertex shader flips y.
  (drawing.depth ? glEnable : glDisable)(GL_DEPTH_TEST);
  glDepthFunc(GL_NEVER + drawing.depth_test);
  (drawing.blend_two_sources ? glEnable : glDisable)(GL_BLEND);
  glBlendFunc(drawing.blend_two_sources ? kSource1Color : GL_ONE, GL_ZERO);
}

// OpenGL ES takes a flat value from a triangle's last vertex, so each triangle is rotated.
std::vector<uint32_t> IndicesOf(const Drawing& drawing) {
  std::vector<uint32_t> indices;
  for (uint32_t i = 0; i < drawing.vertex_count; ++i) {
    indices.push_back(drawing.points ? i : i / 3 * 3 + (i + 1) % 3);
  }
  return indices;
}

}  // namespace

void DispatchOnGl(const Program& program, VkExtent3D workgroups) {
  GlProgram gl(program, 0);
  gl.AddStage(GL_COMPUTE_SHADER, VK_SHADER_STAGE_COMPUTE_BIT, "main");
  gl.LinkAndBind();
  glDispatchCompute(workgroups.width, workgroups.height, workgroups.depth);
  gl.CopyBack();
}

void DrawOnGl(const Program& program, const Drawing& drawing) {
  if (drawing.patch_points != 0 || drawing.geometry || drawing.mesh_groups != 0) {
    Skip("GLSL output has only vertex, fragment and compute shaders");
  }
  GlProgram gl(program, drawing.first_instance);
  gl.AddStage(GL_VERTEX_SHADER, VK_SHADER_STAGE_VERTEX_BIT, "vs");
  gl.AddStage(GL_FRAGMENT_SHADER, VK_SHADER_STAGE_FRAGMENT_BIT, "fs");
  gl.LinkAndBind();

  const GlObject framebuffer = MakeGlObject(glGenFramebuffers, glDeleteFramebuffers);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, *framebuffer);
  std::vector<const GlTexture*> attachments;
  const auto attach = [&](const Texture& texture, GLenum point) {
    const GlTexture& mirror = *attachments.emplace_back(&gl.Mirror(texture));
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, mirror.target, *mirror.name, 0);
  };
  std::vector<GLenum> points;
  for (const Texture& color : drawing.colors) {
    attach(color, points.emplace_back(GL_COLOR_ATTACHMENT0 + points.size()));
  }
  if (drawing.depth) attach(*drawing.depth, GL_DEPTH_ATTACHMENT);
  glDrawBuffers(points.size(), points.data());
  const float clear[] = {kClear, kClear, kClear, kClear, kClearDepth};
  for (size_t i = 0; i < points.size(); ++i) glClearBufferfv(GL_COLOR, i, clear);
  glClearBufferfv(GL_DEPTH, 0, &clear[4]);
  SetState(drawing);

  const GlObject vertices = MakeGlObject(glGenVertexArrays, glDeleteVertexArrays);
  glBindVertexArray(*vertices);
  for (uint32_t i = 0; i < drawing.attributes.size(); ++i) {
    gl.MakeBuffer(GL_ARRAY_BUFFER, BitsOf(drawing.attributes[i].values));
    SetAttribute(i, drawing.attributes[i].format);
  }
  gl.MakeBuffer(GL_ELEMENT_ARRAY_BUFFER, IndicesOf(drawing));
  glDrawElementsInstancedBaseVertex(drawing.points ? GL_POINTS : GL_TRIANGLES, drawing.vertex_count,
                                    GL_UNSIGNED_INT, nullptr, drawing.instance_count,
                                    drawing.first_vertex);
  gl.CopyBack();
  for (const GlTexture* attachment : attachments) attachment->CopyBack();
}

}  // namespace umber::test
