#include "spirv/writer/raise/make_coherent.h"

#include <algorithm>

namespace umber::spirv::writer {
namespace {

using core::Coherence;

bool HasDeviceBarrier(const core::Function& function) {
  if (!function.features.Has(core::Op::kBarrier)) return false;
  for (uint32_t i = 0; i < function.body.size(); ++i) {
    if (function.body.op(i) != core::Op::kBarrier) continue;
    if ((function.body[i].operand().literal() & core::kBarrierDeviceMemory) != 0) return true;
  }
  return false;
}

bool IsWritableResource(const core::Types& types, const core::Global& global) {
  if (SpaceOf(global.type) != core::Space::kHandle) return false;
  const core::Type type = types[types.Innermost(Pointee(global.type))];
  if (type.kind == core::TypeKind::kBufferHandle) return IsWritable(type.buffer_kind());
  return type.kind == core::TypeKind::kTexture && CanWrite(type.texture().access);
}

}  // namespace

void MakeCoherent(core::PassContext& context) {
  core::Module& module = context.module;
  const bool has_barrier = std::ranges::any_of(module.live_functions, [&](core::FunctionId id) {
    return HasDeviceBarrier(module.functions[id]);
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
