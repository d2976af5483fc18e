// The macros that DXC defines, and those from the command line.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_PREDEFINED_H_
#define UMBER_HLSL_READER_PREPROCESSOR_PREDEFINED_H_

#include <string>

#include "base/diagnostics.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

// As `#define` lines. Reports an option that is not valid.
std::string PredefinedMacros(const HlslReadOptions& options, Diagnostics& diagnostics);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_PREDEFINED_H_
