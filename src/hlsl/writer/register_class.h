// The kinds of register that Direct3D binds resources to.
#ifndef UMBER_HLSL_WRITER_REGISTER_CLASS_H_
#define UMBER_HLSL_WRITER_REGISTER_CLASS_H_

#include "core/ir/module.h"
#include "core/transform/pass_tools.h"

namespace umber::hlsl::writer {

// One of b, s, t and u. Direct3D numbers each class of registers apart.
inline char RegisterClassOf(const core::Types& types, const core::Global& resource) {
  const core::TypeId contents = ContentsOf(types, resource);
  if (SpaceOf(contents) == core::Space::kStorage) return CanWrite(AccessOf(contents)) ? 'u' : 't';
  if (SpaceOf(contents) != core::Space::kHandle) return 'b';
  const core::Type handle = types[types.Innermost(Pointee(contents))];
  if (handle.kind == core::TypeKind::kTexture) return CanWrite(handle.texture().access) ? 'u' : 't';
  const bool is_sampler =
      handle.kind == core::TypeKind::kSampler || handle.kind == core::TypeKind::kComparisonSampler;
  return is_sampler ? 's' : 't';
}

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_REGISTER_CLASS_H_
