#include "wgsl/reader/builtins/matcher.h"

#include "base/compiler.h"

namespace umber::wgsl::reader {
namespace {

using core::ResultStruct;

bool HasForm(const core::Types& types, const Type& type, Form form) {
  switch (form) {
    case Form::kComponentsN: return type.scalar_or_vector();
    case Form::kVectorN: return type.kind == TypeKind::kVector;
    case Form::kMatrix: return type.kind == TypeKind::kMatrix;
    case Form::kSquareMatrix:
      return type.kind == TypeKind::kMatrix && type.count == types[type.element].count;
    default: return type.scalar_or_vector() && type.count == Index(form) + 1;
  }
}

TypeId ResultType(core::Module& module, Pattern pattern, Scalar scalar, uint32_t n, TypeId first) {
  core::Types& types = module.types;
  switch (pattern.form) {
    case Form::kScalar:
    case Form::kVector2:
    case Form::kVector3:
    case Form::kVector4: return VectorType(scalar, Index(pattern.form) + 1);
    case Form::kVectorN:
    case Form::kComponentsN: return types.Vector(scalar, n);
    case Form::kTransposed:
      return MatrixType(scalar, types[types[first].element].count, types[first].count);
    case Form::kTexel:
      if (types[first].texture().texture_class == TextureClass::kDepth) return core::kF32;
      return VectorType(scalar, 4);
    case Form::kTextureSize:
      return VectorType(Scalar::kU32, types[first].texture().size_components());
    case Form::kLoaded: {
      const Type pointee = types[Pointee(first)];
      return pointee.kind == TypeKind::kAtomic ? pointee.element : Pointee(first);
    }
    case Form::kFrexp: return types.Result(ResultStruct::kFrexp, first, module.symbols);
    case Form::kModf: return types.Result(ResultStruct::kModf, first, module.symbols);
    case Form::kCompareExchange:
      return types.Result(ResultStruct::kCompareExchange, ScalarType(scalar), module.symbols);
    default: return core::kVoid;
  }
}

}  // namespace

bool Binding::AcceptNumeric(Pattern pattern, TypeId argument) {
  const Type type = types_[argument];
  if (!HasForm(types_, type, pattern.form)) return false;
  const bool has_n = pattern.form == Form::kComponentsN || pattern.form == Form::kVectorN;
  if (has_n && n_ != 0 && n_ != type.count) return false;

  const bool has_t = pattern.scalars == Pattern::kT;
  const ScalarSet left = kConversionTargets[Index(type.scalar)] & (has_t ? t_ : pattern.scalars);
  if (left == 0) return false;
  if (has_t) t_ = left;
  if (has_n) n_ = type.count;
  return true;
}

bool Binding::AcceptOpaque(Form form, TypeId argument) {
  const Type type = types_[argument];
  const Type pointee = IsPointer(argument) ? types_[Pointee(argument)] : Type{};
  switch (form) {
    case Form::kTexture: {
      if (type.kind != TypeKind::kTexture) return false;
      const core::TextureType texture = type.texture();
      const Textures& wanted = overload_.textures;
      const bool sampled = texture.texture_class == TextureClass::kSampled;
      const bool stored = texture.texture_class == TextureClass::kStorage;
      const ScalarSet texel = SetOf(sampled || stored ? type.scalar : Scalar::kF32);
      if ((wanted.set & SetOf(texture.texture_class, texture.shape)) == 0 ||
          (Index(wanted.access) & ~Index(texture.access)) != 0 || (t_ & texel) == 0) {
        return false;
      }
      t_ = texel;
      n_ = texture.coordinate_components();
      return true;
    }
    case Form::kSampler: return type.kind == TypeKind::kSampler;
    case Form::kComparisonSampler: return type.kind == TypeKind::kComparisonSampler;
    case Form::kAtomicPointer:
    case Form::kWideAtomicPointer:
      if (pointee.kind != TypeKind::kAtomic || AccessOf(argument) != Access::kReadWrite ||
          pointee.Has(core::kHasWideAtomic) != (form == Form::kWideAtomicPointer)) {
        return false;
      }
      t_ = SetOf(pointee.scalar);
      return true;
    case Form::kRuntimeArrayPointer:
      return pointee.kind == TypeKind::kArray && pointee.Has(core::kRuntimeSized);
    case Form::kWorkgroupPointer:
      return SpaceOf(argument) == Space::kWorkgroup &&
             (pointee.kind == TypeKind::kAtomic || pointee.constructible());
    case Form::kBufferPointer: return pointee.kind == TypeKind::kBuffer;
    default: UMBER_UNREACHABLE();
  }
}

bool Binding::Accept(Pattern pattern, TypeId argument) {
  return IsNumeric(pattern.form) ? AcceptNumeric(pattern, argument)
                                 : AcceptOpaque(pattern.form, argument);
}

UMBER_FLATTEN Match MatchOverload(core::Module& module, std::span<const Overload> overloads,
                                  std::span<const Operand> arguments) {
  // An abstract overload is for calls whose arguments are all const-expressions.
  ScalarSet allowed = kAnyScalar;
  for (const Operand& argument : arguments) {
    if (!argument.value.is_constant()) allowed = kConcreteScalars;
  }
  Match match;
  for (const Overload& overload : overloads) {
    if (overload.count != arguments.size()) continue;
    Binding binding(module.types, overload, allowed);
    uint32_t i = 0;
    while (i < overload.count &&
           binding.Accept(overload.parameters()[i].pattern, arguments[i].type))
      ++i;
    if (i != overload.count) continue;

    const Scalar t = BestScalar(binding.t());
    for (i = 0; i < overload.count; ++i) {
      const Pattern pattern = overload.parameters()[i].pattern;
      TypeId type = arguments[i].type;
      if (IsNumeric(pattern.form)) {
        const ScalarSet own =
            pattern.scalars & kConversionTargets[Index(module.types[type].scalar)];
        type = module.types.WithScalar(type, pattern.scalars == Pattern::kT ? t : BestScalar(own));
      }
      match.parameters[i] = type;
    }
    const Pattern result = overload.result;
    const Scalar scalar = result.scalars == Pattern::kT ? t : BestScalar(result.scalars);
    match.result = ResultType(module, result, scalar, binding.n(), match.parameters[0]);
    match.overload = &overload;
    break;
  }
  return match;
}

}  // namespace umber::wgsl::reader
