#include "spirv/writer/raise/make_coherent.h"

#include "core/transform/pass_tools.h"

namespace umber::spirv::writer {
namespace {

using core::Coherence;

bool IsWritableResource(const core::Types& types, const core::Global& global) {
  if (SpaceOf(global.type) != core::Space::kHandle) return false;
  const core::Type type = types[types.Innermost(Pointee(global.type))];
  if (type.kind == core::TypeKind::kBufferHandle) return IsWritable(type.buffer_kind());
  return type.kind == core::TypeKind::kTexture && CanWrite(type.texture().access);
}

}  // namespace

void MakeCoherent(core::PassContext& context) {
  core::Module& module = context.module;
  const bool has_barrier =
      AnyInstruction(module, {core::Op::kBarrier}, [&](const core::Body& body, uint32_t i) {
        return (body[i].operand().literal() & core::kBarrierDeviceMemory) != 0;
      });
  for (const core::GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    if (global.resource.ordered) {
      module.globals.Edit(id).resource.coherence = Coherence::kDevice;
    } else if (has_barrier && global.resource.coherence == Coherence::kNone &&
               IsWritableResource(module.types, global)) {
      module.globals.Edit(id).resource.coherence = Coherence::kWorkgroup;
    }
  }
}

}  // namespace umber::spirv::writer
