// Builds conversions, constructors and initializers, and gives literals their real types.
#include <algorithm>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {

Expr* Checker::NewNumber(Number number, TokenId token) {
  Expr* constant = arena_.New(
      Expr{.kind = ExprKind::kConstant, .token = token, .type = ScalarType(number.basic)});
  if (IsLiteral(number.basic)) {
    constant->literal_bits = number.bits;
  } else {
    constant->constant = program_.module.constants.FromBits(ScalarOf(number.basic), number.bits);
  }
  return constant;
}

const Expr* Checker::Concrete(const Expr* expression) {
  return HasLiteralType(expression) ? WithRealType(expression, DefaultBasic(*expression))
                                    : expression;
}

// Converting the constants converts the whole of what only chooses among them or repeats them.
// Arithmetic is done in 64 bits if its result is to have them, and is converted afterwards.
const Expr* Checker::WithRealType(const Expr* literal, Basic basic) {
  if (literal->type->basic == basic) return literal;
  if (literal->kind == ExprKind::kConstant) {
    return NewNumber({basic, ConvertNumber(NumberOf(literal), basic)}, literal->token);
  }
  if (literal->kind == ExprKind::kUnary || literal->kind == ExprKind::kBinary) {
    const bool is_float = IsFloat(literal->type->basic);
    const bool is_wide =
        !IsLiteral(basic) && IsFloat(basic) == is_float && BitWidth(ScalarOf(basic)) == 64;
    const Basic wide = is_float ? Basic::kDouble : Basic::kInt64;
    const Basic working = is_wide ? wide : DefaultBasic(*literal);
    if (working != basic) {
      return NewExpr(ExprKind::kCast, types_.WithBasic(literal->type, basic), literal->token,
                     {Retyped(literal, working)});
    }
  }
  return Retyped(literal, basic);
}

// With every literal's type in it replaced.
const Expr* Checker::Retyped(const Expr* literal, Basic basic) {
  const bool computes = literal->kind == ExprKind::kUnary || literal->kind == ExprKind::kBinary;
  const std::span<const Expr*> operands = arena_.NewArray<const Expr*>(literal->operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    const Expr* operand = literal->operands[i];
    if (!HasLiteralType(operand)) {
      operands[i] = operand;
    } else if (computes && operand->kind != ExprKind::kConstant) {
      operands[i] = Retyped(operand, basic);
    } else {
      operands[i] = WithRealType(operand, basic);
    }
  }
  Expr* real = arena_.New(*literal);
  real->type = types_.WithBasic(literal->type, basic);
  real->operands = operands;
  return real;
}

// Applies an operator to each constant that an expression of a literal's type may come to, so
// that it is done in 64 bits. Null if the expression does arithmetic of its own, or `apply` fails.
const Expr* Checker::MapLiterals(const Expr* literal, LiteralFunction apply) {
  work_.CountSteps(1);
  if (literal->kind == ExprKind::kConstant) {
    const std::optional<Number> number = apply(NumberOf(literal));
    return number ? NewNumber(*number, literal->token) : nullptr;
  }
  if (literal->kind == ExprKind::kUnary || literal->kind == ExprKind::kBinary) return nullptr;
  const std::span<const Expr*> operands = arena_.NewArray<const Expr*>(literal->operands.size());
  const Type* type = nullptr;
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i] = literal->operands[i];
    if (!HasLiteralType(operands[i])) continue;
    operands[i] = MapLiterals(operands[i], apply);
    if (operands[i] == nullptr) return nullptr;
    type = types_.WithBasic(literal->type, operands[i]->type->basic);
  }
  if (type == nullptr) return nullptr;
  Expr* mapped = arena_.New(*literal);
  mapped->type = type;
  mapped->operands = operands;
  return mapped;
}

// Implicitly.
const Expr* Checker::Convert(const Expr* expression, const Type* to) {
  const Type* from = expression->type;
  if (from == to) return expression;
  if (Failed(from) || Failed(to)) return error_;
  CountLeafComparisons(to);
  if (!ImplicitCost(from, to, version_)) {
    if (from->Is(TypeKind::kRecord)) {
      if (const Expr* converted = CallConversion(expression, to, expression->token))
        return converted;
    }
    return Error(expression->token, Concat("cannot convert ", Quoted(from), " to ", Quoted(to),
                                           CanCast(from, to) ? " without a cast" : ""));
  }
  if (from->numeric() && from->scalar_count() > to->scalar_count()) {
    Warning(expression->token, Warn::kConversion,
            Concat("implicit truncation of ", Quoted(from), " to ", Quoted(to)));
  }
  if (expression->kind == ExprKind::kConstant && to->Is(TypeKind::kScalar) &&
      IsInteger(to->basic)) {
    WarnOfChangedLiteral(*expression, to);
  }
  return BuildConversion(expression, to, expression->token);
}

const Expr* Checker::Cast(const Expr* expression, const Type* to, TokenId token) {
  if (Failed(expression) || !RequireComplete(to, token)) return error_;
  const Type* from = expression->type;
  if (from->Is(TypeKind::kRecord) && from != to) {
    if (const Expr* converted = CallConversion(expression, to, token)) return converted;
  }
  CountLeafComparisons(to);
  if (!CanCast(from, to)) {
    std::string message = Concat("cannot cast ", Quoted(from), " to ", Quoted(to));
    if ((HasObjects(from) || HasObjects(to)) && LeafCount(to) > kMaxComparedLeaves) {
      message +=
          Concat(", which passes the limit of ", kMaxComparedLeaves, " scalars and resources");
    }
    return Error(token, std::move(message));
  }
  // A cast that only drops components can be written to.
  const bool drops_components = from->Is(TypeKind::kVector) && to->Is(TypeKind::kVector) &&
                                from->basic == to->basic && to->count > 1 &&
                                to->count < from->count && from->count <= 4;
  if (drops_components)
    return Swizzle(expression, std::string_view("xyz").substr(0, to->count), token);
  return BuildConversion(expression, to, token);
}

