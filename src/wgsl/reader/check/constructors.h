// Value constructors. Each result has no value if an error was reported.
#ifndef UMBER_WGSL_READER_CHECK_CONSTRUCTORS_H_
#define UMBER_WGSL_READER_CHECK_CONSTRUCTORS_H_

#include <span>

#include "wgsl/reader/check/expression_builder.h"

namespace umber::wgsl::reader {

Operand Construct(ExpressionBuilder& builder, TypeId type, std::span<Operand> arguments, Span span);

// `vec3(...)` or `mat2x2(...)`. `shape` is that type with any scalar.
Operand ConstructWithInferredScalar(ExpressionBuilder& builder, TypeId shape,
                                    std::span<Operand> arguments, Span span);

// `array(...)`.
Operand ConstructInferredArray(ExpressionBuilder& builder, std::span<Operand> arguments, Span span);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_CONSTRUCTORS_H_
