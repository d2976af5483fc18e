// Where each modifier may stand, with which others, and on which types.
#ifndef UMBER_HLSL_READER_CHECK_MODIFIERS_H_
#define UMBER_HLSL_READER_CHECK_MODIFIERS_H_

#include <string>

#include "hlsl/reader/program/site.h"
#include "hlsl/reader/program/type.h"

namespace umber::hlsl::reader {

// What is wrong with a declaration's own modifiers, or nothing. `type` is null where a template's
// argument may have chosen it.
std::string FindModifierFault(Modifiers modifiers, Site site, const Type* type);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_MODIFIERS_H_
