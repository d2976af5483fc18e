// Umber writes no DXIL. A call that asks for it goes to a real DXC, which a variable names.
#ifndef UMBER_DXC_HAND_OVER_H_
#define UMBER_DXC_HAND_OVER_H_

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace umber::dxc {

inline constexpr char kRealDxcVariable[] = "UMBER_DXC";

inline constexpr std::string_view kWritesNoDxil =
    "Umber does not write DXIL: add '-spirv' for Vulkan, or set UMBER_DXC to the path of a real "
    "DXC, which then gets each call without '-spirv'";

// The choice is made before any parsing, since DXIL has options that Umber does not know.
constexpr bool IsSpirvOption(std::string_view word) { return word == "-spirv" || word == "/spirv"; }

enum class Part : uint8_t { kCommand, kLibrary };

// The absolute path of that part of an installed DXC, or an empty path. `named` is its command, its
// library, or a folder that has them, directly or in `bin` and `lib`.
std::filesystem::path FindRealDxc(const std::filesystem::path& named, Part part);

}  // namespace umber::dxc

#endif  // UMBER_DXC_HAND_OVER_H_
