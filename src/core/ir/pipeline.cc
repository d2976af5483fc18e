#include "core/ir/pipeline.h"

#include <algorithm>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "base/stopwatch.h"
#include "core/ir/text.h"
#include "core/ir/validator.h"

namespace umber::core {
namespace {

void RemoveFeatures(Module& module, const Features& removed) {
  for (const FunctionId id : module.live_functions) {
    if (module.functions[id].features.Intersects(removed)) {
      module.functions.Edit(id).features -= removed;
    }
  }
}

// Applies neighbouring rule passes, in one sweep of each function that needs any of them.
void RunRules(std::span<const Pass* const> passes, Rewriter& rewriter) {
  absl::InlinedVector<Features, 16> ops(passes.size());
  absl::InlinedVector<Rewriter::Rule, 16> rules;
  Features triggers;
  Features all_ops;
  for (size_t i = 0; i < passes.size(); ++i) {
    ops[i] = passes[i]->triggers | passes[i]->also_sees;
    rules.push_back({&ops[i], *passes[i]->rule});
    triggers |= passes[i]->triggers;
    all_ops |= ops[i];
  }

  PassContext& context = rewriter.context();
  rewriter.set_max_growth(context.options.limits.added_instructions);
  // Rules may add functions, which join the end of the list.
  Module& module = rewriter.module();
  for (size_t next = 0; next < module.live_functions.size(); ++next) {
    const FunctionId id = module.live_functions[next];
    const Features& features = module.functions[id].features;
    if (!features.Intersects(triggers)) continue;
    // A rule sees only what the function has and what earlier rules add.
    size_t first = 0;
    while (!features.Intersects(passes[first]->triggers)) ++first;
    Features needed_ops = triggers;
    for (const Pass* pass : passes.subspan(first)) {
      if (features.Intersects(pass->triggers)) needed_ops |= pass->also_sees;
    }
    const uint32_t old_size = module.functions[id].body.size();
    rewriter.Rewrite(id, needed_ops, all_ops, std::span(rules).subspan(first));
    const Function& result = module.functions[id];
    const uint32_t growth = std::max(result.body.size(), old_size) - old_size;
    if (!context.Spend(growth, result.span.begin, "expanding this function")) return;
  }
}

// Runs one whole pass or several rule passes. Returns false if there was nothing to do.
bool RunGroup(std::span<const Pass* const> group, Rewriter& rewriter, Features& live) {
  Features triggers;
  for (const Pass* pass : group) triggers |= pass->triggers;
  if (!triggers.empty() && !live.Intersects(triggers)) return false;
  if (group[0]->run != nullptr) {
    group[0]->run(rewriter.context());
  } else {
    RunRules(group, rewriter);
  }
  Features removed;
  for (const Pass* pass : group) removed = (removed | pass->removes) - pass->adds;
  if (!removed.empty()) RemoveFeatures(rewriter.module(), removed);
  live = rewriter.module().LiveFeatures();
  return true;
}

// The first few functions that have the pass's triggers, each with those that it has.
std::string DescribeNeed(const Module& module, const Pass& pass) {
  constexpr uint32_t kMaxListed = 3;
  std::string text;
  uint32_t count = 0;
  for (const FunctionId id : module.live_functions) {
    const Function& function = module.functions[id];
    if (!function.features.Intersects(pass.triggers) || ++count > kMaxListed) continue;
    absl::StrAppend(&text, count > 1 ? "; " : "", ToText(module, function.features & pass.triggers),
                    " in '", std::string(module.symbols[function.name]), "'");
  }
  if (count > kMaxListed) absl::StrAppend(&text, "; and ", count - kMaxListed, " more functions");
  return text;
}

void CheckPass(const Pipeline& pipeline, const Pass& pass, const Features& before,
               PassContext& context) {
  std::string problem = Validate(context.module);
  // A pass that chooses the live functions starts with none, and is not blamed for their contents.
  const Features added = context.module.LiveFeatures() - before - pass.adds;
  if (problem.empty() && !before.empty() && added.Intersects(pipeline.Tracked())) {
    problem = absl::StrCat("it adds, without declaring so: ",
                           ToText(context.module, added & pipeline.Tracked()));
  }
  if (!problem.empty()) {
    context.diagnostics.InternalError(
        absl::StrCat("invalid IR after ", std::string(pass.name), ": ", problem));
  }
}

}  // namespace

bool RunPipeline(const Pipeline& pipeline, PassContext& context) {
  const Observer& observer = context.options.observer;
  const bool validate = kAlwaysValidate || context.options.validate_ir;
  const bool share_sweeps = !validate && !observer.on_ir && !observer.on_time && !observer.on_need;
  Rewriter rewriter(context);
  Features live = context.module.LiveFeatures();

  std::span<const Pass* const> rest = pipeline.passes;
  while (!rest.empty() && !context.diagnostics.failed()) {
    size_t count = 1;
    while (share_sweeps && rest[0]->rule != nullptr && count < rest.size() &&
           rest[count]->rule != nullptr) {
      ++count;
    }
    const std::span<const Pass* const> group = rest.first(count);
    rest = rest.subspan(count);
    if (share_sweeps) {
      RunGroup(group, rewriter, live);
      continue;
    }

    const Pass& pass = *group[0];
    const Features before = live;
    const std::string need = observer.on_need ? DescribeNeed(context.module, pass) : "";
    Stopwatch stopwatch(observer);
    if (!RunGroup(group, rewriter, live) || context.diagnostics.failed()) continue;
    stopwatch.Lap(pass.name);
    if (!need.empty()) observer.on_need(pass.name, need);
    if (observer.on_ir) observer.on_ir(pass.name, ToText(context.module));
    if (validate) CheckPass(pipeline, pass, before, context);
  }
  return !context.diagnostics.failed();
}

}  // namespace umber::core
