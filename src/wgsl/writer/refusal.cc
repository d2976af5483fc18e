#include "wgsl/writer/refusal.h"

#include "base/concat.h"

namespace umber::wgsl::writer {
namespace {

using core::Features;

struct LackedOps {
  Features opcodes;
  Lack lack;
};

constexpr LackedOps kLackedOps[] = {
    {Features::With(core::ops::kRayQuery | core::ops::kRayStage),
     {"ray tracing", "traverse a structure of your own in a storage buffer"}},
    {{Op::kBeginInterlock, Op::kEndInterlock},
     {"a rasterizer-ordered view", "use atomic operations, or blending"}},
    {Features::With(core::ops::kAttribute),
     {"evaluating an input again", "declare the input as 'centroid' or 'sample'"}},
    {{Op::kDereference, Op::kConvertAddress}, {"a device address", "index a bound buffer"}},
    {{Op::kTexelPointer}, {"an atomic operation on a texture", "use a buffer"}},
    {{Op::kTextureLevel, Op::kTextureLevelUnclamped},
     {"asking for a sample's level", "compute it from 'ddx' and 'ddy'"}},
    {{Op::kIsResident}, {"a sparse texture's status", "leave out that argument"}},
    {{Op::kIsHelper}, {"asking whether an invocation is a helper", "keep a flag at 'discard'"}},
    {Features::With(core::ops::kPartitioned) | Features{Op::kSubgroupMatch},
     {"partitioning a wave", "loop over 'WaveReadLaneFirst'"}},
    {{Op::kPrint, Op::kDebugBreak}, {"debug output", "write to a buffer"}},
    {{Op::kSpirv}, {"inline SPIR-V", "leave it out of this target with a macro"}},
    {{Op::kBufferContents, Op::kBufferCounter}, kResourceArrays},
};

}  // namespace

std::string Describe(const Lack& lack) {
  return Concat(lack.what, " has no equivalent in WGSL; ", lack.advice);
}

void Refuse(Diagnostics& diagnostics, Span span, const Lack& lack) {
  if (!diagnostics.failed()) diagnostics.Error(span, Describe(lack));
}

Lack LackOf(const core::Module& module, Op op) {
  for (const LackedOps& row : kLackedOps) {
    if (row.opcodes.Has(op)) return row.lack;
  }
  return {module.InfoOf(op).name, "leave it out of this target with a macro"};
}

}  // namespace umber::wgsl::writer
