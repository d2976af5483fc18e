// Buffers that are handles. Loading one and opening it take no instruction: the access chain that
// uses it starts from its variable.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/analysis/pointers.h"
#include "core/transform/pass_tools.h"
#include "spirv/writer/emitter.h"

namespace umber::spirv::writer {
namespace {

// Only where the source says is it more than a scalar's.
uint32_t AlignmentOf(const core::Types& types, const Instruction& pointer) {
  const core::Type pointee = types[Pointee(pointer.type)];
  const uint32_t natural =
      std::max(pointee.scalar == Scalar::kNone ? pointee.align : ByteSize(pointee.scalar), 1U);
  return pointer.op == Op::kDereference ? std::max(natural, pointer.argument(1).literal())
                                        : natural;
}

}  // namespace

// The Load behind a BufferContents or a BufferCounter.
Instruction Emitter::HandleLoad(const Instruction& opening) const {
  return (*body_)[opening.operand().local()];
}

Variable Emitter::BlockOf(const Instruction& contents) {
  return {PointerId(HandleLoad(contents).pointer()),
          declarations_.IsWrappedInHandle(Pointee(contents.type))};
}

void Emitter::NoteBufferLoad(const Instruction& load) {
  if (!load.Has(core::kNonUniform)) return;
  has_non_uniform_buffers_ = true;
  const bool is_uniform = module_.types[load.type].buffer_kind() == core::BufferKind::kConstant;
  out_.Require(Capability::ShaderNonUniform);
  out_.Require(is_uniform ? Capability::UniformBufferArrayNonUniformIndexing
                          : Capability::StorageBufferArrayNonUniformIndexing);
}

// Vulkan wants the decoration on the very pointer that is loaded from or stored to.
void Emitter::InheritNonUniformBuffer(Instruction pointer, Id id) {
  if (pointer.Has(core::kNonUniform)) return;
  while (pointer.op == Op::kAccess && pointer.base().is_local()) {
    pointer = (*body_)[pointer.base().local()];
  }
  const bool opens_buffer = pointer.op == Op::kBufferContents || pointer.op == Op::kBufferCounter;
  if (opens_buffer && HandleLoad(pointer).Has(core::kNonUniform)) {
    out_.Decorate(id, Decoration::NonUniform);
  }
}

// An array of buffers has an array of counters, with the same indices.
Id Emitter::EmitCounter(const Instruction& instruction) {
  const auto [buffer, indices] = ChainOf(*body_, HandleLoad(instruction).pointer());
  const Id member = declarations_.U32(0);
  absl::InlinedVector<Id, 4> operands = {interface_.Counter(buffer.global())};
  for (const Value index : indices) operands.push_back(IndexId(index));
  operands.push_back(member);
  const Id id = Add(spv::Op::OpAccessChain, instruction.type, operands);
  InheritNonUniformBuffer(instruction, id);
  return id;
}

// The variable that a pointer or a handle comes from, or null.
const core::Global* Emitter::RootGlobal(Value value) const {
  const Value root = GlobalOf(*body_, value);
  return root ? &module_.globals[root.global()] : nullptr;
}

// Who must see an access through a pointer or to a storage texture, if any other invocation must.
std::optional<spv::Scope> Emitter::CoherenceScope(Value resource) const {
  const Space space = SpaceOf(TypeOf(resource));
  if (space == Space::kWorkgroup || space == Space::kTaskPayload) {
    return spv::Scope::Workgroup;
  }
  if (space != Space::kNone && space != Space::kStorage && space != Space::kDevice) {
    return std::nullopt;
  }
  // No variable speaks for an address, or for a texture that is a parameter.
  const core::Global* root = RootGlobal(resource);
  const core::Coherence coherence =
      root != nullptr ? root->resource.coherence : core::Coherence::kWorkgroup;
  if (coherence == core::Coherence::kNone) return std::nullopt;
  const bool has_workgroups =
      std::ranges::all_of(module_.entry_points, core::HasWorkgroups, &core::EntryPoint::stage);
  return coherence == core::Coherence::kWorkgroup && has_workgroups ? spv::Scope::Workgroup
                                                                    : DeviceScope();
}

// In Vulkan's memory model each access says what a decoration otherwise would. An access through an
// address also gives its alignment.
Id Emitter::EmitModelledAccess(const Instruction& instruction) {
  using Mask = spv::MemoryAccessMask;
  const bool loads = instruction.op == Op::kLoad;
  const Value pointer = instruction.pointer();
  absl::InlinedVector<uint32_t, 5> operands = {PointerId(pointer)};
  if ((operands[0] & kLoadedAlready) != 0) return operands[0] - kLoadedAlready;
  if (!loads) operands.push_back(IdOf(instruction.stored_value()));
  const size_t mask = operands.size();
  operands.push_back(Index(Mask::MaskNone));
  if (SpaceOf(TypeOf(pointer)) == Space::kDevice) {
    operands[mask] |= Index(Mask::Aligned);
    operands.push_back(AlignmentOf(module_.types, (*body_)[pointer.local()]));
  }
  if (out_.options().vulkan_memory_model) {
    const core::Global* root = RootGlobal(pointer);
    if (const std::optional<spv::Scope> scope = CoherenceScope(pointer)) {
      operands[mask] |= Index(Mask::NonPrivatePointer) |
                        Index(loads ? Mask::MakePointerVisible : Mask::MakePointerAvailable);
      operands.push_back(declarations_.U32(Index(*scope)));
    } else if (root != nullptr && interface_.IsVolatile(*root)) {
      operands[mask] |= Index(Mask::Volatile);
    }
  }
  if (operands[mask] == Index(Mask::MaskNone)) operands.pop_back();
  if (loads) return Add(spv::Op::OpLoad, instruction.type, operands);
  code_.AddSpan(spv::Op::OpStore, operands);
  return 0;
}

}  // namespace umber::spirv::writer
