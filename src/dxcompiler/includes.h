// Gets included files from the caller's handler.
#ifndef UMBER_DXCOMPILER_INCLUDES_H_
#define UMBER_DXCOMPILER_INCLUDES_H_

#include <string>

#include "dxc/compile.h"
#include "dxcompiler/abi.h"

namespace umber::dxcompiler {

// With a null handler, no include is found. `code_page` is that of a file that names none.
dxc::Result CompileWithHandler(std::string source, dxc::Request& request,
                               IDxcIncludeHandler* handler, uint32_t code_page);

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_INCLUDES_H_
