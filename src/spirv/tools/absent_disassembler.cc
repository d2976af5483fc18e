// Takes the place of disassembler.cc in a libdxcompiler that is built without SPIRV-Tools.
#include "spirv/tools/spirv_tools.h"

namespace umber::spirv::tools {

bool DisassembleSpirv(std::string&) { return false; }

}  // namespace umber::spirv::tools
