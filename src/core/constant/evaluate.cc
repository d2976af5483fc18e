#include "core/constant/evaluate.h"

#include "absl/container/inlined_vector.h"
#include "core/constant/components.h"
#include "core/ir/features.h"
#include "core/ir/module.h"

namespace umber::core {
namespace {

using Operands = std::span<const ConstId>;
using Parts = absl::InlinedVector<ConstId, 8>;

constexpr Features kEvaluable = Features::With(ops::kMoves | ops::kNumeric) -
                                Features::With(ops::kGuarded) -
                                Features{Op::kConvertAddress, Op::kInsert, Op::kShuffle};

// The scalar of a constant that is one.
Scalar ScalarOf(const Constant& constant) { return kFixedTypes[Index(constant.type)].scalar; }

ConstId Construct(Module& module, TypeId type, Operands operands) {
  Constants& constants = module.constants;
  const Type info = module.types[type];
  if (info.kind != TypeKind::kVector || operands.size() == info.count) {
    return constants.Composite(type, operands);
  }
  Parts components;
  for (const ConstId part : operands) {
    const uint32_t count = module.types[constants.TypeOf(part)].count;
    for (uint32_t i = 0; i < count; ++i) components.push_back(constants.Element(part, i));
  }
  return constants.Composite(type, components);
}

Evaluated Extract(Module& module, TypeId type, Operands operands) {
  Constants& constants = module.constants;
  ConstId part = operands[0];
  for (const ConstId operand : operands.subspan(1)) {
    const uint64_t index = constants[operand].bits;
    if (index >= module.types[constants.TypeOf(part)].count) {
      return {constants.Zero(type), EvalStatus::kIndexOutOfRange};
    }
    part = constants.Element(part, index);
  }
  return {part};
}

ConstId Swizzle(Constants& constants, TypeId type, Operands operands) {
  Parts components;
  for (const ConstId component : operands.subspan(1)) {
    components.push_back(constants.Element(operands[0], constants[component].bits));
  }
  return constants.Composite(type, components);
}

ConstId OneComponent(Constants& constants, Op op, Scalar result, Operands operands,
                     EvalStatus& status) {
  if (op == Op::kSelect) return operands[operands[0] == ConstId::kTrue ? 1 : 2];
  ComponentOperands in = {};
  for (uint32_t i = 0; i < operands.size(); ++i) in[i] = constants[operands[i]].bits;
  const Scalar scalar = ScalarOf(constants[operands[0]]);
  return constants.FromBits(result, IsFloat(scalar)
                                        ? EvaluateFloatComponent(op, scalar, in, status)
                                        : EvaluateIntegerComponent(op, scalar, in, status));
}

// A scalar operand stands for itself in every component.
ConstId EachComponent(Module& module, Op op, TypeId type, Operands operands, EvalStatus& status) {
  Constants& constants = module.constants;
  const Type info = module.types[type];
  if (info.kind == TypeKind::kScalar)
    return OneComponent(constants, op, info.scalar, operands, status);

  uint32_t count = 1;
  for (const ConstId operand : operands) {
    if (constants[operand].stored > 1) count = info.count;
  }
  Parts parts(count);
  for (uint32_t part = 0; part < count; ++part) {
    std::array<ConstId, std::tuple_size_v<ComponentOperands>> in = {};
    for (uint32_t i = 0; i < operands.size(); ++i) in[i] = constants.Element(operands[i], part);
    parts[part] = EachComponent(module, op, info.element, {in.data(), operands.size()}, status);
  }
  return constants.Composite(type, parts);
}

// Combines the components of an integer or bool vector, from the first to the last.
ConstId Reduce(Module& module, Op op, ConstId vector, EvalStatus& status) {
  Constants& constants = module.constants;
  const Type type = module.types[constants.TypeOf(vector)];
  uint64_t total = constants[constants.Element(vector, 0)].bits;
  for (uint32_t i = 1; i < type.count; ++i) {
    const uint64_t component = constants[constants.Element(vector, i)].bits;
    total = EvaluateIntegerComponent(op, type.scalar, {total, component}, status);
  }
  return constants.FromBits(type.scalar, total);
}

// Frexp and Modf.
ConstId Split(Module& module, Op op, TypeId type, ConstId operand) {
  Constants& constants = module.constants;
  const TypeId first_type = module.types.Part(type, 0);
  const TypeId second_type = module.types.Part(type, 1);
  const Type first = module.types[first_type];
  Parts fractions(first.count);
  Parts rests(first.count);
  for (uint32_t i = 0; i < first.count; ++i) {
    const double value = constants[constants.Element(operand, i)].as_float();
    if (op == Op::kFrexp) {
      int exponent = 0;
      fractions[i] = constants.Float(first.scalar, std::frexp(value, &exponent));
      rests[i] = constants.Int(module.types[second_type].scalar, exponent);
    } else {
      fractions[i] = constants.Float(first.scalar, value - std::trunc(value));
      rests[i] = constants.Float(first.scalar, std::trunc(value));
    }
  }
  if (first.count == 1) return constants.Composite(type, std::array{fractions[0], rests[0]});
  return constants.Composite(type, std::array{constants.Composite(first_type, fractions),
                                              constants.Composite(second_type, rests)});
}

Evaluated Dot(Module& module, TypeId type, Operands operands) {
  if (IsFloat(module.types[type].scalar)) return EvaluateGeometry(module, Op::kDot, type, operands);
  EvalStatus status = EvalStatus::kOk;
  const TypeId vector = module.constants.TypeOf(operands[0]);
  const ConstId products = EachComponent(module, Op::kMul, vector, operands, status);
  return {Reduce(module, Op::kAdd, products, status), status};
}

}  // namespace

bool CanEvaluate(Op op) { return kEvaluable.Has(op); }

Evaluated Evaluate(Module& module, Op op, TypeId type, Operands operands) {
  UMBER_ASSERT(CanEvaluate(op));
  EvalStatus status = EvalStatus::kOk;
  switch (op) {
    case Op::kLet: return {operands[0]};
    case Op::kConstruct: return {Construct(module, type, operands)};
    case Op::kSplat: return {module.constants.Splat(type, operands[0])};
    case Op::kExtract:
    case Op::kIndex: return Extract(module, type, operands);
    case Op::kSwizzle: return {Swizzle(module.constants, type, operands)};
    case Op::kConvert:
    case Op::kMatrixConvert:
    case Op::kCopyLogical: return ConvertConstant(module, operands[0], type);
    case Op::kBitcast: return EvaluateBitcast(module, type, operands[0]);
    case Op::kAll: return {Reduce(module, Op::kAnd, operands[0], status)};
    case Op::kAny: return {Reduce(module, Op::kOr, operands[0], status)};
    case Op::kFrexp:
    case Op::kModf: return {Split(module, op, type, operands[0])};
    case Op::kDot: return Dot(module, type, operands);
    default:
      if (kGeometric.Has(op)) return EvaluateGeometry(module, op, type, operands);
      if (Is(op, ops::kPacks | ops::kUnpacks)) return EvaluatePacking(module, op, type, operands);
      return {EachComponent(module, op, type, operands, status), status};
  }
}

}  // namespace umber::core
