// GLSL's variable for each built-in value.
#ifndef UMBER_GLSL_WRITER_BUILTIN_VARIABLES_H_
#define UMBER_GLSL_WRITER_BUILTIN_VARIABLES_H_

#include <array>
#include <string_view>

#include "core/ir/stage.h"
#include "core/type/type.h"
#include "glsl/writer/dialect.h"
#include "glsl/writer/extensions.h"

namespace umber::glsl::writer {

struct BuiltinVariable {
  Builtin builtin;
  TypeId type;              // Void for an array of distances.
  std::string_view input;   // Empty if GLSL has no such input,
  std::string_view output;  // or output.
  Extension extension = Extension::kNone;
  bool is_narrow = false;  // In GLSL ES, it is not `highp`.
};

inline constexpr auto kBuiltinVariables = [] {
  using enum Builtin;
  using core::kBool, core::kF32, core::kI32, core::kU32, core::kVec3U, core::kVec4F, core::kVec4U;
  return std::to_array<BuiltinVariable>({
      {kPosition, kVec4F, "gl_FragCoord", "gl_Position"},
      {kPointSize, kF32, "", "gl_PointSize"},
      {kVertexIndex, kI32, "gl_VertexID", ""},
      {kInstanceIndex, kI32, "gl_InstanceID", ""},
      {kGlobalInvocationId, kVec3U, "gl_GlobalInvocationID", ""},
      {kLocalInvocationId, kVec3U, "gl_LocalInvocationID", ""},
      {kLocalInvocationIndex, kU32, "gl_LocalInvocationIndex", ""},
      {kWorkgroupId, kVec3U, "gl_WorkGroupID", ""},
      {kNumWorkgroups, kVec3U, "gl_NumWorkGroups", ""},
      {kFrontFacing, kBool, "gl_FrontFacing", ""},
      {kFragDepth, kF32, "", "gl_FragDepth"},
      {kHelperInvocation, kBool, "gl_HelperInvocation", ""},
      {kClipDistances, core::kVoid, "gl_ClipDistance", "gl_ClipDistance", Extension::kClipDistance},
      {kCullDistances, core::kVoid, "gl_CullDistance", "gl_CullDistance", Extension::kClipDistance},
      {kPrimitiveIndex, kI32, "gl_PrimitiveID", "", Extension::kPrimitiveIndex},
      {kSampleIndex, kI32, "gl_SampleID", "", Extension::kSampleVariables, true},
      {kSampleMask, kI32, "gl_SampleMaskIn[0]", "gl_SampleMask[0]", Extension::kSampleVariables},
      {kBaseVertex, kI32, "gl_BaseVertexARB", "", Extension::kDrawParameters},
      {kBaseInstance, kI32, "gl_BaseInstanceARB", "", Extension::kDrawParameters},
      {kDrawIndex, kI32, "gl_DrawIDARB", "", Extension::kDrawParameters},
      {kLayer, kI32, "gl_Layer", "gl_Layer", Extension::kVertexLayer},
      {kViewportIndex, kI32, "gl_ViewportIndex", "gl_ViewportIndex", Extension::kVertexLayer},
      {kSubgroupInvocationId, kU32, "gl_SubgroupInvocationID", "", Extension::kSubgroupBasic, true},
      {kSubgroupSize, kU32, "gl_SubgroupSize", "", Extension::kSubgroupBasic, true},
      {kSubgroupId, kU32, "gl_SubgroupID", "", Extension::kSubgroupBasic},
      {kNumSubgroups, kU32, "gl_NumSubgroups", "", Extension::kSubgroupBasic},
      {kSubgroupEqualMask, kVec4U, "gl_SubgroupEqMask", "", Extension::kSubgroupBallot},
      {kSubgroupLessMask, kVec4U, "gl_SubgroupLtMask", "", Extension::kSubgroupBallot},
  });
}();

// One that GLSL lacks has no names.
constexpr BuiltinVariable VariableFor(Builtin builtin) {
  for (const BuiltinVariable& row : kBuiltinVariables) {
    if (row.builtin == builtin) return row;
  }
  return {builtin, core::kVoid, "", ""};
}

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_BUILTIN_VARIABLES_H_
