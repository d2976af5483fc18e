// What each semantic, and each `vk::builtin`, means at each point of a pipeline.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_SEMANTICS_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_SEMANTICS_H_

#include <cstdint>
#include <string_view>

#include "core/ir/entry_point.h"
#include "hlsl/reader/lower/ir_names.h"

// Where values enter or leave a stage. ComputeOut is for any stage that returns nothing, and allows
// no semantic.
// clang-format off
#define UMBER_HLSL_SIGNATURE_POINTS(X)                  \
  X(VertexIn, "a vertex shader's input")                \
  X(VertexOut, "a vertex shader's output")              \
  X(HullIn, "a hull shader's input")                    \
  X(HullPointIn, "a hull shader's input control point") \
  X(HullPointOut, "a hull shader's output")             \
  X(PatchIn, "a patch constant function's input")       \
  X(PatchOut, "a patch constant")                       \
  X(DomainIn, "a domain shader's input")                \
  X(DomainPointIn, "a domain shader's control point")   \
  X(DomainOut, "a domain shader's output")              \
  X(GeometryIn, "a geometry shader's input")            \
  X(GeometryVertexIn, "a geometry shader's input vertex")\
  X(GeometryOut, "a geometry shader's output")          \
  X(PixelIn, "a pixel shader's input")                  \
  X(PixelOut, "a pixel shader's output")                \
  X(ComputeIn, "a compute shader's input")              \
  X(ComputeOut, "an output of this stage")              \
  X(AmplificationIn, "an amplification shader's input") \
  X(MeshIn, "a mesh shader's input")                    \
  X(MeshVertexOut, "a mesh shader's vertex")            \
  X(MeshPrimitiveOut, "a mesh shader's primitive")
// clang-format on

namespace umber::hlsl::reader {

enum class SignaturePoint : uint8_t {
#define UMBER_ROW(enumerator, description) k##enumerator,
  UMBER_HLSL_SIGNATURE_POINTS(UMBER_ROW)
#undef UMBER_ROW
};

inline constexpr std::string_view kPointDescriptions[] = {
#define UMBER_ROW(enumerator, description) description,
    UMBER_HLSL_SIGNATURE_POINTS(UMBER_ROW)
#undef UMBER_ROW
};

using PointSet = uint32_t;

template <typename... Points>
constexpr PointSet SetOf(Points... points) {
  return (PointSet{0} | ... | (PointSet{1} << Index(points)));
}
constexpr bool Contains(PointSet set, SignaturePoint point) { return (set & SetOf(point)) != 0; }

// The types that a source may give a built-in value.
enum class Accepts : uint8_t { kNumbers, kIntegers, kFloats, kFloat, kFloat4, kBool, kUint };

struct SystemValue {
  std::string_view name;
  Builtin builtin;
  PointSet as_builtin;
  PointSet as_location;  // Where it is passed along like any other value.
  TypeId type;           // The built-in's, or its elements'.
  uint8_t elements = 0;  // If the built-in is an array. Clip and cull distances are counted later.
  Accepts accepts = Accepts::kNumbers;
  uint8_t minor_model = 0;  // It needs shader model 6.N.
  core::DepthMode depth_mode = core::DepthMode::kAny;
};

// `TEXCOORD3` has the name `TEXCOORD` and the index 3.
struct Semantic {
  std::string_view text = {};  // As it is written.
  std::string_view name = {};
  uint32_t index = 0;
};

Semantic ParseSemantic(std::string_view text);

// For any name. One that does not start with `SV_` is passed by location, and an unknown one that
// does is allowed nowhere.
const SystemValue& FindSystemValue(std::string_view name);
bool IsRenderTarget(const SystemValue& value);

// Null if there is none.
const SystemValue* FindVulkanBuiltin(std::string_view name);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_SEMANTICS_H_
