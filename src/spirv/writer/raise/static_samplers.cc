#include "spirv/writer/raise/static_samplers.h"

#include <algorithm>

#include "base/concat.h"
#include "core/ir/slots.h"

namespace umber::spirv::writer {

void MarkStaticSamplers(core::PassContext& context) {
  core::Module& module = context.module;
  for (const core::GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    if (!global.binding || std::ranges::count(context.options.spirv.static_sampler_textures,
                                              SlotOf(*global.binding)) == 0) {
      continue;
    }
    const core::Type type = module.types[Pointee(global.type)];
    if (type.kind == core::TypeKind::kTexture &&
        type.texture().texture_class != core::TextureClass::kStorage) {
      module.globals.Edit(id).resource.combined = true;
    } else {
      context.diagnostics.Error(
          global.span, Concat("'", module.symbols[global.name],
                              "' is given a static sampler, but is not a sampled texture"));
    }
  }
}

}  // namespace umber::spirv::writer
