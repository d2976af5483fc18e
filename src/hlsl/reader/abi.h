// What must be chosen as HLSL is read, since a shader can depend on it.
#ifndef UMBER_HLSL_READER_ABI_H_
#define UMBER_HLSL_READER_ABI_H_

#include <cstdint>
#include <optional>
#include <string>

#include "base/source.h"
#include "umber/options.h"

namespace umber::hlsl::reader {

// The rules for offsets, bindings, locations and macros, and for passing shared memory to a
// function. The IR means the same under both.
enum class Abi : uint8_t { kVulkan, kDirect3d };

// The first thing in a shader that SPIR-V cannot express, and that HLSL cannot. One that stops the
// ABI's own format is an error at once, so only the other is ever set.
struct Obstacles {
  struct Obstacle {
    Span span;
    std::string message;
  };

  std::optional<Obstacle> to_spirv;
  std::optional<Obstacle> to_hlsl;
};

// What reading a shader settles for every generation.
struct Settled {
  SpirvOptions spirv;
  Obstacles obstacles = {};
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_ABI_H_
