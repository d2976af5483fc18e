// The built-in functions that view bits or bytes as their template argument's type. Each gets a
// call whose arguments have the forms of its overload, and returns an absent value after an error.
#include "base/concat.h"
#include "wgsl/language/builtin_names.h"
#include "wgsl/reader/builtins/builtin_call.h"

namespace umber::wgsl::reader {
namespace {

// The scalar that bitcast's argument converts to, or kNone if none has the right size.
Scalar BitcastSource(const Type& from, const Type& to) {
  const bool to_u32 = to.scalar == Scalar::kU32 && to.count == from.count;
  if (from.scalar == Scalar::kAbstractInt && to_u32) return Scalar::kU32;
  ScalarSet sized = 0;
  for (const Scalar scalar : {Scalar::kI32, Scalar::kU32, Scalar::kF32, Scalar::kF16}) {
    if (ByteSize(scalar) * from.count == to.size) sized |= SetOf(scalar);
  }
  return BestScalar(sized & kConversionTargets[Index(from.scalar)]);
}

// The bytes of a view: those before any runtime-sized array, and that array's stride.
struct Footprint {
  uint32_t fixed;
  uint32_t stride;
};

Footprint FootprintOf(const core::Types& types, TypeId id) {
  const Type type = types[id];
  if (!type.Has(core::kRuntimeSized)) return {type.size, 0};
  if (type.kind == TypeKind::kArray) return {0, type.stride};
  const core::Member& last = types.Members(id).back();
  return {last.offset, types[last.type].stride};
}

// The rules on a view's offset and size. They are written as u32 operations, so that each is
// checked now if its operands are constants, and at pipeline creation if some are overrides.
class ViewRules {
 public:
  ViewRules(ExpressionBuilder& builder, const BuiltinCall& call)
      : builder_(builder),
        call_(call),
        view_(*call.template_type),
        footprint_(FootprintOf(builder.types(), view_)) {}

  bool Check(Value offset, Value size) {
    return CheckAlignment(offset) && CheckSize(size) && CheckBounds(offset, size);
  }

 private:
  Value U32(uint32_t number) const { return builder_.constants().U32(number); }
  uint32_t smallest() const { return footprint_.fixed + footprint_.stride; }

  Value Apply(Op op, Value a, Value b) {
    const TypeId type = IsComparison(op) || op == Op::kAnd ? core::kBool : core::kU32;
    return builder_.Apply(op, type, {a, b}, call_.span);
  }
  Value IsMultiple(Value number, uint32_t of) {
    return Apply(Op::kEqual, Apply(Op::kRem, number, U32(of)), U32(0));
  }

  // The message is built only if it may be needed.
  template <typename... Parts>
  bool Require(Value condition, Span span, const Parts&... message) {
    if (condition == ConstId::kTrue) return true;
    return builder_.Require(condition, span, Concat(message..., builder_.Quote(view_)));
  }

  bool CheckAlignment(Value offset) {
    const uint32_t align = builder_.types()[view_].align;
    return !IsEarly(offset) ||
           Require(IsMultiple(offset, align), call_.arguments[1].span,
                   "the offset must be a multiple of ", align, ", the alignment of ");
  }

  bool CheckSize(Value size) {
    if (!IsEarly(size)) return true;
    const Span span = call_.arguments[2].span;
    return Require(Apply(Op::kGreaterEqual, size, U32(smallest())), span,
                   "the size must be at least ", smallest(), " bytes, to hold the smallest ") &&
           Require(IsMultiple(Apply(Op::kSub, size, U32(footprint_.fixed)), footprint_.stride),
                   span, "the size must end at a whole element of ", footprint_.stride,
                   " bytes in ");
  }

  bool Fits(Value offset, Value size, Value length) {
    const Value size_fits = Apply(Op::kLessEqual, size, length);
    const Value offset_fits = Apply(Op::kLessEqual, offset, Apply(Op::kSub, length, size));
    return Require(Apply(Op::kAnd, size_fits, offset_fits), call_.span,
                   "the buffer ends before this view of it as ");
  }

