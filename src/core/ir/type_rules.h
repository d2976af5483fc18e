// The types that each operation takes and gives, for the validator.
#ifndef UMBER_CORE_IR_TYPE_RULES_H_
#define UMBER_CORE_IR_TYPE_RULES_H_

#include "core/ir/module.h"

namespace umber::core {

// Returns the rule that an instruction of `function` breaks, or null. Its operands must exist, and
// be as many as its opcode takes. A dialect's operations have no rules.
const char* CheckTypes(const Module& module, const Function& function,
                       const Instruction& instruction);

}  // namespace umber::core

#endif  // UMBER_CORE_IR_TYPE_RULES_H_
