#include "wgsl/language/type_names.h"

#include "base/concat.h"
#include "core/ir/module.h"
#include "wgsl/language/words.h"

namespace umber::wgsl {
namespace {

using core::TypeKind;

std::string TextureName(const core::Type& type) {
  const core::TextureType texture = type.texture();
  const uint32_t shape = Index(texture.shape);
  switch (texture.texture_class) {
    case core::TextureClass::kSampled:
      return Concat(NameOf(Predeclared::kSampledTexture, shape), "<", ScalarName(type.scalar), ">");
    case core::TextureClass::kStorage:
      return Concat(NameOf(Predeclared::kStorageTexture, shape), "<",
                    core::kTexelFormatNames[Index(texture.format)], ", ",
                    NameOf(Predeclared::kAccess, Index(texture.access)), ">");
    case core::TextureClass::kDepth: return Concat(NameOf(Predeclared::kDepthTexture, shape));
    case core::TextureClass::kExternal: return Concat(NameOf(Predeclared::kExternalTexture, 0));
    case core::TextureClass::kCombined: break;
  }
  UMBER_UNREACHABLE();
}

std::string CountName(const core::Module& module, const core::Type& type) {
  if (!type.Has(core::kOverrideSized)) return Concat(type.count);
  const core::Override& count = module.override_at(type.count_override());
  const bool named = count.kind == core::Override::Kind::kDeclaration;
  return Concat(named ? module.symbols[count.name] : "an override-expression");
}

std::string PointerName(const core::Module& module, core::TypeId id) {
  std::string name = Concat("ptr<", SpaceName(SpaceOf(id)), ", ", TypeName(module, Pointee(id)));
  if (SpaceOf(id) == core::Space::kStorage) {
    name += Concat(", ", NameOf(Predeclared::kAccess, Index(AccessOf(id))));
  }
  return name + ">";
}

std::string StructName(const core::Module& module, core::TypeId id) {
  const core::Struct declaration = module.types.StructOf(id);
  const std::string_view name = module.symbols[declaration.name];
  if (declaration.result == core::ResultStruct::kNone) return Concat(name);
  return Concat("__", name, "<", TypeName(module, declaration.members[0].type), ">");
}

}  // namespace

std::string_view ScalarName(core::Scalar scalar) {
  if (scalar == core::Scalar::kAbstractInt) return "abstract-int";
  if (scalar == core::Scalar::kAbstractFloat) return "abstract-float";
  return NameOf(Predeclared::kFixedType, Index(ScalarType(scalar)));
}

std::string_view SpaceName(core::Space space) {
  return space == core::Space::kHandle ? "handle" : NameOf(Predeclared::kSpace, Index(space));
}

std::string TypeName(const core::Module& module, core::TypeId id) {
  const core::Type type = module.types[id];
  const bool runtime_sized = type.Has(core::kRuntimeSized);
  switch (type.kind) {
    case TypeKind::kVoid: return "nothing";
    case TypeKind::kScalar: return Concat(ScalarName(type.scalar));
    case TypeKind::kVector: return Concat("vec", type.count, "<", ScalarName(type.scalar), ">");
    case TypeKind::kMatrix:
      return Concat("mat", type.count, "x", module.types[type.element].count, "<",
                    ScalarName(type.scalar), ">");
    case TypeKind::kArray:
      return Concat(type.Has(core::kHasHandle) ? "binding_array<" : "array<",
                    TypeName(module, type.element),
                    runtime_sized ? "" : ", " + CountName(module, type), ">");
    case TypeKind::kBuffer:
      return runtime_sized ? "buffer" : Concat("buffer<", CountName(module, type), ">");
    case TypeKind::kStruct: return StructName(module, id);
    case TypeKind::kAtomic:
      if (type.Has(core::kHasWideAtomic)) return "atomic<vec2<u32>>";
      return Concat("atomic<", ScalarName(type.scalar), ">");
    case TypeKind::kTexture: return TextureName(type);
    case TypeKind::kSampler: return "sampler";
    case TypeKind::kComparisonSampler: return "sampler_comparison";
    case TypeKind::kPointer: return PointerName(module, id);
    default: break;
  }
  UMBER_UNREACHABLE();
}

}  // namespace umber::wgsl
