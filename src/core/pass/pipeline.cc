#include "core/pass/pipeline.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "base/stopwatch.h"
#include "core/ir/text/text.h"
#include "core/ir/validator.h"

namespace umber::core {
namespace {

using Passes = absl::InlinedVector<const Pass*, 16>;

void RemoveFeatures(Module& module, const Features& removed) {
  for (const FunctionId id : module.live_functions) {
    if (module.functions[id].features.Intersects(removed)) {
      module.functions.Edit(id).features -= removed;
    }
  }
}

// Applies neighbouring rule passes, in one sweep of each function that needs any of them.
void RunRules(std::span<const Pass* const> passes, Rewriter& rewriter) {
  absl::InlinedVector<Rewriter::Rule, 16> rules;
  Features triggers;
  Features all_ops;
  for (const Pass* pass : passes) {
    rules.push_back({&pass->sees, *pass->rule});
    triggers |= pass->triggers;
    all_ops |= pass->sees;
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

bool IsEnabled(const Pass& pass, const PassContext& context) {
  return pass.is_enabled == nullptr || pass.is_enabled(context);
}

bool HasWork(const Pass& pass, const Module& module, const Features& live) {
  if (pass.has_triggers) return live.Intersects(pass.triggers);
  return pass.is_needed == nullptr || pass.is_needed(module);
}

// Takes the rules that can share a sweep from the front of `rest`.
Passes TakeRules(std::span<const Pass* const>& rest, const PassContext& context,
                 Features possible) {
  Passes rules;
  for (; !rest.empty(); rest = rest.subspan(1)) {
    const Pass& pass = *rest[0];
    if (!IsEnabled(pass, context)) continue;
    if (pass.rule != nullptr && (rules.empty() || !pass.leads_sweep)) {
      rules.push_back(&pass);
      possible |= pass.adds;
    } else if (!pass.removes_triggers || HasWork(pass, context.module, possible)) {
      break;
    }
  }
  return rules;
}

// Runs one whole pass, or several rule passes.
void RunGroup(std::span<const Pass* const> group, Rewriter& rewriter) {
  if (group[0]->run != nullptr) {
    group[0]->run(rewriter.context());
  } else {
    RunRules(group, rewriter);
  }
  if (group.size() == 1 && !group[0]->removes_any) return;
  Features removed;
  for (const Pass* pass : group) removed = (removed | pass->removes) - pass->adds;
  RemoveFeatures(rewriter.module(), removed);
}

// The first few functions that have some of the triggers, each with those that it has.
std::string DescribeNeed(const Module& module, const Features& triggers) {
  constexpr uint32_t kMaxListed = 3;
  std::string text;
  uint32_t count = 0;
  for (const FunctionId id : module.live_functions) {
    const Function& function = module.functions[id];
    if (!function.features.Intersects(triggers) || ++count > kMaxListed) continue;
    text += Concat(count > 1 ? "; " : "", ToText(module, function.features & triggers), " in '",
                   std::string(module.symbols[function.name]), "'");
  }
  if (count > kMaxListed) text += Concat("; and ", count - kMaxListed, " more functions");
  return text;
}

// The names of the passes that may have work in a module with these features, joined by `+`.
std::string NameOf(std::span<const Pass* const> group, Features possible) {
  std::string name;
  for (const Pass* pass : group) {
    if (pass != group[0] && !possible.Intersects(pass->triggers)) continue;
    name.append(name.empty() ? "" : "+").append(pass->name);
    possible |= pass->adds;
  }
  return name;
}

// Validates the module, and holds the passes to their declarations. Returns what is wrong.
std::string CheckGroup(const Pipeline& pipeline, std::span<const Pass* const> group,
                       const Features& before, const Module& module) {
  std::string problem = Validate(module);
  // A pass that chooses the live functions starts with none, and is not blamed for their contents.
  if (!problem.empty() || before.empty()) return problem;
  Features added = (module.LiveFeatures() - before) & pipeline.Tracked();
  for (const Pass* pass : group) added -= pass->adds;
  if (added.empty()) return {};
  return Concat("it adds, without declaring so: ", ToText(module, added));
}

// Does what RunGroup does, then tells the observer and validates.
void RunWatched(const Pipeline& pipeline, std::span<const Pass* const> group, Rewriter& rewriter,
                bool validate) {
  PassContext& context = rewriter.context();
  const Observer& observer = context.options.observer;
  const Features before = context.module.LiveFeatures();
  const std::string name = NameOf(group, before);
  Features triggers;
  for (const Pass* pass : group) triggers |= pass->triggers;
  const std::string need = observer.on_need ? DescribeNeed(context.module, triggers) : "";

  Stopwatch stopwatch(observer);
  RunGroup(group, rewriter);
  if (context.diagnostics.failed()) return;
  stopwatch.Lap(name);
  if (!need.empty()) observer.on_need(name, need);
  if (observer.on_ir) observer.on_ir(name, ToText(context.module));
  const std::string problem = validate ? CheckGroup(pipeline, group, before, context.module) : "";
  if (!problem.empty()) {
    context.diagnostics.InternalError(Concat("invalid IR after ", name, ": ", problem));
  }
}

}  // namespace

bool RunPipeline(const Pipeline& pipeline, PassContext& context) {
  const Observer& observer = context.options.observer;
  const bool validate = kAlwaysValidate || context.options.validate_ir;
  const bool is_watched = validate || observer.on_ir || observer.on_time || observer.on_need;
  Rewriter rewriter(context);
  Passes rules;
  Features live;
  bool is_stale = true;  // `live` is worked out only when triggers are to be tested.

  std::span<const Pass* const> rest = pipeline.passes;
  while (!rest.empty() && !context.diagnostics.failed()) {
    const Pass* const pass = rest[0];
    const bool is_enabled = IsEnabled(*pass, context);
    if (is_enabled && pass->has_triggers && std::exchange(is_stale, false))
      live = context.module.LiveFeatures();
    if (!is_enabled || !HasWork(*pass, context.module, live)) {
      rest = rest.subspan(1);
      continue;
    }
    is_stale = true;
    std::span<const Pass* const> group = rest.first(1);
    if (pass->rule != nullptr && !context.options.split_sweeps) {
      group = rules = TakeRules(rest, context, live);
    } else {
      rest = rest.subspan(1);
    }
    if (is_watched) {
      RunWatched(pipeline, group, rewriter, validate);
    } else {
      RunGroup(group, rewriter);
    }
  }
  return !context.diagnostics.failed();
}

}  // namespace umber::core
