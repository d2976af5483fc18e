// Warnings about code that is valid, but is unlikely to do what its author meant.
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

// A mesh shader's arrays, and what holds an object or nothing, may well stay unwritten.
bool NeedsValue(const Variable& parameter) {
  return parameter.Has(kOut) && !parameter.Has(kIn) && parameter.name != Symbol::kNone &&
         !parameter.type->Is(TypeKind::kArray) && !HasObjects(parameter.type) &&
         LeafCount(parameter.type) != 0 && !parameter.Has(AttributeKind::kMaybeUnused);
}

}  // namespace

// For the implicit conversion of a constant to an integer. Only a number as it is written counts.
void Checker::WarnOfChangedLiteral(const Expr& literal, const Type* to) {
  const Basic from = literal.type->basic;
  const uint64_t bits =
      IsLiteral(from) ? literal.literal_bits : program_.module.constants[literal.constant].bits;
  const uint64_t converted = ConvertNumber({from, bits}, to->basic);
  const uint32_t width = BitWidth(ScalarOf(to->basic));
  // An integer may fill the sign bit, as a mask does.
  const bool is_changed = IsFloat(from)
                              ? ConvertNumber({to->basic, converted}, Basic::kDouble) != bits
                              : width < 64 && bits >> width != 0;
  if (!is_changed || !program_.reporter.IsNumber(literal.token)) return;
  Warning(
      literal.token, IsFloat(from) ? Warn::kLiteralConversion : Warn::kConstantConversion,
      Concat("as ", Quoted(to), ", this number becomes ",
             IsUnsigned(to->basic) ? Concat(converted) : Concat(static_cast<int64_t>(converted))));
}

void Checker::WarnOfUnusedResult(const Expr& discarded) {
  if (discarded.kind != ExprKind::kCall || discarded.type->Is(TypeKind::kVoid)) return;
  const Record* record = discarded.type->record;
  if (!discarded.function->Has(AttributeKind::kNoDiscard) &&
      (record == nullptr || !record->Has(AttributeKind::kNoDiscard))) {
    return;
  }
  Warning(discarded.token, Warn::kUnusedResult,
          Concat("the result of ", Quoted(discarded.function->name),
                 " is 'nodiscard', but is not used"));
}

// For a body that has no errors. Its own locals in `unset_locals_` start at `first_unset`.
void Checker::WarnOfUnsetVariables(const FunctionInfo& function, size_t first_unset) {
  for (const Variable* parameter : function.parameters) {
    if (!NeedsValue(*parameter) || Mutable(*parameter).is_set) continue;
    Warning(parameter->token, Warn::kParameterUsage,
            Concat("the 'out' parameter ", Quoted(parameter->name), " is never given a value"));
  }
  for (const VariableInfo* local : std::span(unset_locals_).subspan(first_unset)) {
    if (local->early_read == TokenId::kNone) continue;
    Warning(local->early_read, Warn::kUninitialized,
            Concat(Quoted(local->name), " is read before it is set"));
  }
}

}  // namespace umber::hlsl::reader
