// The stages of a pipeline, the values that it gives them and takes from them, and their settings.
#ifndef UMBER_CORE_IR_STAGE_H_
#define UMBER_CORE_IR_STAGE_H_

#include <cstdint>
#include <string_view>

#include "base/id.h"

// clang-format off
#define UMBER_BUILTINS(X)                                                      \
  /* Each has the type and meaning of WGSL's built-in value with this name. */ \
  X(VertexIndex, "vertex_index")                                               \
  X(InstanceIndex, "instance_index")                                           \
  X(ClipDistances, "clip_distances")                                           \
  X(Position, "position")                                                      \
  X(FrontFacing, "front_facing")                                               \
  X(FragDepth, "frag_depth")                                                   \
  X(PrimitiveIndex, "primitive_index")                                         \
  X(SampleIndex, "sample_index")                                               \
  X(SampleMask, "sample_mask")                                                 \
  X(LocalInvocationId, "local_invocation_id")                                  \
  X(LocalInvocationIndex, "local_invocation_index")                            \
  X(GlobalInvocationId, "global_invocation_id")                                \
  X(GlobalInvocationIndex, "global_invocation_index")                          \
  X(WorkgroupId, "workgroup_id")                                               \
  X(WorkgroupIndex, "workgroup_index")                                         \
  X(NumWorkgroups, "num_workgroups")                                           \
  X(SubgroupInvocationId, "subgroup_invocation_id")                            \
  X(SubgroupSize, "subgroup_size")                                             \
  X(SubgroupId, "subgroup_id")                                                 \
  X(NumSubgroups, "num_subgroups")                                             \
  /* The rest mean what Vulkan's do. */                                        \
  X(VertexPosition, "vertex_position") /* An input from the stage before. */   \
  X(CullDistances, "cull_distances")                                           \
  X(PointSize, "point_size")                                                   \
  X(BaseVertex, "base_vertex")                                                 \
  X(BaseInstance, "base_instance")                                             \
  X(DrawIndex, "draw_index")                                                   \
  X(DeviceIndex, "device_index")                                               \
  X(ViewIndex, "view_index")                                                   \
  X(Layer, "layer")                                                            \
  X(ViewportIndex, "viewport_index")                                           \
  X(ViewportMask, "viewport_mask")                                             \
  X(HelperInvocation, "helper_invocation")                                     \
  X(StencilReference, "stencil_reference")                                     \
  X(FullyCovered, "fully_covered")                                             \
  X(ShadingRate, "shading_rate")                                               \
  X(PrimitiveShadingRate, "primitive_shading_rate")                            \
  X(Barycentrics, "barycentrics")                                              \
  X(LinearBarycentrics, "linear_barycentrics")                                 \
  X(SubgroupEqualMask, "subgroup_equal_mask")                                  \
  X(SubgroupLessMask, "subgroup_less_mask")                                    \
  X(InvocationId, "invocation_id")                                             \
  X(TessellationCoordinates, "tessellation_coordinates")                       \
  X(OuterTessellation, "outer_tessellation")                                   \
  X(InnerTessellation, "inner_tessellation")                                   \
  X(CullPrimitive, "cull_primitive")                                           \
  X(PointIndices, "point_indices")                                             \
  X(LineIndices, "line_indices")                                               \
  X(TriangleIndices, "triangle_indices")                                       \
  X(PackedIndices, "packed_indices") /* This and the next two are NVIDIA's. */ \
  X(PrimitiveCount, "primitive_count")                                         \
  X(TaskCount, "task_count")                                                   \
  X(LaunchId, "launch_id")                                                     \
  X(LaunchSize, "launch_size")                                                 \
  X(WorldRayOrigin, "world_ray_origin")                                        \
  X(WorldRayDirection, "world_ray_direction")                                  \
  X(ObjectRayOrigin, "object_ray_origin")                                      \
  X(ObjectRayDirection, "object_ray_direction")                                \
  X(RayMinimum, "ray_minimum")                                                 \
  X(RayMaximum, "ray_maximum")                                                 \
  X(RayFlags, "ray_flags")                                                     \
  X(HitInstanceIndex, "hit_instance_index")                                    \
  X(HitInstanceCustomIndex, "hit_instance_custom_index")                       \
  X(HitGeometryIndex, "hit_geometry_index")                                    \
  X(HitKind, "hit_kind")                                                       \
  X(ObjectToWorld, "object_to_world")                                          \
  X(WorldToObject, "world_to_object")

