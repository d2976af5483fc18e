// Types as WGSL spells them, for messages.
#ifndef UMBER_WGSL_LANGUAGE_TYPE_NAMES_H_
#define UMBER_WGSL_LANGUAGE_TYPE_NAMES_H_

#include <string>
#include <string_view>

#include "core/type/type.h"

namespace umber::core {
class Module;
}  // namespace umber::core

namespace umber::wgsl {

std::string_view ScalarName(core::Scalar scalar);
std::string_view SpaceName(core::Space space);
std::string TypeName(const core::Module& module, core::TypeId id);

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_LANGUAGE_TYPE_NAMES_H_
