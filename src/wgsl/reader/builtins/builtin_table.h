// The overloads of WGSL's built-in functions. An overload has two variables: a scalar T, and a
// component count N. A texture argument sets both, to its texels' scalar and its coordinates'
// components.
#ifndef UMBER_WGSL_READER_BUILTINS_BUILTIN_TABLE_H_
#define UMBER_WGSL_READER_BUILTINS_BUILTIN_TABLE_H_

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "wgsl/language/builtin_names.h"
#include "wgsl/reader/check/scalars.h"

namespace umber::wgsl::reader {

using TextureSet = uint64_t;
inline constexpr uint32_t kTextureSetShapes = Index(TextureShape::kCubeArray) + 1;
constexpr TextureSet SetOf(TextureClass texture_class, TextureShape shape) {
  return TextureSet{1} << (Index(texture_class) * kTextureSetShapes + Index(shape));
}

enum class Form : uint8_t {
  kScalar,
  kVector2,
  kVector3,
  kVector4,
  kVectorN,      // N components, and at least two.
  kComponentsN,  // N components, where one component is a scalar.
  kMatrix,
  kSquareMatrix,

  // These take a type exactly as it is.
  kTexture,  // One of the overload's.
  kSampler,
  kComparisonSampler,
  kAtomicPointer,      // To an atomic T.
  kWideAtomicPointer,  // To an `atomic<vec2u>`.
  kRuntimeArrayPointer,
  kWorkgroupPointer,  // To an atomic, or to what is constructible.
  kBufferPointer,

  // Results only.
  kNothing,
  kTransposed,       // The first parameter, transposed.
  kTexel,            // An f32 from a depth texture, and otherwise four components of T.
  kTextureSize,      // A u32 for each dimension.
  kLoaded,           // The value behind the first parameter.
  kFrexp,            // These three are ResultStructs.
  kModf,             //
  kCompareExchange,  //
  kChosenByCaller,   // The template argument decides it.
};

constexpr bool IsNumeric(Form form) { return form <= Form::kSquareMatrix; }

// The types that one parameter takes, or a result's type.
struct Pattern {
  static constexpr ScalarSet kT = 0;

  Form form = Form::kNothing;
  ScalarSet scalars = kT;  // Any of these, whatever the other arguments are; or T.
};

// What is asked of each component of an integer argument, when its value is known before run time.
struct Limits {
  const char* what;
  int32_t low;
  int32_t end;
  bool must_be_constant;
};

struct Parameter {
  const char* name = nullptr;
  Pattern pattern = {};
  TextureSlot slot = TextureSlot::kTexture;  // In a texture operation.
  const Limits* limits = nullptr;
};

inline constexpr uint32_t kMaxBuiltinParameters = 7;

// The textures that an overload takes.
struct Textures {
  TextureSet set = 0;
  Access access = Access::kNone;  // What they must allow.
};

struct Overload {
  constexpr Overload(ScalarSet t_scalars, std::initializer_list<Parameter> list, Pattern returned,
                     Textures accepted = {})
      : t(t_scalars), result(returned), textures(accepted) {
    for (const Parameter& parameter : list) Add(parameter);
  }

  constexpr void Add(const Parameter& parameter) { all_parameters[count++] = parameter; }
  constexpr std::span<const Parameter> parameters() const { return {all_parameters.data(), count}; }

  ScalarSet t;  // What T may be.
  uint8_t count = 0;
  Pattern result;
  Textures textures;
  std::array<Parameter, kMaxBuiltinParameters> all_parameters = {};
};

// In the order of kBuiltinFunctionNames. Where two overloads fit, the earlier is the better.
extern const std::span<const Overload> kBuiltinOverloads[std::size(kBuiltinFunctionNames)];

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_BUILTINS_BUILTIN_TABLE_H_
