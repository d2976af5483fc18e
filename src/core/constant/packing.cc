// Operations that reinterpret bits, or pack several components into one word.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/constant/components.h"
#include "core/ir/module.h"

namespace umber::core {
namespace {

uint64_t FromMemoryBits(Scalar scalar, uint64_t bits, EvalStatus& status) {
  if (!IsFloat(scalar)) return Wrap(scalar, bits);
  double value = AsFloat(bits);
  if (scalar == Scalar::kF16) value = FromHalfBits(static_cast<uint16_t>(bits));
  if (scalar == Scalar::kF32) value = std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (!std::isfinite(value)) Fail(status, EvalStatus::kOverflow);
  return AsComponent(value);
}

enum class Encoding : uint8_t { kHalf, kNormalized, kInteger, kClampedInteger };

// How a word's channels stand for components.
struct Channels {
  uint32_t bits;
  Encoding encoding;
  bool is_signed;

  int64_t highest() const { return static_cast<int64_t>(LowMask(bits - (is_signed ? 1 : 0))); }
  int64_t lowest() const { return is_signed ? -highest() - 1 : 0; }
};

Channels ChannelsOf(Op op) {
  switch (op) {
    case Op::kPack2x16Float:
    case Op::kUnpack2x16Float: return {16, Encoding::kHalf, false};
    case Op::kPack2x16Snorm:
    case Op::kUnpack2x16Snorm: return {16, Encoding::kNormalized, true};
    case Op::kPack2x16Unorm:
    case Op::kUnpack2x16Unorm: return {16, Encoding::kNormalized, false};
    case Op::kPack4x8Snorm:
    case Op::kUnpack4x8Snorm: return {8, Encoding::kNormalized, true};
    case Op::kPack4x8Unorm:
    case Op::kUnpack4x8Unorm: return {8, Encoding::kNormalized, false};
    case Op::kDot4I8Packed:
    case Op::kPack4xI8:
    case Op::kUnpack4xI8: return {8, Encoding::kInteger, true};
    case Op::kDot4U8Packed:
    case Op::kPack4xU8:
    case Op::kUnpack4xU8: return {8, Encoding::kInteger, false};
    case Op::kPack4xI8Clamp: return {8, Encoding::kClampedInteger, true};
    case Op::kPack4xU8Clamp: return {8, Encoding::kClampedInteger, false};
    default: UMBER_UNREACHABLE();
  }
}

uint64_t Encode(const Channels& channels, const Constant& component, EvalStatus& status) {
  switch (channels.encoding) {
    case Encoding::kHalf:
      return ToHalfBits(
          AsFloat(ConvertComponent(Scalar::kF32, Scalar::kF16, component.bits, status)));
    case Encoding::kNormalized: {
      const double unit =
          std::fmin(std::fmax(component.as_float(), channels.is_signed ? -1 : 0), 1);
      return static_cast<int64_t>(std::floor(0.5 + unit * static_cast<double>(channels.highest())));
    }
    case Encoding::kInteger: return component.bits;
    case Encoding::kClampedInteger:
      return std::clamp(component.as_int(), channels.lowest(), channels.highest());
  }
  UMBER_UNREACHABLE();
}

uint64_t Decode(const Channels& channels, uint64_t word, uint32_t index, EvalStatus& status) {
  const uint64_t channel = Extend(word >> index * channels.bits, channels.bits, channels.is_signed);
  if (channels.encoding == Encoding::kHalf) return FromMemoryBits(Scalar::kF16, channel, status);
  if (channels.encoding != Encoding::kNormalized) return channel;
  const auto value = static_cast<float>(static_cast<int64_t>(channel));
  return AsComponent(std::max(value / static_cast<float>(channels.highest()), -1.0F));
}

}  // namespace

Evaluated EvaluatePacking(Module& module, Op op, TypeId type, std::span<const ConstId> operands) {
  Constants& constants = module.constants;
  const Channels channels = ChannelsOf(op);
  const uint32_t count = 32 / channels.bits;
  const Scalar scalar = module.types[type].scalar;
  EvalStatus status = EvalStatus::kOk;

  if (Is(op, ops::kUnpacks)) {
    std::array<ConstId, 4> components = {};
    for (uint32_t i = 0; i < count; ++i) {
      components[i] =
          constants.FromBits(scalar, Decode(channels, constants[operands[0]].bits, i, status));
    }
    return {constants.Composite(type, std::span(components).first(count)), status};
  }

  uint64_t word = 0;
  for (uint32_t i = 0; i < count; ++i) {
    if (op == Op::kDot4I8Packed || op == Op::kDot4U8Packed) {
      word += Decode(channels, constants[operands[0]].bits, i, status) *
              Decode(channels, constants[operands[1]].bits, i, status);
    } else {
      const uint64_t channel =
          Encode(channels, constants[constants.Element(operands[0], i)], status);
      word |= (channel & LowMask(channels.bits)) << i * channels.bits;
    }
  }
  return {constants.FromBits(scalar, word), status};
}

Evaluated EvaluateBitcast(Module& module, TypeId type, ConstId operand) {
  Constants& constants = module.constants;
  const Type from = module.types[constants.TypeOf(operand)];
  const Type to = module.types[type];
  UMBER_ASSERT(from.size == to.size);

  // Lower components hold the lower bits. Every scalar is a whole number of 16-bit pieces.
  absl::InlinedVector<uint16_t, 16> pieces;
  for (uint32_t i = 0; i < from.count; ++i) {
    const uint64_t bits = ToMemoryBits(from.scalar, constants[constants.Element(operand, i)].bits);
    for (uint32_t shift = 0; shift < BitWidth(from.scalar); shift += 16) {
      pieces.push_back(static_cast<uint16_t>(bits >> shift));
    }
  }

  EvalStatus status = EvalStatus::kOk;
  absl::InlinedVector<ConstId, 4> components(to.count);
  const uint16_t* next = pieces.data();
  for (ConstId& component : components) {
    uint64_t bits = 0;
    for (uint32_t shift = 0; shift < BitWidth(to.scalar); shift += 16) {
      bits |= uint64_t{*next++} << shift;
    }
    component = constants.FromBits(to.scalar, FromMemoryBits(to.scalar, bits, status));
  }
  return {to.count == 1 ? components[0] : constants.Composite(type, components), status};
}

}  // namespace umber::core
