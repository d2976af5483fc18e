#include "spirv/writer/raise/resources.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "core/analysis/pointers.h"
#include "core/ir/slots.h"
#include "core/transform/pass_tools.h"

namespace umber::spirv::writer {
namespace {

using core::Coherence;

TypeId Apply(core::Types& types, TypeId id, const core::ResourceAttributes& attributes) {
  const core::Type type = types[id];
  if (type.kind == TypeKind::kArray) {
    return types.Array(Apply(types, type.element, attributes), type.count);
  }
  if (type.kind != TypeKind::kTexture) return id;
  core::TextureType texture = type.texture();
  texture.format = attributes.format.value_or(texture.format);
  if (attributes.combined) texture.texture_class = core::TextureClass::kCombined;
  return types.Texture(texture, type.scalar);
}

const core::Global& VariableOf(const Builder& b, Value handle) {
  return b.module().globals[GlobalOf(b.body(), handle).global()];
}

Replacement Retype(Rewriter& b, const Instruction& instruction) {
  if (!IsTextureOp(instruction.op)) {
    if (SpaceOf(b.TypeOf(instruction.base())) != Space::kHandle) return kKeep;
    const TypeId pointee =
        Apply(b.types(), Pointee(instruction.type), VariableOf(b, instruction.base()).resource);
    const TypeId type = WithPointee(instruction.type, pointee);
    if (type == instruction.type) return kKeep;
    return b.Add(instruction.op, type, instruction.operands, instruction.flags);
  }
  const Value sampler = instruction.slot(TextureSlot::kSampler);
  if (!sampler || !VariableOf(b, sampler).resource.combined) return kKeep;
  if (!VariableOf(b, instruction.slot(TextureSlot::kTexture)).resource.combined) {
    const std::string_view name = b.module().symbols[VariableOf(b, sampler).name];
    b.context().diagnostics.Error(
        Span::At(b.location()),
        Concat("'", name, "' is combined with a texture, and can sample no other"));
    return kKeep;
  }
  core::TextureOperands operands(instruction);
  operands[TextureSlot::kSampler] = {};
  return b.Add(instruction.op, instruction.type, operands.values(), instruction.flags);
}

bool IsWritableResource(const core::Types& types, const core::Global& global) {
  if (SpaceOf(global.type) != Space::kHandle) return false;
  const core::Type type = types[types.Innermost(Pointee(global.type))];
  if (type.kind == TypeKind::kBufferHandle) return IsWritable(type.buffer_kind());
  return type.kind == TypeKind::kTexture && CanWrite(type.texture().access);
}

}  // namespace

void ApplyTextureAttributes(core::PassContext& context) {
  core::Module& module = context.module;
  const std::vector<GlobalId> marked = FindGlobals(module, [](const core::Global& global) {
    return global.resource.format || global.resource.combined;
  });
  if (marked.empty()) return;
  for (const GlobalId id : marked) {
    core::Global& global = module.globals.Edit(id);
    const TypeId type = Apply(module.types, Pointee(global.type), global.resource);
    // A combined sampler is no descriptor of its own.
    if (type == Pointee(global.type) && global.resource.combined) global.resource.kept = false;
    global.type = WithPointee(global.type, type);
  }

  const core::Features ops = kTextureAttributes.triggers | core::Features{Op::kLoad, Op::kAccess};
  Rewriter rewriter(context);
  for (const core::FunctionId id : module.live_functions) {
    rewriter.Rewrite(id, ops, Retype);
    Builder(module, module.functions.Edit(id)).EraseUnused();
  }
}

void MakeCoherent(core::PassContext& context) {
  core::Module& module = context.module;
  const bool has_barrier =
      AnyInstruction(module, {Op::kBarrier}, [&](const core::Body& body, uint32_t i) {
        return (body[i].operand().literal() & core::kBarrierDeviceMemory) != 0;
      });
  for (const GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    if (global.resource.ordered) {
      module.globals.Edit(id).resource.coherence = Coherence::kDevice;
    } else if (has_barrier && global.resource.coherence == Coherence::kNone &&
               IsWritableResource(module.types, global)) {
      module.globals.Edit(id).resource.coherence = Coherence::kWorkgroup;
    }
  }
}

void MarkStaticSamplers(core::PassContext& context) {
  core::Module& module = context.module;
  for (const GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    if (!global.binding || std::ranges::count(context.options.spirv.static_sampler_textures,
                                              SlotOf(*global.binding)) == 0) {
      continue;
    }
    const core::Type type = module.types[Pointee(global.type)];
    if (type.kind == TypeKind::kTexture &&
        type.texture().texture_class != core::TextureClass::kStorage) {
      module.globals.Edit(id).resource.combined = true;
    } else {
      context.diagnostics.Error(
          global.span, Concat("'", module.symbols[global.name],
                              "' is given a static sampler, but is not a sampled texture"));
    }
  }
}

bool HasBindingArrays(const core::Module& module) {
  return !module.resources_are_values && AnyGlobal(module, [&](const core::Global& global) {
    return SpaceOf(global.type) == Space::kHandle &&
           module.types[Pointee(global.type)].kind == TypeKind::kArray;
  });
}

}  // namespace umber::spirv::writer
