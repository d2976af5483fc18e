// Vertex, pixel and compute shaders.
#include <algorithm>

#include "hlsl/reader/lower/interface/entry_builder.h"

namespace umber::hlsl::reader {
namespace {

// What fragments must share to be ordered follows from how often the shader runs.
Mode InterlockOf(EntryBuilder& e) {
  for (const Element& element : e.inputs.elements()) {
    if (element.io.builtin == Builtin::kSampleIndex) return Mode::kSampleInterlock;
    if (element.io.builtin == Builtin::kShadingRate) return Mode::kShadingRateInterlock;
  }
  return Mode::kPixelInterlock;
}

void Build(EntryBuilder& e, SignaturePoint in, SignaturePoint out) {
  Invocation invocation = e.PlanAll(in, out);
  if (!e.Begin({&invocation})) return;
  // All of the shader is in the interlock, which must be entered exactly once.
  const bool is_ordered = in == SignaturePoint::kPixelIn && e.module.accesses_ordered();
  if (is_ordered) {
    e.entry.modes.push_back({InterlockOf(e)});
    e.builder().Add(Op::kBeginInterlock);
  }
  e.Invoke(invocation);
  if (is_ordered) e.builder().Add(Op::kEndInterlock);
  e.End();
}

struct PixelAttribute {
  AttributeKind kind;
  Mode mode;
  uint32_t group;  // A shader can have one of each group.
};

constexpr PixelAttribute kPixelAttributes[] = {
    {AttributeKind::kEarlyDepthStencil, Mode::kEarlyTests, 0},
    {AttributeKind::kPostDepthCoverage, Mode::kPostDepthCoverage, 1},
    {AttributeKind::kEarlyAndLateTests, Mode::kEarlyAndLateTests, 2},
    {AttributeKind::kDepthUnchanged, Mode::kDepthUnchanged, 3},
    {AttributeKind::kStencilUnchangedFront, Mode::kStencilUnchangedFront, 4},
    {AttributeKind::kStencilGreaterFront, Mode::kStencilGreaterFront, 4},
    {AttributeKind::kStencilLessFront, Mode::kStencilLessFront, 4},
    {AttributeKind::kStencilUnchangedBack, Mode::kStencilUnchangedBack, 5},
    {AttributeKind::kStencilGreaterBack, Mode::kStencilGreaterBack, 5},
    {AttributeKind::kStencilLessBack, Mode::kStencilLessBack, 5},
};

}  // namespace

void BuildVertexShader(EntryBuilder& e) {
  Build(e, SignaturePoint::kVertexIn, SignaturePoint::kVertexOut);
}

void BuildPixelShader(EntryBuilder& e) {
  uint32_t groups = 0;
  for (const Attribute& attribute : e.source.attributes) {
    const auto* row = std::ranges::find(kPixelAttributes, attribute.kind, &PixelAttribute::kind);
    if (row == std::end(kPixelAttributes)) continue;
    if ((groups >> row->group & 1) != 0) {
      e.reporter().Error(attribute.token, "this repeats or contradicts an earlier attribute");
    }
    groups |= 1U << row->group;
    e.entry.modes.push_back({row->mode});
  }
  Build(e, SignaturePoint::kPixelIn, SignaturePoint::kPixelOut);
}

void BuildComputeShader(EntryBuilder& e) {
  e.SetWorkgroupSize();
  Build(e, SignaturePoint::kComputeIn, SignaturePoint::kComputeOut);
}

}  // namespace umber::hlsl::reader
