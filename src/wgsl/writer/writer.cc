#include "wgsl/writer/writer.h"

#include "base/stopwatch.h"
#include "core/reflect/reflect.h"
#include "core/transform/map_bindings.h"
#include "wgsl/language/uniformity/uniformity.h"
#include "wgsl/writer/minify.h"
#include "wgsl/writer/printer.h"
#include "wgsl/writer/raise/raise.h"

namespace umber::wgsl::writer {
namespace {

bool IsDirect(const core::PassContext& context) {
  return context.module.original().follows_webgpu_rules && !context.optimizes();
}

bool Raise(core::PassContext& context) {
  context.target = {.demotes = true, .is_text = true};
  return RunPipeline(IsDirect(context) ? DirectPipeline() : RaisePipeline(), context);
}

// Finds the rules of uniformity that the text would break. That of barriers cannot be turned off.
RelaxedRules FindBrokenRules(core::PassContext& context) {
  RelaxedRules broken;
  if (IsDirect(context) && context.module.original().is_uniform) return broken;
  context.module.live_functions = CalleesFirst(context.module);
  const DiagnosticFilter all_off[] = {{{0, kNoOffset}, DiagnosticRule::kDerivativeUniformity},
                                      {{0, kNoOffset}, DiagnosticRule::kSubgroupUniformity}};
  const auto check = [&](std::span<const DiagnosticFilter> filters, Diagnostics& diagnostics) {
    CheckUniformity(context.module, filters, /*has_subgroup_scope=*/false,
                    context.options.limits.added_instructions, diagnostics);
    return !diagnostics.failed();
  };
  for (size_t i = 0; i < 2; ++i) {
    Diagnostics unseen(context.diagnostics.sources());
    if (!check({&all_off[1 - i], 1}, unseen)) broken.Add(all_off[i].rule);
  }
  if (!broken.empty() && !check(all_off, context.diagnostics)) {
    context.diagnostics.Note({},
                             Describe({"a barrier that only some threads may reach",
                                       "branch around it only on constants and the group's id"}));
  }
  return broken;
}

}  // namespace

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  core::Module module(&frozen);
  core::PassContext context(module, options, diagnostics);
  if (!Raise(context)) return false;
  MapBindings(context);
  const RelaxedRules broken = FindBrokenRules(context);
  if (diagnostics.failed()) return false;

  Stopwatch stopwatch(options.observer);
  if (!Printer(context, broken).PrintModule(text)) return false;
  if (options.wgsl.minify) {
    SqueezeSpaces(text);
  } else if (text.starts_with('\n')) {
    text.erase(0, 1);
  }
  stopwatch.Lap("PrintWgsl");
  return true;
}

bool Reflect(core::PassContext& context, Reflection& reflection) {
  const bool is_from_wgsl = context.module.original().follows_webgpu_rules;
  if (!(is_from_wgsl ? RunPipeline(core::InterfacePipeline(), context) : Raise(context)))
    return false;
  core::EntryPoint& entry = context.module.entry_points[0];
  entry.functions = context.module.live_functions;
  entry.globals = context.module.live_globals;
  const std::string name = Printer(context, {}).NameOf(entry);
  if (!core::Reflect(context, reflection)) return false;
  EntryPointReflection& described = reflection.entry_points[0];
  described.output_name = name;
  // An external texture stays whole.
  for (ResourceBinding& binding : described.bindings)
    binding.second_plane = binding.parameters = {};
  return true;
}

}  // namespace umber::wgsl::writer
