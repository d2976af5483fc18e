// Value constructors. Each result has no value if an error was reported.
#ifndef UMBER_WGSL_READER_CONSTRUCTORS_H_
#define UMBER_WGSL_READER_CONSTRUCTORS_H_

#include <span>

#include "wgsl/reader/expression_builder.h"

namespace umber::wgsl {

Operand Construct(ExpressionBuilder& builder, core::TypeId type, std::span<Operand> arguments,
                  Span span);

// `vec3(...)` or `mat2x2(...)`. `shape` is that type with any scalar.
Operand ConstructWithInferredScalar(ExpressionBuilder& builder, core::TypeId shape,
                                    std::span<Operand> arguments, Span span);

// `array(...)`.
Operand ConstructInferredArray(ExpressionBuilder& builder, std::span<Operand> arguments, Span span);

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_READER_CONSTRUCTORS_H_
