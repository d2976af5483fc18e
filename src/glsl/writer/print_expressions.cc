// The expressions that GLSL spells in its own way.
#include <utility>

#include "core/ir/simplify.h"
#include "glsl/writer/printer.h"

namespace umber::glsl::writer {
namespace {

// Indexed by BarrierFlags. A barrier that only waits also orders workgroup memory.
constexpr std::string_view kBarriers[] = {
    "memoryBarrierShared()",
    "memoryBarrierShared()",
    "memoryBarrier()",
    "memoryBarrier()",
    "memoryBarrierShared(); barrier()",
    "memoryBarrierShared(); barrier()",
    "memoryBarrier(); barrier()",
    "memoryBarrier(); barrier()",
};

// Empty for any other opcode.
std::string_view VectorComparison(Op op) {
  switch (op) {
    case Op::kEqual: return "equal";
    case Op::kNotEqual: return "notEqual";
    case Op::kLess: return "lessThan";
    case Op::kLessEqual: return "lessThanEqual";
    case Op::kGreater: return "greaterThan";
    case Op::kGreaterEqual: return "greaterThanEqual";
    case Op::kNot: return "not";
    default: return {};
  }
}

Extension ExtensionOfSubgroupCall(Op op) {
  switch (op) {
    case Op::kSubgroupElect: return Extension::kSubgroupBasic;
    case Op::kSubgroupAll:
    case Op::kSubgroupAny:
    case Op::kSubgroupAllEqual: return Extension::kSubgroupVote;
    case Op::kSubgroupBallot:
    case Op::kSubgroupBroadcastFirst:
    case Op::kSubgroupCountBits:
    case Op::kSubgroupExclusiveCountBits: return Extension::kSubgroupBallot;
    case Op::kSubgroupBroadcast:
    case Op::kSubgroupShuffle:
    case Op::kSubgroupShuffleXor: return Extension::kSubgroupShuffle;
    case Op::kSubgroupShuffleDown:
    case Op::kSubgroupShuffleUp: return Extension::kSubgroupShuffleRelative;
    default:
      return Is(op, core::ops::kQuad) ? Extension::kSubgroupQuad : Extension::kSubgroupArithmetic;
  }
}

// What an opcode that the printer has no form for belongs to.
std::string_view FeatureOf(Op op) {
  if (Is(op, core::ops::kRayQuery)) return "a ray query";
  if (IsSubgroupOp(op)) return "a partitioned subgroup operation";
  switch (op) {
    case Op::kBeginInterlock:
    case Op::kEndInterlock: return "a rasterizer-ordered view";
    case Op::kDereference:
    case Op::kConvertAddress: return "a buffer's address";
    case Op::kIsResident: return "a texel's residency";
    case Op::kAttributeAtVertex: return "an input's value at a vertex";
    case Op::kPrint: return "'printf'";
    case Op::kSpirv: return "inline SPIR-V";
    default: return "this operation";
  }
}

}  // namespace

void Printer::PrintAs(Scalar scalar, Value value) {
  const TypeId from = TypeOf(value);
  const TypeId to = module_.types.WithScalar(from, scalar);
  if (from == to) return Print(value);
  if (value.is_constant() && to == core::kI32 &&
      module_.constants[value.constant()].bits <= INT32_MAX) {
    return PrintInt(module_.constants[value.constant()].as_int());
  }
  PrintType(to);
  PrintCall("", {&value, 1});
}

// Opens a call that only makes a value `highp`. In GLSL ES an operation is no more precise than its
// operands, and some built-in functions and variables give less.
void Printer::BeginWidening(TypeId type) {
  if (!es_) {
    out_ << '(';
    return;
  }
  if (!widening_) widening_ = names_.AddGlobal(Symbol::kNone, "to_highp");
  if (!std::exchange(forms_[type].has_widening, true)) {
    const size_t start = out_.size();
    out_ << '\n';
    PrintVariable(type, widening_, 0);
    out_ << '(';
    PrintType(type);
    out_ << " x) { return x; }\n";
    MoveToDeclarations(start);
  }
  out_ << widening_ << '(';
}

void Printer::PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) {
  switch (call.op) {
    case Op::kBitcast: return PrintBitcast(call);
    case Op::kBufferContents: return PrintBuffer(call);
    case Op::kClamp: return PrintClamp(call);
    case Op::kAll:
    case Op::kAny:
      if (TypeOf(call.operand()) == core::kBool) return Print(call.operand(), needed);
      break;
    case Op::kFma: {
      if (ScalarOf(call.type) == Scalar::kF64) break;  // Only these must be fused.
      const Parentheses parentheses(out_, Precedence::kAdditive, needed);
      Print(call.argument(0), Precedence::kMultiplicative);
      out_ << " * ";
      Print(call.argument(1), Precedence::kUnary);
      out_ << " + ";
      return Print(call.argument(2), Precedence::kMultiplicative);
    }
    case Op::kCountOneBits:
    case Op::kFirstLeadingBit:
    case Op::kFirstTrailingBit:
    case Op::kUnpack2x16Float: {
      const bool is_unsigned = IsUnsigned(ScalarOf(call.type));  // The counts are ints.
      BeginWidening(call.type);
      if (is_unsigned) PrintType(call.type);
      out_ << (is_unsigned ? "(" : "");
      PrintCall(name, call.operands);
      out_ << (is_unsigned ? "))" : ")");
      return;
    }
    case Op::kExtractBits:
    case Op::kInsertBits:
      out_ << name << '(';
      for (size_t i = 0; i < call.operands.size(); ++i) {
        if (i != 0) out_ << ", ";
        i + 2 < call.operands.size() ? Print(call.operands[i])
                                     : PrintAs(Scalar::kI32, call.operands[i]);
      }
      out_ << ')';
      return;
    case Op::kDpdxCoarse:
    case Op::kDpdyCoarse:
    case Op::kFwidthCoarse:
      if (es_) name.remove_suffix(std::string_view("Coarse").size());
      break;
    case Op::kDpdxFine:
    case Op::kDpdyFine:
    case Op::kFwidthFine:
      if (es_) Lacks("a fine derivative");
      break;
    default:
      if (IsAtomicOp(call.op) || call.op == kAtomicCompSwap) return PrintAtomic(name, call);
      if (IsSubgroupOp(call.op)) return PrintSubgroupCall(name, call);
  }
  out_ << name;
  PrintArguments(call.operands);
}

