// An operand: one tagged word, so that copying, printing and parsing need no code per opcode.
#ifndef UMBER_CORE_IR_VALUE_H_
#define UMBER_CORE_IR_VALUE_H_

#include <cstdint>

#include "base/assert.h"
#include "base/id.h"
#include "core/type/type.h"

namespace umber::core {

enum class ConstId : uint32_t;
enum class GlobalId : uint32_t {};
enum class FunctionId : uint32_t {};

class Value {
 public:
  enum class Kind : uint8_t {
    kLocal,     // The result of the instruction at this position in the same function.
    kConstant,  //
    kGlobal,    // A pointer to the variable.
    kFunction,  // Only as a callee.
    kOverride,  // In a function, only as the operand of kOverrideValue.
    kLiteral,   // A number that is part of the instruction: a component, a member.
    kNone = 7,  // An optional operand that is absent.
  };

  static constexpr uint32_t kIndexBits = 29;

  constexpr Value() = default;
  // NOLINTBEGIN(google-explicit-constructor): an id is a kind of value.
  constexpr Value(ConstId id) : Value(Kind::kConstant, Index(id)) {}
  constexpr Value(GlobalId id) : Value(Kind::kGlobal, Index(id)) {}
  constexpr Value(FunctionId id) : Value(Kind::kFunction, Index(id)) {}
  constexpr Value(OverrideId id) : Value(Kind::kOverride, Index(id)) {}
  // NOLINTEND(google-explicit-constructor)
  static constexpr Value Local(uint32_t position) { return {Kind::kLocal, position}; }
  static constexpr Value Literal(uint32_t number) { return {Kind::kLiteral, number}; }

  constexpr Kind kind() const { return static_cast<Kind>(word_ >> kIndexBits); }
  constexpr uint32_t index() const { return word_ & ((1U << kIndexBits) - 1); }
  constexpr uint32_t word() const { return word_; }

  constexpr explicit operator bool() const { return word_ != kNoneWord; }
  constexpr bool is_local() const { return word_ < 1U << kIndexBits; }
  constexpr bool is_constant() const { return kind() == Kind::kConstant; }
  constexpr bool is_global() const { return kind() == Kind::kGlobal; }
  constexpr bool is_override() const { return kind() == Kind::kOverride; }

  constexpr uint32_t local() const { return As(Kind::kLocal); }
  constexpr ConstId constant() const { return ConstId{As(Kind::kConstant)}; }
  constexpr GlobalId global() const { return GlobalId{As(Kind::kGlobal)}; }
  constexpr FunctionId function() const { return FunctionId{As(Kind::kFunction)}; }
  constexpr OverrideId override_id() const { return OverrideId{As(Kind::kOverride)}; }
  constexpr uint32_t literal() const { return As(Kind::kLiteral); }

  friend constexpr bool operator==(Value, Value) = default;

 private:
  static constexpr uint32_t kNoneWord = ~uint32_t{0};

  constexpr Value(Kind kind, uint32_t index) : word_(Index(kind) << kIndexBits | index) {
    UMBER_ASSERT(index >> kIndexBits == 0);
  }

  constexpr uint32_t As(Kind expected) const {
    UMBER_ASSERT(kind() == expected);
    return word_ - (Index(expected) << kIndexBits);
  }

  uint32_t word_ = kNoneWord;
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_VALUE_H_
