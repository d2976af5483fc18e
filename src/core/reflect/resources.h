// Describes a global that has a binding.
#ifndef UMBER_CORE_REFLECT_RESOURCES_H_
#define UMBER_CORE_REFLECT_RESOURCES_H_

#include "core/reflect/data_types.h"

namespace umber::core {

// All that its declaration tells.
ResourceBinding DescribeResource(const Module& module, const Global& global, DataTypes& types);

}  // namespace umber::core

#endif  // UMBER_CORE_REFLECT_RESOURCES_H_
