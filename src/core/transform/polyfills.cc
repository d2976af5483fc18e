#include "core/transform/polyfills.h"

#include <array>

#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"
#include "core/transform/polyfill_tools.h"
#include "core/transform/texture_tools.h"

namespace umber::core {
namespace {

// The reader limits how deeply types nest, and so this recursion.
Value CopyLogical(PassContext& context, Builder& b, TypeId type, Value value) {
  const TypeId source = b.TypeOf(value);
  if (source == type) return value;
  // Only the member that holds a matrix says how it lies in a buffer.
  if (b.types()[type].kind == TypeKind::kMatrix) return b.Add(Op::kCopyLogical, type, {value});
  const FunctionId helper =
      context.Helper({"convert_layout", source, type}, type, [&](Builder& in) {
        const Value from = in.Param(source);
        in.Return(BuildByParts(in, type, [&](Value index) {
          return CopyLogical(context, in, PartTypeAt(in, type, index), PartAt(in, from, index));
        }));
      });
  return b.Call(helper, {value});
}

// Insert or Shuffle.
Value ByComponents(Builder& b, const Instruction& instruction) {
  const Value first = instruction.argument(0);
  const Value second = instruction.argument(1);
  const uint32_t first_count = b.types()[b.TypeOf(first)].count;
  return BuildByParts(b, instruction.type, [&](Value index) {
    const uint32_t component = NumberOf(b, index);
    if (instruction.op == Op::kInsert) {
      return component == instruction.argument(2).literal() ? second : b.Extract(first, component);
    }
    const uint32_t source = instruction.argument(2 + component).literal();
    return source < first_count ? b.Extract(first, source)
                                : b.Extract(second, source - first_count);
  });
}

// Targets leave their own undefined where the low edge is above the high one.
Value Smoothstep(Builder& b, const Instruction& call) {
  const TypeId type = call.type;
  const Value low = call.argument(0);
  const Value ratio =
      b.Add(Op::kDiv, type,
            {b.Binary(Op::kSub, call.argument(2), low), b.Binary(Op::kSub, call.argument(1), low)});
  const Value t = b.Unary(Op::kSaturate, ratio);
  const Value factor =
      b.Binary(Op::kSub, b.Number(type, 3), b.Binary(Op::kMul, b.Number(type, 2), t));
  return b.Binary(Op::kMul, b.Binary(Op::kMul, t, t), factor);
}

// Both searches give all ones for zero.
Value CountZeros(Builder& b, const Instruction& call) {
  const TypeId type = b.types().WithScalar(call.type, Scalar::kU32);
  const Value bits = b.Bitcast(type, call.operand());
  const Value count =
      call.op == Op::kCountLeadingZeros
          ? b.Binary(Op::kSub, b.Number(type, 31), b.Unary(Op::kFirstLeadingBit, bits))
          : b.Binary(Op::kMin, b.Unary(Op::kFirstTrailingBit, bits), b.Number(type, 32));
  return b.Bitcast(call.type, count);
}

constexpr PackedFields kBytes = {4};

Value PackBytes(Builder& b, Value components) {
  std::array<ConstId, 4> weights;
  for (uint32_t i = 0; i < weights.size(); ++i) weights[i] = b.constants().U32(1 << 8 * i);
  const Value bytes = WithNumber(b, Op::kAnd, b.Bitcast(kVec4U, components), 0xff);
  return b.Add(Op::kDot, kU32, {bytes, b.constants().Composite(kVec4U, weights)});
}

Value DotBytes(Builder& b, const Instruction& call) {
  const Scalar scalar = b.types()[call.type].scalar;
  return b.Add(Op::kDot, call.type,
               {kBytes.Split(b, call.lhs(), scalar), kBytes.Split(b, call.rhs(), scalar)});
}

Value SampleClampedToEdge(Builder& b, const Instruction& sample) {
  const Value size = QueryTexture(b, Op::kTextureDimensions, kVec2U, sample.operand());
  const Value low = b.Binary(Op::kDiv, b.Number(kVec2F, 0.5), b.Convert(kVec2F, size));
  const Value high = b.Binary(Op::kSub, b.Number(kVec2F, 1), low);

  TextureOperands operands(sample);
  Value& coordinates = operands[TextureSlot::kCoordinates];
  coordinates = b.Add(Op::kClamp, kVec2F, {coordinates, low, high});
  operands[TextureSlot::kLevel] = b.Number(kF32, 0);
  return b.Add(Op::kTextureSample, sample.type, operands.values(), sample.flags);
}

// The standard pattern for N samples starts at entry N. Other counts give the pixel's centre.
Value SamplePosition(Builder& b, const Instruction& query) {
  // clang-format off
  constexpr int8_t kSixteenths[][2] = {
      {0, 0},
      {0, 0},
      {4, 4}, {-4, -4},
      {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
      {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
      {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
      {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
  };
  // clang-format on
  constexpr uint32_t kCount = std::size(kSixteenths);
  Constants& constants = b.constants();
  std::array<ConstId, kCount> positions;
  for (uint32_t i = 0; i < kCount; ++i) {
    const std::array components = {constants.Number(kF32, kSixteenths[i][0] / 16.0),
                                   constants.Number(kF32, kSixteenths[i][1] / 16.0)};
    positions[i] = constants.Composite(query.type, components);
  }
  const Value table = constants.Composite(b.types().Array(query.type, kCount), positions);

  const Value samples = QueryTexture(b, Op::kTextureNumSamples, kU32, query.operand());
  const Value index = b.AsUnsigned(query.slot(TextureSlot::kSampleIndex));
  const Value known =
      b.Add(Op::kAnd, kBool,
            {b.Binary(Op::kLess, index, samples), b.Binary(Op::kLess, samples, b.U32(kCount))});
  return b.Add(Op::kIndex, query.type,
               {table, b.Select(known, b.Binary(Op::kAdd, samples, index), b.U32(0))});
}

Value LoadBetweenBarriers(Builder& b, const Instruction& load) {
  const bool is_atomic = b.types()[Pointee(b.TypeOf(load.pointer()))].kind == TypeKind::kAtomic;
  b.Add(Op::kWorkgroupBarrier);
  const Value value = b.AddAs(is_atomic ? Op::kAtomicLoad : Op::kLoad, load);
  b.Add(Op::kWorkgroupBarrier);
  return value;
}

}  // namespace

Replacement Polyfill(Rewriter& b, const Instruction& instruction) {
  const Value first = instruction.operand();
  switch (instruction.op) {
    case Op::kInsert:
    case Op::kShuffle: return ByComponents(b, instruction);
    case Op::kCopyLogical: return CopyLogical(b.context(), b, instruction.type, first);
    case Op::kMatrixAdd: return ApplyByParts(b, Op::kAdd, instruction);
    case Op::kMatrixSub: return ApplyByParts(b, Op::kSub, instruction);
    case Op::kMatrixConvert: return ApplyByParts(b, Op::kConvert, instruction);
    case Op::kSmoothstep: return Smoothstep(b, instruction);
    case Op::kCountLeadingZeros:
    case Op::kCountTrailingZeros: return CountZeros(b, instruction);
    case Op::kDot4I8Packed:
    case Op::kDot4U8Packed: return DotBytes(b, instruction);
    case Op::kPack4xI8:
    case Op::kPack4xU8: return PackBytes(b, first);
    case Op::kPack4xI8Clamp:
      return PackBytes(
          b, b.Add(Op::kClamp, kVec4I, {first, b.Number(kVec4I, -128), b.Number(kVec4I, 127)}));
    case Op::kPack4xU8Clamp: return PackBytes(b, b.Binary(Op::kMin, first, b.Number(kVec4U, 255)));
    case Op::kUnpack4xI8:
    case Op::kUnpack4xU8: return kBytes.Split(b, first, b.types()[instruction.type].scalar);
    case Op::kTextureSampleClampToEdge: return SampleClampedToEdge(b, instruction);
    case Op::kTextureSamplePosition: return SamplePosition(b, instruction);
    case Op::kWorkgroupUniformLoad: return LoadBetweenBarriers(b, instruction);
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::core
