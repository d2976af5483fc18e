#include "wgsl/reader/analysis/static_use.h"

#include <algorithm>
#include <vector>

#include "base/compiler.h"
#include "base/concat.h"

namespace umber::wgsl::reader {
namespace {

class StaticUse {
 public:
  StaticUse(const Syntax& syntax, const DeclarationOrder& order,
            std::span<const DeclarationUse> uses, std::span<const core::OverrideId> deferred,
            const core::Module& module, Diagnostics& diagnostics)
      : syntax_(syntax),
        order_(order),
        uses_(uses),
        deferred_(deferred),
        module_(module),
        diagnostics_(diagnostics),
        routes_(uses.size()) {
    reached_.reserve(uses.size());
  }

  // Returns how many steps it took.
  uint64_t Resolve(core::EntryPoint& entry_point) {
    uint64_t steps = 0;
    Reach(entry_point);
    entry_point.functions.reserve(std::min<size_t>(reached_.size(), module_.functions.size()));
    entry_point.globals.reserve(std::min<size_t>(reached_.size(), module_.globals.size()));
    for (const uint32_t declaration : reached_) {
      const DeclarationUse& use = uses_[declaration];
      steps += 1 + syntax_.MentionsOf(syntax_.declarations[declaration]).size() +
               (use.end_deferred - use.first_deferred);
      if (use.definition.is_global()) {
        entry_point.globals.push_back(use.definition.global());
      } else if (use.definition) {
        entry_point.functions.push_back(use.definition.function());
      }
      for (uint32_t i = use.first_deferred; i < use.end_deferred; ++i) {
        entry_point.overrides.push_back(deferred_[i]);
      }
      if (!use.obstacles[Index(entry_point.stage)].what.empty())
        ReportObstacle(entry_point, declaration);
    }
    std::ranges::sort(entry_point.functions);
    std::ranges::sort(entry_point.globals);
    std::ranges::sort(entry_point.overrides);
    std::vector<core::OverrideId>& overrides = entry_point.overrides;
    overrides.erase(std::unique(overrides.begin(), overrides.end()), overrides.end());
    CheckResources(entry_point);
    return steps;
  }

 private:
  // How an entry point first reaches a declaration.
  struct Route {
    const core::EntryPoint* entry_point = nullptr;
    uint32_t user = kUndeclared;
    SourceOffset mention = kNoOffset;
  };

  // Breadth first, so that each route is a shortest one.
  void Reach(const core::EntryPoint& entry_point) {
    const uint32_t root = order_.by_name[Index(entry_point.name)];
    reached_.assign(1, root);
    routes_[root] = {&entry_point};
    for (size_t next = 0; next < reached_.size(); ++next) {
      const uint32_t user = reached_[next];
      for (const Mention& mention : syntax_.MentionsOf(syntax_.declarations[user])) {
        const uint32_t used = order_.by_name[Index(mention.name)];
        if (used == kUndeclared || routes_[used].entry_point == &entry_point) continue;
        routes_[used] = {&entry_point, user, mention.location};
        reached_.push_back(used);
      }
    }
  }

  std::string_view NameOf(uint32_t declaration) const {
    return module_.symbols[syntax_.declarations[declaration].name];
  }

  UMBER_COLD void ReportObstacle(const core::EntryPoint& entry_point, uint32_t declaration) {
    constexpr uint32_t kMaxNotes = 8;
    const DeclarationUse::Obstacle& obstacle =
        uses_[declaration].obstacles[Index(entry_point.stage)];
    const std::string_view stage = core::kStageNames[Index(entry_point.stage)];
    if (uses_[declaration].definition.is_global()) {
      diagnostics_.Error(Span::At(routes_[declaration].mention),
                         Concat("a ", stage, " shader cannot use '", NameOf(declaration),
                                "', which is ", obstacle.what));
      declaration = routes_[declaration].user;
    } else {
      diagnostics_.Error(obstacle.span,
                         Concat("a ", stage, " shader cannot use '", obstacle.what, "'"));
    }
    for (uint32_t i = 0; i < kMaxNotes && routes_[declaration].user != kUndeclared; ++i) {
      const Route& route = routes_[declaration];
      diagnostics_.Note(Span::At(route.mention), Concat("'", NameOf(route.user), "' calls '",
                                                        NameOf(declaration), "' here"));
      declaration = route.user;
    }
  }

  void CheckResources(const core::EntryPoint& entry_point) {
    // The one immediate variable is checked as if it had a binding that no other resource can.
    constexpr uint64_t kImmediateSlot = ~uint64_t{0};
    slots_.clear();
    slots_.reserve(entry_point.globals.size());
    for (const GlobalId id : entry_point.globals) {
      const core::Global& global = module_.globals[id];
      if (global.binding) {
        slots_.emplace_back(uint64_t{global.binding->group} << 32 | global.binding->binding, id);
      } else if (SpaceOf(global.type) == Space::kImmediate) {
        slots_.emplace_back(kImmediateSlot, id);
      }
    }
    if (!std::ranges::is_sorted(slots_)) std::ranges::sort(slots_);
    for (size_t i = 1; i < slots_.size(); ++i) {
      if (slots_[i].first != slots_[i - 1].first) continue;
      ReportClash(entry_point, module_.globals[slots_[i - 1].second],
                  module_.globals[slots_[i].second]);
    }
  }

  UMBER_COLD void ReportClash(const core::EntryPoint& entry_point, const core::Global& first,
                              const core::Global& second) {
    const std::string clash = second.binding ? Concat("have '@group(", second.binding->group,
                                                      ") @binding(", second.binding->binding, ")'")
                                             : "are 'immediate' variables";
    diagnostics_
        .Error(second.span, Concat("'", module_.symbols[entry_point.name], "' uses '",
                                   module_.symbols[first.name], "' and '",
                                   module_.symbols[second.name], "', which both ", clash))
        .Note(first.span, "the other is declared here");
  }

  const Syntax& syntax_;
  const DeclarationOrder& order_;
  std::span<const DeclarationUse> uses_;
  std::span<const core::OverrideId> deferred_;
  const core::Module& module_;
  Diagnostics& diagnostics_;
  std::vector<Route> routes_;
  std::vector<uint32_t> reached_;
  std::vector<std::pair<uint64_t, GlobalId>> slots_;
};

}  // namespace

void ResolveStaticUse(const Syntax& syntax, const DeclarationOrder& order,
                      std::span<const DeclarationUse> uses,
                      std::span<const core::OverrideId> deferred, core::Module& module,
                      Budget& budget, Diagnostics& diagnostics) {
  if (module.entry_points.empty()) return;
  StaticUse static_use(syntax, order, uses, deferred, module, diagnostics);
  for (core::EntryPoint& entry_point : module.entry_points) {
    const uint64_t steps = static_use.Resolve(entry_point);
    if (!budget.Spend(steps, diagnostics, entry_point.span, "checking its entry points")) return;
  }
}

}  // namespace umber::wgsl::reader
