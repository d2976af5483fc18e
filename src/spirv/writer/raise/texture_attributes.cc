#include "spirv/writer/raise/texture_attributes.h"

#include "base/concat.h"
#include "core/analysis/pointers.h"

namespace umber::spirv::writer {
namespace {

using core::Instruction;
using core::Op;
using core::TextureSlot;
using core::TypeId;
using core::TypeKind;
using core::Value;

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

const core::Global& VariableOf(const core::Builder& b, Value handle) {
  return b.module().globals[GlobalOf(b.body(), handle).global()];
}

core::Replacement Retype(core::Rewriter& b, const Instruction& instruction) {
  if (!IsTextureOp(instruction.op)) {
    if (SpaceOf(b.TypeOf(instruction.base())) != core::Space::kHandle) return core::kKeep;
    const TypeId pointee =
        Apply(b.types(), Pointee(instruction.type), VariableOf(b, instruction.base()).resource);
    const TypeId type = WithPointee(instruction.type, pointee);
    if (type == instruction.type) return core::kKeep;
    return b.Add(instruction.op, type, instruction.operands, instruction.flags);
  }
  const Value sampler = instruction.slot(TextureSlot::kSampler);
  if (!sampler || !VariableOf(b, sampler).resource.combined) return core::kKeep;
  if (!VariableOf(b, instruction.slot(TextureSlot::kTexture)).resource.combined) {
    const std::string_view name = b.module().symbols[VariableOf(b, sampler).name];
    b.context().diagnostics.Error(
        Span::At(b.location()),
        Concat("'", name, "' is combined with a texture, and can sample no other"));
    return core::kKeep;
  }
  core::TextureOperands operands(instruction);
  operands[TextureSlot::kSampler] = {};
  return b.Add(instruction.op, instruction.type, operands.values(), instruction.flags);
}

}  // namespace

void ApplyTextureAttributes(core::PassContext& context) {
  core::Module& module = context.module;
  bool any = false;
  for (const core::GlobalId id : module.live_globals) {
    const core::ResourceAttributes& resource = module.globals[id].resource;
    if (!resource.format && !resource.combined) continue;
    const core::Global global = module.globals[id];
    any = true;
    core::Global& changed = module.globals.Edit(id);
    changed.type =
        WithPointee(global.type, Apply(module.types, Pointee(global.type), global.resource));
    // A combined sampler is no descriptor of its own.
    if (changed.type == global.type && global.resource.combined) changed.resource.kept = false;
  }
  if (!any) return;

  const core::Features ops = kTextureAttributes.triggers | core::Features{Op::kLoad, Op::kAccess};
  core::Rewriter rewriter(context);
  for (const core::FunctionId id : module.live_functions) {
    rewriter.Rewrite(id, ops, Retype);
    core::Builder(module, module.functions.Edit(id)).EraseUnused();
  }
}

}  // namespace umber::spirv::writer
