// The enumerants that are newer than the oldest SPIRV-Headers that Umber builds with.
#ifndef UMBER_SPIRV_WRITER_NEWER_SPIRV_H_
#define UMBER_SPIRV_WRITER_NEWER_SPIRV_H_

#include <spirv/unified1/spirv.hpp11>

namespace umber::spirv::writer {

inline constexpr auto kQuadControl = static_cast<spv::Capability>(5087);
inline constexpr auto kRequireFullQuads = static_cast<spv::ExecutionMode>(5089);
inline constexpr auto kMaximallyReconverges = static_cast<spv::ExecutionMode>(6023);

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_NEWER_SPIRV_H_
