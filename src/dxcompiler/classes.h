// The two classes that do the library's work.
#ifndef UMBER_DXCOMPILER_CLASSES_H_
#define UMBER_DXCOMPILER_CLASSES_H_

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

// It has the two older interfaces too. Its calls share a cache of headers. Threads may share one.
Ref<IDxcCompiler3> MakeCompiler();

// It has IDxcLibrary too.
Ref<IDxcUtils> MakeUtils();

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_CLASSES_H_
