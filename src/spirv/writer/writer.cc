#include "spirv/writer/writer.h"

#include "base/concat.h"
#include "base/spirv_target.h"
#include "base/stopwatch.h"
#include "spirv/writer/emitter.h"
#include "spirv/writer/raise/raise.h"

namespace umber::spirv::writer {
namespace {

bool CheckOptions(const core::Module& module, const SpirvOptions& options,
                  Diagnostics& diagnostics) {
  if (!module.from_hlsl() && options.version < SpirvVersion::k1_3) {
    diagnostics.Error({}, "WGSL needs SPIR-V 1.3 or later");
  }
  for (const std::string& name : options.extensions) {
    if (name != "KHR" && !name.starts_with("SPV_")) {
      diagnostics.Error({}, Concat("'", name, "' is not the name of a SPIR-V extension"));
    }
  }
  return !diagnostics.failed();
}

}  // namespace

bool Raise(core::PassContext& context) {
  const SpirvOptions& options = context.options.spirv;
  if (!CheckOptions(context.module, options, context.diagnostics)) return false;
  context.target_demotes = options.version >= SpirvVersion::k1_6 ||
                           NamesExtension(options, "SPV_EXT_demote_to_helper_invocation");
  context.target_kills = true;
  return core::RunPipeline(RaisePipeline(), context);
}

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& bytes) {
  core::Module module(&frozen);
  core::PassContext context(module, options, diagnostics);
  if (!Raise(context)) return false;

  Stopwatch stopwatch(options.observer);
  if (!Emitter(module, options, diagnostics).Emit(bytes)) return false;
  stopwatch.Lap("EmitSpirv");
  return true;
}

}  // namespace umber::spirv::writer
