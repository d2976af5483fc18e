// Mesh and amplification shaders.
#include "hlsl/reader/lower/interface/entry_builder.h"
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl {

void BuildAmplificationShader(EntryBuilder& e) {
  e.reporter().NotImplemented(e.source.token, "an amplification shader");
}

void BuildMeshShader(EntryBuilder& e) {
  e.reporter().NotImplemented(e.source.token, "a mesh shader");
}

}  // namespace umber::hlsl
