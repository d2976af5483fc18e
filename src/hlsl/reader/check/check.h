// Gives meaning to a syntax tree: names, types, overloads and templates.
#ifndef UMBER_HLSL_READER_CHECK_CHECK_H_
#define UMBER_HLSL_READER_CHECK_CHECK_H_

#include <span>

#include "hlsl/reader/lower/lower.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl {

// Parses and checks the tokens, which end with kEnd, and fills in the program.
void Check(std::span<const Token> tokens, Program& program, Lowerer& lowerer);

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_CHECK_CHECK_H_
