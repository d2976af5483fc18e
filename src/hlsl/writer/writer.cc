#include "hlsl/writer/writer.h"

#include "base/stopwatch.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/raise/raise.h"
#include "hlsl/writer/register_class.h"
#include "hlsl/writer/reserved_words.h"

namespace umber::hlsl::writer {

core::TargetProfile ProfileFor(const GenerateOptions& options) {
  return {.demotes = !IsForFxc(options),
          .ending_discard = core::Op::kDemote,
          .links_by_semantic = true,
          .is_text = true,
          .binding_class = RegisterClassOf};
}

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  if (!CanPrint(frozen)) {
    diagnostics.Error(frozen.entry_points.empty() ? Span() : frozen.entry_points[0].span,
                      "HLSL output is not implemented for libraries, or for stages other than "
                      "vertex, pixel and compute");
    return false;
  }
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
  text::Buffer text(entry_point.size());
  text << text::Names(symbols, ReservationOf, /*rename_all=*/false)
              .AddEntryPoint(symbols.Intern(entry_point));
  return std::string(text.From(0));
}

}  // namespace umber::hlsl::writer
