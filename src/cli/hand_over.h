// Gives a command line that asks for DXIL to the real DXC that UMBER_DXC names.
#ifndef UMBER_CLI_HAND_OVER_H_
#define UMBER_CLI_HAND_OVER_H_

#include <span>
#include <string>

namespace umber::cli {

// Whether the words have neither `-spirv` nor anything that is Umber's and not DXC's.
bool MayAskForDxil(std::span<const char* const> words);

bool IsRealDxcNamed();

// Replaces this process with the real DXC. If it cannot, it returns the reason.
std::string BecomeRealDxc(std::span<const char* const> words);

}  // namespace umber::cli

#endif  // UMBER_CLI_HAND_OVER_H_
