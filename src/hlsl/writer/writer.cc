#include "hlsl/writer/writer.h"

#include "base/stopwatch.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/raise/raise.h"

namespace umber::hlsl {

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  core::Module module(&frozen);
  module.dialect = kDialect;
  core::PassContext context(module, options, diagnostics);
  context.target_demotes = !IsForFxc(options);
  if (!core::RunPipeline(kRaisePipeline, context)) return false;

  Stopwatch stopwatch(options.observer);
  if (!Printer(module, options, diagnostics).PrintModule(text)) return false;
  stopwatch.Lap("PrintHlsl");
  return true;
}

}  // namespace umber::hlsl
