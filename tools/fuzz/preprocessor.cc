// Preprocesses HLSL, and prints the tokens.
#include "common/fuzz.h"

namespace umber::fuzz {
namespace {

void Run(std::string_view source) {
  Succeeded(PreprocessHlsl(std::string(source), ArgumentsFor(source).hlsl));
}

}  // namespace
}  // namespace umber::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  umber::fuzz::Run(umber::fuzz::AsText(data, size));
  return 0;
}
