#include "wgsl/reader/check/expression_builder.h"

#include <algorithm>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "wgsl/language/type_names.h"

namespace umber::wgsl::reader {
namespace {

using core::Override;

using KnownOperands = absl::InlinedVector<std::optional<ConstId>, 4>;

// The evaluator takes literal operands as constants.
Value LiteralAsConstant(core::Constants& constants, Value value) {
  return value.kind() == Value::Kind::kLiteral ? constants.U32(value.literal()) : value;
}

bool HasComponent(const core::Module& module, ConstId id, int64_t number) {
  for (uint32_t component = 0; component < module.types[module.constants.TypeOf(id)].count;
       ++component) {
    if (module.constants[module.constants.Element(id, component)].as_int() == number) return true;
  }
  return false;
}

}  // namespace

Value ExpressionBuilder::ApplyWithCare(Op op, TypeId type, std::span<const Value> operands,
                                       Span span, Phases phases) {
  if (phases.Has(Value::Kind::kNone)) return {};
  const bool has_run_time = phases.Has(Value::Kind::kLocal);
  const bool has_override = phases.Has(Value::Kind::kOverride);
  const bool has_constant = phases.Has(Value::Kind::kConstant);

  if (!has_run_time && !has_override) return Fold(op, type, operands, span);
  if (!has_run_time) {
    absl::InlinedVector<Value, 4> early;
    for (const Value operand : operands) early.push_back(LiteralAsConstant(constants(), operand));
    return Defer({Override::Kind::kOperation, op, type, early, span});
  }
  const bool checked =
      (has_constant || has_override) && evaluating_ && core::kChecksOperands.Has(op);
  if (checked && !CheckEarlyOperands(op, type, operands, span)) return {};
  return Emit(Guarded(op, type, operands), type, operands, span);
}

Value ExpressionBuilder::Fold(Op op, TypeId type, std::span<const Value> operands, Span span) {
  absl::InlinedVector<ConstId, 16> known;
  for (const Value operand : operands) {
    known.push_back(LiteralAsConstant(constants(), operand).constant());
  }
  const core::Evaluated result = Evaluate(module(), op, type, known);
  if (result.status == core::EvalStatus::kOk || !evaluating_) return result.value;
  const KnownOperands described(known.begin(), known.end());
  return Refuse<Value>(span, DescribeFailure(module(), result.status, op, type, described));
}

bool ExpressionBuilder::CheckEarlyOperands(Op op, TypeId type, std::span<const Value> operands,
                                           Span span) {
  KnownOperands known;
  for (const Value operand : operands) {
    known.push_back(operand.is_constant() ? std::optional(operand.constant()) : std::nullopt);
  }
  const core::EvalStatus status = CheckKnownOperands(module(), op, type, known);
  if (status != core::EvalStatus::kOk) {
    return Refuse(span, DescribeFailure(module(), status, op, type, known));
  }
  if (std::ranges::any_of(operands, &Value::is_override)) {
    absl::InlinedVector<Value, 4> early;
    for (const Value operand : operands) early.push_back(IsEarly(operand) ? operand : Value());
    Defer({Override::Kind::kOperandCheck, op, type, early, span});
  }
  return true;
}

// The guard is left out where constant operands have been checked, and so show it to be needless.
Op ExpressionBuilder::Guarded(Op op, TypeId type, std::span<const Value> operands) const {
  const auto checked = [&](size_t i) { return evaluating_ && operands[i].is_constant(); };
  switch (op) {
    case Op::kDiv:
    case Op::kRem:
      if (IsFloat(types()[type].scalar)) return op;
      if (checked(1) && !HasComponent(module(), operands[1].constant(), -1)) return op;
      return op == Op::kDiv ? Op::kDivGuarded : Op::kRemGuarded;
    case Op::kShl: return checked(1) ? op : Op::kShlGuarded;
    case Op::kShr: return checked(1) ? op : Op::kShrGuarded;
    case Op::kExtractBits: return checked(1) && checked(2) ? op : Op::kExtractBitsGuarded;
    case Op::kInsertBits: return checked(2) && checked(3) ? op : Op::kInsertBitsGuarded;
    case Op::kIndex: return Op::kIndexGuarded;
    case Op::kConvert: {
      const bool from_float = IsFloat(types()[ir_.TypeOf(operands[0])].scalar);
      return from_float && IsInteger(types()[type].scalar) ? Op::kConvertGuarded : op;
    }
    default: return op;
  }
}

Value ExpressionBuilder::Emit(Op op, TypeId type, std::span<const Value> operands, Span span) {
  ir_.set_location(span.begin);
  if (std::ranges::none_of(operands, &Value::is_override)) return ir_.Add(op, type, operands);
  absl::InlinedVector<Value, 16> loaded;
  for (const Value operand : operands) loaded.push_back(AtRunTime(operand));
  return ir_.Add(op, type, loaded);
}

Value ExpressionBuilder::LoadOverride(Value value) {
  // No pipeline evaluates this one, and the code that uses it never runs.
  if (!evaluating_) return ir_.Add(Op::kLet, ir_.TypeOf(value), {ir_.Zero(ir_.TypeOf(value))});
  return ir_.Add(Op::kOverrideValue, ir_.TypeOf(value), {value});
}

Value ExpressionBuilder::Defer(const Override& node) {
  const core::OverrideId id = module().AddOverride(node);
  if (evaluating_) deferred_.push_back(id);
  return id;
}

Value ExpressionBuilder::Splat(TypeId type, const Operand& operand) {
  if (operand.type == type || types()[operand.type].kind != TypeKind::kScalar) return operand.value;
  if (operand.value.is_constant()) return constants().Splat(type, operand.value.constant());
  return Apply(Op::kSplat, type, {operand.value}, operand.span);
}

bool ExpressionBuilder::CanConvert(TypeId from, TypeId to) const {
  if (from == to) return true;
  const Type source = types()[from];
  const Type target = types()[to];
  if (!source.Has(core::kHasAbstract) || source.kind != target.kind ||
      source.count != target.count) {
    return false;
  }
  if (source.scalar_or_vector()) return ConvertsTo(source.scalar, target.scalar);
  if (source.kind != TypeKind::kStruct) return CanConvert(source.element, target.element);
  return types().StructOf(from).result == types().StructOf(to).result &&
         CanConvert(types().Part(from, 0), types().Part(to, 0));
}

TypeId ExpressionBuilder::ConcreteType(TypeId type) const {
  const Type info = types()[type];
  if (!info.Has(core::kHasAbstract)) return type;
  if (info.kind == TypeKind::kArray) return types().Array(ConcreteType(info.element), info.count);
  if (info.kind != TypeKind::kStruct) return types().WithScalar(type, ConcreteScalar(info.scalar));
  return types().Result(types().StructOf(type).result, ConcreteType(types().Part(type, 0)),
                        module().symbols);
}

core::Evaluated ExpressionBuilder::ConvertAggregate(ConstId original, TypeId to) {
  const auto [place, is_new] = conversions_.try_emplace({original, to});
  if (is_new) place->second = ConvertConstant(module(), original, to);
  return place->second;
}

bool ExpressionBuilder::ConvertAbstract(Operand& operand, TypeId to) {
  const ConstId original = operand.value.constant();
  const core::Evaluated result =
      IsFixed(to) ? ConvertConstant(module(), original, to) : ConvertAggregate(original, to);
  operand.type = to;
  operand.value = result.value;
  if (result.status == core::EvalStatus::kOk || !evaluating_) return true;
  const std::optional<ConstId> known[] = {original};
  return Refuse(operand.span, DescribeFailure(module(), result.status, Op::kConvert, to, known));
}

bool ExpressionBuilder::RequireRange(const Operand& integer, int64_t low, int64_t end,
                                     std::string_view what) {
  if (!evaluating_ || !IsEarly(integer.value)) return true;
  if (integer.value.is_constant()) return CheckRange(integer, low, end, what);
  DeferRangeCheck(integer, low, constants().Int(Scalar::kI64, end), what);
  return true;
}

bool ExpressionBuilder::CheckRange(const Operand& integer, int64_t low, int64_t end,
                                   std::string_view what) {
  const int64_t number = constants()[integer.value.constant()].as_int();
  if (number >= low && number < end) return true;
  return Refuse(integer.span, core::DescribeOutOfRange(what, number, low, end));
}

void ExpressionBuilder::DeferRangeCheck(const Operand& integer, int64_t low, Value end,
                                        std::string_view what) {
  const Value operands[] = {integer.value, constants().Int(Scalar::kI64, low), end};
  Defer({.kind = Override::Kind::kRangeCheck,
         .operands = operands,
         .span = integer.span,
         .name = module().symbols.InternStable(what)});
}

bool ExpressionBuilder::Require(Value condition, Span span, std::string_view message) {
  if (!condition) return false;
  if (condition.is_override()) {
    Defer({.kind = Override::Kind::kAssertion,
           .operands = {&condition, 1},
           .span = span,
           .name = module().symbols.Intern(message)});
  }
  if (condition != ConstId::kFalse || !evaluating_) return true;
  return Refuse(span, std::string(message));
}

bool ExpressionBuilder::RequireExtension(Extension extension, std::string_view what, Span span) {
  if (extensions_.Has(extension)) return true;
  return Refuse(span, Concat("'", what, "' needs 'enable ", kExtensionNames[Index(extension)],
                             ";' at the top of the module"));
}

std::string ExpressionBuilder::Quote(TypeId type) const {
  return Concat("'", TypeName(module(), type), "'");
}

}  // namespace umber::wgsl::reader
