// Which types may go where. Each function reports an error if it returns false.
#ifndef UMBER_WGSL_READER_CHECK_TYPE_RULES_H_
#define UMBER_WGSL_READER_CHECK_TYPE_RULES_H_

#include <cstdint>
#include <string_view>

#include "wgsl/reader/check/expression_builder.h"

namespace umber::wgsl::reader {

// `what` is the subject of the message, such as "a return type".
bool CheckConstructible(ExpressionBuilder& builder, TypeId type, std::string_view what, Span span);

// The limits on a type's size and depth.
bool CheckExtent(ExpressionBuilder& builder, uint64_t size, uint32_t depth, Span span);

// `count` is 1 where it is not yet known.
bool CheckArray(ExpressionBuilder& builder, TypeId element, uint64_t count, Span span);

// Only the last member may be runtime-sized, which the caller checks.
bool CheckMember(ExpressionBuilder& builder, TypeId type, Span span);

// Whether a variable, or else a pointer, of this pointer type can exist.
bool CheckVariableType(ExpressionBuilder& builder, TypeId pointer, Span span);
bool CheckPointerType(ExpressionBuilder& builder, TypeId pointer, Span span);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_TYPE_RULES_H_
