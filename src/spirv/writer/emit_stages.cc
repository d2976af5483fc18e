// The operations of geometry, hull, mesh and amplification shaders, and fragment interlock.
#include "spirv/writer/emitter.h"

namespace umber::spirv::writer {

using enum spv::Op;

void Emitter::EmitStageOperation(const Instruction& instruction) {
  const auto id = [&](uint32_t position) { return IdOf(instruction.argument(position)); };
  switch (instruction.op) {
    case Op::kEmitVertex:
    case Op::kEndPrimitive: {
      const bool emits = instruction.op == Op::kEmitVertex;
      if (instruction.operands.empty()) return code_.Add(emits ? OpEmitVertex : OpEndPrimitive);
      out_.Require(Capability::GeometryStreams);
      return code_.Add(emits ? OpEmitStreamVertex : OpEndStreamPrimitive, {id(0)});
    }
    case Op::kPatchBarrier:
      if (out_.options().vulkan_memory_model) {
        EmitBarrier(spv::MemorySemanticsMask::OutputMemory);
        return;
      }
      return code_.Add(OpControlBarrier,
                       {declarations_.U32(Index(spv::Scope::Workgroup)),
                        declarations_.U32(Index(spv::Scope::Invocation)),
                        declarations_.U32(Index(spv::MemorySemanticsMask::MaskNone))});
    case Op::kSetMeshOutputs: return code_.Add(OpSetMeshOutputsEXT, {id(0), id(1)});
    case Op::kDispatchMesh:
      code_.Add(OpEmitMeshTasksEXT, {id(0), id(1), id(2), PointerId(instruction.argument(3))});
      // It ends its block, and what follows is never reached.
      return control_.ResumeUnreached();
    case Op::kBeginInterlock: return code_.Add(OpBeginInvocationInterlockEXT);
    case Op::kEndInterlock: return code_.Add(OpEndInvocationInterlockEXT);
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::spirv::writer
