// What a shader may cost. Passing a limit is an error that names it. docs/limits.md has the rest.
#ifndef UMBER_LIMITS_H_
#define UMBER_LIMITS_H_

#include <cstdint>

namespace umber {

// Each default is far above what real shaders need, and at least what WGSL guarantees.
struct ReadLimits {
  // With HLSL's includes, each counted as often as it is read. More than 64 MiB counts as 64 MiB.
  uint32_t source_bytes = 16 << 20;
  uint32_t tokens = 2'000'000;  // In HLSL, after preprocessing. Time and memory follow these.
  // Of expressions, blocks and declarations. A higher limit needs more than 512 KiB of stack.
  uint32_t nesting = 512;
  uint32_t type_bytes = 0xffffffff;

  uint32_t include_depth = 200;
  uint32_t macro_tokens = 64'000'000;        // Those that macros copy.
  uint32_t instantiation_steps = 2'000'000;  // About one for each token of each template instance.
};

struct GenerateLimits {
  // The IR instructions that passes may add, as they inline, unroll, guard and expand.
  uint32_t added_instructions = 1'000'000;
  uint32_t output_bytes = 64 << 20;
};

}  // namespace umber

#endif  // UMBER_LIMITS_H_
