// Amplification shaders.
#include "base/spirv_target.h"
#include "hlsl/reader/lower/interface/entry_builder.h"
#include "hlsl/reader/lower/interface/stages/task_stages.h"
#include "hlsl/reader/lower/intrinsics/call.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using core::Op;
using core::Space;
using core::Value;

// Moves each groupshared variable that is dispatched into the payload's space.
void MovePayloads(ModuleLowering& module) {
  core::Module& ir = module.ir();
  for (const core::FunctionId id : ir.live_functions) {
    const core::Body& body = ir.functions[id].body;
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body.op(i) != Op::kDispatchMesh) continue;
      core::TypeId& type = ir.globals.Edit(body[i].argument(3).global()).type;
      type = PointerType(Space::kTaskPayload, Pointee(type));
    }
  }
  RewriteAll(module, {Op::kAccess}, [](core::Rewriter& b, const core::Instruction& access) {
    const core::TypeId type = WithPointee(b.TypeOf(access.base()), Pointee(access.type));
    if (type == access.type) return core::kKeep;
    return core::Replacement(b.Add(Op::kAccess, type, access.operands, access.flags));
  });
}

// An entry point may have only one payload, so all that are copied share a variable.
Value CopiedPayload(core::Module& ir, core::TypeId type, SourceOffset location) {
  const core::TypeId pointer = PointerType(Space::kTaskPayload, type);
  for (const core::GlobalId id : ir.live_globals) {
    if (ir.globals[id].type == pointer) return id;
  }
  return ir.AddGlobal({.type = pointer, .span = Span::At(location)});
}

// The first invocation runs `copy`, once every other has written its part.
void CopyPayload(FoldingBuilder& b, absl::FunctionRef<void()> copy) {
  b.Add(Op::kWorkgroupBarrier);
  const Value index = b.Add(Op::kBuiltinInput, core::kU32,
                            {Value::Literal(Index(core::Builtin::kLocalInvocationIndex))});
  b.If(b.Binary(Op::kEqual, index, b.U32(0)));
  copy();
  b.EndIf();
}

void DispatchForNvidia(const BuiltinCall& call, const Place& payload) {
  FoldingBuilder& b = call.b;
  const std::vector<core::GlobalId> variables =
      AddTaskVariables(call.f.module(), payload.type, Space::kOutput, call.expression.token);
  CopyPayload(b, [&] {
    const Value count = b.Binary(Op::kMul, b.Binary(Op::kMul, call[0], call[1]), call[2]);
    b.Store(BuiltinOutput(b.module(), core::Builtin::kTaskCount, core::kU32), count);
    const Value value = call.f.Load(payload);
    for (uint32_t i = 0; i < variables.size(); ++i) b.Store(variables[i], b.Extract(value, i));
  });
}

}  // namespace

void BuildAmplificationShader(EntryBuilder& e) {
  e.SetWorkgroupSize();
  Invocation invocation = e.Plan(e.source, SignaturePoint::kComputeOut);
  for (const Variable* parameter : e.source.parameters) {
    e.AddParameter(invocation, *parameter, SignaturePoint::kAmplificationIn,
                   SignaturePoint::kComputeOut);
  }
  if (!e.Begin({&invocation})) return;
  e.Invoke(invocation);
  e.End();
  if (!UsesNvidiaMeshShaders(e.options().spirv) && MakeAccessesDirect(e.module)) {
    MovePayloads(e.module);
  }
}

void LowerDispatchMesh(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Program& program = call.f.program();
  const Place& payload = call.PlaceOf(3);
  const ShaderKind kind = program.profile.kind;
  if (kind != ShaderKind::kAmplification && kind != ShaderKind::kLibrary) {
    call.Refuse("is only for amplification shaders");
    return;
  }
  if (payload.kind != Place::Kind::kMemory || !payload.type->Is(TypeKind::kRecord) ||
      SpaceOf(b.TypeOf(payload.root)) != Space::kWorkgroup) {
    call.Refuse("needs a 'groupshared' struct as its payload");
    return;
  }
  if (UsesNvidiaMeshShaders(program.options.spirv)) return DispatchForNvidia(call, payload);

  // In a library, other stages may use the variable.
  Value variable = payload.root;
  if (!variable.is_global() || payload.index_count != 0 || kind == ShaderKind::kLibrary) {
    variable = CopiedPayload(b.module(), call.f.TypeOf(payload.type), b.location());
    CopyPayload(b, [&] { b.Store(variable, call.f.Load(payload)); });
  }
  b.Add(Op::kDispatchMesh, core::kVoid, {call[0], call[1], call[2], variable});
}

}  // namespace umber::hlsl::reader
