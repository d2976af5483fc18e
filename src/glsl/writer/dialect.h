// What the GLSL writer's passes and its printer agree on.
#ifndef UMBER_GLSL_WRITER_DIALECT_H_
#define UMBER_GLSL_WRITER_DIALECT_H_

#include <string>
#include <string_view>

#include "base/concat.h"
#include "core/pass/rewriter.h"
#include "umber/options.h"

namespace umber::glsl::writer {

// The core's names that most of this writer's files use.
using core::Builder;
using core::Builtin;
using core::GlobalId;
using core::Instruction;
using core::kDone;
using core::kKeep;
using core::Op;
using core::Replacement;
using core::Rewriter;
using core::Scalar;
using core::Space;
using core::Stage;
using core::TextureSlot;
using core::TypeId;
using core::TypeKind;
using core::Value;

// (pointer, expected, new) -> the old value
inline constexpr Op kAtomicCompSwap = core::DialectOp(0);
inline constexpr core::OpInfo kDialect[] = {{"AtomicCompSwap", 3, core::Effect::kWrites}};

inline bool IsEs(const GenerateOptions& options) {
  return options.glsl.version == GlslVersion::kEs310;
}

inline std::string NoEquivalent(std::string_view what, const GenerateOptions& options) {
  return Concat(what, " has no equivalent in ", IsEs(options) ? "GLSL ES 3.1" : "GLSL 4.5");
}

// Whether it points into what GLSL declares as a block.
constexpr bool IsInBlock(TypeId pointer) {
  return SpaceOf(pointer) == Space::kUniform || SpaceOf(pointer) == Space::kStorage;
}

// Whether GLSL declares it as an array of uniforms or of blocks.
inline bool IsList(const core::Types& types, const core::Global& global) {
  return (SpaceOf(global.type) == Space::kHandle || SpaceOf(global.type) == Space::kImmediate) &&
         types[Pointee(global.type)].kind == TypeKind::kArray;
}

// A larger zero comes from a function with a loop, since GLSL would have to list each element.
constexpr bool MayBeLongZero(const core::Type& type) {
  constexpr uint32_t kMaxListedBytes = 256;
  return type.Has(core::kHasArray) && (type.size == 0 || type.size > kMaxListedBytes);
}

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_DIALECT_H_
