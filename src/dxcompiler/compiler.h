// The class that compiles, preprocesses and disassembles.
#ifndef UMBER_DXCOMPILER_COMPILER_H_
#define UMBER_DXCOMPILER_COMPILER_H_

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

// It has the two older interfaces too. Its calls share a cache of headers. Threads may share one.
Ref<IDxcCompiler3> MakeCompiler();

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_COMPILER_H_
