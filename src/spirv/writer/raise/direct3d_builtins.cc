#include "spirv/writer/raise/direct3d_builtins.h"

#include "core/analysis/pointers.h"
#include "core/ir/simplify.h"

namespace umber::spirv::writer {
namespace {

using core::Builtin;
using core::kF32;
using core::Op;
using core::Value;

// A position with one of its components changed.
Value Changed(core::Builder& b, Value position, uint32_t axis,
              absl::FunctionRef<Value(Value)> change) {
  Value parts[4];
  for (uint32_t i = 0; i < 4; ++i)
    parts[i] = AddSimplified(b, Op::kExtract, kF32, {position, Value::Literal(i)});
  parts[axis] = change(parts[axis]);
  return b.Add(Op::kConstruct, core::kVec4F, parts);
}

Value ConvertInput(core::Builder& b, Builtin builtin, Value value) {
  if (builtin == Builtin::kPosition) {
    return Changed(b, value, 3, [&](Value w) { return b.Binary(Op::kDiv, b.Number(kF32, 1), w); });
  }
  const Builtin base =
      builtin == Builtin::kVertexIndex ? Builtin::kBaseVertex : Builtin::kBaseInstance;
  return b.Binary(Op::kSub, value,
                  b.Add(Op::kBuiltinInput, core::kU32, {Value::Literal(Index(base))}));
}

// A mesh shader may store one component, at an index that is not constant.
Value InvertY(core::Builder& b, Value pointer, Value value) {
  const auto negate = [&](Value y) { return AddSimplified(b, Op::kNegate, kF32, {y}); };
  if (b.TypeOf(value) != kF32) return Changed(b, value, 1, negate);
  const Value axis = b.AsUnsigned(b.Match(pointer, Op::kAccess)->indices().back());
  const Value is_y = AddSimplified(b, Op::kEqual, core::kBool, {axis, b.U32(1)});
  return is_y == core::ConstId::kFalse
             ? value
             : AddSimplified(b, Op::kSelect, kF32, {is_y, negate(value), value});
}

core::Replacement ConvertAccess(core::Rewriter& b, const core::Instruction& access) {
  const Value variable = RootOf(b.body(), access.pointer());
  if (!variable.is_global()) return core::kKeep;
  const core::IoAttributes io = b.module().globals[variable.global()].io;
  if (!io.as_in_direct3d) return core::kKeep;
  if (access.op == Op::kLoad) return ConvertInput(b, io.builtin, b.AddAs(Op::kLoad, access));
  b.Store(access.pointer(), InvertY(b, access.pointer(), access.stored_value()));
  return core::kDone;
}

}  // namespace

void ConvertDirect3dBuiltins(core::PassContext& context) {
  const core::Module& module = context.module;
  // A geometry or mesh shader stores its outputs anywhere, and the rest only at their entry points.
  const bool stores_anywhere =
      std::ranges::any_of(module.entry_points, [](const core::EntryPoint& entry) {
        return entry.stage == core::Stage::kGeometry || entry.stage == core::Stage::kMesh;
      });
  core::Rewriter rewriter(context);
  const auto rewrite = [&](core::FunctionId id) {
    rewriter.Rewrite(id, {Op::kLoad, Op::kStore}, ConvertAccess);
  };
  if (stores_anywhere) {
    for (const core::FunctionId id : module.live_functions) rewrite(id);
  } else {
    for (const core::EntryPoint& entry : module.entry_points) rewrite(entry.function);
  }
}

}  // namespace umber::spirv::writer
