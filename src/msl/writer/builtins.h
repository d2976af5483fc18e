// The built-in inputs and outputs that Metal has.
#ifndef UMBER_MSL_WRITER_BUILTINS_H_
#define UMBER_MSL_WRITER_BUILTINS_H_

#include <string_view>

#include "core/ir/module.h"

namespace umber::msl::writer {

// Where a built-in can be.
enum BuiltinPlace : uint8_t {
  kVertexIn = 1 << 0,
  kVertexOut = 1 << 1,
  kFragmentIn = 1 << 2,
  kFragmentOut = 1 << 3,
  kKernelIn = 1 << 4,
};

struct MetalBuiltin {
  core::Builtin builtin;
  uint8_t places;
  core::TypeId type;  // Void for an array of floats.
  std::string_view attribute;
};

inline constexpr MetalBuiltin kBuiltins[] = {
    {core::Builtin::kPosition, kVertexOut | kFragmentIn, core::kVec4F, "position"},
    {core::Builtin::kGlobalInvocationId, kKernelIn, core::kVec3U, "thread_position_in_grid"},
    {core::Builtin::kLocalInvocationId, kKernelIn, core::kVec3U, "thread_position_in_threadgroup"},
    {core::Builtin::kLocalInvocationIndex, kKernelIn, core::kU32, "thread_index_in_threadgroup"},
    {core::Builtin::kWorkgroupId, kKernelIn, core::kVec3U, "threadgroup_position_in_grid"},
    {core::Builtin::kNumWorkgroups, kKernelIn, core::kVec3U, "threadgroups_per_grid"},
    {core::Builtin::kSubgroupInvocationId, kFragmentIn | kKernelIn, core::kU32,
     "thread_index_in_simdgroup"},
    {core::Builtin::kSubgroupSize, kFragmentIn | kKernelIn, core::kU32, "threads_per_simdgroup"},
    {core::Builtin::kSubgroupId, kKernelIn, core::kU32, "simdgroup_index_in_threadgroup"},
    {core::Builtin::kNumSubgroups, kKernelIn, core::kU32, "simdgroups_per_threadgroup"},
    {core::Builtin::kVertexIndex, kVertexIn, core::kU32, "vertex_id"},
    {core::Builtin::kInstanceIndex, kVertexIn, core::kU32, "instance_id"},
    {core::Builtin::kBaseVertex, kVertexIn, core::kU32, "base_vertex"},
    {core::Builtin::kBaseInstance, kVertexIn, core::kU32, "base_instance"},
    {core::Builtin::kPointSize, kVertexOut, core::kF32, "point_size"},
    {core::Builtin::kClipDistances, kVertexOut, core::kVoid, "clip_distance"},
    {core::Builtin::kLayer, kVertexOut | kFragmentIn, core::kU32, "render_target_array_index"},
    {core::Builtin::kViewportIndex, kVertexOut | kFragmentIn, core::kU32, "viewport_array_index"},
    {core::Builtin::kFrontFacing, kFragmentIn, core::kBool, "front_facing"},
    {core::Builtin::kPrimitiveIndex, kFragmentIn, core::kU32, "primitive_id"},
    {core::Builtin::kSampleIndex, kFragmentIn, core::kU32, "sample_id"},
    {core::Builtin::kBarycentrics, kFragmentIn, core::kVec3F, "barycentric_coord"},
    {core::Builtin::kSampleMask, kFragmentIn | kFragmentOut, core::kU32, "sample_mask"},
    {core::Builtin::kFragDepth, kFragmentOut, core::kF32, "depth"},
    {core::Builtin::kStencilReference, kFragmentOut, core::kU32, "stencil"},
};

// Null if the stage has no such input or output.
constexpr const MetalBuiltin* FindBuiltin(const core::Global& variable, core::Stage stage) {
  const bool is_output = SpaceOf(variable.type) == core::Space::kOutput;
  const uint32_t place = 1U << (2 * Index(stage) + is_output);
  for (const MetalBuiltin& row : kBuiltins) {
    if (row.builtin == variable.io.builtin && (row.places & place) != 0) return &row;
  }
  return nullptr;
}

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_BUILTINS_H_
