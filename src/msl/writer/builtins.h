// The built-in inputs and outputs that Metal has.
#ifndef UMBER_MSL_WRITER_BUILTINS_H_
#define UMBER_MSL_WRITER_BUILTINS_H_

#include <string_view>

#include "core/ir/module.h"
#include "msl/writer/dialect.h"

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
  Builtin builtin;
  uint8_t places;
  TypeId type;  // Void for an array of floats.
  std::string_view attribute;
};

inline constexpr MetalBuiltin kBuiltins[] = {
    {Builtin::kPosition, kVertexOut | kFragmentIn, core::kVec4F, "position"},
    {Builtin::kGlobalInvocationId, kKernelIn, core::kVec3U, "thread_position_in_grid"},
    {Builtin::kLocalInvocationId, kKernelIn, core::kVec3U, "thread_position_in_threadgroup"},
    {Builtin::kLocalInvocationIndex, kKernelIn, kU32, "thread_index_in_threadgroup"},
    {Builtin::kWorkgroupId, kKernelIn, core::kVec3U, "threadgroup_position_in_grid"},
    {Builtin::kNumWorkgroups, kKernelIn, core::kVec3U, "threadgroups_per_grid"},
    {Builtin::kSubgroupInvocationId, kFragmentIn | kKernelIn, kU32, "thread_index_in_simdgroup"},
    {Builtin::kSubgroupSize, kFragmentIn | kKernelIn, kU32, "threads_per_simdgroup"},
    {Builtin::kSubgroupId, kKernelIn, kU32, "simdgroup_index_in_threadgroup"},
    {Builtin::kNumSubgroups, kKernelIn, kU32, "simdgroups_per_threadgroup"},
    {Builtin::kVertexIndex, kVertexIn, kU32, "vertex_id"},
    {Builtin::kInstanceIndex, kVertexIn, kU32, "instance_id"},
    {Builtin::kBaseVertex, kVertexIn, kU32, "base_vertex"},
    {Builtin::kBaseInstance, kVertexIn, kU32, "base_instance"},
    {Builtin::kPointSize, kVertexOut, core::kF32, "point_size"},
    {Builtin::kClipDistances, kVertexOut, core::kVoid, "clip_distance"},
    {Builtin::kLayer, kVertexOut | kFragmentIn, kU32, "render_target_array_index"},
    {Builtin::kViewportIndex, kVertexOut | kFragmentIn, kU32, "viewport_array_index"},
    {Builtin::kFrontFacing, kFragmentIn, core::kBool, "front_facing"},
    {Builtin::kPrimitiveIndex, kFragmentIn, kU32, "primitive_id"},
    {Builtin::kSampleIndex, kFragmentIn, kU32, "sample_id"},
    {Builtin::kBarycentrics, kFragmentIn, core::kVec3F, "barycentric_coord"},
    {Builtin::kSampleMask, kFragmentIn | kFragmentOut, kU32, "sample_mask"},
    {Builtin::kFragDepth, kFragmentOut, core::kF32, "depth"},
    {Builtin::kStencilReference, kFragmentOut, kU32, "stencil"},
};

// Null if the stage has no such input or output.
constexpr const MetalBuiltin* FindBuiltin(const core::Global& variable, core::Stage stage) {
  const bool is_output = SpaceOf(variable.type) == Space::kOutput;
  const uint32_t place = 1U << (2 * Index(stage) + is_output);
  for (const MetalBuiltin& row : kBuiltins) {
    if (row.builtin == variable.io.builtin && (row.places & place) != 0) return &row;
  }
  return nullptr;
}

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_BUILTINS_H_
