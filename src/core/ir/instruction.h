// A view of one instruction, with its operands by name.
#ifndef UMBER_CORE_IR_INSTRUCTION_H_
#define UMBER_CORE_IR_INSTRUCTION_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/ir/op.h"
#include "core/ir/value.h"

namespace umber::core {

struct Instruction {
  Op op;
  Flags flags;
  TypeId type;  // Of the result, or kVoid.
  std::span<const Value> operands;

  bool Has(InstructionFlag flag) const { return (flags & flag) != 0; }

  // Operators and built-in functions.
  Value operand() const { return operands[0]; }
  Value lhs() const { return operands[0]; }
  Value rhs() const { return operands[1]; }
  Value argument(uint32_t position) const { return operands[position]; }

  // If, While, BreakIf and Select.
  Value condition() const { return operands[0]; }
  Value if_true() const { return operands[1]; }
  Value if_false() const { return operands[2]; }

  // Load, Store, atomics and buffer views.
  Value pointer() const { return operands[0]; }
  Value stored_value() const { return operands.back(); }

  // Access, Extract, Index and Swizzle.
  Value base() const { return operands[0]; }
  std::span<const Value> indices() const { return operands.subspan(1); }

  // Call.
  FunctionId callee() const { return operands[0].function(); }
  std::span<const Value> call_arguments() const { return operands.subspan(1); }

  // Var, Return and Loop. Absent if there is none.
  Value optional_value() const { return operands.empty() ? Value() : operands[0]; }

  // Texture operations.
  Value slot(TextureSlot slot) const { return operands[Index(slot)]; }
};

// The operands of a texture operation that is being built.
class TextureOperands {
 public:
  TextureOperands() = default;
  explicit TextureOperands(const Instruction& original) {
    std::copy_n(original.operands.begin(), kTextureSlotCount, slots_.begin());
  }

  Value& operator[](TextureSlot slot) { return slots_[Index(slot)]; }
  std::span<const Value> values() const { return slots_; }

 private:
  std::array<Value, kTextureSlotCount> slots_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_INSTRUCTION_H_