// An entry point's settings, which mean what Vulkan's execution modes do.
#define UMBER_MODES(X)                                                       \
  X(EarlyTests, "early_tests")                                               \
  X(EarlyAndLateTests, "early_and_late_tests")                               \
  X(PostDepthCoverage, "post_depth_coverage")                                \
  X(DepthUnchanged, "depth_unchanged")                                       \
  X(StencilUnchangedFront, "stencil_unchanged_front")                        \
  X(StencilGreaterFront, "stencil_greater_front")                            \
  X(StencilLessFront, "stencil_less_front")                                  \
  X(StencilUnchangedBack, "stencil_unchanged_back")                          \
  X(StencilGreaterBack, "stencil_greater_back")                              \
  X(StencilLessBack, "stencil_less_back")                                    \
  X(PixelInterlock, "pixel_interlock")                                       \
  X(SampleInterlock, "sample_interlock")                                     \
  X(ShadingRateInterlock, "shading_rate_interlock")                          \
  X(FullQuads, "full_quads") /* Helpers take part in subgroup operations. */ \
  X(DerivativeQuads, "derivative_quads")                                     \
  X(DerivativeLinear, "derivative_linear")                                   \
  X(InputPoints, "input_points")                                             \
  X(InputLines, "input_lines")                                               \
  X(InputLinesAdjacency, "input_lines_adjacency")                            \
  X(Triangles, "triangles") /* A geometry shader's input, or a domain. */    \
  X(InputTrianglesAdjacency, "input_triangles_adjacency")                    \
  X(Quads, "quads")                                                          \
  X(Isolines, "isolines")                                                    \
  X(SpacingEqual, "spacing_equal")                                           \
  X(SpacingFractionalEven, "spacing_fractional_even")                        \
  X(SpacingFractionalOdd, "spacing_fractional_odd")                          \
  X(Clockwise, "clockwise")                                                  \
  X(CounterClockwise, "counter_clockwise")                                   \
  X(PointMode, "point_mode")                                                 \
  X(OutputPoints, "output_points")                                           \
  X(OutputLineStrip, "output_line_strip")                                    \
  X(OutputTriangleStrip, "output_triangle_strip")                            \
  X(OutputLines, "output_lines")                                             \
  X(OutputTriangles, "output_triangles")                                     \
  /* These have a number. */                                                 \
  X(Invocations, "invocations")                                              \
  X(OutputVertices, "output_vertices")                                       \
  X(OutputPrimitives, "output_primitives")
// clang-format on

namespace umber::core {

enum class Stage : uint8_t {
  kVertex,
  kFragment,
  kCompute,
  kHull,
  kDomain,
  kGeometry,
  kAmplification,
  kMesh,
  kRayGeneration,
  kIntersection,
  kAnyHit,
  kClosestHit,
  kMiss,
  kCallable,
};
inline constexpr uint32_t kWebGpuStageCount = Index(Stage::kCompute) + 1;

inline constexpr std::string_view kStageNames[] = {
    "vertex",   "fragment",      "compute", "hull",           "domain",
    "geometry", "amplification", "mesh",    "ray_generation", "intersection",
    "any_hit",  "closest_hit",   "miss",    "callable",
};

constexpr bool HasWorkgroups(Stage stage) {
  return stage == Stage::kCompute || stage == Stage::kAmplification || stage == Stage::kMesh;
}
constexpr bool IsRayTracing(Stage stage) { return stage >= Stage::kRayGeneration; }

enum class Builtin : uint8_t {
  kNone,
#define UMBER_ROW(enumerator, name) k##enumerator,
  UMBER_BUILTINS(UMBER_ROW)
#undef UMBER_ROW
};

inline constexpr std::string_view kBuiltinNames[] = {"none",
#define UMBER_ROW(enumerator, name) name,
                                                     UMBER_BUILTINS(UMBER_ROW)
#undef UMBER_ROW
};

inline constexpr uint32_t kWebGpuBuiltinCount = Index(Builtin::kNumSubgroups);

constexpr bool IsOfSubgroups(Builtin builtin) {
  return builtin == Builtin::kSubgroupInvocationId || builtin == Builtin::kSubgroupSize ||
         builtin == Builtin::kSubgroupId || builtin == Builtin::kNumSubgroups ||
         builtin == Builtin::kSubgroupEqualMask || builtin == Builtin::kSubgroupLessMask;
}

enum class Mode : uint8_t {
#define UMBER_ROW(enumerator, name) k##enumerator,
  UMBER_MODES(UMBER_ROW)
#undef UMBER_ROW
};

inline constexpr std::string_view kModeNames[] = {
#define UMBER_ROW(enumerator, name) name,
    UMBER_MODES(UMBER_ROW)
#undef UMBER_ROW
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_STAGE_H_
