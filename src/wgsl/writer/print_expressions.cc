// Prints calls, constructors and pointers.
#include <utility>

#include "wgsl/writer/printer.h"
#include "wgsl/writer/spellings.h"

namespace umber::wgsl::writer {

void Printer::PrintOuterName(Value value, Precedence needed) {
  if (value.is_override()) return PrintOverride(value.override_id(), needed);
  if (value.is_global()) {
    if (std::exchange(last_mentioned_in_[value.global()], function_) != function_) {
      mentions_.push_back(value.global());
    }
    out_ << global_names_.Get(value.global());
  } else if (IsPointer(body_->type(value.local()))) {
    const text::Parentheses parentheses(out_, Precedence::kUnary, needed);
    out_ << '*' << LocalName(value.local());
  } else {
    out_ << LocalName(value.local());
  }
}

// Everywhere else, a pointer is printed as the memory that it leads to.
void Printer::PrintAddress(Value pointer) {
  const Op op = pointer.is_local() ? body_->op(pointer.local()) : Op::kVar;
  if (op == Op::kParam) {
    out_ << LocalName(pointer.local());
  } else if (op == Op::kBufferNarrow) {
    PrintAddress((*body_)[pointer.local()].pointer());
  } else {
    out_ << '&';
    Print(pointer, Precedence::kUnary);
  }
}

// `a < b, c > d` would be a template list, so a comparison that is not last gets parentheses.
void Printer::PrintList(std::span<const Value> arguments) {
  out_ << '(';
  PrintEach(arguments, [&](const Value& argument) {
    const TypeId type = argument.is_constant() ? core::kVoid : TypeOf(argument);
    if (IsPointer(type)) return PrintAddress(argument);
    const bool may_compare = &argument != &arguments.back() && ScalarOf(type) == Scalar::kBool;
    Print(argument, may_compare ? Precedence::kAdditive : Precedence::kAny);
  });
  out_ << ')';
}

void Printer::PrintConstructor(TypeId type) {
  if (HasName(type)) return PrintType(type);
  out_ << "array";
}

Value Printer::Unsplatted(Value value) const {
  const Value scalar = SplatScalar(value);
  return scalar ? scalar : value;
}

void Printer::PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) {
  if (IsTextureOp(call.op)) return PrintTextureCall(name, call);
  if (IsSubgroupOp(call.op)) extensions_.Add(Extension::kSubgroups);
  switch (call.op) {
    case Op::kSelect: {
      const Value arguments[] = {call.if_false(), call.if_true(), Unsplatted(call.condition())};
      out_ << name;
      return PrintList(arguments);
    }
    case Op::kMix: {
      const Value arguments[] = {call.lhs(), call.rhs(), Unsplatted(call.argument(2))};
      out_ << name;
      return PrintList(arguments);
    }
    case Op::kBitcast:
      out_ << "bitcast<";
      PrintType(call.type);
      out_ << '>';
      return PrintList(call.operands);
    case Op::kBufferView:
    case Op::kBufferArrayView: {
      const text::Parentheses parentheses(out_, Precedence::kUnary, needed);
      out_ << '*' << name << '<';
      PrintType(Pointee(call.type));
      out_ << '>';
      return PrintList(call.operands);
    }
    case Op::kAtomicMax:
    case Op::kAtomicMin:
      if (ScalarOf(call.type) != Scalar::kU64) break;
      name = call.op == Op::kAtomicMax ? "atomicStoreMax" : "atomicStoreMin";
      break;
    default:
      if (name == kByHand) return PrintByHand(call, needed);
  }
  out_ << name;
  PrintList(call.operands);
}

void Printer::PrintByHand(const Instruction& instruction, Precedence needed) {
  switch (instruction.op) {
    case Op::kCall:
      out_ << function_names_[instruction.callee()];
      return PrintList(instruction.call_arguments());
    case Op::kBufferNarrow:
    case Op::kOverrideValue:
    case Op::kSpecConstant: return Print(instruction.operand(), needed);
    default: PrintConstructor(instruction.type); return PrintList(instruction.operands);
  }
}

void Printer::PrintSpecial(const Instruction& instruction, Precedence needed) {
  if (instruction.op == Op::kDiscard) {
    out_ << "discard";
  } else if (instruction.op == Op::kAnd || instruction.op == Op::kOr) {
    const text::Parentheses parentheses(out_, Precedence::kBitwise, needed);
    Print(instruction.lhs(), Precedence::kUnary);
    out_ << kSpellings[instruction.op].text;
    Print(instruction.rhs(), Precedence::kUnary);
  } else {
    Lacks(LackOf(module_, instruction.op));
  }
}

// The slots are in the order of WGSL's parameters, except that a gather's component comes first.
void Printer::PrintTextureCall(std::string_view name, const Instruction& call) {
  core::TextureOperands slots(call);
  const auto nested_operand = [&](Value value, Op op) {
    const std::optional<Instruction> nested = Nested(value);
    return nested && nested->op == op ? nested->operand() : Value();
  };
  Value& level = slots[TextureSlot::kLevel];
  Value& bias = slots[TextureSlot::kBias];
  out_ << name;
  if (slots[TextureSlot::kDepthReference]) {
    out_ << (std::exchange(level, {}) ? "CompareLevel" : "Compare");
  } else if (call.op == Op::kTextureSample) {
    out_ << (level ? "Level" : bias ? "Bias" : slots[TextureSlot::kDdx] ? "Grad" : "");
  }
  // WGSL clamps the bias as the readers do.
  if (const Value unclamped = nested_operand(bias, Op::kClamp)) bias = unclamped;
  // A depth texture's level is an integer.
  const bool converts_level = level && call.op == Op::kTextureSample && call.type == core::kF32;

  out_ << '(';
  if (const Value component = std::exchange(slots[TextureSlot::kComponent], {})) {
    Print(component);
    out_ << ", ";
  }
  for (const Value& argument : slots.values()) {
    if (!argument) continue;
    if (&argument != slots.values().data()) out_ << ", ";
    if (&argument != &level || !converts_level) {
      Print(argument);
    } else if (const Value integer = nested_operand(level, Op::kConvert);
               integer && IsInteger(ScalarOf(TypeOf(integer)))) {
      Print(integer);
    } else {
      PrintCall("i32", {&level, 1});
    }
  }
  out_ << ')';
}

}  // namespace umber::wgsl::writer
