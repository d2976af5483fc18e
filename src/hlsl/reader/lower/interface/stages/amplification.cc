// Amplification shaders.
#include "base/spirv_target.h"
#include "hlsl/reader/lower/interface/entry_builder.h"
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

// Moves each groupshared variable that is dispatched into the payload's space.
void MovePayloads(ModuleLowering& module) {
  core::Module& ir = module.ir();
  for (const FunctionId id : ir.live_functions) {
    const core::Body& body = ir.functions[id].body;
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body.op(i) != Op::kDispatchMesh) continue;
      TypeId& type = ir.globals.Edit(body[i].argument(3).global()).type;
      type = PointerType(Space::kTaskPayload, Pointee(type));
    }
  }
  RewriteAll(module, {Op::kAccess}, [](core::Rewriter& b, const core::Instruction& access) {
    const TypeId type = WithPointee(b.TypeOf(access.base()), Pointee(access.type));
    if (type == access.type) return core::kKeep;
    return core::Replacement(b.Add(Op::kAccess, type, access.operands, access.flags));
  });
}

// The first invocation runs `copy`, once every other has written its part.
void CopyPayload(FoldingBuilder& b, absl::FunctionRef<void()> copy) {
  b.Add(Op::kWorkgroupBarrier);
  b.If(b.Binary(Op::kEqual, AddBuiltinInput(b, Builtin::kLocalInvocationIndex), b.U32(0)));
  copy();
  b.EndIf();
}

Value DispatchForNvidia(const BuiltinCall& call, const Place& payload) {
  FoldingBuilder& b = call.b;
  const std::vector<GlobalId> variables =
      AddTaskVariables(call.f.module(), payload.type, Space::kOutput, call.expression.token);
  CopyPayload(b, [&] {
    const Value count = b.Binary(Op::kMul, b.Binary(Op::kMul, call[0], call[1]), call[2]);
    b.Store(BuiltinOutput(call.f.module(), Builtin::kTaskCount, core::kU32), count);
    const Value value = call.f.Load(payload);
    for (uint32_t i = 0; i < variables.size(); ++i) b.Store(variables[i], b.Extract(value, i));
  });
  return {};
}

}  // namespace

void BuildAmplificationShader(EntryBuilder& e) {
  e.SetWorkgroupSize();
  Invocation invocation = e.PlanAll(SignaturePoint::kAmplificationIn, SignaturePoint::kComputeOut);
  if (e.Wrap(invocation) && !UsesNvidiaMeshShaders(e.options().spirv) &&
      MakeAccessesDirect(e.module)) {
    MovePayloads(e.module);
  }
}

Value LowerDispatchMesh(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Program& program = call.f.program();
  const Place& payload = call.PlaceOf(3);
  const ShaderKind kind = program.profile.kind;
  if (kind != ShaderKind::kAmplification && kind != ShaderKind::kLibrary) {
    return call.Refuse("is only for amplification shaders");
  }
  if (payload.kind != Place::Kind::kMemory || !payload.type->Is(TypeKind::kRecord) ||
      SpaceOf(b.TypeOf(payload.root)) != Space::kWorkgroup) {
    return call.Refuse("needs a 'groupshared' struct as its payload");
  }
  if (UsesNvidiaMeshShaders(program.options.spirv)) return DispatchForNvidia(call, payload);

  // In a library, other stages may use the variable.
  Value variable = payload.root;
  if (!variable.is_global() || payload.index_count != 0 || kind == ShaderKind::kLibrary) {
    // An entry point may have only one payload, so all that are copied share a variable.
    const TypeId pointer = PointerType(Space::kTaskPayload, call.f.TypeOf(payload.type));
    variable = call.f.module().SharedGlobal({.type = pointer, .span = Span::At(b.location())});
    CopyPayload(b, [&] { b.Store(variable, call.f.Load(payload)); });
  }
  return b.Add(Op::kDispatchMesh, core::kVoid, {call[0], call[1], call[2], variable});
}

}  // namespace umber::hlsl::reader
