// What the GLSL writer's passes and its printer agree on.
#ifndef UMBER_GLSL_WRITER_DIALECT_H_
#define UMBER_GLSL_WRITER_DIALECT_H_

#include <string>
#include <string_view>

#include "base/concat.h"
#include "core/ir/module.h"
#include "umber/options.h"

namespace umber::glsl::writer {

// (pointer, expected, new) -> the old value
inline constexpr core::Op kAtomicCompSwap = core::DialectOp(0);
inline constexpr core::OpInfo kDialect[] = {{"AtomicCompSwap", 3, core::Effect::kWrites}};

inline bool IsEs(const GenerateOptions& options) {
  return options.glsl.version == GlslVersion::kEs310;
}

inline std::string NoEquivalent(std::string_view what, const GenerateOptions& options) {
  return Concat(what, " has no equivalent in ", IsEs(options) ? "GLSL ES 3.1" : "GLSL 4.5");
}

// Whether it points into what GLSL declares as a block.
constexpr bool IsInBlock(core::TypeId pointer) {
  return SpaceOf(pointer) == core::Space::kUniform || SpaceOf(pointer) == core::Space::kStorage;
}

// A larger zero comes from a function with a loop, since GLSL would have to list each element.
constexpr bool MayBeLongZero(const core::Type& type) {
  constexpr uint32_t kMaxListedBytes = 256;
  return type.Has(core::kHasArray) && (type.size == 0 || type.size > kMaxListedBytes);
}

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_DIALECT_H_