// Mesa ignores the swizzle in `buffer.v.zyx[i]`, but not in `vec3(buffer.v.zyx)[i]`.
void Printer::PrintPart(const Instruction& path) {
  const std::optional<Instruction> base =
      path.op == Op::kIndex ? Nested(path.base()) : std::nullopt;
  if (!base || base->op != Op::kSwizzle) return PrintPath(path);
  PrintType(base->type);
  PrintArguments(path.operands.first(1));
  out_ << '[';
  Print(path.argument(1));
  out_ << ']';
}

// NVIDIA's driver transposes a `row_major` matrix that goes straight into a struct or an array. It
// does not if the matrix has a constructor of its own.
void Printer::PrintConstructorArguments(std::span<const Value> arguments) {
  out_ << (arguments.empty() ? "(0" : "(");
  PrintEach(arguments, [&](Value argument) {
    const std::optional<Instruction> nested = Nested(argument);
    const bool is_copy = nested && nested->op == Op::kCopyLogical;
    const core::Type source = module_.types[TypeOf(is_copy ? nested->operand() : argument)];
    const bool is_matrix = source.kind == TypeKind::kMatrix && !IsArray(source);
    if (!is_matrix || !source.Has(core::kHasRowMajor)) return Print(argument);
    PrintType(TypeOf(argument));
    PrintArguments({&argument, 1});
  });
  out_ << ')';
}

void Printer::PrintSpecial(const Instruction& instruction, Precedence /*needed*/) {
  const Op op = instruction.op;
  switch (op) {
    case Op::kSplat:
    case Op::kConstruct:
      PrintType(instruction.type);
      return PrintConstructorArguments(instruction.operands);
    // `?:` would skip a side, in which a derivative may nest.
    case Op::kSelect:
      return PrintCall("mix",
                       {{instruction.if_false(), instruction.if_true(), instruction.condition()}});
    case Op::kSaturate:
      out_ << "clamp(";
      Print(instruction.operand());
      out_ << ", 0.0, 1.0)";
      return;
    case Op::kAnd:
    case Op::kOr:
      PrintType(instruction.type);
      out_ << '(';
      PrintAs(Scalar::kU32, instruction.lhs());
      out_ << (op == Op::kAnd ? " & " : " | ");
      PrintAs(Scalar::kU32, instruction.rhs());
      out_ << ')';
      return;
    case Op::kArrayLength:
      out_ << "uint(";
      Print(instruction.pointer());
      out_ << ".length())";
      return;
    case Op::kBufferCounter: return PrintBuffer(instruction);
    case Op::kBuiltinInput: return PrintBuiltinInput(instruction);
    case Op::kSpecConstant: return PrintSpecializationConstant(instruction.operand().override_id());
    case Op::kBarrier: out_ << kBarriers[instruction.operand().literal()]; return;
    case Op::kIsHelper: out_ << "gl_HelperInvocation"; return;
    case Op::kAttributeAtCentroid:
    case Op::kAttributeAtSample:
    case Op::kAttributeAtOffset: return RefuseUnimplemented(op);
    default: break;
  }
  if (IsTextureOp(op)) return PrintTextureOperation(instruction);
  const std::string_view comparison = VectorComparison(op);
  return comparison.empty() ? Lacks(FeatureOf(op)) : PrintCall(comparison, instruction.operands);
}

