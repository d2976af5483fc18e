// The class that makes blobs, argument lists and the default include handler.
#ifndef UMBER_DXCOMPILER_UTILS_H_
#define UMBER_DXCOMPILER_UTILS_H_

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

// It has IDxcLibrary too.
Ref<IDxcUtils> MakeUtils();

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_UTILS_H_
