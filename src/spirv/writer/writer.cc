#include "spirv/writer/writer.h"

#include "base/concat.h"
#include "base/spirv_target.h"
#include "base/stopwatch.h"
#include "core/reflect/reflect.h"
#include "spirv/writer/emitter.h"
#include "spirv/writer/raise/raise.h"
#include "spirv/writer/raise/resources.h"

namespace umber::spirv::writer {
namespace {

bool CheckOptions(const SpirvOptions& options, Diagnostics& diagnostics) {
  for (const std::string& name : options.extensions) {
    if (name != "KHR" && !name.starts_with("SPV_")) {
      diagnostics.Error({}, Concat("'", name, "' is not the name of a SPIR-V extension"));
    }
  }
  return !diagnostics.failed();
}

core::TargetProfile ProfileFor(const GenerateOptions& options) {
  const SpirvOptions& spirv = options.spirv;
  return {.demotes = spirv.version >= SpirvVersion::k1_6 ||
                     NamesExtension(spirv, "SPV_EXT_demote_to_helper_invocation"),
          .zeroes_workgroup_memory = spirv.workgroup_initializers,
          .keeps_overrides_open = spirv.open_overrides,
          .drops_unused_globals = true,
          .strict_floats = spirv.strict_floats};
}

bool Raise(core::PassContext& context) {
  if (!CheckOptions(context.options.spirv, context.diagnostics)) return false;
  context.target = ProfileFor(context.options);
  return core::RunPipeline(RaisePipeline(), context);
}

}  // namespace

bool Reflect(core::PassContext& context, Reflection& reflection) {
  // Where the variables are the interface, only the whole pipeline knows which of them are left.
  const std::vector<core::EntryPoint>& entries = context.module.original().entry_points;
  if (entries.empty() || entries[0].io_form == core::IoForm::kGlobals)
    return Raise(context) && core::Reflect(context, reflection);
  context.target = ProfileFor(context.options);
  if (!core::RunPipeline(core::InterfacePipeline(), context)) return false;
  MarkStaticSamplers(context);
  return core::Reflect(context, reflection);
}

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& bytes) {
  core::Module module(&frozen);
  core::PassContext context(module, options, diagnostics);
  return Raise(context) && WriteRaised(context, bytes);
}

bool WriteRaised(core::PassContext& context, std::string& bytes) {
  Stopwatch stopwatch(context.options.observer);
  if (!Emitter(context.module, context.options, context.diagnostics).Emit(bytes)) return false;
  stopwatch.Lap("EmitSpirv");
  return true;
}

}  // namespace umber::spirv::writer
