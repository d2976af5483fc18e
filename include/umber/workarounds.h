// Rewrites that avoid the faults of particular drivers. GenerateOptions::workarounds takes their
// names, and docs/browsers.md lists them.
#ifndef UMBER_WORKAROUNDS_H_
#define UMBER_WORKAROUNDS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace umber {

// Its text lasts as long as the program.
struct Workaround {
  std::string_view name;
  std::string_view effect;
  std::string_view drivers;  // Those that need it, in words.
};

std::vector<Workaround> Workarounds();

// From VkPhysicalDeviceProperties and VkPhysicalDeviceDriverProperties.
struct VulkanDevice {
  uint32_t vendor_id = 0;
  uint32_t device_id = 0;
  uint32_t driver_id = 0;  // With 0, it may be any of the vendor's drivers.
  uint32_t driver_version = 0;
};

// The names of those that the device needs.
std::vector<std::string> WorkaroundsFor(const VulkanDevice& device);

}  // namespace umber

#endif  // UMBER_WORKAROUNDS_H_
