// The operands of Op::kSpirv, which is any SPIR-V instruction that a shader spells out.
//
// The first is its opcode, as a literal. Each other value stands for its id, except that a literal
// SpirvMark says how to write the operand after it. An instruction that belongs outside functions,
// such as OpCapability or OpDecorate, goes to its own section. A member's decoration has the struct
// as its type, in place of a first operand.
#ifndef UMBER_CORE_IR_INLINE_SPIRV_H_
#define UMBER_CORE_IR_INLINE_SPIRV_H_

#include <cstdint>

#include "core/ir/value.h"

namespace umber::core {

enum class SpirvMark : uint8_t {
  kWords,     // A constant, written in place.
  kText,      // A literal that holds a Symbol, written in place.
  kSet,       // Likewise, but it names an extended instruction set, whose id is written.
  kFunction,  // None follows: it stands for the function that the instruction is in.
};

constexpr Value MarkOperand(SpirvMark mark) { return Value::Literal(Index(mark)); }

}  // namespace umber::core

#endif  // UMBER_CORE_IR_INLINE_SPIRV_H_
