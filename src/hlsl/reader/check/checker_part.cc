#include "hlsl/reader/check/checker_part.h"

#include <utility>

namespace umber::hlsl::reader {
namespace {

// What code without templates may need. The cap keeps padding from paying for much else.
size_t FreeSteps(size_t token_count) { return std::min<size_t>(2 * token_count, 2'000'000); }

}  // namespace

CheckState::CheckState(Program& program, size_t token_count)
    : program(program),
      work(program.options.limits.instantiation_steps + FreeSteps(token_count)),
      scopes(program.arena, work, program.module.symbols.size()),
      error(program.arena.New(Expr{.kind = ExprKind::kConstant, .type = ErrorType()})) {}

const Expr* CheckerPart::Error(TokenId token, std::string message) {
  if (context_.substituting || state_.gave_up) return state_.error;
  program_.reporter.Error(token, std::move(message));
  NoteInstances();
  return state_.error;
}

void CheckerPart::NoteInstances() {
  constexpr int kMaxNotes = 6;
  const Instantiation* step = context_.instantiation;
  for (int i = 0; i < kMaxNotes && step != nullptr; ++i, step = step->outer) {
    Note(step->token, Concat("in '", symbols_[step->name], NameOf(step->arguments, symbols_),
                             "', which is instantiated here"));
  }
}

void CheckerPart::Note(TokenId token, std::string message) {
  if (!context_.substituting && !state_.gave_up) program_.reporter.Note(token, std::move(message));
}

void CheckerPart::NoteRivals(TokenId one, TokenId other) {
  Note(one, "one is here");
  Note(other, "the other is here");
}

void CheckerPart::Warning(TokenId token, Warn kind, std::string_view message) {
  if (context_.substituting || context_.unevaluated) return;
  if (program_.reporter.Warning(token, kind, message)) NoteInstances();
}

void CheckerPart::GiveUp(TokenId token) {
  const ContextChange change(*this);
  context_.substituting = false;
  Error(token,
        work_.exhausted()
            ? Concat("templates, overloads and lookups take more than the limit of ",
                     program_.options.limits.instantiation_steps, " steps")
            : Concat("templates and expressions nest deeper than the limit of ", kMaxCheckDepth));
  state_.gave_up = true;
}

bool CheckerPart::RequireWorkLeft(TokenId token) {
  if (work_.exhausted()) GiveUp(token);
  return !work_.exhausted();
}

std::string CheckerPart::Quoted(const Type* type) const {
  return Concat("'", NameOf(type, symbols_), "'");
}

std::string CheckerPart::Quoted(Symbol name) const { return Concat("'", symbols_[name], "'"); }

CheckContext CheckerPart::InstanceContext(Scope* scope, TokenId token, Symbol name,
                                          TemplateArguments arguments) {
  return {
      .scope = scope,
      .instantiation = arena_.New(Instantiation{token, name, arguments, context_.instantiation})};
}

CheckContext CheckerPart::SubstitutionContext(Scope* scope) const {
  return {.scope = scope, .instantiation = context_.instantiation, .substituting = true};
}

void CheckerPart::CountLeafComparisons(const Type* to) {
  if (!to->numeric() && HasObjects(to))
    work_.CountProbes(uint64_t{8} * std::min(LeafCount(to), kMaxComparedLeaves));
}

}  // namespace umber::hlsl::reader