  bool CheckBounds(Value offset, Value size) {
    const Type buffer = builder_.types()[Pointee(call_.arguments[0].type)];
    if (buffer.Has(core::kRuntimeSized)) return true;
    const Value length =
        buffer.Has(core::kOverrideSized)
            ? builder_.Apply(Op::kConvert, core::kU32, {buffer.count_override()}, call_.span)
            : U32(buffer.count);
    if (!size) size = U32(smallest());
    // What is not yet known counts as zero.
    const auto now = [&](Value value) { return value.is_constant() ? value : U32(0); };
    const auto later = [&](Value value) { return IsEarly(value) ? value : U32(0); };
    return Fits(U32(0), U32(smallest()), length) && Fits(now(offset), now(size), length) &&
           Fits(later(offset), later(size), length);
  }

  ExpressionBuilder& builder_;
  const BuiltinCall& call_;
  TypeId view_;
  Footprint footprint_;
};

bool CheckViewType(ExpressionBuilder& builder, const BuiltinCall& call, Op op) {
  const Type view = builder.types()[*call.template_type];
  const char* requirement = nullptr;
  if (view.Has(core::kHasBool | core::kHasAtomic | core::kHasHandle | core::kOverrideSized |
               core::kNoValue)) {
    requirement = "a host-shareable type with no atomic or buffer in it";
  } else if (op == Op::kBufferArrayView && !view.Has(core::kRuntimeSized)) {
    requirement = "a runtime-sized array, or a structure that ends in one";
  }
  if (requirement == nullptr) return true;
  return builder.Refuse(call.span,
                        Concat("'", kBuiltinFunctionNames[call.function], "' needs ", requirement,
                               ", but is given ", builder.Quote(*call.template_type)));
}

Value ByteCount(ExpressionBuilder& builder, const Operand& count, std::string_view what) {
  if (count.type == core::kU32) return count.value;
  if (!builder.RequireRange(count, 0, kNoLimit, what)) return {};
  return builder.Apply(Op::kConvert, core::kU32, {count.value}, count.span);
}

}  // namespace

// The argument may still be abstract.
Value CallBitcast(ExpressionBuilder& builder, const BuiltinCall& call) {
  const TypeId type = *call.template_type;
  const Type to = builder.types()[type];
  if (!to.scalar_or_vector() || to.scalar == Scalar::kBool) {
    return builder.Refuse<Value>(
        call.span, Concat("'bitcast' gives a numeric scalar or vector, and cannot give ",
                          builder.Quote(type)));
  }
  Operand& argument = call.arguments[0];
  const Scalar source = BitcastSource(builder.types()[argument.type], to);
  if (source == Scalar::kNone) {
    const TypeId concrete = builder.ConcreteType(argument.type);
    return builder.Refuse<Value>(
        argument.span, Concat("cannot bitcast ", builder.Quote(concrete), ", which has ",
                              8 * builder.types()[concrete].size, " bits, to ", builder.Quote(type),
                              ", which has ", 8 * to.size));
  }
  if (source == Scalar::kF16 && !builder.RequireExtension(Extension::kF16, "f16", argument.span)) {
    return {};
  }
  if (!builder.Convert(argument, builder.types().WithScalar(argument.type, source))) return {};
  if (argument.type == type) return argument.value;
  return builder.Apply(Op::kBitcast, type, {argument.value}, call.span);
}

Value CallBufferView(ExpressionBuilder& builder, const BuiltinCall& call, Op op, TypeId type) {
  if (!CheckViewType(builder, call, op)) return {};
  Value operands[3] = {call.arguments[0].value};
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    operands[i] = ByteCount(builder, call.arguments[i], i == 1 ? "the offset" : "the size");
    if (!operands[i]) return {};
  }
  if (!ViewRules(builder, call).Check(operands[1], operands[2])) return {};
  return builder.Emit(op, type, std::span(operands, call.arguments.size()), call.span);
}

}  // namespace umber::wgsl::reader
