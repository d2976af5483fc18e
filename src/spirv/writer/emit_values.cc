// The operations on values that need more than a row in encoding_table.h.
#include "core/ir/simplify.h"
#include "core/transform/pass_tools.h"
#include "spirv/writer/emitter.h"
#include "spirv/writer/encoding_table.h"

namespace umber::spirv::writer {
namespace {

Scalar UnsignedOfWidth(uint32_t bits) {
  if (bits == 32) return Scalar::kU32;
  return bits == 16 ? Scalar::kU16 : Scalar::kU64;
}

std::optional<spv::GroupOperation> GroupOperationOf(Op op) {
  using enum Op;
  constexpr core::Features kReductions = {kSubgroupAdd, kSubgroupMul,      kSubgroupMin,
                                          kSubgroupMax, kSubgroupAnd,      kSubgroupOr,
                                          kSubgroupXor, kSubgroupCountBits};
  constexpr core::Features kExclusiveScans = {kSubgroupExclusiveAdd, kSubgroupExclusiveMul,
                                              kSubgroupExclusiveCountBits};
  constexpr core::Features kInclusiveScans = {kSubgroupInclusiveAdd, kSubgroupInclusiveMul};
  if (kReductions.Has(op)) return spv::GroupOperation::Reduce;
  if (kExclusiveScans.Has(op)) return spv::GroupOperation::ExclusiveScan;
  if (kInclusiveScans.Has(op)) return spv::GroupOperation::InclusiveScan;
  if (Is(op, core::ops::kPartitioned)) return spv::GroupOperation::PartitionedExclusiveScanNV;
  return std::nullopt;
}

}  // namespace

Id Emitter::EmitValue(const Instruction& instruction) {
  const TypeId type = instruction.type;
  const Id first = IdOf(instruction.operand());
  switch (instruction.op) {
    case Op::kSplat: return EmitSplat(type, first);
    case Op::kConvert: return EmitConvert(type, instruction.operand());
    case Op::kBitcast:
      return TypeOf(instruction.operand()) == type ? first : Add(spv::Op::OpBitcast, type, {first});
    case Op::kConvertAddress:
      return Add(
          ScalarOf(type) == Scalar::kU64 ? spv::Op::OpConvertPtrToU : spv::Op::OpConvertUToPtr,
          type, {first});
    case Op::kDereference:
      return Type(type) == Type(TypeOf(instruction.operand()))
                 ? first
                 : Add(spv::Op::OpBitcast, type, {first});
    case Op::kAttributeAtCentroid:
    case Op::kAttributeAtSample:
    case Op::kAttributeAtOffset: return EmitAttribute(instruction);
    case Op::kIsResident:
      out_.Require(Capability::SparseResidency);
      return Add(spv::Op::OpImageSparseTexelsResident, type, {first});
    case Op::kDot4I8Packed:
    case Op::kDot4U8Packed:
      out_.Require(Capability::DotProduct);
      out_.Require(Capability::DotProductInput4x8BitPacked);
      return Add(instruction.op == Op::kDot4I8Packed ? spv::Op::OpSDot : spv::Op::OpUDot, type,
                 {first, IdOf(instruction.rhs()),
                  Index(spv::PackedVectorFormat::PackedVectorFormat4x8Bit)});
    case Op::kScale:
    case Op::kMatrixMul: return EmitMatrixProduct(instruction);
    case Op::kSaturate:
      return AddGlsl(GLSLstd450NClamp, type,
                     {first, declarations_.Number(type, 0), declarations_.Number(type, 1)});
    case Op::kAll:
    case Op::kAny:
      if (TypeOf(instruction.operand()) == type) return first;
      return Add(OpcodeOf(instruction.op, Scalar::kBool), type, {first});

    // The table has these four for the other scalars.
    case Op::kAbs:
      if (IsUnsigned(ScalarOf(type))) return first;
      // Some drivers take SAbs to be positive, which the lowest integer's is not.
      if (instruction.Has(core::kNativeArithmetic)) return AddGlsl(GLSLstd450SAbs, type, {first});
      return AddGlsl(GLSLstd450SMax, type, {first, Add(spv::Op::OpSNegate, type, {first})});
    case Op::kDot: return EmitIntegerDot(instruction);
    case Op::kRem: {
      // Vulkan leaves OpSRem undefined for negative operands.
      const Id divisor = IdOf(instruction.rhs());
      const Id quotient = Add(spv::Op::OpSDiv, type, {first, divisor});
      return Add(spv::Op::OpISub, type, {first, Add(spv::Op::OpIMul, type, {quotient, divisor})});
    }
    case Op::kClamp: {
      // SClamp and UClamp are undefined where the bounds cross.
      const bool is_signed = IsSigned(ScalarOf(type));
      if (is_optimized_ && AreOrdered(module_, instruction.argument(1), instruction.argument(2))) {
        return AddGlsl(is_signed ? GLSLstd450SClamp : GLSLstd450UClamp, type,
                       {first, IdOf(instruction.argument(1)), IdOf(instruction.argument(2))});
      }
      const Id raised = AddGlsl(is_signed ? GLSLstd450SMax : GLSLstd450UMax, type,
                                {first, IdOf(instruction.argument(1))});
      return AddGlsl(is_signed ? GLSLstd450SMin : GLSLstd450UMin, type,
                     {raised, IdOf(instruction.argument(2))});
    }

    default:
      if (!IsDerivative(instruction.op)) UMBER_UNREACHABLE();
      out_.Require(Capability::DerivativeControl);
      return Add(OpcodeOf(instruction.op, Scalar::kF32), type, {first});
  }
}

Id Emitter::EmitSplat(TypeId type, Id component) {
  const uint32_t components = module_.types[type].count;
  const auto [id, words] = Begin(spv::Op::OpCompositeConstruct, Type(type), components);
  for (uint32_t i = 0; i < components; ++i) words[i] = component;
  return id;
}

Id Emitter::EmitWithLiterals(spv::Op op, const Instruction& instruction, uint32_t base_copies) {
  const Id base = IdOf(instruction.base());
  auto [id, words] = Begin(op, Type(instruction.type), base_copies + instruction.indices().size());
  for (uint32_t i = 0; i < base_copies; ++i) *words++ = base;
  for (const Value index : instruction.indices()) *words++ = index.literal();
  return id;
}

Id Emitter::EmitShuffle(const Instruction& instruction) {
  const Id first = IdOf(instruction.lhs());
  const Id second = IdOf(instruction.rhs());
  auto [id, words] =
      Begin(spv::Op::OpVectorShuffle, Type(instruction.type), instruction.operands.size());
  *words++ = first;
  *words++ = second;
  for (const Value component : instruction.operands.subspan(2)) *words++ = component.literal();
  return id;
}

Id Emitter::EmitConvert(TypeId type, Value value) {
  const TypeId source_type = TypeOf(value);
  const Scalar from = ScalarOf(source_type);
  const Scalar to = ScalarOf(type);
  const Id id = IdOf(value);
  if (from == to) return id;
  if (from == Scalar::kBool) {
    return Add(spv::Op::OpSelect, type,
               {id, declarations_.Number(type, 1), declarations_.Number(type, 0)});
  }
  if (to == Scalar::kBool) {
    return Add(OpcodeOf(Op::kNotEqual, from), type, {id, declarations_.Number(source_type, 0)});
  }
  if (IsFloat(from)) {
    if (IsFloat(to)) return Add(spv::Op::OpFConvert, type, {id});
    return Add(IsSigned(to) ? spv::Op::OpConvertFToS : spv::Op::OpConvertFToU, type, {id});
  }
  if (IsFloat(to)) {
    return Add(IsSigned(from) ? spv::Op::OpConvertSToF : spv::Op::OpConvertUToF, type, {id});
  }
  if (BitWidth(from) == BitWidth(to)) return Add(spv::Op::OpBitcast, type, {id});
  if (IsSigned(from)) return Add(spv::Op::OpSConvert, type, {id});
  // OpUConvert gives only unsigned results.
  const TypeId resized = module_.types.WithScalar(type, UnsignedOfWidth(BitWidth(to)));
  const Id result = Add(spv::Op::OpUConvert, resized, {id});
  return resized == type ? result : Add(spv::Op::OpBitcast, type, {result});
}

Id Emitter::EmitMatrixProduct(const Instruction& instruction) {
  const auto is_matrix = [&](Value value) {
    return module_.types[TypeOf(value)].kind == TypeKind::kMatrix;
  };
  const bool scales = instruction.op == Op::kScale;
  spv::Op op = scales ? spv::Op::OpVectorTimesScalar : spv::Op::OpVectorTimesMatrix;
  if (is_matrix(instruction.lhs())) {
    op = scales ? spv::Op::OpMatrixTimesScalar : spv::Op::OpMatrixTimesVector;
    if (is_matrix(instruction.rhs())) op = spv::Op::OpMatrixTimesMatrix;
  }
  return Add(op, instruction.type, {IdOf(instruction.lhs()), IdOf(instruction.rhs())});
}

Id Emitter::EmitIntegerDot(const Instruction& instruction) {
  const TypeId vector = TypeOf(instruction.lhs());
  const Id products =
      Add(spv::Op::OpIMul, vector, {IdOf(instruction.lhs()), IdOf(instruction.rhs())});
  Id sum = 0;
  for (uint32_t i = 0; i < module_.types[vector].count; ++i) {
    const Id component = Add(spv::Op::OpCompositeExtract, instruction.type, {products, i});
    sum = i == 0 ? component : Add(spv::Op::OpIAdd, instruction.type, {sum, component});
  }
  return sum;
}

// Its operand is a Load of the input.
Id Emitter::EmitAttribute(const Instruction& instruction) {
  out_.Require(Capability::InterpolationFunction);
  const TypeId type = instruction.type;
  const Id input = PointerId((*body_)[instruction.operand().local()].pointer());
  if (instruction.op == Op::kAttributeAtCentroid)
    return AddGlsl(GLSLstd450InterpolateAtCentroid, type, {input});
  if (instruction.op == Op::kAttributeAtSample)
    return AddGlsl(GLSLstd450InterpolateAtSample, type, {input, IdOf(instruction.rhs())});
  const Id offset = Add(
      spv::Op::OpFMul, core::kVec2F,
      {EmitConvert(core::kVec2F, instruction.rhs()), declarations_.Number(core::kVec2F, 1.0 / 16)});
  return AddGlsl(GLSLstd450InterpolateAtOffset, type, {input, offset});
}

Id Emitter::EmitSubgroup(const Instruction& instruction) {
  const Op op = instruction.op;
  const spv::Op opcode = OpcodeOf(op, ScalarOf(instruction.type));
  const bool is_partitioned = Is(op, core::ops::kPartitioned);
  if (is_partitioned || op == Op::kSubgroupMatch) {
    out_.Require(Capability::GroupNonUniformPartitionedNV);
  } else {
    out_.RequireFor(opcode);
  }
  if (op == Op::kSubgroupMatch) return Add(opcode, instruction.type, {IdOf(instruction.operand())});
  uint32_t operands[4] = {declarations_.U32(Index(spv::Scope::Subgroup))};
  uint32_t count = 1;
  if (const auto operation = GroupOperationOf(op)) operands[count++] = Index(*operation);
  if (!instruction.operands.empty()) operands[count++] = IdOf(instruction.operand());

  if (opcode == spv::Op::OpGroupNonUniformBallotBitCount) {
    operands[2] = Add(spv::Op::OpGroupNonUniformBallot, core::kVec4U, {operands[0], operands[2]});
  } else if (is_partitioned) {
    operands[count++] = IdOf(instruction.argument(1));
  } else if (instruction.operands.size() == 2) {
    // The other invocation is unsigned, and stays a constant where it was one.
    const Value other = instruction.argument(1);
    operands[count++] = other.is_constant() ? declarations_.U32(NumberOf(module_, other))
                                            : EmitConvert(core::kU32, other);
  } else if (opcode == spv::Op::OpGroupNonUniformQuadSwap) {
    operands[count++] = declarations_.U32(op == Op::kQuadSwapX ? 0 : op == Op::kQuadSwapY ? 1 : 2);
  }
  return Add(opcode, instruction.type, std::span(operands, count));
}

}  // namespace umber::spirv::writer
