// What a module shows to the application: its global variables and its entry point.
#ifndef UMBER_SPIRV_WRITER_INTERFACE_H_
#define UMBER_SPIRV_WRITER_INTERFACE_H_

#include <vector>

#include "core/ir/module.h"
#include "spirv/writer/declarations.h"
#include "spirv/writer/sections.h"

namespace umber::spirv {

struct Variable {
  Id id = 0;
  bool wrapped = false;  // The global is member 0 of this variable's Block.
};

// Declares the live globals, and the entry point whose function will have the id `function`.
// Returns the variables by GlobalId.
std::vector<Variable> DeclareInterface(const core::Module& module, Id function,
                                       Declarations& declarations, Sections& out);

}  // namespace umber::spirv

#endif  // UMBER_SPIRV_WRITER_INTERFACE_H_
