#include "core/constant/constants.h"

#include <algorithm>
#include <vector>

namespace umber::core {
namespace {

constexpr Scalar kFixedIntegers[] = {Scalar::kU32, Scalar::kI32, Scalar::kAbstractInt};

constexpr Constant DescribeScalar(Scalar scalar, uint64_t bits) {
  return {.type = ScalarType(scalar), .zero = bits == 0, .bits = bits};
}

constexpr std::array<Constant, kFixedConstantCount> DescribeFixedConstants() {
  std::array<Constant, kFixedConstantCount> constants = {DescribeScalar(Scalar::kBool, 0),
                                                         DescribeScalar(Scalar::kBool, 1)};
  uint32_t next = 2;
  for (const Scalar scalar : kFixedIntegers) {
    for (uint32_t i = 0; i < kSmallIntegers; ++i) constants[next++] = DescribeScalar(scalar, i);
  }
  return constants;
}

}  // namespace

constinit const std::array<Constant, kFixedConstantCount> kFixedConstants =
    DescribeFixedConstants();

Constants::Constants(const Types& types, const Constants* frozen)
    : types_(types),
      constants_(frozen != nullptr ? &frozen->constants_ : nullptr),
      index_(frozen != nullptr ? &frozen->index_ : nullptr) {}

ConstId Constants::FromBits(Scalar scalar, uint64_t bits) {
  if (bits < kSmallIntegers) {
    if (scalar == Scalar::kBool) return Bool(bits != 0);
    for (uint32_t i = 0; i < std::size(kFixedIntegers); ++i) {
      if (scalar != kFixedIntegers[i]) continue;
      return ConstId{2 + i * kSmallIntegers + static_cast<uint32_t>(bits)};
    }
  }
  const TypeId type = ScalarType(scalar);
  const auto matches = [&](uint32_t other) {
    return constants_[other].type == type && constants_[other].bits == bits;
  };
  const uint32_t next = constants_.size();
  const uint32_t index =
      index_.FindOrInsert(HashMix(index_.seed() + Index(type), bits), matches, next);
  if (index == next) constants_.Add(DescribeScalar(scalar, bits));
  return ConstId{kFixedConstantCount + index};
}

ConstId Constants::Composite(TypeId type, std::span<const ConstId> elements) {
  UMBER_ASSERT(elements.empty() == (types_[type].count == 0));
  if (elements.size() > 1 &&
      std::ranges::all_of(elements, [&](ConstId element) { return element == elements[0]; })) {
    elements = elements.first(1);
  }
  uint64_t hash = index_.seed() + (uint64_t{Index(type)} << 32);
  for (const ConstId element : elements) hash = HashMix(hash, Index(element));
  const auto matches = [&](uint32_t id) {
    const Constant& other = constants_[id];
    return other.type == type &&
           std::ranges::equal(std::span(other.elements, other.stored), elements);
  };
  const uint32_t next = constants_.size();
  const uint32_t index = index_.FindOrInsert(hash, matches, next);
  if (index == next) {
    Constant constant{.type = type, .elements = arena_.Copy(elements).data()};
    constant.stored = elements.size();
    constant.zero = std::ranges::all_of(elements, [&](ConstId id) { return Entry(id).zero; });
    constants_.Add(constant);
  }
  return ConstId{kFixedConstantCount + index};
}

ConstId Constants::Splat(TypeId type, ConstId element) {
  return TypeOf(element) == type ? element : Composite(type, {&element, 1});
}

ConstId Constants::Number(TypeId type, double number) {
  const Scalar scalar = types_[type].scalar;
  return Splat(type,
               IsFloat(scalar) ? Float(scalar, number) : Int(scalar, static_cast<int64_t>(number)));
}

ConstId Constants::Zero(TypeId type) {
  const Type info = types_[type];
  if (info.kind == TypeKind::kScalar) return FromBits(info.scalar, 0);
  if (info.kind != TypeKind::kStruct) return Splat(type, Zero(info.element));

  // Structs can share member types to an exponential total size, so each one's zero is remembered.
  const uint64_t hash = HashMix(~index_.seed(), Index(type));
  const uint32_t known = index_.Find(hash, [&](uint32_t other) {
    return constants_[other].type == type && constants_[other].zero;
  });
  if (known != InternIndex::kAbsent) return ConstId{kFixedConstantCount + known};
  std::vector<ConstId> members;
  members.reserve(info.count);
  for (const Member& member : types_.Members(type)) members.push_back(Zero(member.type));
  const ConstId zero = Composite(type, members);
  index_.Insert(hash, Index(zero) - kFixedConstantCount);
  return zero;
}

}  // namespace umber::core
