#include "cli/spirv_tools.h"

#include <algorithm>
#include <cstring>
#include <spirv-tools/libspirv.hpp>
#include <vector>

#include "cli/strings.h"

namespace umber::cli {
namespace {

// By SPIR-V's minor version.
constexpr spv_target_env kEnvironments[] = {
    SPV_ENV_VULKAN_1_0,           SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1,
    SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3,
};

std::vector<uint32_t> ToWords(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

size_t MinorVersion(const std::vector<uint32_t>& words) {
  return words.size() < 2 ? 0 : words[1] >> 8 & 0xFF;
}

spv_target_env Environment(const std::vector<uint32_t>& words) {
  return kEnvironments[std::min(MinorVersion(words), std::size(kEnvironments) - 1)];
}

}  // namespace

std::string ValidateSpirv(std::string_view bytes) {
  const std::vector<uint32_t> words = ToWords(bytes);
  spvtools::SpirvTools tools(Environment(words));
  std::string problem = "invalid SPIR-V";
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                               const char* message) { problem.append(": ").append(message); });
  return tools.Validate(words) ? "" : problem;
}

bool DisassembleSpirv(std::string& bytes) {
  // The usual header names the generator and the id bound, which only add noise to a diff.
  constexpr uint32_t kOptions = SPV_BINARY_TO_TEXT_OPTION_NO_HEADER |
                                SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                                SPV_BINARY_TO_TEXT_OPTION_INDENT;
  const std::vector<uint32_t> words = ToWords(bytes);
  std::string text;
  if (!spvtools::SpirvTools(Environment(words)).Disassemble(words, &text, kOptions)) return false;
  bytes = Join({"; SPIR-V\n; Version: 1.", std::to_string(MinorVersion(words)), "\n", text});
  return true;
}

}  // namespace umber::cli