void Printer::PrintBuiltinInput(const Instruction& instruction) {
  const BuiltinVariable variable =
      UseBuiltin(static_cast<Builtin>(instruction.operand().literal()), /*is_input=*/true);
  const bool converts = variable.type != instruction.type;
  if (variable.is_narrow) BeginWidening(instruction.type);
  if (converts) PrintType(instruction.type);
  out_ << (converts ? "(" : "") << variable.input << (converts ? ")" : "");
  if (variable.is_narrow) out_ << ')';
}

void Printer::PrintBitcast(const Instruction& cast) {
  const TypeId source = TypeOf(cast.operand());
  const Scalar from = ScalarOf(source);
  const Scalar to = ScalarOf(cast.type);
  if (BitWidth(from) != 32 || BitWidth(to) != 32) {
    // Printing the types refuses those that GLSL lacks.
    const size_t start = out_.size();
    PrintType(source);
    PrintType(cast.type);
    out_.Truncate(start);
    const TypeId words = from == Scalar::kF64 ? cast.type : source;
    if (words != core::kVec2U) return RefuseUnimplemented(cast.op);
    out_ << (from == Scalar::kF64 ? "unpackDouble2x32" : "packDouble2x32");
  } else if (IsFloat(from) == IsFloat(to)) {
    PrintType(cast.type);
  } else if (IsFloat(from)) {
    out_ << (IsSigned(to) ? "floatBitsToInt" : "floatBitsToUint");
  } else {
    out_ << (IsSigned(from) ? "intBitsToFloat" : "uintBitsToFloat");
  }
  PrintArguments(cast.operands);
}

// GLSL's `clamp` is undefined where the low bound is above the high one.
void Printer::PrintClamp(const Instruction& call) {
  if (AreOrdered(module_, call.argument(1), call.argument(2))) {
    return PrintCall("clamp", call.operands);
  }
  PrintCall("min(max", call.operands.first(2));
  PrintMore({call.argument(2)});
  out_ << ')';
}

void Printer::PrintAtomic(std::string_view name, const Instruction& call) {
  const Value pointer = call.pointer();
  const bool is_texel = SpaceOf(TypeOf(pointer)) == Space::kTexel;
  if (IsFloat(ScalarOf(TypeOf(call.stored_value()))) &&
      (!is_texel || call.op != Op::kAtomicExchange)) {
    return Lacks("an atomic operation on a float");
  }
  if (!is_texel) return PrintCall(name, call.operands);
  Require(Extension::kImageAtomic);
  out_ << "imageA";
  PrintCall(name.substr(1), call.operands);
}

void Printer::PrintSubgroupCall(std::string_view name, const Instruction& call) {
  Require(ExtensionOfSubgroupCall(call.op));
  if (call.op == Op::kSubgroupCountBits || call.op == Op::kSubgroupExclusiveCountBits) {
    out_ << name << '(';
    PrintCall("subgroupBallot", call.operands);
    out_ << ')';
    return;
  }
  if (call.operands.size() != 2) return PrintCall(name, call.operands);
  // A quad's broadcast takes only a constant.
  const bool shuffles = call.op == Op::kQuadBroadcast && !call.rhs().is_constant();
  if (shuffles) Require(Extension::kSubgroupShuffle);
  out_ << (shuffles ? "subgroupShuffle" : name) << '(';
  Print(call.lhs());
  out_ << (shuffles ? ", (gl_SubgroupInvocationID & ~3u) + (" : ", ");
  PrintAs(Scalar::kU32, call.rhs());
  out_ << (shuffles ? "))" : ")");
}

}  // namespace umber::glsl::writer
