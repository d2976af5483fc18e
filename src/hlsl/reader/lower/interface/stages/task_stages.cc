// What mesh and amplification shaders share.
#include "core/transform/direct_variable_access.h"
#include "hlsl/reader/lower/interface/entry_builder.h"

namespace umber::hlsl::reader {

bool MakeAccessesDirect(ModuleLowering& module) {
  module.Finish();
  if (module.reporter().failed()) return false;
  if (!module.ir().LiveFeatures().Has(core::Trait::kSharedPointerParameter)) return true;
  const GenerateOptions options;
  core::PassContext context(module.ir(), options, module.reporter().diagnostics());
  core::SpecializeCalls(context, {.shared_pointers = true});
  return !module.reporter().failed();
}

void RewriteAll(ModuleLowering& module, const core::Features& ops, core::RuleRef rule) {
  core::Module& ir = module.ir();
  const GenerateOptions options;
  core::PassContext context(ir, options, module.reporter().diagnostics());
  core::Rewriter rewriter(context);
  for (const FunctionId id : ir.live_functions) {
    constexpr uint64_t kScansInRewrite = 4;
    if (!module.SpendOnScan(kScansInRewrite * ir.functions[id].body.size(), TokenId::kNone)) return;
    rewriter.Rewrite(id, ops, rule);
    core::Builder(ir, ir.functions.Edit(id)).EraseUnused();
  }
}

GlobalId BuiltinOutput(ModuleLowering& module, Builtin builtin, TypeId type) {
  return module.SharedGlobal(
      {.type = PointerType(Space::kOutput, type), .io = {.builtin = builtin}});
}

std::vector<GlobalId> AddTaskVariables(ModuleLowering& module, const Type* payload, Space space,
                                       TokenId token) {
  core::Module& ir = module.ir();
  const TypeId type = module.TypeOf(payload, token);
  const TypeId laid_out = module.types().LaidOut(payload, LayoutUse::kStorage, 0, token);
  if (ir.types[type].Has(core::kHasBool)) {
    module.reporter().NotImplemented(token, "a bool in a payload for SPV_NV_mesh_shader");
  }
  std::vector<GlobalId> variables;
  if (module.reporter().failed()) return variables;
  for (const core::Member& member : ir.types.Members(type)) {
    const uint32_t offset = ir.types.Members(laid_out)[variables.size()].offset;
    variables.push_back(ir.AddGlobal({.name = member.name,
                                      .type = PointerType(space, member.type),
                                      .io = {.rate = core::Rate::kTask, .location = offset}}));
  }
  return variables;
}

}  // namespace umber::hlsl::reader
