#include "hlsl/reader/lower/folding_builder.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/constant/evaluate.h"

namespace umber::hlsl::reader {
namespace {

using core::Instruction;
using core::Op;
using core::TypeId;
using core::Value;

constexpr core::Features kFoldable = core::Features::Range(Op::kLet, Op::kUnpack4xU8);

// Those for which the evaluator's infinities and NaNs are the ones that IEEE 754 defines.
constexpr core::Features kExactOnOverflow = {Op::kNegate, Op::kAdd,   Op::kSub,     Op::kMul,
                                             Op::kDiv,    Op::kScale, Op::kConvert, Op::kAbs};

bool IsKnown(Value operand) {
  return operand.is_constant() || operand.kind() == Value::Kind::kLiteral;
}

}  // namespace

FoldingBuilder::FoldingBuilder(core::Module& module, core::Function& function)
    : Builder(module, function) {
  Intercept(&kFoldable, Simplify);
}

Value FoldingBuilder::Simplify(core::Builder& builder, const Instruction& instruction) {
  auto& self = static_cast<FoldingBuilder&>(builder);
  const Value simpler = std::ranges::all_of(instruction.operands, IsKnown)
                            ? self.Fold(instruction)
                            : self.SeeThrough(instruction);
  if (simpler) return simpler;
  return self.Append(instruction.op, instruction.type, instruction.operands, instruction.flags);
}

// What is undefined, or outside a function's domain, is left for the target to compute.
Value FoldingBuilder::Fold(const Instruction& instruction) {
  if (!CanEvaluate(instruction.op)) return {};
  absl::InlinedVector<core::ConstId, 8> operands;
  for (const Value operand : instruction.operands) {
    operands.push_back(operand.is_constant() ? operand.constant()
                                             : constants().U32(operand.literal()));
  }
  const auto [value, status] = Evaluate(module(), instruction.op, instruction.type, operands);
  const bool exact =
      status == core::EvalStatus::kOk || status == core::EvalStatus::kShiftOverflow ||
      (status == core::EvalStatus::kOverflow && kExactOnOverflow.Has(instruction.op));
  return exact ? value : Value();
}

Value FoldingBuilder::SeeThrough(const Instruction& instruction) {
  if (instruction.op == Op::kSelect && instruction.condition().is_constant()) {
    const core::Constant condition = constants()[instruction.condition().constant()];
    if (condition.stored > 1) return {};
    return condition.zero ? instruction.if_false() : instruction.if_true();
  }
  if (instruction.op == Op::kAbs && IsUnsigned(types()[instruction.type].scalar))
    return instruction.operand();
  if (instruction.op != Op::kExtract) return {};

  Value base = instruction.base();
  std::span<const Value> indices = instruction.indices();
  for (; !indices.empty() && base.is_local(); indices = indices.subspan(1)) {
    const Instruction source = body()[base.local()];
    if (source.op == Op::kSplat) {
      base = source.operand();
    } else if (source.op == Op::kConstruct &&
               source.operands.size() == types()[source.type].count) {
      base = source.argument(indices[0].literal());
    } else {
      break;
    }
  }
  if (indices.empty()) return base;
  if (base == instruction.base()) return {};
  absl::InlinedVector<Value, 8> operands = {base};
  for (const Value index : indices) operands.push_back(index);
  return Add(Op::kExtract, instruction.type, operands);
}

Value FoldingBuilder::ByRows(TypeId type, std::span<const Value> operands, RowFunction row) {
  const core::Type info = types()[type];
  if (info.kind != core::TypeKind::kMatrix) return row(type, operands);
  absl::InlinedVector<Value, 4> results;
  for (uint32_t i = 0; i < info.count; ++i) {
    absl::InlinedVector<Value, 4> rows;
    for (const Value operand : operands) {
      const bool is_matrix = types()[TypeOf(operand)].kind == core::TypeKind::kMatrix;
      rows.push_back(is_matrix ? Extract(operand, i) : operand);
    }
    results.push_back(row(info.element, rows));
  }
  return Add(Op::kConstruct, type, results);
}

Value FoldingBuilder::LaneWise(Op op, TypeId type, std::span<const Value> operands) {
  if (types()[type].kind != core::TypeKind::kMatrix) return Add(op, type, operands);
  return ByRows(type, operands,
                [&](TypeId row, std::span<const Value> rows) { return Add(op, row, rows); });
}

Value FoldingBuilder::Fill(TypeId type, Value scalar) {
  const core::Type info = types()[type];
  if (info.kind != core::TypeKind::kMatrix) return Splat(type, scalar);
  const absl::InlinedVector<Value, 4> rows(info.count, Splat(info.element, scalar));
  return Add(Op::kConstruct, type, rows);
}

Value FoldingBuilder::ConvertScalars(core::Scalar scalar, Value value) {
  const TypeId from = TypeOf(value);
  const TypeId to = types().WithScalar(from, scalar);
  return to == from ? value : LaneWise(Op::kConvert, to, {value});
}

}  // namespace umber::hlsl::reader
