// The formats of storage textures.
#ifndef UMBER_CORE_TYPE_TEXEL_FORMAT_H_
#define UMBER_CORE_TYPE_TEXEL_FORMAT_H_

#include <cstdint>
#include <string_view>

// X(enumerator, name, the Scalar that a shader sees)
#define UMBER_TEXEL_FORMATS(X)             \
  X(kR8Unorm, "r8unorm", kF32)             \
  X(kR8Snorm, "r8snorm", kF32)             \
  X(kR8Uint, "r8uint", kU32)               \
  X(kR8Sint, "r8sint", kI32)               \
  X(kRg8Unorm, "rg8unorm", kF32)           \
  X(kRg8Snorm, "rg8snorm", kF32)           \
  X(kRg8Uint, "rg8uint", kU32)             \
  X(kRg8Sint, "rg8sint", kI32)             \
  X(kRgba8Unorm, "rgba8unorm", kF32)       \
  X(kRgba8Snorm, "rgba8snorm", kF32)       \
  X(kRgba8Uint, "rgba8uint", kU32)         \
  X(kRgba8Sint, "rgba8sint", kI32)         \
  X(kBgra8Unorm, "bgra8unorm", kF32)       \
  X(kR16Unorm, "r16unorm", kF32)           \
  X(kR16Snorm, "r16snorm", kF32)           \
  X(kR16Uint, "r16uint", kU32)             \
  X(kR16Sint, "r16sint", kI32)             \
  X(kR16Float, "r16float", kF32)           \
  X(kRg16Unorm, "rg16unorm", kF32)         \
  X(kRg16Snorm, "rg16snorm", kF32)         \
  X(kRg16Uint, "rg16uint", kU32)           \
  X(kRg16Sint, "rg16sint", kI32)           \
  X(kRg16Float, "rg16float", kF32)         \
  X(kRgba16Unorm, "rgba16unorm", kF32)     \
  X(kRgba16Snorm, "rgba16snorm", kF32)     \
  X(kRgba16Uint, "rgba16uint", kU32)       \
  X(kRgba16Sint, "rgba16sint", kI32)       \
  X(kRgba16Float, "rgba16float", kF32)     \
  X(kR32Uint, "r32uint", kU32)             \
  X(kR32Sint, "r32sint", kI32)             \
  X(kR32Float, "r32float", kF32)           \
  X(kRg32Uint, "rg32uint", kU32)           \
  X(kRg32Sint, "rg32sint", kI32)           \
  X(kRg32Float, "rg32float", kF32)         \
  X(kRgba32Uint, "rgba32uint", kU32)       \
  X(kRgba32Sint, "rgba32sint", kI32)       \
  X(kRgba32Float, "rgba32float", kF32)     \
  X(kRgb10A2Unorm, "rgb10a2unorm", kF32)   \
  X(kRgb10A2Uint, "rgb10a2uint", kU32)     \
  X(kRg11B10Ufloat, "rg11b10ufloat", kF32) \
  X(kR64Uint, "r64uint", kU64)             \
  X(kR64Sint, "r64sint", kI64)

namespace umber::core {

enum class TexelFormat : uint8_t {
  kUnknown,
#define UMBER_ROW(enumerator, name, scalar) enumerator,
  UMBER_TEXEL_FORMATS(UMBER_ROW)
#undef UMBER_ROW
};

inline constexpr std::string_view kTexelFormatNames[] = {"unknown",
#define UMBER_ROW(enumerator, name, scalar) name,
                                                         UMBER_TEXEL_FORMATS(UMBER_ROW)
#undef UMBER_ROW
};

}  // namespace umber::core

#endif  // UMBER_CORE_TYPE_TEXEL_FORMAT_H_
