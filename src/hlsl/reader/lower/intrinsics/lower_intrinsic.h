// Turns calls of built-in functions and methods, and subscripts of objects, into IR.
#ifndef UMBER_HLSL_READER_LOWER_INTRINSICS_LOWER_INTRINSIC_H_
#define UMBER_HLSL_READER_LOWER_INTRINSICS_LOWER_INTRINSIC_H_

#include "hlsl/reader/lower/place.h"
#include "hlsl/reader/program/expression.h"

namespace umber::hlsl::reader {

class FunctionLowering;

// The value of a kIntrinsic, which is absent if its type is void.
core::Value LowerIntrinsic(FunctionLowering& f, const Expr& expression);

// Where any kIntrinsic or kSubscript has its value, so that only the part wanted need be read.
Place LocateIntrinsic(FunctionLowering& f, const Expr& expression);

// The whole texel of a Place::Kind::kTexel, as a value of its texture's element type.
core::Value LoadTexel(FunctionLowering& f, const Place& place);
void StoreTexel(FunctionLowering& f, const Place& place, core::Value value);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTRINSICS_LOWER_INTRINSIC_H_
