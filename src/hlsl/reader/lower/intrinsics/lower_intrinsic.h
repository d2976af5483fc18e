// Turns calls of built-in functions and methods, and subscripts of objects, into IR.
#ifndef UMBER_HLSL_READER_LOWER_INTRINSICS_LOWER_INTRINSIC_H_
#define UMBER_HLSL_READER_LOWER_INTRINSICS_LOWER_INTRINSIC_H_

#include "base/compiler.h"
#include "hlsl/reader/lower/place.h"
#include "hlsl/reader/program/expression.h"

namespace umber::hlsl::reader {

class FunctionLowering;

// Each gives the place of the expression's value, so that only the part wanted need be read.
UMBER_NOINLINE void LocateIntrinsic(FunctionLowering& f, const Expr& call, Place& place);
UMBER_NOINLINE void LocateSubscript(FunctionLowering& f, const Expr& subscript, Place& place);

// The whole texel of a Place::Kind::kTexel, as a value of its texture's element type.
Value LoadTexel(FunctionLowering& f, const Place& place);
void StoreTexel(FunctionLowering& f, const Place& place, Value value);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTRINSICS_LOWER_INTRINSIC_H_
