#include "hlsl/writer/writer.h"

#include "base/stopwatch.h"
#include "core/reflect/reflect.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/raise/raise.h"
#include "hlsl/writer/registers.h"
#include "text/names.h"

namespace umber::hlsl::writer {

namespace {

core::TargetProfile ProfileFor(const GenerateOptions& options) {
  return {.demotes = !IsForFxc(options),
          .ending_discard = Op::kDemote,
          .links_by_semantic = true,
          .is_text = true,
          .binding_class = RegisterClassOf};
}

}  // namespace

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  if (frozen.is_library ||
      (frozen.entry_points.size() == 1 && frozen.entry_points[0].stage > core::Stage::kCompute)) {
    diagnostics.Error(frozen.entry_points.empty() ? Span() : frozen.entry_points[0].span,
                      "HLSL output is not implemented for libraries, or for stages other than "
                      "vertex, pixel and compute");
    return false;
  }
  const std::optional<GenerateOptions> completed = WithDirect3d11Registers(frozen, options);
  core::Module module(&frozen);
  module.dialect = kDialect;
  core::PassContext context(module, completed ? *completed : options, diagnostics);
  context.target = ProfileFor(options);
  if (!core::RunPipeline(kRaisePipeline, context)) return false;

  Stopwatch stopwatch(options.observer);
  if (!Printer(module, options, diagnostics).PrintModule(text)) return false;
  stopwatch.Lap("PrintHlsl");
  return true;
}

bool Reflect(core::PassContext& given, Reflection& reflection) {
  const std::optional<GenerateOptions> completed =
      WithDirect3d11Registers(given.module.original(), given.options);
  core::PassContext context(given.module, completed ? *completed : given.options,
                            given.diagnostics);
  context.target = ProfileFor(context.options);
  if (!core::RunPipeline(core::InterfacePipeline(), context) ||
      !core::Reflect(context, reflection)) {
    return false;
  }
  for (EntryPointReflection& entry : reflection.entry_points) {
    entry.output_name = text::WrittenName(entry.output_name, ReservationOf);
  }
  return true;
}

}  // namespace umber::hlsl::writer
