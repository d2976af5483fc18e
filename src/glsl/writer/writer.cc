#include "glsl/writer/writer.h"

#include "base/stopwatch.h"
#include "core/reflect/reflect.h"
#include "glsl/writer/printer.h"
#include "glsl/writer/raise/raise.h"

namespace umber::glsl::writer {
namespace {

constexpr core::TargetProfile kProfile = {.is_text = true, .binding_class = BindingClassOf};

bool CheckStage(const core::Module& frozen, const GenerateOptions& options,
                Diagnostics& diagnostics) {
  const core::EntryPoint* entry = frozen.entry_points.empty() ? nullptr : &frozen.entry_points[0];
  if (!frozen.is_library && (entry == nullptr || entry->stage <= Stage::kCompute)) return true;
  const std::string what = frozen.is_library
                               ? "a library of shaders"
                               : Concat("the ", core::kStageNames[Index(entry->stage)], " stage");
  const bool is_in_glsl = !frozen.is_library && !IsEs(options) && entry->stage <= Stage::kGeometry;
  diagnostics.Error(
      entry != nullptr ? entry->span : Span(),
      is_in_glsl ? what + " is not implemented for GLSL output" : NoEquivalent(what, options));
  return false;
}

// If `described` is not null, it gets the uniforms.
bool Generate(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
              std::string& text, EntryPointReflection* described) {
  core::Module module(&frozen);
  module.dialect = kDialect;
  core::PassContext context(module, options, diagnostics);
  context.target = kProfile;
  if (!core::RunPipeline(kRaisePipeline, context)) return false;

  Stopwatch stopwatch(options.observer);
  Printer printer(module, options, diagnostics);
  if (!printer.PrintModule(text)) return false;
  stopwatch.Lap("PrintGlsl");
  if (described != nullptr) DescribeUniforms(module, printer.uniforms(), *described);
  return true;
}

}  // namespace

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  return CheckStage(frozen, options, diagnostics) &&
         Generate(frozen, options, diagnostics, text, nullptr);
}

bool Reflect(core::PassContext& context, Reflection& reflection) {
  const core::Module& frozen = context.module.original();
  context.target = kProfile;
  if (!CheckStage(frozen, context.options, context.diagnostics) ||
      !core::RunPipeline(core::InterfacePipeline(), context) ||
      !core::Reflect(context, reflection)) {
    return false;
  }
  // Only the printer knows the uniforms' names.
  EntryPointReflection& entry = reflection.entry_points[0];
  entry.output_name = "main";
  std::string text;
  return Generate(frozen, context.options, context.diagnostics, text, &entry);
}

}  // namespace umber::glsl::writer
