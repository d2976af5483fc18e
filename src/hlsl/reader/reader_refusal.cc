#include "hlsl/reader/reader.h"

namespace umber::hlsl {

bool Read(std::string, const HlslReadOptions&, Sources&, core::Module&, Diagnostics& diagnostics) {
  diagnostics.Error({}, "compiling HLSL is not implemented");
  return false;
}

}  // namespace umber::hlsl
