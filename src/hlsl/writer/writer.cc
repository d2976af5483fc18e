#include "hlsl/writer/writer.h"

#include "base/stopwatch.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/raise/raise.h"

namespace umber::hlsl {

namespace {

bool CanWrite(const core::Module& module, Diagnostics& diagnostics) {
  if (module.language == core::Language::kHlslForVulkan) {
    diagnostics.Error({}, "HLSL that was read for SPIR-V cannot be written as HLSL");
  } else if (module.is_library) {
    diagnostics.Error({}, "a library is not implemented for HLSL output");
  } else if (module.from_hlsl() && Index(module.entry_points[0].stage) >= core::kWebGpuStageCount) {
    diagnostics.Error(module.entry_points[0].span, "this stage is not implemented for HLSL output");
  }
  return !diagnostics.failed();
}

}  // namespace

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  if (!CanWrite(frozen, diagnostics)) return false;
  core::Module module(&frozen);
  module.dialect = kDialect;
  core::PassContext context(module, options, diagnostics);
  context.target_demotes = !IsForFxc(options) || module.from_hlsl();
  if (!core::RunPipeline(kRaisePipeline, context)) return false;

  Stopwatch stopwatch(options.observer);
  if (!Printer(module, options, diagnostics).PrintModule(text)) return false;
  stopwatch.Lap("PrintHlsl");
  return true;
}

}  // namespace umber::hlsl
