#include "wgsl/writer/writer.h"

#include <cstdint>
#include <string_view>

#include "base/stopwatch.h"
#include "base/word_reader.h"
#include "core/reflect/reflect.h"
#include "core/transform/bindings.h"
#include "text/names.h"
#include "wgsl/language/uniformity/uniformity.h"
#include "wgsl/writer/printer.h"
#include "wgsl/writer/raise/raise.h"

namespace umber::wgsl::writer {
namespace {

bool IsDirect(const core::PassContext& context) {
  return context.module.original().follows_webgpu_rules && !context.optimizes();
}

bool Raise(core::PassContext& context) {
  context.target = {.demotes = true, .is_text = true};
  return RunPipeline(IsDirect(context) ? kDirectPipeline : kRaisePipeline, context);
}

constexpr DiagnosticFilter kAllOff[] = {{{0, kNoOffset}, DiagnosticRule::kDerivativeUniformity},
                                        {{0, kNoOffset}, DiagnosticRule::kSubgroupUniformity}};

void Analyze(const core::PassContext& context, std::span<const DiagnosticFilter> off,
             Diagnostics& diagnostics, std::string_view error = {}) {
  CheckUniformity(context.module, off, /*has_subgroup_scope=*/false,
                  context.options.limits.added_instructions, diagnostics, error);
}

bool IsUniform(const core::PassContext& context, std::span<const DiagnosticFilter> off) {
  Diagnostics unseen(context.diagnostics.sources());
  Analyze(context, off, unseen);
  return !unseen.failed();
}

// Returns the rules of uniformity that the text must turn off. That of barriers cannot be, so it
// must hold.
RelaxedRules SettleUniformity(core::PassContext& context) {
  RelaxedRules broken;
  if (IsDirect(context) && context.module.original().is_uniform) return broken;
  context.module.live_functions = CalleesFirst(context.module);
  if (IsUniform(context, {})) return broken;
  if (!IsUniform(context, kAllOff) && RunPipeline(kBarrierPipeline, context)) {
    Analyze(context, kAllOff, context.diagnostics,
            Describe({"a barrier that only some threads may reach",
                      "branch around it only on constants, the group's id, and 'groupshared' "
                      "values that are read right after a barrier"}));
  }
  for (size_t i = 0; i < 2; ++i) {
    if (!IsUniform(context, {&kAllOff[1 - i], 1})) broken.Add(kAllOff[i].rule);
  }
  return broken;
}

// Whether two characters would become one token, or start a comment, if they touched.
bool WouldJoin(char left, char right) {
  const auto is_in_word = [](char c) { return IsInWord(c) || static_cast<uint8_t>(c) >= 0x80; };
  if (is_in_word(left)) return is_in_word(right);
  const char pair[] = {left, right, ' '};
  return std::string_view("-- && /* >= ").find(pair, 0, 3) != std::string_view::npos;
}

// Takes the needless spaces out of text that has no comments, and ends it with one line break.
void SqueezeSpaces(std::string& text) {
  size_t size = 0;
  bool follows_space = false;
  for (const char c : text) {
    if (c == ' ' || c == '\n') {
      follows_space = size != 0;
      continue;
    }
    if (follows_space && WouldJoin(text[size - 1], c)) text[size++] = ' ';
    if (c == '}' && text[size - 1] == ',') --size;
    text[size++] = c;
    follows_space = false;
  }
  text.resize(size);
  text += '\n';
}

}  // namespace

bool Write(const core::Module& frozen, const GenerateOptions& options, Diagnostics& diagnostics,
           std::string& text) {
  core::Module module(&frozen);
  core::PassContext context(module, options, diagnostics);
  if (!Raise(context)) return false;
  MapBindings(context);
  const RelaxedRules broken = SettleUniformity(context);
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
  const std::string name = ToString(Printer(context, {}).NameOf(entry));
  if (!core::Reflect(context, reflection)) return false;
  EntryPointReflection& described = reflection.entry_points[0];
  described.output_name = name;
  // An external texture stays whole.
  for (ResourceBinding& binding : described.bindings)
    binding.second_plane = binding.parameters = {};
  return true;
}

}  // namespace umber::wgsl::writer
