// Writes raised IR as SPIR-V. Each instruction becomes one fixed sequence, and ids are numbered
// by first use. The emit_*.cc files each hold one group of operations.
#ifndef UMBER_SPIRV_WRITER_EMITTER_H_
#define UMBER_SPIRV_WRITER_EMITTER_H_

#include <spirv/unified1/GLSL.std.450.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/ir/module.h"
#include "spirv/writer/control_flow.h"
#include "spirv/writer/declarations.h"
#include "spirv/writer/interface.h"
#include "spirv/writer/sections.h"

namespace umber::spirv::writer {

class DebugInfo;
enum class Form : uint8_t;

class Emitter {
 public:
  // The module has been through the raise pipeline.
  Emitter(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics);

  ~Emitter();

  bool Emit(std::string& bytes);

 private:
  // emitter.cc
  Id FunctionId(core::FunctionId function);
  void Export(core::FunctionId function);
  void EmitFunction(core::FunctionId id);
  void EmitAt(uint32_t position);
  void EmitForDebugger(uint32_t parameter_count);
  void NameFunction(Id id, Symbol name);
  uint32_t EmitSignature(const core::Function& function, Id id);
  Id EmitInstruction(const Instruction& instruction);
  Id EmitMemory(const Instruction& instruction);
  Id EmitByForm(Form form, const Instruction& instruction);
  Id EmitCall(const Instruction& call);
  void DecorateWithFlags(Id id, const Instruction& instruction);
  void NameResult(const Instruction& instruction, Id id);

  // emit_memory.cc
  Id EmitVar(const Instruction& instruction);
  Id EmitGlobalPointer(GlobalId global);
  Id EmitAccess(const Instruction& instruction);
  Id EmitChain(const Instruction& instruction);
  Id EmitArrayLength(Value pointer);
  Id EmitAtomic(const Instruction& instruction);
  Id IndexId(Value index);
  Id EmitFlaggedBarrier(uint32_t flags);
  Id EmitBarrier(spv::MemorySemanticsMask memory, spv::Scope scope = spv::Scope::Workgroup,
                 bool waits = true);

  // emit_buffers.cc
  Instruction HandleLoad(const Instruction& opening) const;
  Variable BlockOf(const Instruction& contents);
  void NoteBufferLoad(const Instruction& load);
  void InheritNonUniformBuffer(Instruction pointer, Id id);
  Id EmitCounter(const Instruction& instruction);
  const core::Global* RootGlobal(Value value) const;
  std::optional<spv::Scope> CoherenceScope(Value resource) const;
  Id EmitModelledAccess(const Instruction& instruction);

  // emit_stages.cc
  void EmitStageOperation(const Instruction& instruction);

  // emit_values.cc
  Id EmitValue(const Instruction& instruction);
  Id EmitSplat(TypeId type, Id component);
  Id EmitWithLiterals(spv::Op op, const Instruction& instruction, uint32_t base_copies);
  Id EmitShuffle(const Instruction& instruction);
  Id EmitConvert(TypeId type, Value value);
  Id EmitMatrixProduct(const Instruction& instruction);
  Id EmitIntegerDot(const Instruction& instruction);
  Id EmitAttribute(const Instruction& instruction);
  Id EmitSubgroup(const Instruction& instruction);

  // emit_textures.cc
  Id EmitTexture(const Instruction& instruction);
  Id InheritNonUniform(const Instruction& instruction, Id id);
  Id EmitImage(const Instruction& instruction);
  Id EmitSampledImage(const Instruction& instruction);
  Id EmitRead(spv::Op op, const Instruction& instruction, TypeId texel,
              std::span<const uint32_t> operands);
  Id EmitTexelPointer(const Instruction& instruction);
  void RequireNonUniformIndexing(TypeId resource);
  Id EmitCoordinates(const Instruction& instruction);
  Id EmitSample(const Instruction& instruction);
  Id EmitTexelAccess(const Instruction& instruction);
  Id EmitSizeQuery(const Instruction& instruction);
  Id SwapRedAndBlue(TypeId type, Id texel);

