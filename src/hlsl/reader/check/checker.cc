#include "hlsl/reader/check/checker.h"

#include <algorithm>
#include <utility>

#include "core/ir/module.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
void Check(Decls declarations, std::span<const PackMatrix> pragmas, size_t token_count,
           Program& program, Lowerer& lowerer) {
  CheckState state(program, token_count);
  Checker(state, pragmas, lowerer).CheckProgram(declarations);
}

Checker::Checker(CheckState& state, std::span<const PackMatrix> pragmas, Lowerer& lowerer)
    : CheckerPart(state),
      lowerer_(lowerer),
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
