// Finds the blocks and uniforms that a raised module needs, and gives them OpenGL's numbers.
// docs/glsl.md has the rules.
#ifndef UMBER_GLSL_WRITER_UNIFORMS_H_
#define UMBER_GLSL_WRITER_UNIFORMS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"
#include "glsl/writer/dialect.h"
#include "text/names.h"
#include "umber/options.h"
#include "umber/reflection.h"

namespace umber::glsl::writer {

struct Uniform {
  using Kind = GlslUniform::Kind;

  GlobalId resource;
  Kind kind;
  Value sampler = {};  // A global, if it combines the texture with one.
  bool is_counter = false;
  uint32_t count = 1;  // Of an array's elements. It is 0 in an array of any length.
  uint32_t binding = 0;
  // The printer chooses these. Only a block has an instance.
  text::Name name = {};
  text::Name instance = {};
};

// What the code does with a resource.
struct Usage {
  // Whose unit serves the operations that have no sampler. Absent if they need one of their own.
  Value shared_sampler() const { return is_read ? reading_sampler : measuring_sampler; }

  bool is_read : 1 = false;  // Of a texture: without a sampler.
  bool is_written : 1 = false;
  bool is_copied_whole : 1 = false;
  // The samplers that come with a texture where it is read without one, and where it is measured.
  Value reading_sampler = {};
  Value measuring_sampler = {};
};

class Uniforms {
 public:
  Uniforms(const core::Module& module, const GenerateOptions& options);

  // In order of resource.
  std::span<Uniform> all() { return uniforms_; }
  // It must be one that the code uses.
  const Uniform& Find(const Uniform& key) const;
  Usage UsageOf(GlobalId resource) const { return usages_.Get(resource); }

 private:
  void Scan(const core::Function& function);
  void NoteTextureUse(const core::Body& body, const Instruction& instruction);
  void DropNeedlessUnits();
  void Sort();
  void Number();

  const core::Module& module_;
  const GenerateOptions& options_;
  std::vector<Uniform> uniforms_;
  IdTable<GlobalId, Usage> usages_;
};

// Resources of different classes have numbers of their own.
char BindingClassOf(const core::Types& types, const core::Global& resource);

// Tells the application which resource each uniform stands for. The module is raised and printed,
// and `entry` has its bindings.
void DescribeUniforms(const core::Module& module, std::span<const Uniform> uniforms,
                      EntryPointReflection& entry);

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_UNIFORMS_H_
