// Prints values. This recurses, but the schedule bounds how deeply expressions nest.
#include <algorithm>
#include <charconv>

#include "base/compiler.h"
#include "core/transform/pass_tools.h"
#include "text/printer.h"

namespace umber::text {
namespace {

using core::Op;
using core::Scalar;
using core::TypeKind;

constexpr Precedence Tighter(Precedence precedence) {
  return static_cast<Precedence>(Index(precedence) + 1);
}

// The precedence that an operator's operands need. Only arithmetic chains to the left without
// parentheses.
struct Sides {
  Precedence left;
  Precedence right;
};

constexpr Sides SidesOf(Precedence precedence) {
  if (precedence == Precedence::kBitwise) return {Precedence::kUnary, Precedence::kUnary};
  const Precedence right = Tighter(precedence);
  return {precedence == Precedence::kComparison ? right : precedence, right};
}

}  // namespace

std::optional<core::Instruction> Printer::Nested(Value value) const {
  if (!value.is_local() || schedule_[value.local()].placement != Placement::kNested) {
    return std::nullopt;
  }
  return (*body_)[value.local()];
}

// This runs for every operand. Each call is its last step, so it needs no stack frame.
void Printer::Print(Value value, Precedence needed) {
  while (value.is_local()) {
    const Slot& slot = schedule_[value.local()];
    if (slot.placement != Placement::kNested && slot.placement != Placement::kAlias) break;
    if (slot.placement == Placement::kAlias) {
      value = slot.handle;
    } else if (body_->op(value.local()) == Op::kLoad) {
      value = (*body_)[value.local()].pointer();
    } else {
      return PrintNested(value.local(), needed);
    }
  }
  return value.is_constant() ? PrintConstant(value.constant(), needed) : PrintName(value, needed);
}

UMBER_NOINLINE void Printer::PrintName(Value value, Precedence needed) {
  if (!value.is_local() || value.local() < outer_locals_) return PrintOuterName(value, needed);
  out_ << LocalName(value.local());
}

void Printer::PrintOuterName(Value value, Precedence /*needed*/) {
  out_ << (value.is_local() ? LocalName(value.local()) : global_names_.Get(value.global()));
}

UMBER_NOINLINE void Printer::PrintNested(uint32_t position, Precedence needed) {
  PrintExpression((*body_)[position], needed);
}

void Printer::PrintTyped(Value value, Precedence needed) {
  if (!value.is_constant() || syntax_.literals_have_types ||
      module_.constants.TypeOf(value.constant()) != core::kI32) {
    return Print(value, needed);
  }
  PrintType(core::kI32);
  out_ << '(';
  PrintInt(module_.constants[value.constant()].as_int());
  out_ << ')';
}

void Printer::PrintInitializer(Value value) {
  if (value.is_constant()) return PrintConstantInitializer(value.constant());
  Print(value);
}

void Printer::PrintArguments(std::span<const Value> arguments) {
  out_ << '(';
  PrintEach(arguments, [&](Value argument) { Print(argument); });
  out_ << ')';
}

void Printer::PrintCall(std::string_view function, std::span<const Value> arguments) {
  out_ << function << '(';
  PrintEach(arguments, [&](Value argument) { PrintTyped(argument); });
  out_ << ')';
}

// The lowest int is not the negation of any int.
void Printer::PrintInt(int64_t value) {
  if (value == INT32_MIN) {
    out_ << "-2147483647 - 1";
  } else {
    out_.AppendNumber(static_cast<int32_t>(value));
  }
}

// The constant is a finite f32 or f16. Finding its digits is slow, and shaders repeat their
// numbers, so each text is kept.
void Printer::PrintFloat(ConstId id, char suffix) {
  ShortText& known = float_texts_[id];
  if (known.size == 0) {
    const auto value = static_cast<float>(module_.constants[id].as_float());
    char* end = std::to_chars(known.text, std::end(known.text), value).ptr;
    if (std::none_of(known.text, end, [](char c) { return c == '.' || c == 'e'; })) {
      *end++ = '.';
      *end++ = '0';
    }
    if (suffix != '\0') *end++ = suffix;
    known.size = static_cast<uint8_t>(end - known.text);
  }
  out_ << known;
}

void Printer::PrintExpression(const Instruction& instruction, Precedence needed) {
  const Spelling& spelling = syntax_.spellings[instruction.op];
  if (spelling.text.empty()) return PrintUnspelled(instruction, needed);
  if (spelling.precedence != Precedence::kPostfix) return PrintOperator(instruction, needed);
  PrintBuiltin(spelling.text, instruction, needed);
}

void Printer::PrintUnspelled(const Instruction& instruction, Precedence needed) {
  switch (instruction.op) {
    case Op::kLoad:
    case Op::kBufferContents:
    case Op::kCopyLogical: return Print(instruction.operand(), needed);
    case Op::kAccess:
    case Op::kAccessGuarded:
    case Op::kExtract:
    case Op::kIndexGuarded:
    case Op::kIndex: return PrintPart(instruction);
    case Op::kSwizzle:
      // The components of a long vector have no letters.
      if (!IsFixed(TypeOf(instruction.base()))) return PrintSpecial(instruction, needed);
      Print(instruction.base(), Precedence::kPostfix);
      out_ << '.';
      for (const Value component : instruction.indices()) out_ << kComponents[component.literal()];
      return;
    case Op::kCall:
      out_ << function_names_[instruction.callee()];
      return PrintCallArguments(instruction);
    case Op::kConstruct: return PrintConstruct(instruction, needed);
    case Op::kConvert:
    case Op::kMatrixConvert:
      PrintType(instruction.type);
      return PrintCall("", instruction.operands);
    case Op::kBitcast: return PrintCall(BitcastFunction(instruction.type), instruction.operands);
    case Op::kNegate:
    case Op::kNot: return PrintPrefix(instruction, needed);
    default: return PrintSpecial(instruction, needed);
  }
}

void Printer::PrintConstruct(const Instruction& instruction, Precedence needed) {
  const core::Type type = module_.types[instruction.type];
  if (type.kind != TypeKind::kStruct && !IsArray(type)) {
    PrintType(instruction.type);
    return PrintArguments(instruction.operands);
  }
  if (!syntax_.braces_build_aggregates) return PrintSpecial(instruction, needed);
  out_ << '{';
  PrintEach(instruction.operands, [&](Value part) { PrintInitializer(part); });
  out_ << '}';
}

void Printer::PrintPlace(Value value, Precedence needed) {
  if (!value.is_local() || body_->op(value.local()) != Op::kAccess) return Print(value, needed);
  PrintPath((*body_)[value.local()]);
}

void Printer::PrintPath(const Instruction& instruction) {
  TypeId type = Pointee(TypeOf(instruction.base()));
  const bool is_block = !IsFixed(type) && types_[type].is_block;
  if (!is_block) PrintPlace(instruction.base(), Precedence::kPostfix);
  for (const Value index : instruction.indices()) {
    const TypeKind kind = module_.types[type].kind;
    uint32_t number = 0;
    if (index.is_local() || index.is_override()) {
      out_ << '[';
      instruction.Has(core::kNonUniform) ? PrintNonUniformIndex(instruction, index) : Print(index);
      out_ << ']';
    } else {
      number = NumberOf(module_, index);
      if (kind == TypeKind::kStruct) {
        const DeclaredType& declared = DeclareStruct(type);
        out_ << (declared.is_block ? "" : ".") << member_names_[declared.first_member + number];
      } else if (kind == TypeKind::kVector && IsFixed(type)) {
        out_ << '.' << kComponents[number % kComponents.size()];
      } else {
        out_ << '[' << number << (number > INT32_MAX ? "u]" : "]");
      }
    }
    type = module_.types.Part(type, number);
  }
}

void Printer::PrintPrefix(const Instruction& instruction, Precedence needed) {
  if (NeedsUnsigned(instruction)) return PrintOperator(instruction, needed);
  const bool is_bool = ScalarOf(instruction.type) == Scalar::kBool;
  if (is_bool && instruction.type != core::kBool && !syntax_.has_vector_comparisons) {
    return PrintSpecial(instruction, needed);
  }
  const Parentheses parentheses(out_, Precedence::kUnary, needed);
  out_ << (instruction.op == Op::kNegate ? '-' : is_bool ? '!' : '~');
  PrintTyped(instruction.operand(), Precedence::kPostfix);
}

core::Value Printer::SplatScalar(Value value) const {
  if (value.is_constant()) {
    const core::Constant constant = module_.constants[value.constant()];
    const bool is_splat = constant.stored == 1 && module_.types[constant.type].scalar_or_vector();
    return is_splat ? constant.elements[0] : Value();
  }
  const std::optional<Instruction> nested = Nested(value);
  return nested && nested->op == Op::kSplat ? nested->operand() : Value();
}

// An operator spreads a scalar over the components of its other operand.
inline std::pair<core::Value, core::Value> Printer::OperandsWithoutSplat(
    const Instruction& instruction) const {
  const Value lhs = instruction.lhs();
  const Value rhs = instruction.rhs();
  if (module_.types[instruction.type].kind != TypeKind::kVector ||
      !syntax_.spreading_operators.Has(instruction.op))
    return {lhs, rhs};
  if (const Value scalar = SplatScalar(rhs)) return {lhs, scalar};
  const bool shifts = instruction.op == Op::kShl || instruction.op == Op::kShr;
  const bool spreads = shifts ? syntax_.shifts_spread_left_side : instruction.op != Op::kScale;
  if (const Value scalar = SplatScalar(lhs); scalar && spreads) return {scalar, rhs};
  return {lhs, rhs};
}

void Printer::PrintOperator(const Instruction& instruction, Precedence needed) {
  if (NeedsUnsigned(instruction)) {
    out_ << BitcastFunction(instruction.type) << '(';
    PrintOnUnsigned(instruction, Precedence::kAny);
    out_ << ')';
    return;
  }
  const Spelling& spelling = syntax_.spellings[instruction.op];
  const bool is_bitwise = spelling.precedence == Precedence::kBitwise;
  if (is_bitwise && ScalarOf(instruction.type) == Scalar::kBool) {
    return PrintLogical(instruction, needed);
  }
  if (spelling.precedence == Precedence::kComparison && instruction.type != core::kBool &&
      !syntax_.has_vector_comparisons) {
    return PrintSpecial(instruction, needed);
  }
  const Parentheses parentheses(out_, spelling.precedence, needed);
  const Sides sides = SidesOf(spelling.precedence);
  const auto [lhs, rhs] = OperandsWithoutSplat(instruction);
  PrintTyped(lhs, sides.left);
  out_ << spelling.text;
  Print(rhs, sides.right);
}

// The schedule nests nothing in the right side that a short circuit may not skip.
void Printer::PrintLogical(const Instruction& instruction, Precedence needed) {
  const Op op = instruction.op;
  if (op == Op::kXor) {
    return PrintOperator({Op::kNotEqual, 0, instruction.type, instruction.operands}, needed);
  }
  if (instruction.type != core::kBool && !syntax_.logical_operators_take_vectors) {
    return PrintSpecial(instruction, needed);
  }
  const Parentheses parentheses(out_, Precedence::kLogical, needed);
  const std::optional<Instruction> left = Nested(instruction.lhs());
  Print(instruction.lhs(), left && left->op == op ? Precedence::kLogical : Precedence::kComparison);
  out_ << (op == Op::kAnd ? " && " : " || ");
  Print(instruction.rhs(), Precedence::kComparison);
}

// Where the target assumes that signed arithmetic never overflows, an operation that must wrap is
// spelled with unsigned operands. A chain of them shares one cast back.
inline bool Printer::NeedsUnsigned(const Instruction& instruction) const {
  constexpr core::Features kCanOverflow = {Op::kNegate, Op::kAdd, Op::kSub, Op::kMul};
  if (!kCanOverflow.Has(instruction.op) || syntax_.signed_arithmetic_wraps) return false;
  const Scalar scalar = ScalarOf(instruction.type);
  if (syntax_.wraps_native_arithmetic) return scalar == Scalar::kI32 || scalar == Scalar::kI64;
  return scalar == Scalar::kI32 && !instruction.Has(core::kNativeArithmetic);
}

void Printer::PrintOnUnsigned(const Instruction& instruction, Precedence needed) {
  if (instruction.op == Op::kNegate) {
    const Parentheses parentheses(out_, Precedence::kAdditive, needed);
    out_ << "0u - ";
    return PrintAsUnsigned(instruction.operand(), Precedence::kMultiplicative);
  }
  const Spelling& spelling = syntax_.spellings[instruction.op];
  const Parentheses parentheses(out_, spelling.precedence, needed);
  const auto [lhs, rhs] = OperandsWithoutSplat(instruction);
  PrintAsUnsigned(lhs, spelling.precedence);
  out_ << spelling.text;
  PrintAsUnsigned(rhs, Tighter(spelling.precedence));
}

void Printer::PrintAsUnsigned(Value value, Precedence needed) {
  if (const std::optional<Instruction> nested = Nested(value); nested && NeedsUnsigned(*nested)) {
    return PrintOnUnsigned(*nested, needed);
  }
  if (value.is_constant() && TypeOf(value) == core::kI32) {
    const int64_t number = module_.constants[value.constant()].as_int();
    if (number >= 0) {
      out_ << static_cast<uint32_t>(number) << 'u';
      return;
    }
  }
  const Scalar scalar = ScalarOf(TypeOf(value)) == Scalar::kI64 ? Scalar::kU64 : Scalar::kU32;
  PrintCall(BitcastFunction(module_.types.WithScalar(TypeOf(value), scalar)), {&value, 1});
}

}  // namespace umber::text
