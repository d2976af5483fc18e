// Where a resource is bound, as the public interface says it.
#ifndef UMBER_CORE_IR_SLOTS_H_
#define UMBER_CORE_IR_SLOTS_H_

#include "core/ir/module.h"
#include "umber/options.h"

namespace umber::core {

static_assert(ResourceSlot::kUnassigned == BindingPoint::kAnyRegister);

constexpr ResourceSlot SlotOf(BindingPoint point) { return {point.group, point.binding}; }
constexpr BindingPoint PointOf(ResourceSlot slot) { return {slot.group, slot.binding}; }

}  // namespace umber::core

#endif  // UMBER_CORE_IR_SLOTS_H_
