// The C preprocessor, as DXC has it.
#ifndef UMBER_HLSL_READER_PREPROCESSOR_PREPROCESSOR_H_
#define UMBER_HLSL_READER_PREPROCESSOR_PREPROCESSOR_H_

#include <string>
#include <vector>

#include "hlsl/reader/origins.h"
#include "hlsl/reader/token_list.h"
#include "hlsl/reader/warnings.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

// What a source and its includes come to.
struct Preprocessed {
  TokenList tokens;  // The last is kEnd, unless there has been an error.
  std::vector<Pragma> pragmas;
};

// `origins` must have no files yet. `warnings` is told of the pragmas.
Preprocessed Preprocess(std::string source, const HlslReadOptions& options, Symbols& symbols,
                        Origins& origins, Warnings& warnings);

// Text that gives the same tokens again, on lines with the same numbers and file names.
std::string PrintTokens(const Preprocessed& source, const Symbols& symbols, Origins& origins);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PREPROCESSOR_PREPROCESSOR_H_
