#include "absl/container/inlined_vector.h"
#include "core/transform/pass_tools.h"
#include "spirv/writer/raise/buffers.h"

namespace umber::spirv::writer {
namespace {

// Whether the Access's last `steps` indices start from a matrix of integer rows.
bool StepsFromMatrix(const core::Module& module, const core::Body& body, const Instruction& access,
                     size_t steps) {
  const std::span<const Value> indices = access.indices();
  if (indices.size() < steps || !IsBufferSpace(SpaceOf(access.type))) return false;
  const TypeId type = TypeAt(module, Pointee(module.TypeOf(body, access.base())),
                             indices.first(indices.size() - steps));
  return IsIntegerRows(module.types[type]);
}

// `column` is the Access that gives a pointer to one.
Value PointToScalar(Builder& b, Value column, Value row, uint32_t flags) {
  const Instruction access = b.body()[column.local()];
  absl::InlinedVector<Value, 8> operands(access.operands.begin(), access.operands.end());
  operands.push_back(row);
  const TypeId type = WithPointee(access.type, b.types()[Pointee(access.type)].element);
  return b.Add(Op::kAccess, type, operands, access.flags | flags);
}

Replacement SplitColumn(Rewriter& b, const Instruction& use) {
  const Value column = use.operands[0];
  const std::optional<Instruction> access = b.Match(column, Op::kAccess);
  if (!access || !StepsFromMatrix(b.module(), b.body(), *access, 1)) return kKeep;
  if (use.op == Op::kAccess) return PointToScalar(b, column, use.indices()[0], use.flags);

  const core::Type vector = b.types()[Pointee(access->type)];
  absl::InlinedVector<Value, 4> scalars;
  for (uint32_t row = 0; row < vector.count; ++row) {
    const Value pointer = PointToScalar(b, column, b.U32(row), 0);
    if (use.op == Op::kLoad) {
      scalars.push_back(b.Add(Op::kLoad, vector.element, {pointer}, use.flags));
    } else {
      b.Add(Op::kStore, core::kVoid, {pointer, b.Extract(use.stored_value(), row)}, use.flags);
    }
  }
  return use.op == Op::kLoad ? b.Add(Op::kConstruct, use.type, scalars) : kDone;
}

}  // namespace

bool PicksFromIntegerRows(const core::Module& module, const core::Body& body,
                          const Instruction& access) {
  return StepsFromMatrix(module, body, access, 2);
}

// Only a language with buffers as values has such matrices, which spares the others the search.
bool HasIntegerRows(const core::Module& module) {
  if (!module.resources_are_values) return false;
  for (uint32_t i = core::kFixedTypeCount; i < module.types.size(); ++i) {
    if (IsIntegerRows(module.types[TypeId{i}])) return true;
  }
  return false;
}

void ReachIntegerRowsByScalars(core::PassContext& context) {
  core::Module& module = context.module;
  Rewriter rewriter(context);
  for (const core::FunctionId id : module.live_functions) {
    rewriter.Rewrite(id, {Op::kAccess, Op::kLoad, Op::kStore}, SplitColumn);
    Builder(module, module.functions.Edit(id)).EraseUnused();
  }
}

}  // namespace umber::spirv::writer
