// The built-in functions that view bits or bytes as their template argument's type. Each gets a
// call whose arguments have the forms of its overload, and returns an absent value after an error.
#ifndef UMBER_WGSL_READER_CHECK_REINTERPRETATION_H_
#define UMBER_WGSL_READER_CHECK_REINTERPRETATION_H_

#include "wgsl/reader/builtins/builtin_call.h"

namespace umber::wgsl::reader {

// The argument may still be abstract.
core::Value CallBitcast(ExpressionBuilder& builder, const BuiltinCall& call);

// bufferView and bufferArrayView. `type` is the pointer that results.
core::Value CallBufferView(ExpressionBuilder& builder, const BuiltinCall& call, core::Op op,
                           core::TypeId type);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_REINTERPRETATION_H_
