// Products and reductions. An HLSL matrix is the IR's transposed, so a product's sides swap. The
// IR's products are of floats, and those of integers are written out.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

using Parts = absl::InlinedVector<Value, 4>;

Value Join(FoldingBuilder& b, TypeId type, const Parts& parts) {
  return parts.size() == 1 ? parts[0] : b.Add(Op::kConstruct, type, parts);
}

Value Scale(FoldingBuilder& b, Value value, Value factor) {
  const TypeId type = b.TypeOf(value);
  const core::Type info = b.types()[type];
  if (info.kind == core::TypeKind::kScalar) return b.Binary(Op::kMul, value, factor);
  if (IsFloat(info.scalar)) return b.Add(Op::kScale, type, {value, factor});
  const Value factors = b.Splat(info.kind == core::TypeKind::kMatrix ? info.element : type, factor);
  return b.ComponentWise(Op::kMul, type, {value, factors});
}

Value Dot(FoldingBuilder& b, Value x, Value y) {
  const core::Type type = b.InfoOf(x);
  return b.Add(type.count == 1 ? Op::kMul : Op::kDot, ScalarType(type.scalar), {x, y});
}

// The sum of a matrix's rows, each scaled by a component of `weights`.
Value CombineRows(FoldingBuilder& b, Value weights, Value matrix) {
  Value sum;
  for (uint32_t i = 0; i < b.InfoOf(weights).count; ++i) {
    const Value row = b.Extract(matrix, i);
    const Value term = Scale(b, row, b.Extract(weights, i));
    sum = i == 0 ? term : b.Binary(Op::kAdd, sum, term);
  }
  return sum;
}

Value Multiply(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Type* left = call.parameter(0).type;
  const Type* right = call.parameter(1).type;
  if (left->scalar_count() == 1) return Scale(b, call[1], call[0]);
  if (right->scalar_count() == 1) return Scale(b, call[0], call[1]);

  const uint32_t rows = left->rows;
  const uint32_t inner = left->count;
  const uint32_t columns = right->Is(TypeKind::kMatrix) ? right->count : 1;
  if (IsFloat(left->basic) && inner > 1 && rows * columns > 1) {
    return b.Add(Op::kMatrixMul, call.type, {call[1], call[0]});
  }
  Parts parts;
  for (uint32_t i = 0; i < rows; ++i) {
    const Value row = rows == 1 ? call[0] : b.Extract(call[0], i);
    parts.push_back(inner == 1     ? Scale(b, call[1], row)
                    : columns == 1 ? Dot(b, row, call[1])
                                   : CombineRows(b, row, call[1]));
  }
  return Join(b, call.type, parts);
}

Value Transpose(FoldingBuilder& b, TypeId type, Value matrix) {
  const core::Type info = b.types()[type];
  if (info.kind != core::TypeKind::kMatrix) return matrix;
  if (IsFloat(info.scalar)) return b.Add(Op::kTranspose, type, {matrix});
  Parts rows;
  for (uint32_t row = 0; row < info.count; ++row) {
    Parts components;
    for (uint32_t component = 0; component < b.types()[info.element].count; ++component) {
      components.push_back(b.Add(Op::kExtract, ScalarType(info.scalar),
                                 {matrix, Value::Literal(component), Value::Literal(row)}));
    }
    rows.push_back(Join(b, info.element, components));
  }
  return Join(b, type, rows);
}

// `op` is kAll or kAny.
Value Reduce(FoldingBuilder& b, Op op, Value bools) {
  if (b.TypeOf(bools) == core::kBool) return bools;
  const Value components =
      FoldRows(b, op == Op::kAll ? Op::kAnd : Op::kOr, bools, [](Value row) { return row; });
  return b.Add(op, core::kBool, {components});
}

}  // namespace

Value LowerLinearAlgebra(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  switch (call.row.action) {
    case Action::kReduce: return Reduce(b, call.row.op(), call[0]);
    case Action::kDot: return Dot(b, call[0], call[1]);
    case Action::kDot2Add: {
      // The products and their sum have 32 bits.
      constexpr TypeId kWide = VectorType(Scalar::kF32, 2);
      const Value left = b.Convert(kWide, call[0]);
      const Value right = b.Convert(kWide, call[1]);
      return b.Binary(Op::kAdd, Dot(b, left, right), call[2]);
    }
    case Action::kMul: return Multiply(call);
    case Action::kTranspose: return Transpose(b, call.type, call[0]);
    case Action::kDeterminant:
      return b.TypeOf(call[0]) == call.type ? call[0]
                                            : b.Add(Op::kDeterminant, call.type, {call[0]});
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::hlsl::reader
