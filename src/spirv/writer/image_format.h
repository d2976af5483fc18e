// The SPIR-V form of each storage texture format.
#ifndef UMBER_SPIRV_WRITER_IMAGE_FORMAT_H_
#define UMBER_SPIRV_WRITER_IMAGE_FORMAT_H_

#include <spirv/unified1/spirv.hpp11>

#include "core/type/texel_format.h"

namespace umber::spirv::writer {

struct ImageFormat {
  spv::ImageFormat format;
  bool extended;  // It needs the capability StorageImageExtendedFormats.
};

// SPIR-V has no bgra8unorm, so the emitter swaps the red and blue of an Rgba8 image.
constexpr ImageFormat ImageFormatOf(core::TexelFormat format) {
  switch (format) {
    case core::TexelFormat::kR8Unorm: return {spv::ImageFormat::R8, true};
    case core::TexelFormat::kR8Snorm: return {spv::ImageFormat::R8Snorm, true};
    case core::TexelFormat::kR8Uint: return {spv::ImageFormat::R8ui, true};
    case core::TexelFormat::kR8Sint: return {spv::ImageFormat::R8i, true};
    case core::TexelFormat::kRg8Unorm: return {spv::ImageFormat::Rg8, true};
    case core::TexelFormat::kRg8Snorm: return {spv::ImageFormat::Rg8Snorm, true};
    case core::TexelFormat::kRg8Uint: return {spv::ImageFormat::Rg8ui, true};
    case core::TexelFormat::kRg8Sint: return {spv::ImageFormat::Rg8i, true};
    case core::TexelFormat::kRgba8Unorm: return {spv::ImageFormat::Rgba8, false};
    case core::TexelFormat::kRgba8Snorm: return {spv::ImageFormat::Rgba8Snorm, false};
    case core::TexelFormat::kRgba8Uint: return {spv::ImageFormat::Rgba8ui, false};
    case core::TexelFormat::kRgba8Sint: return {spv::ImageFormat::Rgba8i, false};
    case core::TexelFormat::kBgra8Unorm: return {spv::ImageFormat::Rgba8, false};
    case core::TexelFormat::kR16Unorm: return {spv::ImageFormat::R16, true};
    case core::TexelFormat::kR16Snorm: return {spv::ImageFormat::R16Snorm, true};
    case core::TexelFormat::kR16Uint: return {spv::ImageFormat::R16ui, true};
    case core::TexelFormat::kR16Sint: return {spv::ImageFormat::R16i, true};
    case core::TexelFormat::kR16Float: return {spv::ImageFormat::R16f, true};
    case core::TexelFormat::kRg16Unorm: return {spv::ImageFormat::Rg16, true};
    case core::TexelFormat::kRg16Snorm: return {spv::ImageFormat::Rg16Snorm, true};
    case core::TexelFormat::kRg16Uint: return {spv::ImageFormat::Rg16ui, true};
    case core::TexelFormat::kRg16Sint: return {spv::ImageFormat::Rg16i, true};
    case core::TexelFormat::kRg16Float: return {spv::ImageFormat::Rg16f, true};
    case core::TexelFormat::kRgba16Unorm: return {spv::ImageFormat::Rgba16, true};
    case core::TexelFormat::kRgba16Snorm: return {spv::ImageFormat::Rgba16Snorm, true};
    case core::TexelFormat::kRgba16Uint: return {spv::ImageFormat::Rgba16ui, false};
    case core::TexelFormat::kRgba16Sint: return {spv::ImageFormat::Rgba16i, false};
    case core::TexelFormat::kRgba16Float: return {spv::ImageFormat::Rgba16f, false};
    case core::TexelFormat::kR32Uint: return {spv::ImageFormat::R32ui, false};
    case core::TexelFormat::kR32Sint: return {spv::ImageFormat::R32i, false};
    case core::TexelFormat::kR32Float: return {spv::ImageFormat::R32f, false};
    case core::TexelFormat::kRg32Uint: return {spv::ImageFormat::Rg32ui, true};
    case core::TexelFormat::kRg32Sint: return {spv::ImageFormat::Rg32i, true};
    case core::TexelFormat::kRg32Float: return {spv::ImageFormat::Rg32f, true};
    case core::TexelFormat::kRgba32Uint: return {spv::ImageFormat::Rgba32ui, false};
    case core::TexelFormat::kRgba32Sint: return {spv::ImageFormat::Rgba32i, false};
    case core::TexelFormat::kRgba32Float: return {spv::ImageFormat::Rgba32f, false};
    case core::TexelFormat::kRgb10A2Unorm: return {spv::ImageFormat::Rgb10A2, true};
    case core::TexelFormat::kRgb10A2Uint: return {spv::ImageFormat::Rgb10a2ui, true};
    case core::TexelFormat::kRg11B10Ufloat: return {spv::ImageFormat::R11fG11fB10f, true};
    case core::TexelFormat::kR64Uint: return {spv::ImageFormat::R64ui, false};
    case core::TexelFormat::kR64Sint: return {spv::ImageFormat::R64i, false};
    case core::TexelFormat::kUnknown: break;
  }
  return {spv::ImageFormat::Unknown, false};
}

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_IMAGE_FORMAT_H_
