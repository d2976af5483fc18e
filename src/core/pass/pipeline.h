// Passes, and the tables of them that writers run. The compiler checks a table's order.
#ifndef UMBER_CORE_PASS_PIPELINE_H_
#define UMBER_CORE_PASS_PIPELINE_H_

#include <span>
#include <string_view>

#include "core/ir/features.h"
#include "core/pass/rewriter.h"

namespace umber::core {

// A pass has either a `rule` or a `run`.
//
// A rule is applied to each live function that has one of the `triggers`. Neighbouring rules
// share one sweep, in which a rule may be shown any instruction with one of its opcodes, its own
// output included: it must keep what needs no work. Loads and stores are so common that it
// need be shown only those of buffers.
//
// `run` is called once, if some live function has one of the `triggers`, or if there are none.
// `is_needed` can take their place, if it looks only at what no rule changes. A pass that is not
// needed, and that removes its own triggers, does not part the rules around it.
//
// A pass that only some options ask for has `is_enabled`, and removes nothing.
struct Pass {
  std::string_view name;
  Features triggers = {};
  Features also_sees = {};  // Opcodes for the rule, besides those among the triggers.
  Features forbids = {};    // An earlier pass must have removed these.
  Features removes = {};    // No live function has these afterwards.
  Features adds = {};       // Only what the pipeline tracks need be listed.
  Replacement (*rule)(Rewriter&, const Instruction&) = nullptr;
  void (*run)(PassContext&) = nullptr;
  bool (*is_needed)(const Module&) = nullptr;
  bool (*is_enabled)(const PassContext&) = nullptr;
  // The rule analyzes the body as it was before the sweep, so no other rule may come before it
  // there: it would miss what that rule adds.
  bool leads_sweep = false;

  // These follow from the others.
  Features sees = triggers | also_sees;
  bool has_triggers = !triggers.empty();
  bool removes_triggers = (triggers - removes).empty();
  bool removes_any = !removes.empty();
};

struct Pipeline {
  std::span<const Pass* const> passes;
  Features accepts = Features::All();  // What the emitter can write.
  Features refuses = {};               // What it reports as an error in the shader.

  // The features that some pass or the emitter cares about.
  constexpr Features Tracked() const {
    Features tracked = Features::All() - accepts - refuses;
    for (const Pass* pass : passes) tracked |= pass->forbids | pass->removes;
    return tracked;
  }

  // Whether every pass, and then the emitter, gets only what it accepts from any core IR, and each
  // rule that leads a sweep is the first among its neighbours.
  constexpr bool IsWellOrdered() const {
    Features possible = Features::All() - Features::DialectOps();
    bool follows_rule = false;
    for (const Pass* pass : passes) {
      if (possible.Intersects(pass->forbids) || (pass->leads_sweep && follows_rule)) return false;
      follows_rule = pass->rule != nullptr;
      possible = (possible - pass->removes) | pass->adds;
    }
    return (possible - accepts - refuses).empty();
  }
};

// Stops at the first pass that reports an error, and returns whether none did. Validation and
// observers see the IR after each sweep, and do not change what runs. Only `split_sweeps` does: it
// numbers new types, constants and functions differently, so no writer may let ids order its
// output.
bool RunPipeline(const Pipeline& pipeline, PassContext& context);

}  // namespace umber::core

#endif  // UMBER_CORE_PASS_PIPELINE_H_
