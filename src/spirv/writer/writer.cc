#include "spirv/writer/writer.h"

#include "base/stopwatch.h"
#include "spirv/writer/emitter.h"
#include "spirv/writer/raise/raise.h"

namespace umber::spirv {

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& bytes) {
  core::Module module(&frozen);
  core::PassContext context(module, options, diagnostics);
  context.target_demotes = options.spirv.version >= SpirvVersion::k1_6;
  if (!core::RunPipeline(RaisePipeline(), context)) return false;

  Stopwatch stopwatch(options.observer);
  if (!Emitter(module, options, diagnostics).Emit(bytes)) return false;
  stopwatch.Lap("EmitSpirv");
  return true;
}

}  // namespace umber::spirv
