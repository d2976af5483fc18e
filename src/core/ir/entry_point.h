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
#include "core/ir/stage.h"
#include "core/ir/value.h"

namespace umber::core {

enum class Interpolation : uint8_t { kPerspective, kLinear, kFlat };
inline constexpr std::string_view kInterpolationNames[] = {"perspective", "linear", "flat"};

enum class Sampling : uint8_t { kCenter, kCentroid, kSample, kFirst, kEither };
inline constexpr std::string_view kSamplingNames[] = {"center", "centroid", "sample", "first",
                                                      "either"};

// A promise about how the depth written compares with the fragment's own.
enum class DepthMode : uint8_t { kAny, kLess, kGreater };
inline constexpr std::string_view kDepthModeNames[] = {"any", "less", "greater"};

// What has one of the value. The stage decides for most.
enum class Rate : uint8_t { kDefault, kPatch, kPrimitive, kVertex, kTask };
inline constexpr std::string_view kRateNames[] = {"default", "patch", "primitive", "vertex",
                                                  "task"};

// A stage's input or output has either a built-in or a location. One that HLSL declared also has a
// semantic.
struct IoAttributes {
  Builtin builtin = Builtin::kNone;
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
  DepthMode depth_mode = DepthMode::kAny;
  bool invariant = false;
  bool relaxed_precision = false;
  bool pixel_center = false;  // Of a fragment's position: it is never a sample's.
  // The shader expects Direct3D's meaning of the built-in: an index that counts from the draw's
  // first, a fragment's w and not its reciprocal, or a position whose y points up.
  bool as_in_direct3d = false;
  Rate rate = Rate::kDefault;
  std::optional<uint8_t> blend_source = {};
  std::optional<uint8_t> component = {};
  std::optional<uint8_t> stream = {};  // Of a geometry shader that has several.
  std::optional<uint32_t> location = {};
  Symbol semantic = Symbol::kNone;
  std::optional<uint32_t> spirv_builtin = {};  // One that inline SPIR-V names by its number.
};

// How an entry point's function takes its inputs and gives its outputs. A reader makes whichever
// form suits its language, and IoToGlobals and IoToParameters turn one into the other.
enum class IoForm : uint8_t {
  // An input is a parameter, or a member of one. An output is the result, or a member of it.
  kParameters,
  // Each is in a global of the input or output space, whose type and attributes are those that
  // Vulkan gives it. In the vertex, fragment and compute stages, only the entry point's own
  // function uses these, outside all control flow.
  kGlobals,
};

// An input or an output, as the source declares it.
struct StageValue {
  Symbol name = Symbol::kNone;
  TypeId type = kVoid;
  uint32_t parameter = 0;  // Of an input in IoForm::kParameters.
  std::optional<uint32_t> member = {};
  IoAttributes attributes = {};
  Value variable = {};  // In IoForm::kGlobals. An input that is never read may have none.
  uint32_t offset = 0;  // Where its scalars start, if it shares an array of distances.
};

struct ModeSetting {
  Mode mode;
  uint32_t number = 0;
};

struct EntryPoint {
  Symbol name = Symbol::kNone;
  Stage stage = Stage::kCompute;
  FunctionId function = {};
  Span span = {};

  // Each is an i32 or u32 constant or override, or absent where the stage has none.
  std::array<Value, 3> workgroup_size = {};
  Value subgroup_size = {};

  std::vector<ModeSetting> modes = {};

  IoForm io_form = IoForm::kParameters;
  // In order of declaration.
  std::vector<StageValue> inputs = {};
  std::vector<StageValue> outputs = {};

  // What it uses statically, even in code that never runs, in order of id.
  std::vector<FunctionId> functions = {};  // Its own among them.
  std::vector<GlobalId> globals = {};
  // A pipeline must be able to evaluate each of these.
  std::vector<OverrideId> overrides = {};

  // Whether its reader has already refused all that its stage cannot do.
  bool stage_checked = false;

  // Null if it lacks the mode.
  const ModeSetting* FindMode(Mode mode) const {
    for (const ModeSetting& setting : modes) {
      if (setting.mode == mode) return &setting;
    }
    return nullptr;
  }
  bool HasMode(Mode mode) const { return FindMode(mode) != nullptr; }
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_ENTRY_POINT_H_
