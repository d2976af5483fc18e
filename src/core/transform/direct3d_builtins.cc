#include "core/transform/direct3d_builtins.h"

#include "core/analysis/pointers.h"
#include "core/ir/simplify.h"
#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"
#include "core/transform/stage_values.h"

namespace umber::core {
namespace {

// A position with one of its components changed.
Value Changed(Builder& b, Value position, uint32_t axis, absl::FunctionRef<Value(Value)> change) {
  Value parts[4];
  for (uint32_t i = 0; i < 4; ++i) parts[i] = SimplifiedPart(b, position, i);
  parts[axis] = change(parts[axis]);
  return b.Add(Op::kConstruct, kVec4F, parts);
}

Value ConvertInput(Builder& b, Builtin builtin, Value value) {
  if (builtin == Builtin::kPosition) {
    return Changed(b, value, 3, [&](Value w) { return b.Binary(Op::kDiv, b.Number(kF32, 1), w); });
  }
  const Builtin base =
      builtin == Builtin::kVertexIndex ? Builtin::kBaseVertex : Builtin::kBaseInstance;
  return b.Binary(Op::kSub, value, AddBuiltinInput(b, base));
}

// A mesh shader may store one component, at an index that is not constant.
Value InvertY(Builder& b, Value pointer, Value value) {
  const auto negate = [&](Value y) { return AddSimplified(b, Op::kNegate, kF32, {y}); };
  if (b.TypeOf(value) != kF32) return Changed(b, value, 1, negate);
  const Value axis = b.AsUnsigned(b.Match(pointer, Op::kAccess)->indices().back());
  const Value is_y = AddSimplified(b, Op::kEqual, kBool, {axis, b.U32(1)});
  return is_y == ConstId::kFalse
             ? value
             : AddSimplified(b, Op::kSelect, kF32, {is_y, negate(value), value});
}

Replacement ConvertAccess(Rewriter& b, const Instruction& access) {
  const Value variable = RootOf(b.body(), access.pointer());
  if (!variable.is_global()) return kKeep;
  const IoAttributes io = b.module().globals[variable.global()].io;
  if (!io.as_in_direct3d) return kKeep;
  if (access.op == Op::kLoad) return ConvertInput(b, io.builtin, b.AddAs(Op::kLoad, access));
  b.Store(access.pointer(), InvertY(b, access.pointer(), access.stored_value()));
  return kDone;
}

}  // namespace

void ConvertDirect3dBuiltins(PassContext& context) {
  const Module& module = context.module;
  // A geometry or mesh shader stores its outputs anywhere, and the rest only at their entry points.
  const bool stores_anywhere =
      std::ranges::any_of(module.entry_points, [](const EntryPoint& entry) {
        return entry.stage == Stage::kGeometry || entry.stage == Stage::kMesh;
      });
  constexpr Features kOps = {Op::kLoad, Op::kStore};
  if (stores_anywhere) return RewriteFunctions(context, kOps, ConvertAccess);
  Rewriter rewriter(context);
  for (const EntryPoint& entry : module.entry_points)
    rewriter.Rewrite(entry.function, kOps, ConvertAccess);
}

}  // namespace umber::core
