// Values. The schedule bounds how deep they nest.
#include <array>

#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {
namespace {

using core::Op;
using core::Scalar;
using core::TypeKind;

// An infix operator, or with kPostfix an intrinsic function. With no text, it needs its own code.
struct Spelling {
  Op op;
  std::string_view text;
  Precedence precedence = Precedence::kPostfix;
};

constexpr Spelling kSpellingList[] = {
    {Op::kAdd, " + ", Precedence::kAdditive},
    {Op::kSub, " - ", Precedence::kAdditive},
    {Op::kMul, " * ", Precedence::kMultiplicative},
    {Op::kDiv, " / ", Precedence::kMultiplicative},
    {Op::kRem, " % ", Precedence::kMultiplicative},
    {Op::kShl, " << ", Precedence::kBitwise},
    {Op::kShr, " >> ", Precedence::kBitwise},
    {Op::kAnd, " & ", Precedence::kBitwise},
    {Op::kOr, " | ", Precedence::kBitwise},
    {Op::kXor, " ^ ", Precedence::kBitwise},
    {Op::kEqual, " == ", Precedence::kComparison},
    {Op::kNotEqual, " != ", Precedence::kComparison},
    {Op::kLess, " < ", Precedence::kComparison},
    {Op::kLessEqual, " <= ", Precedence::kComparison},
    {Op::kGreater, " > ", Precedence::kComparison},
    {Op::kGreaterEqual, " >= ", Precedence::kComparison},
    {Op::kScale, " * ", Precedence::kMultiplicative},
    {Op::kMatrixAdd, " + ", Precedence::kAdditive},
    {Op::kMatrixSub, " - ", Precedence::kAdditive},
    {Op::kTranspose, "transpose"},
    {Op::kDeterminant, "determinant"},
    {Op::kAbs, "abs"},
    {Op::kAcos, "acos"},
    {Op::kAll, "all"},
    {Op::kAny, "any"},
    {Op::kAsin, "asin"},
    {Op::kAtan, "atan"},
    {Op::kAtan2, "atan2"},
    {Op::kCeil, "ceil"},
    {Op::kClamp, "clamp"},
    {Op::kCos, "cos"},
    {Op::kCosh, "cosh"},
    {Op::kCross, "cross"},
    {Op::kDegrees, "degrees"},
    {Op::kDistance, "distance"},
    {Op::kDot, "dot"},
    {Op::kExp, "exp"},
    {Op::kExp2, "exp2"},
    {Op::kFaceForward, "faceforward"},
    {Op::kFloor, "floor"},
    {Op::kFma, "mad"},
    {Op::kFract, "frac"},
    {Op::kInverseSqrt, "rsqrt"},
    {Op::kIsInf, "isinf"},
    {Op::kIsNan, "isnan"},
    {Op::kLength, "length"},
    {Op::kLog, "log"},
    {Op::kLog2, "log2"},
    {Op::kMax, "max"},
    {Op::kMaxNumber, "max"},
    {Op::kMin, "min"},
    {Op::kMinNumber, "min"},
    {Op::kMix, "lerp"},
    {Op::kNormalize, "normalize"},
    {Op::kPow, "pow"},
    {Op::kRadians, "radians"},
    {Op::kReflect, "reflect"},
    {Op::kRefract, "refract"},
    {Op::kRound, "round"},
    {Op::kSaturate, "saturate"},
    {Op::kSin, "sin"},
    {Op::kSinh, "sinh"},
    {Op::kSmoothstep, "smoothstep"},
    {Op::kSqrt, "sqrt"},
    {Op::kStep, "step"},
    {Op::kTan, "tan"},
    {Op::kTanh, "tanh"},
    {Op::kTrunc, "trunc"},
    {Op::kCountOneBits, "countbits"},
    {Op::kFirstLeadingBit, "firstbithigh"},
    {Op::kFirstTrailingBit, "firstbitlow"},
    {Op::kReverseBits, "reversebits"},
    {Op::kStorageBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {Op::kTextureBarrier, "DeviceMemoryBarrierWithGroupSync"},
    {Op::kWorkgroupBarrier, "GroupMemoryBarrierWithGroupSync"},
    {Op::kDpdx, "ddx"},
    {Op::kDpdxCoarse, "ddx_coarse"},
    {Op::kDpdxFine, "ddx_fine"},
    {Op::kDpdy, "ddy"},
    {Op::kDpdyCoarse, "ddy_coarse"},
    {Op::kDpdyFine, "ddy_fine"},
    {Op::kFwidth, "fwidth"},
    {Op::kSubgroupAdd, "WaveActiveSum"},
    {Op::kSubgroupAll, "WaveActiveAllTrue"},
    {Op::kSubgroupAnd, "WaveActiveBitAnd"},
    {Op::kSubgroupAny, "WaveActiveAnyTrue"},
    {Op::kSubgroupBallot, "WaveActiveBallot"},
    {Op::kSubgroupBroadcast, "WaveReadLaneAt"},
    {Op::kSubgroupBroadcastFirst, "WaveReadLaneFirst"},
    {Op::kSubgroupMax, "WaveActiveMax"},
    {Op::kSubgroupMin, "WaveActiveMin"},
    {Op::kSubgroupMul, "WaveActiveProduct"},
    {Op::kSubgroupOr, "WaveActiveBitOr"},
    {Op::kSubgroupXor, "WaveActiveBitXor"},
    {Op::kSubgroupElect, "WaveIsFirstLane"},
    {Op::kSubgroupExclusiveAdd, "WavePrefixSum"},
    {Op::kSubgroupExclusiveMul, "WavePrefixProduct"},
    {Op::kSubgroupShuffle, "WaveReadLaneAt"},
    {Op::kSubgroupAllEqual, "WaveActiveAllEqual"},
    {Op::kSubgroupCountBits, "WaveActiveCountBits"},
    {Op::kSubgroupExclusiveCountBits, "WavePrefixCountBits"},
    {Op::kSubgroupMatch, "WaveMatch"},
    {Op::kSubgroupPartitionedAdd, "WaveMultiPrefixSum"},
    {Op::kSubgroupPartitionedMul, "WaveMultiPrefixProduct"},
    {Op::kSubgroupPartitionedAnd, "WaveMultiPrefixBitAnd"},
    {Op::kSubgroupPartitionedOr, "WaveMultiPrefixBitOr"},
    {Op::kSubgroupPartitionedXor, "WaveMultiPrefixBitXor"},
    {Op::kQuadBroadcast, "QuadReadLaneAt"},
    {Op::kQuadSwapDiagonal, "QuadReadAcrossDiagonal"},
    {Op::kQuadSwapX, "QuadReadAcrossX"},
    {Op::kQuadSwapY, "QuadReadAcrossY"},
    {Op::kIsResident, "CheckAccessFullyMapped"},
    {Op::kIsHelper, "IsHelperLane"},
    {Op::kAttributeAtCentroid, "EvaluateAttributeCentroid"},
    {Op::kAttributeAtSample, "EvaluateAttributeAtSample"},
    {Op::kAttributeAtOffset, "EvaluateAttributeSnapped"},
    {Op::kAttributeAtVertex, "GetAttributeAtVertex"},
    {kAsDouble, "asdouble"},
    {kF16ToF32, "f16tof32"},
    {kF32ToF16, "f32tof16"},
    {kLaneCount, "WaveGetLaneCount"},
    {kLaneIndex, "WaveGetLaneIndex"},
};

constexpr std::array<Spelling, core::kOpCount> kSpellings = [] {
  std::array<Spelling, core::kOpCount> by_op = {};
  for (const Spelling& spelling : kSpellingList) by_op[Index(spelling.op)] = spelling;
  return by_op;
}();

constexpr core::Features kBitCounts = {Op::kCountOneBits, Op::kFirstLeadingBit,
                                       Op::kFirstTrailingBit};

// By BarrierFlags. One that only waits also orders workgroup memory.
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

constexpr Precedence Tighter(Precedence precedence) {
  return static_cast<Precedence>(Index(precedence) + 1);
}

// What an operator's operands need. Only arithmetic chains to the left without parentheses.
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

// It runs for every operand. Each call is its last step, so it needs no stack frame.
void Printer::Print(Value value, Precedence needed) {
  while (value.is_local()) {
    const Slot& slot = schedule_[value.local()];
    if (slot.placement > Placement::kAlias || slot.placement == Placement::kUnused) break;
    if (slot.placement == Placement::kAlias) {
      value = slot.handle;
    } else if (body_->op(value.local()) == Op::kLoad) {
      value = (*body_)[value.local()].pointer();
    } else {
      return PrintNested(value.local(), needed);
    }
  }
  return value.is_constant() ? PrintConstant(value.constant(), needed) : PrintName(value);
}

[[gnu::noinline]] void Printer::PrintName(Value value) {
  out_ << (value.is_local() ? LocalName(value.local()) : global_names_.Get(value.global()));
}

[[gnu::noinline]] void Printer::PrintNested(uint32_t position, Precedence needed) {
  PrintExpression((*body_)[position], needed);
}

void Printer::PrintTyped(Value value, Precedence needed) {
  if (!value.is_constant() || module_.constants.TypeOf(value.constant()) != core::kI32) {
    return Print(value, needed);
  }
  out_ << "int(";
  PrintInt(module_.constants[value.constant()].as_int());
  out_ << ')';
}

void Printer::PrintInitializer(Value value) {
  if (value.is_constant()) return PrintConstantInitializer(value.constant());
  Print(value);
}

void Printer::PrintArguments(std::span<const Value> arguments) {
  out_ << '(';
  for (const Value& argument : arguments) {
    if (&argument != arguments.data()) out_ << ", ";
    Print(argument);
  }
  out_ << ')';
}

// An intrinsic's arguments choose its overload.
void Printer::PrintCall(std::string_view function, std::span<const Value> arguments) {
  out_ << function << '(';
  for (const Value& argument : arguments) {
    if (&argument != arguments.data()) out_ << ", ";
    PrintTyped(argument);
  }
  out_ << ')';
}

void Printer::PrintCast(TypeId type, Value value, Precedence needed) {
  const Parentheses parentheses(out_, Precedence::kUnary, needed);
  out_ << '(';
  PrintType(type);
  out_ << ')';
  Print(value, Precedence::kUnary);
}

void Printer::PrintExpression(const Instruction& instruction, Precedence needed) {
  const Spelling& spelling = kSpellings[Index(instruction.op)];
  if (spelling.text.empty()) return PrintSpecial(instruction, needed);
  if (spelling.precedence != Precedence::kPostfix) return PrintOperator(instruction, needed);
  PrintIntrinsic(spelling.text, instruction, needed);
}

// Not inlined, so that the commoner expressions above need no stack frame.
[[gnu::noinline]] void Printer::PrintIntrinsic(std::string_view name,
                                               const Instruction& instruction, Precedence needed) {
  if (IsSubgroupOp(instruction.op) || core::Features{kLaneCount, kLaneIndex}.Has(instruction.op)) {
    RequireShaderModel(HlslShaderModel::k6_0, "a subgroup operation");
  }
  if (instruction.op == Op::kIsHelper) RequireShaderModel(HlslShaderModel::k6_0, name);
  if (instruction.op == Op::kAttributeAtVertex) RequireShaderModel(HlslShaderModel::k6_1, name);
  // HLSL's bit counts give uints, whatever they count in, and only its `fma` is fused.
  const uint32_t width = BitWidth(ScalarOf(instruction.type));
  if (width != 32 && kBitCounts.Has(instruction.op)) {
    const Parentheses parentheses(out_, Precedence::kUnary, needed);
    out_ << '(';
    PrintType(instruction.type);
    out_ << ')';
    return PrintCall(name, instruction.operands);
  }
  PrintCall(width == 64 && instruction.op == Op::kFma ? "fma" : name, instruction.operands);
}

void Printer::PrintSpecial(const Instruction& instruction, Precedence needed) {
  switch (instruction.op) {
    case Op::kLoad:
    case Op::kBufferContents:
    case Op::kCopyLogical: return Print(instruction.operand(), needed);
    case Op::kBarrier: return PrintCall(kBarriers[instruction.operand().literal()], {});
    case Op::kAccess:
    case Op::kExtract:
    case Op::kIndex: return PrintPath(instruction);
    case Op::kSwizzle:
      // A long vector has no swizzles, and a reader makes one only to truncate it.
      if (!IsFixed(TypeOf(instruction.base())))
        return PrintCast(instruction.type, instruction.base(), needed);
      Print(instruction.base(), Precedence::kPostfix);
      out_ << '.';
      for (const Value lane : instruction.indices()) out_ << kLanes[lane.literal()];
      return;
    case Op::kCall:
      out_ << function_names_[instruction.callee()];
      return PrintArguments(instruction.call_arguments());
    case Op::kConstruct: return PrintConstruct(instruction);
    case Op::kSplat: return PrintCast(instruction.type, instruction.operand(), needed);
    case Op::kConvert:
    case Op::kMatrixConvert:
      PrintType(instruction.type);
      return PrintCall("", instruction.operands);
    case Op::kBitcast: return PrintCall(BitcastFunction(instruction.type), instruction.operands);
    case Op::kSelect: return PrintSelect(instruction, needed);
    case Op::kNegate:
    case Op::kNot: return PrintPrefix(instruction, needed);
    case Op::kMatrixMul: return PrintCall("mul", {{instruction.rhs(), instruction.lhs()}});
    case Op::kSign:  // HLSL's gives integers.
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
    default: break;
  }
  if (instruction.op == kBufferLoad) return PrintBufferLoad(instruction);
  if (instruction.op == kBufferStore) return PrintBufferStore(instruction);
  if (instruction.op == kConstantLoad) return PrintConstantLoad(instruction);
  if (core::Features{kAppend, kConsume, kIncrementCounter, kDecrementCounter}.Has(instruction.op)) {
    return PrintMethodCall(module_.InfoOf(instruction.op).name, instruction);
  }
  if (Is(instruction.op, core::ops::kRayQuery)) {
    return PrintRayQuery(instruction);
  }
  RefuseUnimplemented(instruction.op);
}

void Printer::PrintConstruct(const Instruction& instruction) {
  if (!module_.types[instruction.type].aggregate()) {
    PrintType(instruction.type);
    return PrintArguments(instruction.operands);
  }
  out_ << '{';
  for (const Value& part : instruction.operands) {
    if (&part != instruction.operands.data()) out_ << ", ";
    PrintInitializer(part);
  }
  out_ << '}';
}

void Printer::PrintPath(const Instruction& instruction) {
  TypeId type = Pointee(TypeOf(instruction.base()));
  const bool is_block = !IsFixed(type) && types_[type].is_block;
  if (!is_block) Print(instruction.base(), Precedence::kPostfix);
  for (const Value index : instruction.indices()) {
    const TypeKind kind = module_.types[type].kind;
    uint32_t number = 0;
    if (index.is_local()) {
      const bool diverges =
          instruction.Has(core::kNonUniform) && SpaceOf(instruction.type) == core::Space::kHandle;
      out_ << (diverges ? "[NonUniformResourceIndex(" : "[");
      Print(index);
      out_ << (diverges ? ")]" : "]");
    } else {
      number = index.is_constant() ? static_cast<uint32_t>(module_.constants[index.constant()].bits)
                                   : index.literal();
      if (kind == TypeKind::kStruct) {
        const DeclaredType& declared = DeclareStruct(type);
        out_ << (declared.is_block ? "" : ".") << member_names_[declared.first_member + number];
      } else if (kind == TypeKind::kVector && IsFixed(type)) {
        out_ << '.' << kLanes[number % kLanes.size()];
      } else {
        out_ << '[' << number << ']';
      }
    }
    type = module_.types.Part(type, number);
  }
}

std::string_view Printer::BitcastFunction(TypeId type) {
  const Scalar scalar = ScalarOf(type);
  if (ByteSize(scalar) == 2) {
    Require16BitTypes();
    return IsFloat(scalar) ? "asfloat16" : IsSigned(scalar) ? "asint16" : "asuint16";
  }
  return IsFloat(scalar) ? "asfloat" : IsSigned(scalar) ? "asint" : "asuint";
}

// `?:` evaluates both sides in FXC, but in HLSL 2021 only one, and takes no vector.
void Printer::PrintSelect(const Instruction& instruction, Precedence needed) {
  if (!fxc_) return PrintCall("select", instruction.operands);
  const Parentheses parentheses(out_, Precedence::kAny, needed);
  Print(instruction.condition(), Precedence::kComparison);
  out_ << " ? ";
  PrintTyped(instruction.if_true(), Precedence::kAdditive);
  out_ << " : ";
  PrintTyped(instruction.if_false(), Precedence::kAdditive);
}

void Printer::PrintPrefix(const Instruction& instruction, Precedence needed) {
  if (Wraps(instruction)) return PrintOperator(instruction, needed);
  const Parentheses parentheses(out_, Precedence::kUnary, needed);
  const bool is_bool = ScalarOf(instruction.type) == Scalar::kBool;
  out_ << (instruction.op == Op::kNegate ? '-' : is_bool ? '!' : '~');
  PrintTyped(instruction.operand(), Precedence::kPostfix);
}

// The scalar that fills a vector, if that is known. Otherwise absent.
core::Value Printer::LaneOfSplat(Value value) const {
  if (value.is_constant()) {
    const core::Constant constant = module_.constants[value.constant()];
    const bool is_splat = constant.stored == 1 && module_.types[constant.type].scalar_or_vector();
    return is_splat ? constant.elements[0] : Value();
  }
  const std::optional<Instruction> nested = Nested(value);
  return nested && nested->op == Op::kSplat ? nested->operand() : Value();
}

// An operator spreads a scalar over the lanes of its other operand.
std::pair<core::Value, core::Value> Printer::OperandsWithoutSplat(
    const Instruction& instruction) const {
  const Value lhs = instruction.lhs();
  const Value rhs = instruction.rhs();
  if (module_.types[instruction.type].kind != TypeKind::kVector) return {lhs, rhs};
  if (const Value lane = LaneOfSplat(rhs)) return {lhs, lane};
  const bool rhs_has_lanes = instruction.op != Op::kScale;
  if (const Value lane = LaneOfSplat(lhs); lane && rhs_has_lanes) return {lane, rhs};
  return {lhs, rhs};
}

void Printer::PrintOperator(const Instruction& instruction, Precedence needed) {
  if (Wraps(instruction)) {
    out_ << "asint(";
    PrintWrapping(instruction, Precedence::kAny);
    out_ << ')';
    return;
  }
  const Spelling& spelling = kSpellings[Index(instruction.op)];
  const bool is_bitwise = spelling.precedence == Precedence::kBitwise;
  if (is_bitwise && ScalarOf(instruction.type) == Scalar::kBool) {
    return PrintLogical(instruction, needed);
  }
  const Parentheses parentheses(out_, spelling.precedence, needed);
  const Sides sides = SidesOf(spelling.precedence);
  const auto [lhs, rhs] = OperandsWithoutSplat(instruction);
  PrintTyped(lhs, sides.left);
  out_ << spelling.text;
  Print(rhs, sides.right);
}

// The schedule keeps from the right side whatever a short circuit could not skip.
void Printer::PrintLogical(const Instruction& instruction, Precedence needed) {
  const Op op = instruction.op;
  if (op == Op::kXor) {
    return PrintOperator({Op::kNotEqual, 0, instruction.type, instruction.operands}, needed);
  }
  if (!fxc_ && instruction.type != core::kBool) {
    return PrintCall(op == Op::kAnd ? "and" : "or", instruction.operands);
  }
  const Parentheses parentheses(out_, Precedence::kLogical, needed);
  const std::optional<Instruction> left = Nested(instruction.lhs());
  Print(instruction.lhs(), left && left->op == op ? Precedence::kLogical : Precedence::kComparison);
  out_ << (op == Op::kAnd ? " && " : " || ");
  Print(instruction.rhs(), Precedence::kComparison);
}

// DXC assumes that signed arithmetic never overflows, so what must wrap is done on uints.
bool Printer::Wraps(const Instruction& instruction) const {
  const bool can_overflow = instruction.op == Op::kNegate ||
                            core::Features{Op::kAdd, Op::kSub, Op::kMul}.Has(instruction.op);
  return can_overflow && !fxc_ && ScalarOf(instruction.type) == Scalar::kI32 &&
         !module_.from_hlsl();
}

void Printer::PrintWrapping(const Instruction& instruction, Precedence needed) {
  if (instruction.op == Op::kNegate) {
    const Parentheses parentheses(out_, Precedence::kAdditive, needed);
    out_ << "0u - ";
    return PrintAsUnsigned(instruction.operand(), Precedence::kMultiplicative);
  }
  const Spelling& spelling = kSpellings[Index(instruction.op)];
  const Parentheses parentheses(out_, spelling.precedence, needed);
  const auto [lhs, rhs] = OperandsWithoutSplat(instruction);
  PrintAsUnsigned(lhs, spelling.precedence);
  out_ << spelling.text;
  PrintAsUnsigned(rhs, Tighter(spelling.precedence));
}

void Printer::PrintAsUnsigned(Value value, Precedence needed) {
  if (const std::optional<Instruction> nested = Nested(value); nested && Wraps(*nested)) {
    return PrintWrapping(*nested, needed);
  }
  if (value.is_constant() && TypeOf(value) == core::kI32) {
    const int64_t number = module_.constants[value.constant()].as_int();
    if (number >= 0) {
      out_ << static_cast<uint32_t>(number) << 'u';
      return;
    }
  }
  PrintCall("asuint", {&value, 1});
}

}  // namespace umber::hlsl::writer
