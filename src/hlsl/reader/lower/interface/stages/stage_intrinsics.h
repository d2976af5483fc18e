// The built-in functions that write a stage's outputs.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_STAGES_STAGE_INTRINSICS_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_STAGES_STAGE_INTRINSICS_H_

#include <cstdint>

namespace umber::hlsl::reader {

class BuiltinCall;
class Signature;
struct ElementRange;

// The streams of the geometry shader that is being lowered. A stream's value is its position here.
struct Streams {
  Signature* outputs = nullptr;
  const ElementRange* vertices = nullptr;
  uint32_t count = 0;
};

// Append and RestartStrip.
void LowerStreamMethod(const BuiltinCall& call);
void LowerSetMeshOutputCounts(const BuiltinCall& call);
void LowerDispatchMesh(const BuiltinCall& call);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_STAGES_STAGE_INTRINSICS_H_
