// The text of DXC's side outputs.
#ifndef UMBER_DXC_SIDE_OUTPUTS_H_
#define UMBER_DXC_SIDE_OUTPUTS_H_

#include <span>
#include <string>
#include <string_view>

namespace umber::dxc {

// Whether a Make rule can name this path.
bool FitsInRule(std::string_view path);

// A rule that GNU Make reads exactly. Ninja reads it too, but takes a prerequisite with a wildcard
// character for a missing file, and so rebuilds the target each time.
std::string DependencyRule(std::string_view target,
                           std::span<const std::string_view> prerequisites);

bool IsCIdentifier(std::string_view name);

// C source that defines an array of these bytes.
std::string ArrayDefinition(std::string_view name, std::string_view bytes);

}  // namespace umber::dxc

#endif  // UMBER_DXC_SIDE_OUTPUTS_H_
