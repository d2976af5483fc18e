// A function or a static variable that has no bearing on a shader unless other code names it.
#ifndef UMBER_HLSL_READER_INERT_DEFINITION_H_
#define UMBER_HLSL_READER_INERT_DEFINITION_H_

#include <cstdint>

#include "hlsl/reader/token.h"

namespace umber::hlsl::reader {

// Reading it reported nothing, declared only its own name, and changed nothing outside it.
struct InertDefinition {
  TokenId begin;
  TokenId name;
  TokenId end;
  // Its meaning depends on the tokens before this one. A method sees all of its class.
  TokenId context_end = TokenId::kNone;
  uint64_t probes = 0;  // What checking it took, as Work counts.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INERT_DEFINITION_H_
