// Variables, access chains, atomics and barriers.
#include <algorithm>

#include "core/transform/pass_tools.h"
#include "spirv/writer/emitter.h"
#include "spirv/writer/encoding_table.h"
#include "spirv/writer/raise/buffers.h"

namespace umber::spirv::writer {

Id Emitter::EmitVar(const Instruction& instruction) {
  constexpr uint32_t kFunction = Index(spv::StorageClass::Function);
  if (is_optimized_ && Phis::IsPhi(instruction)) {
    control_.AddPhi(position_);
    return 0;
  }
  const Value initial = instruction.optional_value();
  const Id type = Type(instruction.type);
  const Id id = out_.NewId();
  declarations_.NoteHolder(id, instruction.type);
  // An initializer is applied once for each call, which is too seldom in a loop.
  if (initial.is_constant() && !control_.in_loop()) {
    out_.functions.Add(spv::Op::OpVariable, {type, id, kFunction, IdOf(initial)});
    return id;
  }
  out_.functions.Add(spv::Op::OpVariable, {type, id, kFunction});
  if (initial) code_.Add(spv::Op::OpStore, {id, IdOf(initial)});
  return id;
}

Id Emitter::EmitGlobalPointer(GlobalId global) {
  const Variable variable = interface_.Use(global);
  if (!variable.wrapped) return variable.id;
  return Add(spv::Op::OpAccessChain, module_.globals[global].type,
             {variable.id, declarations_.U32(0)});
}

// SPIR-V refuses a negative constant index, even where a condition keeps it from being used. Any
// element will do, since the access is out of range.
Id Emitter::IndexId(Value index) {
  const bool is_negative =
      index.is_constant() && static_cast<int32_t>(module_.constants[index.constant()].bits) < 0;
  return is_negative ? declarations_.U32(0) : IdOf(index);
}

// Qualcomm's drivers miscompile the load of one component of a uniform vector, so the whole vector
// is loaded. It serves for the components that are read next, since it cannot change.
Id Emitter::EmitAccess(const Instruction& instruction) {
  if (SpaceOf(instruction.type) != Space::kUniform || !module_.original().follows_webgpu_rules ||
      module_.types[Pointee(instruction.type)].kind != TypeKind::kScalar) {
    return EmitChain(instruction);
  }
  const std::span<const Value> path = instruction.operands.first(instruction.operands.size() - 1);
  const TypeId holder = TypeAt(module_, Pointee(TypeOf(path[0])), path.subspan(1));
  if (module_.types[holder].kind != TypeKind::kVector) return EmitChain(instruction);

  UniformVector& latest = uniform_vector_;
  if (latest.block != control_.block() || !std::ranges::equal(latest.path, path)) {
    const Id pointer =
        path.size() == 1 ? PointerId(path[0])
                         : EmitChain({Op::kAccess, 0, WithPointee(instruction.type, holder), path});
    latest = {control_.block(), path, Add(spv::Op::OpLoad, holder, {pointer})};
  }
  const TypeId type = Pointee(instruction.type);
  const Value component = instruction.operands.back();
  if (!component.is_constant())
    return kLoadedAlready |
           Add(spv::Op::OpVectorExtractDynamic, type, {latest.id, IdOf(component)});
  // With robustness off, an override can give any number.
  const uint64_t last = module_.types[holder].count - 1;
  return kLoadedAlready |
         Add(spv::Op::OpCompositeExtract, type,
             {latest.id,
              static_cast<uint32_t>(std::min(module_.constants[component.constant()].bits, last))});
}

Id Emitter::EmitChain(const Instruction& instruction) {
  constexpr uint32_t kMaxIndices = 255;
  Value base = instruction.base();
  // Qualcomm's drivers also fail on a chain that starts from a matrix within something else.
  std::span<const Value> joined;
  if (base.is_local() && body_->op(base.local()) == Op::kAccess &&
      module_.original().follows_webgpu_rules &&
      module_.types[Pointee(body_->type(base.local()))].kind == TypeKind::kMatrix) {
    joined = (*body_)[base.local()].indices();
    base = (*body_)[base.local()].base();
  }
  Variable root = base.is_local() ? Variable{locals_[base.local()]} : interface_.Use(base.global());
  if (root.id == 0) root = BlockOf((*body_)[base.local()]);
  const size_t count = instruction.operands.size() + joined.size() + root.wrapped;
  out_.CheckLimit(count - 1, kMaxIndices, "indices in an access");
  auto [id, words] = Begin(spv::Op::OpAccessChain, Type(instruction.type), count);
  *words++ = root.id;
  if (root.wrapped) *words++ = declarations_.U32(0);
  for (const Value index : joined) *words++ = IndexId(index);
  for (const Value index : instruction.indices()) *words++ = IndexId(index);
  if (declarations_.has_integer_rows() && PicksFromIntegerRows(module_, *body_, instruction))
    std::swap(words[-1], words[-2]);
  if (has_non_uniform_buffers_) InheritNonUniformBuffer(instruction, id);
  return id;
}

// A runtime-sized array is always the last member of its variable's Block.
Id Emitter::EmitArrayLength(Value pointer) {
  while (pointer.is_local() && body_->op(pointer.local()) != Op::kBufferContents) {
    pointer = (*body_)[pointer.local()].base();
  }
  const Variable variable =
      pointer.is_local() ? BlockOf((*body_)[pointer.local()]) : interface_.Use(pointer.global());
  const uint32_t member = variable.wrapped ? 0 : module_.types[Pointee(TypeOf(pointer))].count - 1;
  return Add(spv::Op::OpArrayLength, core::kU32, {variable.id, member});
}

Id Emitter::EmitAtomic(const Instruction& instruction) {
  const TypeId pointer_type = TypeOf(instruction.pointer());
  const TypeId held = ScalarType(ScalarOf(Pointee(pointer_type)));
  if (BitWidth(ScalarOf(held)) == 64) out_.Require(Capability::Int64Atomics);
  const TypeId given =
      instruction.op == Op::kAtomicLoad ? held : TypeOf(instruction.stored_value());
  const spv::Op op = OpcodeOf(instruction.op, ScalarOf(given));
  const Id pointer = PointerId(instruction.pointer());
  const bool shared =
      SpaceOf(pointer_type) == Space::kWorkgroup || SpaceOf(pointer_type) == Space::kTaskPayload;
  const Id scope = declarations_.U32(Index(shared ? spv::Scope::Workgroup : DeviceScope()));
  const Id relaxed = declarations_.U32(Index(spv::MemorySemanticsMask::MaskNone));
  if (instruction.op == Op::kAtomicLoad) return Add(op, held, {pointer, scope, relaxed});

  // SPIR-V's operands have the memory's type, whatever sign the operation takes them to have.
  const auto cast = [&](TypeId type, Id id) {
    return given == held ? id : Add(spv::Op::OpBitcast, type, {id});
  };
  const Id value = cast(held, IdOf(instruction.stored_value()));
  if (instruction.op == Op::kAtomicStore) {
    code_.Add(op, {pointer, scope, relaxed, value});
    return 0;
  }
  if (instruction.op != Op::kAtomicCompareExchange) {
    return cast(given, Add(op, held, {pointer, scope, relaxed, value}));
  }
  const Id expected = cast(held, IdOf(instruction.argument(1)));
  const Id old = Add(op, held, {pointer, scope, relaxed, relaxed, value, expected});
  const Id exchanged = Add(spv::Op::OpIEqual, core::kBool, {old, expected});
  return Add(spv::Op::OpCompositeConstruct, instruction.type, {cast(given, old), exchanged});
}

Id Emitter::EmitFlaggedBarrier(uint32_t flags) {
  using Memory = spv::MemorySemanticsMask;
  const bool device = (flags & core::kBarrierDeviceMemory) != 0;
  Memory memory = device ? Memory::UniformMemory | Memory::ImageMemory : Memory::MaskNone;
  if ((flags & core::kBarrierWorkgroupMemory) != 0) memory = memory | Memory::WorkgroupMemory;
  return EmitBarrier(memory, device ? DeviceScope() : spv::Scope::Workgroup,
                     (flags & core::kBarrierWaits) != 0);
}

Id Emitter::EmitBarrier(spv::MemorySemanticsMask memory, spv::Scope scope, bool waits) {
  using Memory = spv::MemorySemanticsMask;
  if (memory != Memory::MaskNone) memory = memory | Memory::AcquireRelease;
  const Id scope_id = declarations_.U32(Index(scope));
  const Id semantics = declarations_.U32(Index(memory));
  if (waits) {
    code_.Add(spv::Op::OpControlBarrier,
              {declarations_.U32(Index(spv::Scope::Workgroup)), scope_id, semantics});
  } else {
    code_.Add(spv::Op::OpMemoryBarrier, {scope_id, semantics});
  }
  return 0;
}

}  // namespace umber::spirv::writer
