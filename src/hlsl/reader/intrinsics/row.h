// One overload of a built-in function or method, as the tables hold it.
#ifndef UMBER_HLSL_READER_INTRINSICS_ROW_H_
#define UMBER_HLSL_READER_INTRINSICS_ROW_H_

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "core/ir/op.h"
#include "hlsl/reader/intrinsics/action.h"
#include "hlsl/reader/intrinsics/intrinsics.h"

namespace umber::hlsl::reader {

// The scalars that a generic overload works in. Arguments of another convert to the nearest.
enum class Domain : uint8_t {
  kAny,
  kNumber,
  kFloat,        // Doubles too.
  kNarrowFloat,  // No doubles.
  kInteger,
  kSigned,
  kUnsigned,
  kWord,        // int or uint.
  kDoubleWord,  // int64_t or uint64_t.
  // What these two lack is refused, since converting it would change its bits.
  kBits16,
  kBits32,
  // A destination's own type, which must be one of these.
  kAtomicInteger,
  kAtomicNumber,
  kAtomicFloat,
};

// The shapes that a generic overload works in.
enum class Shapes : uint8_t { kAny, kVector, kMatrix, kSquare };

struct Generic {
  Domain domain = Domain::kAny;
  Shapes shapes = Shapes::kAny;
};

// The type of a parameter or a result.
struct Pattern {
  enum class Of : uint8_t {
    kVoid,
    // These four have a Shape.
    kFixed,    // `basic`
    kHalf,     // What the source's `half` means.
    kGeneric,  // The scalar that the arguments have in common.
    kChannel,  // The scalar of the object's elements.

    kElement,   // The object's element.
    kTemplate,  // The template's argument; failing that the argument's type, or else uint.
    kArgument,  // The argument's own type.
    kObject,    // The Object in `count`.
    kAnySampler,
    kRay,
    kString,
    kPointer,  // A vk::BufferPointer, of the template's arguments if it is a result.
  };

  enum class Shape : uint8_t {
    kScalar,
    kGeneric,  // What the arguments have in common.
    kTransposed,
    kVector,       // Of `count` components.
    kMatrix,       // Of `count` rows, and 7 - `count` columns.
    kSpatial,      // A component for each of the texture's axes.
    kCoordinates,  // And one for an array's layer.
    kLocation,     // And one for the level, if there are levels.
  };

  constexpr Pattern As(Role new_role) const {
    Pattern copy = *this;
    copy.role = new_role;
    return copy;
  }
  constexpr Pattern By(Passing new_passing) const {
    Pattern copy = *this;
    copy.passing = new_passing;
    return copy;
  }

  Of of = Of::kVoid;
  Shape shape = Shape::kScalar;
  Basic basic = Basic::kBool;
  uint8_t count = 0;
  Passing passing = Passing::kIn;
  Role role = Role::kNone;  // An object that has no use for the role has no such parameter.
  bool optional = false;
  bool repeats = false;
};

// The objects that have a method.
enum class Receiver : uint8_t {
  kNone,
  kFiltered,  // Textures that have levels, and so can be sampled.
  kCompared,
  kGathered,
  kGatheredFlat,  // Not cubes.
  kFetched,       // Read-only textures that can be loaded from.
  kTyped,         // Writable textures, and typed buffers.
  kMultisampled,
  kMeasured,  // Every texture that has a size.
  kSubpass,
  kFeedback,
  kIndexed,  // Structured buffers that have subscripts.
  kStructured,
  kCounted,
  kAppend,
  kConsume,
  kBytes,
  kWritableBytes,
  kStream,
  kRayQuery,
  kBufferPointer,
};

struct Lowered {
  // NOLINTBEGIN(google-explicit-constructor): most rows give just one or the other.
  constexpr Lowered(core::Op op) : Lowered(Action::kOperation, op) {}
  constexpr Lowered(Action action, uint32_t detail = 0)
      : action(action), detail(static_cast<uint16_t>(detail)) {}
  // NOLINTEND(google-explicit-constructor)
  template <typename Enum>
  requires std::is_enum_v<Enum>
  constexpr Lowered(Action action, Enum detail) : Lowered(action, Index(detail)) {}

  Action action;
  uint16_t detail;
};

struct IntrinsicRow {
  static constexpr uint32_t kMaxParameters = 8;

  constexpr IntrinsicRow(std::string_view name, Lowered lowered, Pattern result,
                         std::initializer_list<Pattern> parameters = {}, Generic generic = {},
                         uint8_t minor_model = 0)
      : name(name),
        action(lowered.action),
        detail(lowered.detail),
        generic(generic),
        minor_model(minor_model),
        result(result) {
    for (const Pattern& parameter : parameters) patterns[parameter_count++] = parameter;
  }
  constexpr IntrinsicRow(Receiver objects, std::string_view name, Lowered lowered, Pattern result,
                         std::initializer_list<Pattern> parameters = {}, Generic generic = {})
      : IntrinsicRow(name, lowered, result, parameters, generic) {
    receiver = objects;
  }

  std::span<const Pattern> parameters() const { return {patterns.data(), parameter_count}; }
  core::Op op() const { return static_cast<core::Op>(detail); }

  std::string_view name;
  Action action;
  Receiver receiver = Receiver::kNone;
  uint16_t detail;
  Generic generic;
  uint8_t minor_model;  // It needs shader model 6.N.
  uint8_t parameter_count = 0;
  Pattern result;
  std::array<Pattern, kMaxParameters> patterns = {};
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_ROW_H_
