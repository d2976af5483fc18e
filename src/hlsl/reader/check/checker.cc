#include "hlsl/reader/check/checker.h"

#include <algorithm>
#include <utility>

#include "hlsl/reader/lower/effects.h"

namespace umber::hlsl::reader {

void Check(Decls declarations, std::span<const PackMatrix> pragmas, size_t token_count,
           std::span<const InertDefinition> skipped, Program& program, Folder fold,
           std::vector<InertDefinition>& inert) {
  CheckState state(program, token_count);
  for (const InertDefinition& definition : skipped) state.work.CountProbes(definition.probes);
  Checker(state, pragmas, fold).CheckProgram(declarations);
  if (program.options.cache == nullptr || program.reporter.failed()) return inert.clear();

  const auto keep = [&](TokenId name, uint64_t probes) {
    const auto found = std::ranges::lower_bound(inert, name, {}, &InertDefinition::name);
    if (found != inert.end() && found->name == name) found->probes = probes;
  };
  for (const Function* function : program.functions)
    keep(function->token, InfoOf(*function).inert_probes);
  // An initializer runs even if nothing uses its variable.
  Effects effects;
  for (const Variable* variable : program.globals) {
    const uint64_t probes = Mutable(*variable).inert_probes;
    const Expr* initializer = variable->initializer;
    if (probes != 0 && (initializer == nullptr || !effects.MayChangeState(*initializer)))
      keep(variable->token, probes);
  }
  std::erase_if(inert, [](const InertDefinition& definition) { return definition.probes == 0; });
}

Checker::Checker(CheckState& state, std::span<const PackMatrix> pragmas, Folder fold)
    : CheckerPart(state),
      fold_(fold),
      pragmas_(pragmas),
      version_(program_.options.version),
      error_(state.error),
      names_(state, *this, templates_),
      templates_(state, *this, names_),
      overloads_(state, *this, templates_) {
  context_.scope = names_.global();
}

void Checker::CheckProgram(Decls declarations) {
  for (const Decl* decl : declarations) CheckDeclaration(*decl);
  while (!pending_instances_.empty() || !uninitialized_members_.empty()) {
    CheckBodies(pending_instances_);
    for (VariableInfo* member : std::exchange(uninitialized_members_, {})) {
      const Source source =
          templates_.FindOutsideMember(*member->source.scope, member->name, nullptr);
      if (source.decl == nullptr || member->initializer != nullptr) continue;
      const ContextChange change(*this, {.scope = source.scope});
      Initialize(*member, *source.decl);
    }
  }
  RequireWorkLeft(TokenId::kNone);
}

Checker::Footprint Checker::TakeFootprint() const {
  return {state_.effects + program_.reporter.problem_count() + program_.module.override_count(),
          work_.probes_left()};
}

// The work since `before`, added to `probes`, or 0 if there has been an effect.
uint64_t Checker::InertProbes(Footprint before, uint64_t probes) const {
  const Footprint now = TakeFootprint();
  if (probes == 0 || now.effects != before.effects) return 0;
  return probes + static_cast<uint64_t>(before.probes_left - now.probes_left);
}

Modifiers Checker::WithMatrixOrder(const Type* type, Modifiers modifiers, TokenId token) const {
  if (!type->innermost()->Is(TypeKind::kMatrix)) return modifiers & ~(kRowMajor | kColumnMajor);
  if ((modifiers & (kRowMajor | kColumnMajor)) != 0) return modifiers;
  const auto after = std::ranges::upper_bound(pragmas_, token, {}, &PackMatrix::from);
  if (after != pragmas_.begin()) return modifiers | after[-1].order;
  return program_.options.row_major_matrices ? modifiers | kRowMajor : modifiers;
}

uint32_t DepthOf(const Type* type) {
  uint32_t depth = 0;
  for (; type->element != nullptr; type = type->element) ++depth;
  return type->Is(TypeKind::kRecord) ? depth + InfoOf(*type->record).depth : depth;
}

}  // namespace umber::hlsl::reader
