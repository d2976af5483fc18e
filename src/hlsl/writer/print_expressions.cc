// The expressions that HLSL spells in its own way.
#include "hlsl/writer/printer.h"
#include "hlsl/writer/spellings.h"

namespace umber::hlsl::writer {
namespace {

constexpr core::Features kBitCounts = {Op::kCountOneBits, Op::kFirstLeadingBit,
                                       Op::kFirstTrailingBit};

// Indexed by BarrierFlags. A barrier that only waits also orders workgroup memory.
constexpr std::string_view kBarriers[] = {
    "GroupMemoryBarrier",
    "GroupMemoryBarrier",
    "DeviceMemoryBarrier",
    "AllMemoryBarrier",
    "GroupMemoryBarrierWithGroupSync",
    "GroupMemoryBarrierWithGroupSync",
    "DeviceMemoryBarrierWithGroupSync",
    "AllMemoryBarrierWithGroupSync",
};

}  // namespace

void Printer::PrintCast(TypeId type, Value value, Precedence needed) {
  const Parentheses parentheses(out_, Precedence::kUnary, needed);
  out_ << '(';
  PrintType(type);
  out_ << ')';
  Print(value, Precedence::kUnary);
}

void Printer::PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) {
  if (IsSubgroupOp(call.op) || call.op == kLaneCount || call.op == kLaneIndex) {
    RequireShaderModel(HlslShaderModel::k6_0, "a subgroup operation");
  }
  if (call.op == Op::kIsHelper) RequireShaderModel(HlslShaderModel::k6_0, name);
  if (call.op == Op::kAttributeAtVertex) RequireShaderModel(HlslShaderModel::k6_1, name);
  // HLSL's bit counts give uints, whatever they count in. Only its `fma` is fused.
  const uint32_t width = BitWidth(ScalarOf(call.type));
  if (width != 32 && kBitCounts.Has(call.op)) {
    const Parentheses parentheses(out_, Precedence::kUnary, needed);
    out_ << '(';
    PrintType(call.type);
    out_ << ')';
    return PrintCall(name, call.operands);
  }
  PrintCall(width == 64 && call.op == Op::kFma ? "fma" : name, call.operands);
}

void Printer::PrintSpecial(const Instruction& instruction, Precedence needed) {
  const Op op = instruction.op;
  if (op == kConstantLoad) return PrintConstantLoad(instruction);
  if (op == kBufferLoad) return PrintBufferLoad(instruction);
  if (op == kBufferStore) return PrintBufferStore(instruction);
  switch (op) {
    case Op::kBarrier: return PrintCall(kBarriers[instruction.operand().literal()], {});
    case Op::kSwizzle:  // A reader swizzles a long vector only to truncate it.
    case Op::kSplat: return PrintCast(instruction.type, instruction.operand(), needed);
    case Op::kAnd: return PrintCall("and", instruction.operands);
    case Op::kOr: return PrintCall("or", instruction.operands);
    case Op::kSelect: return PrintSelect(instruction, needed);
    case Op::kMatrixMul: return PrintCall("mul", {{instruction.rhs(), instruction.lhs()}});
    case Op::kSign:  // HLSL's `sign` gives integers.
      PrintType(instruction.type);
      PrintCall("(sign", instruction.operands);
      out_ << ')';
      return;
    case Op::kTextureSample:
    case Op::kTextureGather:
    case Op::kTextureLevel:
    case Op::kTextureLevelUnclamped:
    case Op::kTextureSamplePosition:
    case Op::kTextureLoad: return PrintTextureRead(instruction);
    case Op::kTexelPointer: return PrintTexel(instruction);
    case Op::kTextureStore: return PrintTextureStore(instruction);
    case Op::kConvertAddress:
    case Op::kDereference: return Refuse(std::string(kNoAddresses));
    default: break;
  }
  if (op == kElementStore) {
    return PrintAssignment(instruction.pointer(), instruction.stored_value());
  }
  if (op == kAppend || op == kConsume) return PrintMethodCall(module_.InfoOf(op).name, instruction);
  if (op == kIncrementCounter || op == kDecrementCounter) {
    out_ << "int(";  // These methods give uints.
    PrintMethodCall(module_.InfoOf(op).name, instruction);
    out_ << ')';
    return;
  }
  if (const PackedIntrinsic* packed = FindPackedIntrinsic(op)) {
    out_ << packed->before;
    PrintTyped(instruction.operand());
    if (instruction.operands.size() == 2) PrintMore({instruction.rhs()});
    out_ << packed->after;
    return;
  }
  if (Is(op, core::ops::kRayQuery)) return PrintRayQuery(instruction);
  RefuseUnimplemented(op);
}

void Printer::PrintNonUniformIndex(const Instruction& access, Value index) {
  if (SpaceOf(access.type) != Space::kHandle) return Print(index);
  PrintCall("NonUniformResourceIndex", {&index, 1});
}

std::string_view Printer::BitcastFunction(TypeId type) {
  const Scalar scalar = ScalarOf(type);
  if (ByteSize(scalar) == 2) {
    Require16BitTypes();
    return IsFloat(scalar) ? "asfloat16" : IsSigned(scalar) ? "asint16" : "asuint16";
  }
  return IsFloat(scalar) ? "asfloat" : IsSigned(scalar) ? "asint" : "asuint";
}

// Before HLSL 2021, `?:` evaluates both sides. Since then it evaluates one, and takes no vectors.
void Printer::PrintSelect(const Instruction& instruction, Precedence needed) {
  if (!IsBefore2021(options_)) return PrintCall("select", instruction.operands);
  const Parentheses parentheses(out_, Precedence::kAny, needed);
  Print(instruction.condition(), Precedence::kComparison);
  out_ << " ? ";
  PrintTyped(instruction.if_true(), Precedence::kAdditive);
  out_ << " : ";
  PrintTyped(instruction.if_false(), Precedence::kAdditive);
}

}  // namespace umber::hlsl::writer
