// Strips any bytes as SPIR-V. The result must be no longer, and have nothing left to strip.
#include "umber/strip.h"

#include "common/fuzz.h"

namespace umber::fuzz {
namespace {

void Strip(std::string_view module, const StripOptions& options) {
  const Output once = StripSpirv(module, options);
  if (!Succeeded(once)) return;
  Require(once.bytes.size() <= module.size(), "stripping made the module longer");
  Require(StripSpirv(once.bytes, options).bytes == once.bytes,
          "stripping again changes the module");
}

void Run(std::string_view module) {
  Strip(module, {});
  Strip(module, {.keep_printf = true, .remove_names_and_lines = true});
}

}  // namespace
}  // namespace umber::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  umber::fuzz::Run(umber::fuzz::AsText(data, size));
  return 0;
}
