// An entry point: a record beside its function, with the stage's settings and interface.
#ifndef UMBER_CORE_IR_ENTRY_POINT_H_
#define UMBER_CORE_IR_ENTRY_POINT_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "base/symbols.h"
#include "core/ir/value.h"

namespace umber::core {

enum class Stage : uint8_t { kVertex, kFragment, kCompute };
inline constexpr std::string_view kStageNames[] = {"vertex", "fragment", "compute"};

// Each has the type and meaning of WGSL's built-in value with the name below.
enum class Builtin : uint8_t {
  kNone,
  kVertexIndex,
  kInstanceIndex,
  kClipDistances,
  kPosition,
  kFrontFacing,
  kFragDepth,
  kPrimitiveIndex,
  kSampleIndex,
  kSampleMask,
  kLocalInvocationId,
  kLocalInvocationIndex,
  kGlobalInvocationId,
  kGlobalInvocationIndex,
  kWorkgroupId,
  kWorkgroupIndex,
  kNumWorkgroups,
  kSubgroupInvocationId,
  kSubgroupSize,
  kSubgroupId,
  kNumSubgroups,
};

inline constexpr std::string_view kBuiltinNames[] = {
    "none",
    "vertex_index",
    "instance_index",
    "clip_distances",
    "position",
    "front_facing",
    "frag_depth",
    "primitive_index",
    "sample_index",
    "sample_mask",
    "local_invocation_id",
    "local_invocation_index",
    "global_invocation_id",
    "global_invocation_index",
    "workgroup_id",
    "workgroup_index",
    "num_workgroups",
    "subgroup_invocation_id",
    "subgroup_size",
    "subgroup_id",
    "num_subgroups",
};

enum class Interpolation : uint8_t { kPerspective, kLinear, kFlat };
inline constexpr std::string_view kInterpolationNames[] = {"perspective", "linear", "flat"};

enum class Sampling : uint8_t { kCenter, kCentroid, kSample, kFirst, kEither };
inline constexpr std::string_view kSamplingNames[] = {"center", "centroid", "sample", "first",
                                                      "either"};

// A promise about how the depth written compares with the fragment's own.
enum class DepthMode : uint8_t { kAny, kLess, kGreater };
inline constexpr std::string_view kDepthModeNames[] = {"any", "less", "greater"};

// A stage's input or output has either a built-in or a location.
struct IoAttributes {
  Builtin builtin = Builtin::kNone;
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
  DepthMode depth_mode = DepthMode::kAny;
  bool invariant = false;
  std::optional<uint8_t> blend_source = {};
  std::optional<uint32_t> location = {};
};

// An input is a parameter of the entry point's function, or one member of a struct parameter.
// An output is its result, or one member of it.
struct StageValue {
  Symbol name = Symbol::kNone;
  TypeId type = kVoid;
  uint32_t parameter = 0;  // Inputs only.
  std::optional<uint32_t> member = {};
  IoAttributes attributes = {};
};

struct EntryPoint {
  Symbol name = Symbol::kNone;
  Stage stage = Stage::kCompute;
  FunctionId function = {};
  Span span = {};

  // Each is an i32 or u32 constant or override, or absent where the stage has none.
  std::array<Value, 3> workgroup_size = {};
  Value subgroup_size = {};

  // In order of parameter and member.
  std::vector<StageValue> inputs = {};
  std::vector<StageValue> outputs = {};

  // What it uses statically, even in code that never runs, in order of id.
  std::vector<FunctionId> functions = {};  // Its own among them.
  std::vector<GlobalId> globals = {};
  // A pipeline must be able to evaluate each of these.
  std::vector<OverrideId> overrides = {};
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_ENTRY_POINT_H_
