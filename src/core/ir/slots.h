// Where a resource is bound, as the public interface and Direct3D say it.
#ifndef UMBER_CORE_IR_SLOTS_H_
#define UMBER_CORE_IR_SLOTS_H_

#include "core/ir/module.h"
#include "umber/options.h"

namespace umber::core {

static_assert(ResourceSlot::kUnassigned == BindingPoint::kAnyRegister);

constexpr ResourceSlot SlotOf(BindingPoint point) { return {point.group, point.binding}; }
constexpr BindingPoint PointOf(ResourceSlot slot) { return {slot.group, slot.binding}; }

// One of b, s, t and u. Direct3D numbers each class of registers apart.
inline char RegisterClassOf(const Types& types, const Global& resource) {
  const auto of_buffer = [](TypeId pointer) {
    if (SpaceOf(pointer) != Space::kStorage) return 'b';
    return CanWrite(AccessOf(pointer)) ? 'u' : 't';
  };
  if (SpaceOf(resource.type) != Space::kHandle) return of_buffer(resource.type);
  const Type handle = types[types.Innermost(Pointee(resource.type))];
  switch (handle.kind) {
    case TypeKind::kSampler:
    case TypeKind::kComparisonSampler: return 's';
    case TypeKind::kTexture: return CanWrite(handle.texture().access) ? 'u' : 't';
    case TypeKind::kBufferHandle: return of_buffer(handle.contents_pointer());
    default: return 't';
  }
}

}  // namespace umber::core

#endif  // UMBER_CORE_IR_SLOTS_H_
