// Explains a call to a built-in function that no overload takes.
#ifndef UMBER_WGSL_READER_BUILTINS_BUILTIN_MISMATCH_H_
#define UMBER_WGSL_READER_BUILTINS_BUILTIN_MISMATCH_H_

#include "base/compiler.h"
#include "wgsl/reader/builtins/builtin_call.h"

namespace umber::wgsl::reader {

// Reports the argument at fault in the nearest overload, and notes the nearest few.
UMBER_COLD void ReportMismatch(ExpressionBuilder& builder, const BuiltinCall& call);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_BUILTINS_BUILTIN_MISMATCH_H_
