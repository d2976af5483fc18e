// The C preprocessor, as DXC has it.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_PREPROCESSOR_H_
#define UMBER_HLSL_READER_PREPROCESSOR_PREPROCESSOR_H_

#include <span>
#include <string>
#include <vector>

#include "hlsl/reader/origins.h"
#include "hlsl/reader/warnings.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

// The tokens that the source and its includes come to, without a final kEnd. `origins` must have
// no files yet. `warnings` is told of the pragmas, by position among the other tokens.
std::vector<Token> Preprocess(std::string source, const HlslReadOptions& options, Symbols& symbols,
                              Origins& origins, Warnings& warnings, Diagnostics& diagnostics);

// Text that gives the same tokens again, on lines with the same numbers and file names.
std::string PrintTokens(std::span<const Token> tokens, const Symbols& symbols, Origins& origins);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_PREPROCESSOR_H_
