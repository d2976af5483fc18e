#include "hlsl/writer/writer.h"

#include "base/stopwatch.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/raise/raise.h"
#include "hlsl/writer/register_class.h"

namespace umber::hlsl::writer {

namespace {

bool CanWrite(const core::Module& module, Diagnostics& diagnostics) {
  if (module.language == core::Language::kHlslForVulkan) {
    diagnostics.Error({}, "HLSL that was read for SPIR-V cannot be written as HLSL");
    return false;
  }
  if (!module.from_hlsl()) return true;
  // The passes expect each pointer to lead to a variable.
  for (const core::FunctionId id : module.live_functions) {
    const core::Function& function = module.functions[id];
    if (!function.features.Has(core::Op::kDereference)) continue;
    for (uint32_t i = 0; i < function.body.size(); ++i) {
      if (function.body.op(i) != core::Op::kDereference) continue;
      diagnostics.Error(Span::At(function.body.location(i)), "Direct3D has no buffer addresses");
      return false;
    }
  }
  return true;
}

}  // namespace

core::TargetProfile ProfileFor(const GenerateOptions& options) {
  return {.demotes = !IsForFxc(options),
          .ending_discard = core::Op::kDemote,
          .binding_class = RegisterClassOf};
}

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  if (!CanWrite(frozen, diagnostics)) return false;
  core::Module module(&frozen);
  module.dialect = kDialect;
  core::PassContext context(module, options, diagnostics);
  context.target = ProfileFor(options);
  if (!core::RunPipeline(kRaisePipeline, context)) return false;

  Stopwatch stopwatch(options.observer);
  if (!Printer(module, options, diagnostics).PrintModule(text)) return false;
  stopwatch.Lap("PrintHlsl");
  return true;
}

std::string WrittenName(std::string_view entry_point) {
  Symbols symbols;
  TextBuffer text(entry_point.size());
  text << Names(symbols, /*rename_all=*/false).AddEntryPoint(symbols.Intern(entry_point));
  return std::string(text.From(0));
}

}  // namespace umber::hlsl::writer
