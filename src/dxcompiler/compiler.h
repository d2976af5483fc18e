// The class that compiles, preprocesses and disassembles.
#ifndef UMBER_DXCOMPILER_COMPILER_H_
#define UMBER_DXCOMPILER_COMPILER_H_

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

// It has the two older interfaces too. It has no state, so threads may share one.
Ref<IDxcCompiler3> MakeCompiler();

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_COMPILER_H_
