// Evaluates the condition of an `#if`, in 64-bit integers.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_CONDITION_H_
#define UMBER_HLSL_READER_PREPROCESSOR_CONDITION_H_

#include <span>

#include "hlsl/reader/preprocessor/macros.h"

namespace umber::hlsl::reader {

// The tokens are expanded, and the last is kEnd. One that has an error is reported, and is false.
bool EvaluateCondition(std::span<const Token> tokens, const Symbols& symbols, const Macros& macros,
                       Origins& origins);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_CONDITION_H_
