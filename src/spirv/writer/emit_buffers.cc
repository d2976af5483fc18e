// Buffers that are handles. Loading one and opening it take no instruction: the access chain that
// uses it starts from its variable.
#include "absl/container/inlined_vector.h"
#include "spirv/writer/emitter.h"

namespace umber::spirv::writer {

using core::Op;

// The Load behind a BufferContents or a BufferCounter.
core::Instruction Emitter::HandleLoad(const Instruction& opening) const {
  return (*body_)[opening.operand().local()];
}

Variable Emitter::BlockOf(const Instruction& contents) {
  return {PointerId(HandleLoad(contents).pointer()),
          declarations_.IsWrapped(Pointee(contents.type))};
}

void Emitter::NoteBufferLoad(const Instruction& load) {
  if (!load.Has(core::kNonUniform)) return;
  has_non_uniform_buffers_ = true;
  const bool is_uniform = module_.types[load.type].buffer_kind() == core::BufferKind::kConstant;
  out_.Require(spv::Capability::ShaderNonUniform);
  out_.Require(is_uniform ? spv::Capability::UniformBufferArrayNonUniformIndexing
                          : spv::Capability::StorageBufferArrayNonUniformIndexing);
}

// Vulkan wants the decoration on the very pointer that is loaded from or stored to.
void Emitter::InheritNonUniformBuffer(Instruction pointer, Id id) {
  if (pointer.Has(core::kNonUniform)) return;
  while (pointer.op == Op::kAccess && pointer.base().is_local()) {
    pointer = (*body_)[pointer.base().local()];
  }
  const bool opens_buffer = pointer.op == Op::kBufferContents || pointer.op == Op::kBufferCounter;
  if (opens_buffer && HandleLoad(pointer).Has(core::kNonUniform)) {
    out_.Decorate(id, spv::Decoration::NonUniform);
  }
}

// An array of buffers has an array of counters, with the same indices.
Id Emitter::EmitCounter(const Instruction& instruction) {
  absl::InlinedVector<Id, 4> operands = {declarations_.U32(0)};
  Value pointer = HandleLoad(instruction).pointer();
  while (pointer.is_local()) {
    const Instruction access = (*body_)[pointer.local()];
    auto at = operands.begin();
    for (const Value index : access.indices()) at = operands.insert(at, IdOf(index)) + 1;
    pointer = access.base();
  }
  operands.insert(operands.begin(), interface_.Counter(pointer.global()));
  const Id id = Add(spv::Op::OpAccessChain, instruction.type, operands);
  InheritNonUniformBuffer(instruction, id);
  return id;
}

// The variable that a pointer or a handle comes from, or null.
const core::Global* Emitter::RootGlobal(Value value) const {
  while (value.is_local()) {
    const Instruction source = (*body_)[value.local()];
    if (source.op != Op::kAccess && source.op != Op::kLoad && source.op != Op::kBufferContents) {
      return nullptr;
    }
    value = source.base();
  }
  return value.is_global() ? &module_.globals[value.global()] : nullptr;
}

// In Vulkan's memory model each access says what a decoration otherwise would.
Id Emitter::EmitModelledAccess(const Instruction& instruction) {
  using Mask = spv::MemoryAccessMask;
  const bool loads = instruction.op == Op::kLoad;
  const core::Space space = SpaceOf(TypeOf(instruction.pointer()));
  const core::Global* root = RootGlobal(instruction.pointer());
  absl::InlinedVector<uint32_t, 4> operands = {PointerId(instruction.pointer())};
  if (!loads) operands.push_back(IdOf(instruction.stored_value()));
  const bool is_shared = space == core::Space::kWorkgroup;
  const bool is_coherent =
      space == core::Space::kStorage &&
      (module_.from_hlsl() ? root != nullptr && root->resource.coherent
                           : CanWrite(AccessOf(TypeOf(instruction.pointer()))));
  if (!out_.options().vulkan_memory_model) {
    // The variable's decorations say it all.
  } else if (is_shared || is_coherent) {
    operands.push_back(Index(Mask::NonPrivatePointer) |
                       Index(loads ? Mask::MakePointerVisible : Mask::MakePointerAvailable));
    operands.push_back(
        declarations_.U32(Index(is_shared ? spv::Scope::Workgroup : CoherenceScope())));
  } else if (root != nullptr && interface_.IsVolatile(*root)) {
    operands.push_back(Index(Mask::Volatile));
  }
  if (loads) return Add(spv::Op::OpLoad, instruction.type, operands);
  code_.AddSpan(spv::Op::OpStore, operands);
  return 0;
}

}  // namespace umber::spirv::writer
