#include "wgsl/writer/printer.h"

#include "base/concat.h"
#include "core/analysis/call_graph.h"
#include "wgsl/language/words.h"
#include "wgsl/writer/spellings.h"

namespace umber::wgsl::writer {
namespace {

constexpr text::ScheduleRules kScheduleRules = [] {
  text::ScheduleRules rules({}, [](const Instruction&) { return false; });
  rules.has_continuing = rules.has_compound_assignment = rules.repeats_loads = true;
  rules.aggregates_are_expressions = true;
  return rules;
}();

constexpr text::Syntax kSyntax = {
    .language = "WGSL",
    .spellings = kSpellings,
    .schedule_rules = kScheduleRules,
    .reservation_of = ReservationOf,
    .signed_arithmetic_wraps = true,
    .literals_have_types = true,
    .spreading_operators = {Op::kAdd, Op::kSub, Op::kMul, Op::kDiv, Op::kRem, Op::kDivGuarded,
                            Op::kRemGuarded},
    .has_line_directives = false,
};

}  // namespace

text::Reservation ReservationOf(std::string_view word) {
  if (word == "_") return text::Reservation::kUnusable;
  const Word known = LookUpWord(word);
  if (known.token != TokenKind::kIdentifier) return text::Reservation::kKeyword;
  return known.meaning == Predeclared::kNone ? text::Reservation::kNone
                                             : text::Reservation::kPredeclared;
}

Printer::Printer(core::PassContext& context, RelaxedRules relaxed)
    : text::Printer(kSyntax, context.module, context.options, context.diagnostics),
      given_values_(context.override_values),
      relaxed_(relaxed) {
  names_.set_allows_unicode(is_from_wgsl_);
  if (module_.override_count() != 0) FindOverrides();
  NameInterface();
}

// An application finds entry points and overrides by their names, so these choose first.
void Printer::NameInterface() {
  for (const core::EntryPoint& entry : module_.entry_points) {
    entry_points_[entry.function] = &entry;
    NoteStageStructs(entry);
    if (options_.new_entry_point_name.empty() || module_.entry_points.size() != 1) {
      function_names_[entry.function] = KeepName(entry.name, entry.span, /*may_change=*/true);
    }
  }
  for (uint32_t i = 0; i < overrides_.size(); ++i) {
    const core::Override& node = module_.override_at(core::OverrideId{i});
    if (!overrides_[i].is_needed || node.kind != core::Override::Kind::kDeclaration) continue;
    overrides_[i].name = options_.rename_all && node.id
                             ? names_.AddGlobal(node.name, "constant")
                             : KeepName(node.name, node.span, node.id.has_value());
  }
}

// A source that hides a built-in function cannot call it, so neither does its direct translation.
bool Printer::CanKeep(Symbol name) const {
  const Predeclared meaning = LookUpWord(module_.symbols[name]).meaning;
  const bool is_direct = options_.optimization != Optimization::kOn;
  return is_from_wgsl_ &&
         (meaning == Predeclared::kNone || (meaning == Predeclared::kBuiltinFunction && is_direct));
}

text::Name Printer::KeepName(Symbol name, Span span, bool may_change) {
  if (CanKeep(name)) return names_.AddExactly(name);
  if (is_from_wgsl_ && !may_change) {
    diagnostics_.Error(span, Concat("WGSL output is not implemented for an override that hides '",
                                    module_.symbols[name], "'; give it an '@id'"));
  }
  return names_.AddEntryPoint(name);
}

void Printer::PrintHeader() {
  for (uint32_t i = 0; i < std::size(kExtensionNames); ++i) {
    if (extensions_.Has(static_cast<Extension>(i)))
      out_ << "enable " << kExtensionNames[i] << ";\n";
  }
  for (uint32_t i = 0; i < std::size(kDiagnosticRuleNames); ++i) {
    if (!relaxed_.Has(static_cast<DiagnosticRule>(i))) continue;
    out_ << "diagnostic(off, " << kDiagnosticRuleNames[i] << ");\n";
  }
}

void Printer::PrintFunction(core::FunctionId id) {
  const size_t start = out_.size();
  const auto first_mention = static_cast<uint32_t>(mentions_.size());
  text::Printer::PrintFunction(id);
  mentions_of_[id] = {first_mention, static_cast<uint32_t>(mentions_.size())};
  const core::EntryPoint* entry = entry_points_.Get(id);
  if (entry == nullptr || !is_from_wgsl_) return;

  const size_t end = out_.size();
  KeepStaticUses(*entry);
  if (out_.size() != end) out_.MoveEndTo(start + out_.From(start).find(" {\n") + 3, end);
}

// A layout must match each resource that the source uses, even where the use has no effect.
void Printer::KeepStaticUses(const core::EntryPoint& entry) {
  const auto count_mentions = [&](core::FunctionId id) {
    const auto [first, end] = mentions_of_.Get(id);
    for (uint32_t i = first; i < end; ++i) last_mentioned_in_[mentions_[i]] = function_;
  };
  // A function that only unreachable code calls is not printed, unless another entry point calls
  // it.
  if (module_.entry_points.size() == 1) {
    for (const GlobalId id : mentions_) last_mentioned_in_[id] = function_;
  } else {
    std::ranges::for_each(ReachOf(module_, entry.function).functions, count_mentions);
  }
  for (const GlobalId id : entry.globals) {
    const Space space = SpaceOf(module_.globals[id].type);
    if (last_mentioned_in_.Get(id) == function_ || space == Space::kPrivate) continue;
    out_ << (space == Space::kHandle ? "  _ = " : "  _ = &") << global_names_[id] << ";\n";
  }
}

}  // namespace umber::wgsl::writer
