// Messages for evaluations that failed. They name the component at fault, where there is one.
#include <algorithm>
#include <charconv>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "base/concat.h"
#include "core/constant/components.h"
#include "core/ir/module.h"

namespace umber::core {
namespace {

using KnownOperands = std::span<const std::optional<ConstId>>;

const char* Name(Scalar scalar) {
  constexpr const char* kNames[kScalarCount] = {
      "",      "'bool'", "'u16'", "'u32'",          "'u64'",
      "'i16'", "'i32'",  "'i64'", "'abstract-int'", "'abstract-float'",
      "'f16'", "'f32'",  "'f64'"};
  return kNames[Index(scalar)];
}

std::string Number(Scalar scalar, uint64_t component) {
  if (IsSigned(scalar)) return Concat(static_cast<int64_t>(component));
  if (!IsFloat(scalar)) return Concat(component);
  char text[32];
  char* const end = std::end(text);
  const double value = AsFloat(component);
  return {text, ByteSize(scalar) < 8 ? std::to_chars(text, end, static_cast<float>(value)).ptr
                                     : std::to_chars(text, end, value).ptr};
}

const char* OperatorSymbol(Op op) {
  switch (op) {
    case Op::kAdd:
    case Op::kMatrixAdd: return " + ";
    case Op::kSub:
    case Op::kMatrixSub: return " - ";
    case Op::kMul:
    case Op::kScale: return " * ";
    case Op::kDiv: return " / ";
    case Op::kRem: return " % ";
    case Op::kShl: return " << ";
    default: return nullptr;
  }
}

const char* Domain(Op op) {
  switch (op) {
    case Op::kAcos:
    case Op::kAsin: return "from -1 to 1";
    case Op::kAcosh: return "at least 1";
    case Op::kAtanh: return "above -1 and below 1";
    case Op::kSqrt: return "at least 0";
    default: return "above 0";
  }
}

class Failure {
 public:
  Failure(const Module& module, EvalStatus status, Op op)
      : module_(module), constants_(module.constants), status_(status), op_(op) {}

  std::string OfConversion(ConstId value, TypeId type);
  std::string OfComponents(TypeId type, KnownOperands operands);

 private:
  bool FindComponent(TypeId type, KnownOperands operands);
  std::string Operand(uint32_t index) const { return Number(scalars_[index], in_[index]); }
  std::string Overflow(uint32_t operand_count) const;

