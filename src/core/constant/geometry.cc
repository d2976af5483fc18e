// Operations on whole float vectors and matrices, by the formulas that WGSL gives for them.

#include "absl/container/inlined_vector.h"
#include "core/constant/components.h"
#include "core/ir/module.h"

namespace umber::core {
namespace {

// A scalar or a vector is one column.
struct Matrix {
  Matrix(uint32_t column_count, uint32_t row_count)
      : columns(column_count), rows(row_count), components(size_t{column_count} * row_count) {}

  double& at(uint32_t column, uint32_t row) { return components[column * rows + row]; }
  double at(uint32_t column, uint32_t row) const { return components[column * rows + row]; }

  uint32_t columns;
  uint32_t rows;
  absl::InlinedVector<double, 16> components;
};

Matrix OneComponent(double value) {
  Matrix result(1, 1);
  result.components[0] = value;
  return result;
}

Matrix Read(const Module& module, ConstId id) {
  const Constants& constants = module.constants;
  const Type type = module.types[constants.TypeOf(id)];
  const bool is_matrix = type.kind == TypeKind::kMatrix;
  Matrix result(is_matrix ? type.count : 1,
                is_matrix ? module.types[type.element].count : type.count);
  for (uint32_t c = 0; c < result.columns; ++c) {
    const ConstId column = is_matrix ? constants.Element(id, c) : id;
    for (uint32_t r = 0; r < result.rows; ++r) {
      result.at(c, r) = constants[constants.Element(column, r)].as_float();
    }
  }
  return result;
}

ConstId Intern(Module& module, TypeId type, std::span<const double> components) {
  const Type info = module.types[type];
  if (info.kind == TypeKind::kScalar) return module.constants.Float(info.scalar, components[0]);
  const size_t size = components.size() / info.count;
  absl::InlinedVector<ConstId, 4> parts(info.count);
  for (uint32_t i = 0; i < info.count; ++i) {
    parts[i] = Intern(module, info.element, components.subspan(i * size, size));
  }
  return module.constants.Composite(type, parts);
}

// Of one column from each.
double Dot(FloatMath& math, const Matrix& a, const Matrix& b, uint32_t i = 0, uint32_t j = 0) {
  double sum = math.Mul(a.at(i, 0), b.at(j, 0));
  for (uint32_t r = 1; r < a.rows; ++r) sum = math.Add(sum, math.Mul(a.at(i, r), b.at(j, r)));
  return sum;
}

double Length(FloatMath& math, const Matrix& a) {
  return a.rows == 1 ? std::abs(a.components[0]) : math.Sqrt(Dot(math, a, a));
}

Matrix Scale(FloatMath& math, Matrix a, double factor) {
  for (double& component : a.components) component = math.Mul(component, factor);
  return a;
}

Matrix Subtract(FloatMath& math, Matrix a, const Matrix& b) {
  for (uint32_t i = 0; i < a.rows; ++i)
    a.components[i] = math.Sub(a.components[i], b.components[i]);
  return a;
}

Matrix Transpose(const Matrix& a) {
  Matrix result(a.rows, a.columns);
  for (uint32_t c = 0; c < a.columns; ++c) {
    for (uint32_t r = 0; r < a.rows; ++r) result.at(r, c) = a.at(c, r);
  }
  return result;
}

// A vector on the left is a row.
Matrix Multiply(FloatMath& math, const Matrix& a, const Matrix& b) {
  const Matrix rows = a.columns == 1 ? a : Transpose(a);
  Matrix result(b.columns, rows.columns);
  for (uint32_t c = 0; c < result.columns; ++c) {
    for (uint32_t r = 0; r < result.rows; ++r) result.at(c, r) = Dot(math, rows, b, r, c);
  }
  return result;
}

// Of the minor with the rows in this bit set, and as many of the last columns.
double Determinant(FloatMath& math, const Matrix& a, uint32_t rows) {
  const uint32_t column = a.columns - std::popcount(rows);
  if (column + 1 == a.columns) return a.at(column, std::countr_zero(rows));
  double sum = 0;
  double sign = 1;
  for (uint32_t r = 0; r < a.rows; ++r) {
    if ((rows >> r & 1) == 0) continue;
    const double minor = Determinant(math, a, rows & ~(1U << r));
    sum = math.Add(sum, sign * math.Mul(a.at(column, r), minor));
    sign = -sign;
  }
  return sum;
}

Matrix Cross(FloatMath& math, const Matrix& a, const Matrix& b) {
  Matrix result(1, 3);
  for (uint32_t i = 0; i < 3; ++i) {
    const uint32_t j = (i + 1) % 3;
    const uint32_t k = (i + 2) % 3;
    result.components[i] = math.Sub(math.Mul(a.components[j], b.components[k]),
                                    math.Mul(a.components[k], b.components[j]));
  }
  return result;
}

Matrix Normalize(FloatMath& math, Matrix a) {
  const double length = Length(math, a);
  math.RequireDomain(length != 0);
  for (double& component : a.components) component = math.Div(component, length);
  return a;
}

Matrix Refract(FloatMath& math, const Matrix& incident, const Matrix& normal, double ratio) {
  const double cosine = Dot(math, normal, incident);
  const double sine_squared = math.Sub(1, math.Mul(cosine, cosine));
  const double k = math.Sub(1, math.Mul(math.Mul(ratio, ratio), sine_squared));
  if (k < 0) return {1, incident.rows};
  const double bend = math.Add(math.Mul(ratio, cosine), math.Sqrt(k));
  return Subtract(math, Scale(math, incident, ratio), Scale(math, normal, bend));
}

Matrix Compute(FloatMath& math, Op op, std::span<const Matrix> in) {
  switch (op) {
    case Op::kMatrixMul: return Multiply(math, in[0], in[1]);
    case Op::kTranspose: return Transpose(in[0]);
    case Op::kDeterminant: return OneComponent(Determinant(math, in[0], LowMask(in[0].rows)));
    case Op::kCross: return Cross(math, in[0], in[1]);
    case Op::kDistance: return OneComponent(Length(math, Subtract(math, in[0], in[1])));
    case Op::kDot: return OneComponent(Dot(math, in[0], in[1]));
    case Op::kFaceForward: return Scale(math, in[0], Dot(math, in[1], in[2]) < 0 ? 1 : -1);
    case Op::kLength: return OneComponent(Length(math, in[0]));
    case Op::kNormalize: return Normalize(math, in[0]);
    case Op::kReflect:
      return Subtract(math, in[0], Scale(math, in[1], math.Mul(2, Dot(math, in[1], in[0]))));
    case Op::kRefract: return Refract(math, in[0], in[1], in[2].components[0]);
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace

Evaluated EvaluateGeometry(Module& module, Op op, TypeId type, std::span<const ConstId> operands) {
  absl::InlinedVector<Matrix, 3> in;
  for (const ConstId operand : operands) in.push_back(Read(module, operand));
  EvalStatus status = EvalStatus::kOk;
  FloatMath math(module.types[type].scalar, status);
  const Matrix result = Compute(math, op, in);
  return {Intern(module, type, result.components), status};
}

}  // namespace umber::core
