#include <spirv-tools/libspirv.hpp>

#include "base/concat.h"
#include "spirv/tools/environment.h"

namespace umber::spirv::tools {

bool DisassembleSpirv(std::string& bytes) {
  // The usual header names the generator and the id bound, which only add noise to a diff.
  constexpr uint32_t kOptions = SPV_BINARY_TO_TEXT_OPTION_NO_HEADER |
                                SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                                SPV_BINARY_TO_TEXT_OPTION_INDENT;
  const std::vector<uint32_t> words = ToWords(bytes);
  std::string text;
  if (!spvtools::SpirvTools(Environment(words)).Disassemble(words, &text, kOptions)) return false;
  bytes = Concat("; SPIR-V\n; Version: 1.", MinorVersion(words), "\n", text);
  return true;
}

}  // namespace umber::spirv::tools