  const Module& module_;
  const Constants& constants_;
  EvalStatus status_;
  Op op_;
  Scalar scalar_ = Scalar::kNone;
  std::array<Scalar, std::tuple_size_v<ComponentOperands>> scalars_ = {};
  ComponentOperands in_ = {};
  absl::flat_hash_set<ConstId> searched_;
};

// Empty if every scalar in the value fits.
std::string Failure::OfConversion(ConstId value, TypeId type) {
  const Constant constant = constants_[value];
  const Type to = module_.types[type];
  if (constant.stored == 0) {
    const Scalar from = module_.types[constant.type].scalar;
    EvalStatus status = EvalStatus::kOk;
    ConvertComponent(from, to.scalar, constant.bits, status);
    if (status == EvalStatus::kOk) return "";
    return Concat("the value ", Number(from, constant.bits), " does not fit in ", Name(to.scalar));
  }
  if (!searched_.insert(value).second) return "";
  const uint32_t count = to.kind == TypeKind::kStruct ? to.count : constant.stored;
  for (uint32_t i = 0; i < count; ++i) {
    std::string message = OfConversion(constants_.Element(value, i), module_.types.Part(type, i));
    if (!message.empty()) return message;
  }
  return "";
}

// Leaves the first component that fails in `in_`.
bool Failure::FindComponent(TypeId type, KnownOperands operands) {
  const Type info = module_.types[type];
  if (info.kind != TypeKind::kScalar) {
    for (uint32_t part = 0; part < info.count; ++part) {
      std::array<std::optional<ConstId>, std::tuple_size_v<ComponentOperands>> parts;
      for (uint32_t i = 0; i < operands.size(); ++i) {
        if (operands[i]) parts[i] = constants_.Element(*operands[i], part);
      }
      if (FindComponent(info.element, {parts.data(), operands.size()})) return true;
    }
    return false;
  }

  scalar_ = info.scalar;
  for (uint32_t i = 0; i < operands.size(); ++i) {
    if (!operands[i]) continue;
    scalars_[i] = module_.types[constants_.TypeOf(*operands[i])].scalar;
    in_[i] = constants_[*operands[i]].bits;
  }
  EvalStatus status = CheckComponent(op_, scalar_, in_);
  if (std::ranges::all_of(operands, [](std::optional<ConstId> id) { return id.has_value(); })) {
    (IsFloat(scalar_) ? EvaluateFloatComponent : EvaluateIntegerComponent)(op_, scalar_, in_,
                                                                           status);
  }
  return status == status_;
}

std::string Failure::Overflow(uint32_t operand_count) const {
  if (const char* symbol = OperatorSymbol(op_)) {
    const bool by_zero =
        (op_ == Op::kDiv || op_ == Op::kRem) && IsFloat(scalar_) && AsFloat(in_[1]) == 0;
    return Concat(Operand(0), symbol, Operand(1),
                  by_zero ? " has no finite value in " : " overflows ", Name(scalar_));
  }
  std::string message = Concat("this call overflows ", Name(scalar_), " when given ");
  for (uint32_t i = 0; i < operand_count; ++i) {
    message += Concat(i == 0 ? "" : i + 1 < operand_count ? ", " : " and ", Operand(i));
  }
  return message;
}

std::string Failure::OfComponents(TypeId type, KnownOperands operands) {
  FindComponent(type, operands);
  const auto count = static_cast<uint32_t>(operands.size());
  switch (status_) {
    case EvalStatus::kDivisionByZero:
      return op_ == Op::kDiv ? "integer division by zero" : "integer remainder by zero";
    case EvalStatus::kShiftTooFar:
      return Concat("cannot shift by ", Operand(1), ", since ", Name(scalar_), " has only ",
                    BitWidth(scalar_), " bits");
    case EvalStatus::kOutOfDomain:
      if (op_ == Op::kPow) {
        return Concat("cannot raise ", Operand(0), " to the power ", Operand(1),
                      ": the base must be above 0, or 0 with an exponent above 0");
      }
      return Concat("the argument must be ", Domain(op_), ", but is ", Operand(0));
    case EvalStatus::kEmptyRange:
      if (op_ == Op::kSmoothstep) {
        return Concat("the two edges must differ, but both are ", Operand(0));
      }
      return Concat("the lower limit, ", Operand(1), ", is above the upper limit, ", Operand(2));
    case EvalStatus::kBitsOutOfRange:
      return Concat("the offset, ", Operand(count - 2), ", plus the count, ", Operand(count - 1),
                    ", is more than the ", BitWidth(scalar_), " bits of ", Name(scalar_));
    case EvalStatus::kExponentTooLarge:
      return Concat("the exponent must be at most ", LargestExponent(scalar_) + 1, " for ",
                    Name(scalar_), ", but is ", Operand(1));
    default: return Overflow(count);
  }
}

std::string DescribeIndex(const Module& module, KnownOperands operands) {
  if (!operands[0] || !operands.back()) return "the index is out of range";
  const Constant index = module.constants[*operands.back()];
  const uint32_t count = module.types[module.constants.TypeOf(*operands[0])].count;
  return Concat("the index must be from 0 to ", count - 1, ", but is ",
                Number(module.types[index.type].scalar, index.bits));
}

}  // namespace

std::string DescribeOutOfRange(std::string_view what, int64_t number, int64_t low, int64_t end) {
  const std::string range =
      end == kNoLimit ? Concat("at least ", low) : Concat("from ", low, " to ", end - 1);
  return Concat(what, " must be ", range, ", but is ", number);
}

std::string DescribeFailure(const Module& module, EvalStatus status, Op op, TypeId type,
                            KnownOperands operands) {
  UMBER_ASSERT(status != EvalStatus::kOk);
  Failure failure(module, status, op);
  const Scalar scalar = module.types[type].scalar;
  switch (op) {
    case Op::kExtract:
    case Op::kIndex: return DescribeIndex(module, operands);
    case Op::kConvert:
    case Op::kMatrixConvert:
    case Op::kCopyLogical: return failure.OfConversion(*operands[0], type);
    case Op::kQuantizeToF16:
    case Op::kPack2x16Float: {
      const uint32_t components = module.types[module.constants.TypeOf(*operands[0])].count;
      return failure.OfConversion(*operands[0], VectorType(Scalar::kF16, std::min(components, 4U)));
    }
    case Op::kBitcast:
    case Op::kUnpack2x16Float:
      return Concat("these bits are an infinity or a NaN as ",
                    Name(op == Op::kBitcast ? scalar : Scalar::kF16));
    default: break;
  }
  if (!kGeometric.Has(op)) return failure.OfComponents(type, operands);
  if (status == EvalStatus::kOutOfDomain) return "cannot normalize a vector whose length is zero";
  return Concat("the result, or a step towards it, overflows ", Name(scalar));
}

}  // namespace umber::core
