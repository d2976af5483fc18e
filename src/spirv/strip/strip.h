// Removes reflection, and perhaps debug information, from a SPIR-V module.
#ifndef UMBER_SPIRV_STRIP_STRIP_H_
#define UMBER_SPIRV_STRIP_STRIP_H_

#include <string>
#include <string_view>

#include "umber/strip.h"

namespace umber::spirv {

// Returns what is wrong with the input, or else sets `output`.
std::string Strip(std::string_view input, const StripOptions& options, std::string& output);

}  // namespace umber::spirv

#endif  // UMBER_SPIRV_STRIP_STRIP_H_