  // emit_rays.cc
  Id EmitRay(const Instruction& instruction);
  Id EmitRayProperty(const Instruction& instruction);

  // emit_foreign.cc
  Id EmitForeign(const Instruction& instruction);
  Id EmitInline(const Instruction& instruction);
  bool AddDirective(spv::Op op, const Instruction& instruction, std::span<const uint32_t> words);
  void AddOnce(Words& section, spv::Op op, std::span<const uint32_t> operands);
  void AddInlineModes(const core::EntryPoint& entry);

  Id Type(TypeId type) { return declarations_.Type(type); }
  TypeId TypeOf(Value value) const { return module_.TypeOf(*body_, value); }
  spv::Scope DeviceScope() const {
    return out_.options().vulkan_memory_model ? spv::Scope::QueueFamily : spv::Scope::Device;
  }
  Scalar ScalarOf(TypeId type) const { return module_.types[type].scalar; }

  bool IsPhi(Value pointer) const {
    return is_optimized_ && pointer.is_local() && Phis::IsPhi((*body_)[pointer.local()]);
  }

  // The code is not touched, so this may be called while an instruction is being filled in.
  Id IdOf(Value value) {
    return value.is_local() ? locals_[value.local()] : declarations_.Constant(value.constant());
  }
  Id OptionalId(Value value) { return value ? IdOf(value) : 0; }
  // A pointer may take an instruction to reach.
  Id PointerId(Value value) {
    return value.is_local() ? locals_[value.local()] : EmitGlobalPointer(value.global());
  }

  // Starts an instruction that has a result. The caller fills in `count` more operands.
  struct Pending {
    Id id;
    uint32_t* operands;
  };
  Pending Begin(spv::Op op, Id type, size_t count) {
    uint32_t* words = code_.Begin(op, count + 2);
    words[0] = type;
    words[1] = out_.NewId();
    return {words[1], words + 2};
  }

  // Each adds an instruction, and returns its result.
  Id Add(spv::Op op, TypeId type, std::span<const uint32_t> operands);
  Id Add(spv::Op op, TypeId type, std::initializer_list<uint32_t> operands) {
    return Add(op, type, std::span(operands));
  }
  Id AddGlsl(GLSLstd450 op, TypeId type, std::initializer_list<Id> operands);

  core::Module& module_;
  Sections out_;
  Declarations declarations_;
  Interface interface_;
  std::unique_ptr<DebugInfo> debug_;  // Null unless the options ask for it.
  const core::Flags forced_flags_;    // What the options add to float arithmetic.
  const bool is_optimized_;
  bool has_non_uniform_buffers_ = false;
  IdTable<core::FunctionId, Id> function_ids_;
  IdTable<core::FunctionId, bool> never_inlined_;
  std::vector<core::FunctionId> called_;  // In order of first call, which is the output's order.
  Id last_entry_point_ = 0;
  std::vector<Symbol> entry_point_names_;  // Sorted.

  using Directive = std::pair<spv::Op, std::vector<uint32_t>>;
  std::multimap<core::FunctionId, Directive> inline_modes_;  // Without their entry point.
  std::set<Directive> inline_directives_;                    // Those written.

  // The function being written. Its variables go straight to the output, and `code_` follows them.
  const core::Body* body_ = nullptr;
  core::FunctionId function_ = {};
  bool has_unusual_accesses_ = false;  // Some Load or Store may need more than its operands.
  uint32_t position_ = 0;
  Words code_;
  std::vector<Id> locals_;
  ControlFlow control_;

  // The latest OpSampledImage, which serves for the rest of its block.
  struct SampledImage {
    Id block;
    Id image;
    Id sampler;
    Id id;
  };
  SampledImage sampled_image_ = {};

  // Likewise, the latest uniform vector that was loaded for one of its components.
  struct UniformVector {
    Id block;
    std::span<const Value> path;
    Id id;
  };
  UniformVector uniform_vector_ = {};
  // In a pointer's id, this bit says that the rest is the id of the value there.
  static constexpr Id kLoadedAlready = Id{1} << 31;
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_EMITTER_H_
