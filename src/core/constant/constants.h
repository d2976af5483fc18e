// A module's interned constants: equal type and bits give an equal id. A composite whose elements
// are all the same stores one, so the zero of a huge array is as small as any other constant.
#ifndef UMBER_CORE_CONSTANT_CONSTANTS_H_
#define UMBER_CORE_CONSTANT_CONSTANTS_H_

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/intern_index.h"
#include "base/overlay.h"
#include "core/type/types.h"

namespace umber::core {

enum class ConstId : uint32_t { kFalse, kTrue };

struct Constant {
  TypeId type = kVoid;
  // Elements stored: none in a scalar, and one where that one fills the composite.
  uint32_t stored : 31 = 0;
  uint32_t zero : 1 = 0;  // Every bit is zero, so -0.0 is not.
  union {
    // A bool as 0 or 1, an integer extended to 64 bits, or a float of any width as a double.
    uint64_t bits = 0;
    const ConstId* elements;  // These never move.
  };

  bool as_bool() const { return bits != 0; }
  int64_t as_int() const { return static_cast<int64_t>(bits); }
  double as_float() const { return std::bit_cast<double>(bits); }
};

// The bools, then the small values of u32, i32 and AbstractInt, have fixed ids.
inline constexpr uint32_t kSmallIntegers = 16;
inline constexpr uint32_t kFixedConstantCount = 2 + 3 * kSmallIntegers;
extern const std::array<Constant, kFixedConstantCount> kFixedConstants;

class Constants {
 public:
  explicit Constants(const Types& types, const Constants* frozen = nullptr);

  // By value, so that it survives the making of more constants.
  Constant operator[](ConstId id) const { return Entry(id); }
  TypeId TypeOf(ConstId id) const { return Entry(id).type; }

  // One past the largest id.
  uint32_t size() const { return kFixedConstantCount + constants_.size(); }

  // The value must be one that the type represents exactly.
  ConstId FromBits(Scalar scalar, uint64_t bits);
  ConstId Int(Scalar scalar, int64_t value) { return FromBits(scalar, value); }
  ConstId Float(Scalar scalar, double value) {
    return FromBits(scalar, std::bit_cast<uint64_t>(value));
  }
  ConstId U32(uint32_t value) {
    return value < kSmallIntegers ? ConstId{2 + value} : FromBits(Scalar::kU32, value);
  }
  static ConstId Bool(bool value) { return value ? ConstId::kTrue : ConstId::kFalse; }

  // One element for each component, column, array element or member.
  ConstId Composite(TypeId type, std::span<const ConstId> elements);
  // A vector, matrix or array that repeats one element. For a scalar type, the element itself.
  ConstId Splat(TypeId type, ConstId element);
  ConstId Zero(TypeId type);
  // A scalar, or a vector with the number in each component. It must fit the type's scalar.
  ConstId Number(TypeId type, double number);

  // A scalar is its own every element, which lets component-wise code treat it as a vector.
  ConstId Element(ConstId id, uint32_t index) const {
    const Constant& constant = Entry(id);
    if (constant.stored == 0) return id;
    return constant.elements[constant.stored == 1 ? 0 : index];
  }

 private:
  const Constant& Entry(ConstId id) const {
    return Index(id) < kFixedConstantCount ? kFixedConstants[Index(id)]
                                           : constants_[Index(id) - kFixedConstantCount];
  }

  const Types& types_;
  OverlayVector<Constant> constants_;
  InternIndex index_;
  Arena arena_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_CONSTANT_CONSTANTS_H_
