#include "wgsl/reader/builtins/builtin_call.h"

#include "base/concat.h"
#include "wgsl/reader/builtins/matcher.h"

namespace umber::wgsl::reader {
namespace {

UMBER_COLD void ReportTemplateList(ExpressionBuilder& builder, const BuiltinCall& call) {
  const std::string_view name = kBuiltinFunctionNames[call.function];
  builder.diagnostics().Error(
      call.span, call.template_type ? Concat("'", name, "' takes no template arguments")
                                    : Concat("'", name, "' needs a type as a template argument: '",
                                             name, "<T>(...)'"));
}

bool CheckLimits(ExpressionBuilder& builder, const Operand& argument, const Limits& limits) {
  if (!argument.value.is_constant()) {
    if (!limits.must_be_constant) {
      return builder.RequireRange(argument, limits.low, limits.end, limits.what);
    }
    return builder.Refuse(argument.span, Concat(limits.what, " must be a const-expression"));
  }
  // The constant is part of the instruction, so it counts even where that can never run.
  const Type type = builder.types()[argument.type];
  for (uint32_t i = 0; i < type.count; ++i) {
    const Operand component{ScalarType(type.scalar),
                            builder.constants().Element(argument.value.constant(), i),
                            argument.span};
    if (!builder.CheckRange(component, limits.low, limits.end, limits.what)) return false;
  }
  return true;
}

bool ConvertArguments(ExpressionBuilder& builder, const BuiltinCall& call, const Match& match) {
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    if (!builder.Convert(call.arguments[i], match.parameters[i])) return false;
    const Limits* limits = match.overload->parameters()[i].limits;
    if (limits != nullptr && !CheckLimits(builder, call.arguments[i], *limits)) return false;
  }
  return true;
}

Value CallConstFunction(ExpressionBuilder& builder, const BuiltinCall& call, Op op, TypeId type) {
  const std::span<const Operand> arguments = call.arguments;
  if (op == Op::kSelect) {
    const TypeId bools = builder.types().WithScalar(type, Scalar::kBool);
    const Value condition = builder.Splat(bools, arguments[2]);
    return builder.Apply(op, type, {condition, arguments[1].value, arguments[0].value}, call.span);
  }
  if ((op == Op::kAll || op == Op::kAny) && arguments[0].type == core::kBool) {
    return arguments[0].value;
  }
  std::array<Value, 4> operands;
  for (size_t i = 0; i < arguments.size(); ++i) operands[i] = arguments[i].value;
  if (op == Op::kMix) operands[2] = builder.Splat(type, arguments[2]);
  return builder.Apply(op, type, std::span(operands.data(), arguments.size()), call.span);
}

void CallTextureFunction(ExpressionBuilder& builder, const BuiltinCall& call, Op op,
                         const Overload& overload, BuiltinResult& result) {
  core::TextureOperands operands;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Operand& argument = call.arguments[i];
    const TextureSlot slot = overload.parameters()[i].slot;
    operands[slot] = argument.value;
    if (slot == TextureSlot::kLevel && op == Op::kTextureSample && argument.type != core::kF32) {
      operands[slot] = builder.Apply(Op::kConvert, core::kF32, {argument.value}, argument.span);
    } else if (slot == TextureSlot::kBias) {
      const Value low = builder.constants().Float(Scalar::kF32, -16);
      const Value high = builder.constants().Float(Scalar::kF32, 15.99F);
      operands[slot] =
          builder.Apply(Op::kClamp, core::kF32, {argument.value, low, high}, argument.span);
    }
  }
  Value& level = operands[TextureSlot::kLevel];
  if (call.function == Index(BuiltinName::textureSampleCompareLevel)) {
    level = builder.constants().Float(Scalar::kF32, 0);
  }
  if (op == Op::kTextureDimensions && level) op = Op::kTextureDimensionsGuarded;
  if (op == Op::kTextureSample && !level && !operands[TextureSlot::kDdx]) {
    result.stages = StageBit(Stage::kFragment);
  }
  result.value = builder.Emit(op, result.type, operands.values(), call.span);
}

// A run-time function whose arguments are its instruction's operands.
void CallPlainFunction(ExpressionBuilder& builder, const BuiltinCall& call, Op op,
                       BuiltinResult& result) {
  if (IsDerivative(op)) {
    result.stages = StageBit(Stage::kFragment);
  } else if (IsSubgroupOp(op)) {
    const std::string_view name = kBuiltinFunctionNames[call.function];
    if (!builder.RequireExtension(Extension::kSubgroups, name, call.span)) return;
    result.stages = kNotVertex;
  } else if (IsAtomicOp(op)) {
    result.stages = kNotVertex;
    result.must_use = false;
    result.memory_access = op == Op::kAtomicLoad    ? Access::kRead
                           : op == Op::kAtomicStore ? Access::kWrite
                                                    : Access::kReadWrite;
  } else if (Is(op, core::ops::kBarrier)) {
    result.stages = StageBit(Stage::kCompute);
    if (op == Op::kWorkgroupUniformLoad) result.memory_access = Access::kRead;
  }
  std::array<Value, 3> operands;
  for (size_t i = 0; i < call.arguments.size(); ++i) operands[i] = call.arguments[i].value;
  TypeId type = result.type;
  if (IsAtomicOp(op) &&
      builder.types()[Pointee(call.arguments[0].type)].Has(core::kHasWideAtomic)) {
    // The instruction works on 64-bit integers, and has a result that WGSL does not give.
    type = ScalarType(Scalar::kU64);
    operands[1] = builder.Emit(Op::kBitcast, type, {&operands[1], 1}, call.span);
  }
  result.value =
      builder.Emit(op, type, std::span(operands.data(), call.arguments.size()), call.span);
}

}  // namespace

BuiltinResult CallBuiltin(ExpressionBuilder& builder, const BuiltinCall& call) {
  const Match match =
      MatchOverload(builder.module(), kBuiltinOverloads[call.function], call.arguments);
  if (match.overload == nullptr) {
    ReportMismatch(builder, call);
    return {};
  }
  if (call.template_type.has_value() != (match.overload->result.form == Form::kChosenByCaller)) {
    ReportTemplateList(builder, call);
    return {};
  }
  if (!ConvertArguments(builder, call, match)) return {};

  Op op = kBuiltinFunctionOps[call.function];
  // WGSL allows any result for a NaN, but shaders rely on getting the other operand.
  if ((op == Op::kMin || op == Op::kMax) && IsFloat(builder.types()[match.result].scalar)) {
    op = op == Op::kMin ? Op::kMinNumber : Op::kMaxNumber;
  }
  BuiltinResult result{.type = match.result,
                       .must_use = match.result != core::kVoid || call.template_type};
  if (op == Op::kBitcast) {
    result.type = *call.template_type;
    result.value = CallBitcast(builder, call);
  } else if (Is(op, core::ops::kNumeric)) {
    result.value = CallConstFunction(builder, call, op, result.type);
  } else if (IsTextureOp(op)) {
    CallTextureFunction(builder, call, op, *match.overload, result);
  } else if (call.template_type) {
    result.type = WithPointee(call.arguments[0].type, Pointee(*call.template_type));
    result.value = CallBufferView(builder, call, op, result.type);
  } else {
    CallPlainFunction(builder, call, op, result);
  }
  return result;
}

}  // namespace umber::wgsl::reader
