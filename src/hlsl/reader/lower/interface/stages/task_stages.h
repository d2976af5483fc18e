// What mesh and amplification shaders share.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_STAGES_TASK_STAGES_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_STAGES_TASK_STAGES_H_

#include <vector>

#include "core/pass/rewriter.h"
#include "hlsl/reader/lower/module_lowering.h"

namespace umber::hlsl::reader {

// Lowers all that the entry points reach, and has each function name the variables that it was
// given pointers to. Returns whether there has been no error.
bool MakeAccessesDirect(ModuleLowering& module);

// Offers `rule` these instructions of each live function, and drops what that leaves unused.
void RewriteAll(ModuleLowering& module, const core::Features& ops, core::RuleRef rule);

// The output variable for one of NVIDIA's built-ins. There is one in a module.
GlobalId BuiltinOutput(ModuleLowering& module, Builtin builtin, TypeId type);

// NVIDIA's extension has a variable for each field of a payload, at that field's offset.
std::vector<GlobalId> AddTaskVariables(ModuleLowering& module, const Type* payload, Space space,
                                       TokenId token);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_STAGES_TASK_STAGES_H_