// The conversion must be possible. To a base, or to the same type, a place stays one.
const Expr* Checker::BuildConversion(const Expr* expression, const Type* to, TokenId token) {
  if (expression->type == to) return expression;
  if (HasLiteralType(expression)) {
    // A struct that one number fills may hold doubles.
    const bool fills =
        !to->numeric() && IsLiteralConstant(expression) && IsFloat(expression->type->basic);
    expression = to->numeric() ? WithRealType(expression, to->basic)
                 : fills       ? WithRealType(expression, Basic::kDouble)
                               : Concrete(expression);
  } else if (!to->Is(TypeKind::kObject)) {
    expression = Contents(expression);
  }
  while (const Field* base = StepToBase(expression->type, to)) {
    expression = FieldOf(expression, *base, token);
  }
  return expression->type == to ? expression : NewExpr(ExprKind::kCast, to, token, {expression});
}

// An unsized array's type gets its size.
const Expr* Checker::CheckInitializer(const Term& term, const Type*& type) {
  const bool is_unsized = type->unsized();
  if (term.kind != TermKind::kList) {
    const Expr* value = CheckExpression(term);
    if (is_unsized && value->type->Is(TypeKind::kArray)) {
      type = types_.Array(type->element, value->type->count);
    }
    return Convert(value, type);
  }
  std::vector<const Expr*> items;
  if (!FlattenList(term, items) || !RequireValueType(type, term.token)) return error_;
  if (is_unsized) {
    uint64_t leaves = 0;
    for (const Expr* item : items) leaves += LeafCount(item->type);
    const uint64_t each = std::max(LeafCount(type->element), 1U);
    const uint64_t count = std::clamp<uint64_t>(core::RoundUp(leaves, each) / each, 1, UINT32_MAX);
    type = types_.Array(type->element, static_cast<uint32_t>(count));
  }
  return Construct(type, items, term.token);
}

// Inner braces mean nothing in HLSL.
bool Checker::FlattenList(const Term& list, std::vector<const Expr*>& items) {
  bool is_valid = true;
  for (const Term* item : list.items) {
    if (item->kind == TermKind::kList) {
      is_valid = FlattenList(*item, items) && is_valid;
    } else {
      items.push_back(Contents(CheckExpression(*item)));
      is_valid = is_valid && !Failed(items.back());
    }
  }
  return is_valid;
}

const Expr* Checker::Construct(const Type* type, Exprs parts, TokenId token) {
  if (parts.size() == 1 && parts[0]->type == type) return parts[0];
  uint64_t total = 0;
  for (const Expr* part : parts) {
    if (IsOneOf(part->type->kind, TypeKind::kError, TypeKind::kVoid, TypeKind::kString)) {
      return Error(part->token, Concat(Quoted(type), " cannot be made from ", Quoted(part->type)));
    }
    total += LeafCount(part->type);
  }
  if (total != LeafCount(type) || total == UINT32_MAX) {
    return Error(token,
                 Concat(Quoted(type), " has ", LeafCount(type), " elements, but is given ", total));
  }

  const bool has_objects = HasObjects(type);
  const std::span<const Expr*> operands = arena_.NewArray<const Expr*>(parts.size());
  uint32_t position = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    const Expr* part = parts[i];
    const uint32_t count = LeafCount(part->type);
    if (part->type->Is(TypeKind::kObject) && LeafAt(type, position)->Is(TypeKind::kObject)) {
      part = Convert(part, LeafAt(type, position));
      if (Failed(part)) return error_;
    }
    for (uint32_t j = 0; (has_objects || HasObjects(part->type)) && j < count; ++j) {
      const Step step(*this, token);
      const Type* have = LeafAt(part->type, j);
      const Type* want = LeafAt(type, position + j);
      if (!step || (have != want && !(have->numeric() && want->numeric()))) {
        return Error(part->token, Concat("cannot convert ", Quoted(have), " to ", Quoted(want)));
      }
    }
    if (HasLiteralType(part)) {
      part = count == 1 || type->numeric() ? WithRealType(part, LeafAt(type, position)->basic)
                                           : Concrete(part);
    }
    operands[i] = part;
    position += count;
  }
  Expr* result = NewExpr(ExprKind::kConstruct, type, token);
  result->operands = operands;
  return result;
}

// T(x) is a cast, T() is zero, and a scalar, vector or matrix may also be made from parts.
const Expr* Checker::CheckConstructor(const Type* type, Terms terms, TokenId token) {
  const std::optional<Exprs> arguments = CheckArguments(terms);
  if (!arguments || !RequireComplete(type, token)) return error_;
  if (arguments->empty() && type->Is(Object::kRayQuery))
    return NewExpr(ExprKind::kConstruct, type, token);
  if (arguments->empty()) return Cast(NewNumber({Basic::kInt, 0}, token), type, token);
  const Expr* first = arguments->front();
  if (type->Is(Object::kBufferPointer) && arguments->size() == 1) return Cast(first, type, token);
  if (type->Is(TypeKind::kRecord) && first->type->Is(Object::kBufferPointer))
    return Construct(type, *arguments, token);
  const bool reshapes = type->numeric() && LeafCount(first->type) == LeafCount(type) &&
                        first->type->Is(TypeKind::kMatrix);
  if (arguments->size() == 1 && !reshapes) return Cast(first, type, token);
  if (!type->numeric()) {
    return Error(token, Concat(Quoted(type), " has no constructor; initialize it with braces"));
  }
  return Construct(type, *arguments, token);
}

}  // namespace umber::hlsl::reader
