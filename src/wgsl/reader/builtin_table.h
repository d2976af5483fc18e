// The overloads of WGSL's built-in functions, and the conversions that choose between them.
#ifndef UMBER_WGSL_READER_BUILTIN_TABLE_H_
#define UMBER_WGSL_READER_BUILTIN_TABLE_H_

#include <cstdint>
#include <span>

#include "core/intrinsic/matcher.h"
#include "wgsl/reader/builtin_names.h"

namespace umber::wgsl {

inline constexpr core::ScalarSet kAnyScalar = 0xffff;
inline constexpr core::ScalarSet kConcreteScalars =
    kAnyScalar & ~(SetOf(core::Scalar::kAbstractInt) | SetOf(core::Scalar::kAbstractFloat));

struct BuiltinFunction {
  core::Op op;
  std::span<const core::Overload> overloads;  // Where two fit, the earlier is the better.
};

// In the order of kBuiltinFunctionNames.
extern const BuiltinFunction kBuiltinFunctions[std::size(kBuiltinFunctionNames)];

extern const core::Conversions kAutomaticConversions;

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_READER_BUILTIN_TABLE_H_
