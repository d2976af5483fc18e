// Gives meaning to a syntax tree: names, types, overloads and templates.
#ifndef UMBER_HLSL_READER_CHECK_CHECK_H_
#define UMBER_HLSL_READER_CHECK_CHECK_H_

#include <span>

#include "hlsl/reader/limits.h"
#include "hlsl/reader/program/program.h"
#include "hlsl/reader/syntax/parse.h"

namespace umber::hlsl::reader {

// Fills in the program. The definitions that the parser skipped count towards the limit on work. Of
// `inert`, it keeps those that are inert to check too.
void Check(Decls declarations, std::span<const PackMatrix> pragmas, size_t token_count,
           std::span<const InertDefinition> skipped, Program& program, Folder fold,
           std::vector<InertDefinition>& inert);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_CHECK_H_
