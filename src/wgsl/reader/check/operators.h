// WGSL's unary and binary operators, other than those on pointers and the short-circuiting pair.
#ifndef UMBER_WGSL_READER_CHECK_OPERATORS_H_
#define UMBER_WGSL_READER_CHECK_OPERATORS_H_

#include "wgsl/language/token.h"
#include "wgsl/reader/check/expression_builder.h"

namespace umber::wgsl::reader {

// The result has no value if an error was reported.
Operand ApplyUnary(ExpressionBuilder& builder, TokenKind op, const Operand& operand, Span span);
Operand ApplyBinary(ExpressionBuilder& builder, TokenKind op, const Operand& lhs,
                    const Operand& rhs, Span span);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_OPERATORS_H_
