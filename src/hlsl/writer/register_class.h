// The kinds of register that Direct3D binds resources to.
#ifndef UMBER_HLSL_WRITER_REGISTER_CLASS_H_
#define UMBER_HLSL_WRITER_REGISTER_CLASS_H_

#include "core/ir/module.h"

namespace umber::hlsl::writer {

// One of b, s, t and u. Direct3D numbers each class of registers apart.
inline char RegisterClassOf(const core::Types& types, const core::Global& resource) {
  const auto of_buffer = [](core::TypeId pointer) {
    if (SpaceOf(pointer) != core::Space::kStorage) return 'b';
    return CanWrite(AccessOf(pointer)) ? 'u' : 't';
  };
  if (SpaceOf(resource.type) != core::Space::kHandle) return of_buffer(resource.type);
  const core::Type handle = types[types.Innermost(Pointee(resource.type))];
  switch (handle.kind) {
    case core::TypeKind::kSampler:
    case core::TypeKind::kComparisonSampler: return 's';
    case core::TypeKind::kTexture: return CanWrite(handle.texture().access) ? 'u' : 't';
    case core::TypeKind::kBufferHandle: return of_buffer(handle.contents_pointer());
    default: return 't';
  }
}

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_REGISTER_CLASS_H_
