#include "msl/writer/writer.h"

#include <algorithm>

#include "base/concat.h"
#include "base/stopwatch.h"
#include "core/ir/slots.h"
#include "core/reflect/reflect.h"
#include "core/transform/pass_tools.h"
#include "msl/writer/bindings.h"
#include "msl/writer/printer.h"
#include "msl/writer/raise/array_lengths.h"
#include "msl/writer/raise/raise.h"
#include "text/names.h"

namespace umber::msl::writer {
namespace {

// Metal has stages for meshes, and its intersection functions do the work of two others.
constexpr core::Stage kMissingStages[] = {core::Stage::kHull,       core::Stage::kDomain,
                                          core::Stage::kGeometry,   core::Stage::kRayGeneration,
                                          core::Stage::kClosestHit, core::Stage::kMiss,
                                          core::Stage::kCallable};

bool CheckStage(const core::Module& module, Diagnostics& diagnostics) {
  if (module.follows_webgpu_rules) return true;
  const auto refuse = [&](const core::EntryPoint& entry, std::string_view why) {
    diagnostics.Error(entry.span,
                      Concat("the ", core::kStageNames[Index(entry.stage)], " stage", why));
    return false;
  };
  for (const core::EntryPoint& entry : module.entry_points) {
    if (std::ranges::count(kMissingStages, entry.stage) != 0) return refuse(entry, kNotInMsl);
  }
  const core::EntryPoint* first = module.entry_points.empty() ? nullptr : &module.entry_points[0];
  if (!module.is_library)
    return first->stage <= core::Stage::kCompute || refuse(*first, kNotWritten);
  diagnostics.Error(first != nullptr ? first->span : Span(), Concat("a library", kNotWritten));
  return false;
}

bool Raise(core::PassContext& context) {
  context.module.dialect = kDialect;
  context.target = {.demotes = context.options.msl.version >= MslVersion::k2_3, .is_text = true};
  return CheckStage(context.module.original(), context.diagnostics) &&
         RunPipeline(kRaisePipeline, context);
}

MslArgument DescribeArgument(const core::Module& module, const Binding& binding, bool has_sizes) {
  const core::Global& global = module.globals[binding.global];
  MslArgument argument = {.name = std::string(module.symbols[global.name]),
                          .table = binding.table,
                          .index = binding.index,
                          .count = binding.count,
                          .is_descriptor_table = binding.is_descriptor_table,
                          .argument_buffer = binding.argument_buffer};
  if (!global.binding) {
    argument.kind = MslArgument::Kind::kImmediate;
  } else if (HoldsSizes(module, global)) {
    argument.kind = MslArgument::Kind::kSizes;
  } else if (HasFixedIndex(module, binding.global)) {
    argument.kind = MslArgument::Kind::kVertexBuffer;
  } else {
    argument.slot = SlotOf(*global.binding);
  }
  if (has_sizes && SpaceOf(global.type) == Space::kStorage &&
      module.types[Pointee(global.type)].Has(core::kRuntimeSized)) {
    argument.size_word = binding.size_word;
  }
  return argument;
}

}  // namespace

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  core::Module module(&frozen);
  core::PassContext context(module, options, diagnostics);
  if (!Raise(context)) return false;

  Stopwatch stopwatch(options.observer);
  const Bindings bindings(module, options.msl, diagnostics);
  if (diagnostics.failed() || !Printer(module, bindings, options, diagnostics).PrintModule(text))
    return false;
  stopwatch.Lap("PrintMsl");
  return true;
}

// The shader's own interface is described as for any format. Metal's indices follow from all that
// the passes add, so those run on an overlay of their own.
bool Reflect(core::PassContext& context, Reflection& reflection) {
  core::Module module(&context.module.original());
  core::PassContext raising(module, context.options, context.diagnostics);
  if (!Raise(raising)) return false;
  const Bindings bindings(module, context.options.msl, context.diagnostics);
  context.target = raising.target;
  if (context.diagnostics.failed() || !RunPipeline(core::InterfacePipeline(), context) ||
      !core::Reflect(context, reflection)) {
    return false;
  }

  EntryPointReflection& entry = reflection.entry_points.front();
  const bool has_sizes =
      AnyGlobal(module, [&](const core::Global& global) { return HoldsSizes(module, global); });
  for (const Binding& binding : bindings.all()) {
    entry.msl_arguments.push_back(DescribeArgument(module, binding, has_sizes));
  }
  entry.msl_invariant = AnyGlobal(module, [](const core::Global& global) {
    return global.io.invariant && SpaceOf(global.type) == Space::kOutput;
  });
  entry.output_name =
      text::WrittenName(module.symbols[module.entry_points.front().name], ReservationOf);
  return true;
}

}  // namespace umber::msl::writer
