#include "hlsl/reader/check/checker.h"

#include <algorithm>
#include <utility>

#include "core/ir/module.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

// What code without templates may need. The cap keeps padding from paying for much else.
size_t FreeSteps(size_t token_count) { return std::min<size_t>(2 * token_count, 2'000'000); }

}  // namespace

void Check(Decls declarations, std::span<const PackMatrix> pragmas, size_t token_count,
           Program& program, Lowerer& lowerer) {
  Checker(pragmas, token_count, program, lowerer).CheckProgram(declarations);
}

Checker::Checker(std::span<const PackMatrix> pragmas, size_t token_count, Program& program,
                 Lowerer& lowerer)
    : program_(program),
      lowerer_(lowerer),
      types_(program.types),
      symbols_(program.module.symbols),
      arena_(program.arena),
      pragmas_(pragmas),
      version_(program.options.version),
      work_(program.options.limits.instantiation_steps + FreeSteps(token_count)),
      scopes_(program.arena, work_),
      builtins_(scopes_.New(ScopeKind::kNamespace, nullptr)),
      vulkan_(scopes_.New(ScopeKind::kNamespace, builtins_)),
      global_(scopes_.New(ScopeKind::kNamespace, builtins_)),
      context_{.scope = global_},
      error_(NewExpr(ExprKind::kConstant, ErrorType(), TokenId::kNone)) {
  constexpr size_t kTokensForEachName = 12;
  scopes_.Reserve(static_cast<uint32_t>(token_count / kTokensForEachName) + 16);
  vulkan_->parent = global_;
}

void Checker::CheckProgram(Decls declarations) {
  for (const Decl* decl : declarations) CheckDeclaration(*decl);
  while (!pending_instances_.empty() || !uninitialized_members_.empty()) {
    CheckBodies(pending_instances_);
    for (VariableInfo* member : std::exchange(uninitialized_members_, {})) {
      const Source source = FindOutsideMember(*member->source.scope, member->name, nullptr);
      if (source.decl == nullptr || member->initializer != nullptr) continue;
      const ContextChange change(*this, {.scope = source.scope});
      Initialize(*member, *source.decl);
    }
  }
  RequireWorkLeft(TokenId::kNone);
}

const Expr* Checker::Error(TokenId token, std::string message) {
  constexpr int kMaxNotes = 6;
  if (context_.substituting || gave_up_) return error_;
  program_.reporter.Error(token, std::move(message));
  const Instantiation* step = context_.instantiation;
  for (int i = 0; i < kMaxNotes && step != nullptr; ++i, step = step->outer) {
    Note(step->token, Concat("in '", symbols_[step->name], NameOf(step->arguments, symbols_),
                             "', which is instantiated here"));
  }
  return error_;
}

void Checker::Note(TokenId token, std::string message) {
  if (!context_.substituting && !gave_up_) program_.reporter.Note(token, std::move(message));
}

void Checker::Warning(TokenId token, std::string_view name, std::string_view message) {
  if (context_.substituting || context_.unevaluated) return;
  program_.reporter.Warning(token, name, message);
}

void Checker::GiveUp(TokenId token) {
  const ContextChange change(*this);
  context_.substituting = false;
  Error(token,
        work_.exhausted()
            ? Concat("templates, overloads and lookups take more than the limit of ",
                     program_.options.limits.instantiation_steps, " steps")
            : Concat("templates and expressions nest deeper than the limit of ", kMaxCheckDepth));
  gave_up_ = true;
}

// A search that runs out of work is cut short, so its result must not be used.
bool Checker::RequireWorkLeft(TokenId token) {
  if (work_.exhausted()) GiveUp(token);
  return !work_.exhausted();
}

std::string Checker::Quoted(const Type* type) const {
  return Concat("'", NameOf(type, symbols_), "'");
}

std::string Checker::Quoted(Symbol name) const { return Concat("'", symbols_[name], "'"); }

Checker::Context Checker::InstanceContext(Scope* scope, TokenId token, Symbol name,
                                          TemplateArguments arguments) {
  return {
      .scope = scope,
      .instantiation = arena_.New(Instantiation{token, name, arguments, context_.instantiation})};
}

Checker::Context Checker::SubstitutionContext(Scope* scope) const {
  return {.scope = scope, .instantiation = context_.instantiation, .substituting = true};
}

Modifiers Checker::WithMatrixOrder(const Type* type, Modifiers modifiers, TokenId token) const {
  if (!type->innermost()->Is(TypeKind::kMatrix)) return modifiers & ~(kRowMajor | kColumnMajor);
  if ((modifiers & (kRowMajor | kColumnMajor)) != 0) return modifiers;
  const auto after = std::ranges::upper_bound(pragmas_, token, {}, &PackMatrix::from);
  if (after != pragmas_.begin()) return modifiers | after[-1].order;
  return program_.options.row_major_matrices ? modifiers | kRowMajor : modifiers;
}

Expr* Checker::NewExpr(ExprKind kind, const Type* type, TokenId token,
                       std::initializer_list<const Expr*> operands) {
  return arena_.New(
      Expr{.kind = kind, .token = token, .type = type, .operands = arena_.Copy(Exprs(operands))});
}

// A part of the first operand, which is a place if that is.
Expr* Checker::NewPart(ExprKind kind, const Type* type, TokenId token,
                       std::initializer_list<const Expr*> operands) {
  Expr* part = NewExpr(kind, type, token, operands);
  part->is_place = part->operand(0).is_place;
  part->writable = part->operand(0).writable;
  return part;
}

bool HasLongVectors(const Type* type) {
  type = type->innermost();
  if (type->Is(TypeKind::kRecord)) return InfoOf(*type->record).has_long_vectors;
  return type->Is(TypeKind::kVector) && type->count > 4;
}

uint32_t DepthOf(const Type* type) {
  uint32_t depth = 0;
  for (; type->element != nullptr; type = type->element) ++depth;
  return type->Is(TypeKind::kRecord) ? depth + InfoOf(*type->record).depth : depth;
}

}  // namespace umber::hlsl::reader
