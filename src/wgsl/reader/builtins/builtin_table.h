// The overloads of WGSL's built-in functions, and the conversions that choose between them.
#ifndef UMBER_WGSL_READER_BUILTINS_BUILTIN_TABLE_H_
#define UMBER_WGSL_READER_BUILTINS_BUILTIN_TABLE_H_

#include <cstdint>
#include <span>

#include "wgsl/language/builtin_names.h"
#include "wgsl/reader/builtins/matcher.h"

namespace umber::wgsl::reader {

inline constexpr matcher::ScalarSet kAnyScalar = 0xffff;
inline constexpr matcher::ScalarSet kConcreteScalars =
    kAnyScalar &
    ~(matcher::SetOf(core::Scalar::kAbstractInt) | matcher::SetOf(core::Scalar::kAbstractFloat));

struct BuiltinFunction {
  core::Op op;
  std::span<const matcher::Overload> overloads;  // Where two fit, the earlier is the better.
};

// In the order of kBuiltinFunctionNames.
extern const BuiltinFunction kBuiltinFunctions[std::size(kBuiltinFunctionNames)];

extern const matcher::Conversions kAutomaticConversions;

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_BUILTINS_BUILTIN_TABLE_H_
