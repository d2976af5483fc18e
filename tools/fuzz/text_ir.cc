// Parses text IR and validates it. What is valid must print as text that parses and is valid.
#include "common/fuzz.h"
#include "core/ir/text/text.h"
#include "core/ir/validator.h"
#include "hlsl/writer/dialect.h"
#include "test/text_ir/parser.h"

namespace umber::fuzz {
namespace {

// Sets `printed` if the text is valid. Otherwise returns what is wrong with it.
std::string Reprint(std::string text, std::string& printed) {
  Sources sources;
  Diagnostics diagnostics(sources);
  core::Module module;
  module.dialect = hlsl::writer::kDialect;
  if (!core::ParseText(sources.Add("fuzz.ir", std::move(text)), module, diagnostics)) {
    Require(diagnostics.failed(), "a failure has no diagnostic");
    return FormatDiagnostics(diagnostics.Take());
  }
  std::string problem = core::Validate(module);
  if (problem.empty()) printed = core::ToText(module);
  return problem;
}

void Run(std::string_view text) {
  std::string printed;
  if (Reprint(std::string(text), printed).empty()) RequireNo(Reprint(printed, printed));
}

}  // namespace
}  // namespace umber::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  umber::fuzz::Run(umber::fuzz::AsText(data, size));
  return 0;
}
