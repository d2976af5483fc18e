// Checks the rules that ops.h states. Invalid IR is always Umber's fault, never the shader's.
#ifndef UMBER_CORE_IR_VALIDATOR_H_
#define UMBER_CORE_IR_VALIDATOR_H_

#include <string>

#include "core/ir/module.h"

namespace umber::core {

#ifdef NDEBUG
inline constexpr bool kAlwaysValidate = false;
#else
inline constexpr bool kAlwaysValidate = true;
#endif

// Describes the first fault in what is live, or returns an empty string.
std::string Validate(const Module& module);

// Returns the rule that an instruction of `function` breaks, or null. Its operands must exist, and
// be as many as its opcode takes. A dialect's operations have no rules.
const char* CheckTypes(const Module& module, const Function& function,
                       const Instruction& instruction);

}  // namespace umber::core

#endif  // UMBER_CORE_IR_VALIDATOR_H_
