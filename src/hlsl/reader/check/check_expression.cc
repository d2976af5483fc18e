// Expressions in general: literals, names and constants.
#include "hlsl/reader/check/checker.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

const Expr* Checker::CheckExpression(const Term& term) {
  const uint32_t levels = term.kind == TermKind::kCall    ? kCallLevels
                          : term.kind == TermKind::kIndex ? kIndexLevels
                                                          : 1;
  const Step step(*this, term.token, levels);
  if (!step) return error_;
  switch (term.kind) {
    case TermKind::kName: return ValueOf(names_.ResolveName(term, /*types_only=*/false), term);
    case TermKind::kNumber: return CheckNumber(term);
    case TermKind::kCharacter: return CheckCharacter(term);
    case TermKind::kString: {
      Expr* string = NewExpr(ExprKind::kString, StringType(), term.token);
      string->text = term.name;
      return string;
    }
    case TermKind::kTrue: return NewNumber({Basic::kBool, 1}, term.token);
    case TermKind::kFalse: return NewNumber({Basic::kBool, 0}, term.token);
    case TermKind::kThis: return ImplicitObject(nullptr, term);
    case TermKind::kMember: return MemberOf(CheckExpression(*term.base), *term.items[0]);
    case TermKind::kIndex: return UnlessWholeSpecializedArray(CheckIndex(term), term);
    case TermKind::kCall: return CheckCall(term);
    case TermKind::kPrefix:
    case TermKind::kPostfix: return BuildUnary(term, CheckExpression(*term.base));
    case TermKind::kBinary: return CheckBinary(term);
    case TermKind::kConditional: return CheckConditional(term);
    case TermKind::kCast: {
      // The parser has guessed that it is a type.
      const TypeOrValue target = ResolveTerm(*term.base);
      const Type* type = target.type.type;
      if (target.value != nullptr) {
        return Failed(type)
                   ? error_
                   : Error(term.base->token, "this is not a type, so it cannot be cast to");
      }
      if (term.items[0]->kind == TermKind::kList) return CheckInitializer(*term.items[0], type);
      return Cast(CheckExpression(*term.items[0]), type, term.token);
    }
    case TermKind::kSizeOf: return CheckSizeOf(term);
    case TermKind::kList: return Error(term.token, "a list in braces can only initialize");
    default: return Error(term.token, "expected a value, but this is a type");
  }
}

const Expr* Checker::CheckCondition(const Term& term) {
  if (term.kind == TermKind::kBinary && term.op == TokenKind::kEqual && !term.is_parenthesized) {
    Warning(term.token, Warn::kParentheses,
            "this condition assigns; write '==' to compare, or add parentheses if it is meant");
  }
  const Expr* value = CheckExpression(term);
  if (value->type == ScalarType(Basic::kBool) || Failed(value)) return value;
  if (!value->type->one_number()) {
    return Error(term.token,
                 Concat("a condition must be a scalar, but this is ", Quoted(value->type),
                        value->type->numeric() ? "; use 'any' or 'all'" : ""));
  }
  return BuildConversion(value, ScalarType(Basic::kBool), term.token);
}

const Expr* Checker::CheckNumber(const Term& term) {
  auto& [text, known] = numbers_[Index(term.name) % numbers_.size()];
  if (text == term.name) return CopyAt(*known, term.token);
  const Expr* number = ReadNumber(term);
  if (number->kind == ExprKind::kConstant && !Failed(number)) {
    text = term.name;
    known = number;
  }
  return number;
}

// The preprocessor takes a swizzle as part of the number: `1.0.xxx`.
const Expr* Checker::ReadNumber(const Term& term) {
  const std::string_view text = symbols_[term.name];
  size_t length = text.size();
  while (text[length - 1] > '9') {
    const size_t dot = text.find_last_not_of("xyzwrgba", length - 1);
    if (dot + 1 == length || text[dot] != '.') break;
    length = dot;
  }
  std::optional<Number> number = ParseNumber(text.substr(0, length), version_ < kHlsl202x);
  if (!number) return Error(term.token, Concat("'", text, "' is not a number that HLSL can hold"));
  if (IsFloat(number->basic)) {
    const Basic basic = Available(number->basic);
    number = {basic, ConvertNumber(*number, basic)};
  }
  const Expr* value = NewNumber(*number, term.token);
  if (text.size() - length > program_.reporter.limits().nesting)
    return Error(term.token, "too many swizzles");
  while (length != text.size() && !Failed(value)) {
    const size_t end = std::min(text.find('.', length + 1), text.size());
    value = Swizzle(value, text.substr(length + 1, end - length - 1), term.token);
    length = end;
  }
  return value;
}

const Expr* Checker::CheckCharacter(const Term& term) {
  const std::optional<uint8_t> byte = ParseCharacter(symbols_[term.name]);
  if (!byte) return Error(term.token, "a character literal must be one byte");
  return NewNumber({Basic::kUint, *byte}, term.token);
}

const Expr* Checker::CheckSizeOf(const Term& term) {
  const ContextChange change(*this);
  context_.unevaluated = true;
  const TypeOrValue operand = ResolveTerm(*term.base);
  const Type* type = operand.value != nullptr ? Concrete(operand.value)->type : operand.type.type;
  if (!RequireValueType(type, term.token)) return error_;
  if (HasResources(type) || type->Is(TypeKind::kString) || type->unsized()) {
    return Error(term.token, Concat(Quoted(type), " has no size"));
  }
  Expr* size = NewExpr(ExprKind::kSizeOf, ScalarType(Basic::kUint), term.token);
  size->measured = type;
  return size;
}

const Expr* Checker::ValueOf(const Entity& entity, const Term& name) {
  switch (entity.kind) {
    case EntityKind::kError: return error_;
    case EntityKind::kVariable:
      return UnlessWholeSpecializedArray(UseVariable(*entity.variable, name.token), name);
    case EntityKind::kValue: return CopyAt(*entity.value, name.token);
    case EntityKind::kField: {
      const Expr* object = ImplicitObject(entity.scope->record->type, name);
      return Failed(object) ? error_ : FieldOf(object, *entity.field, name.token);
    }
    case EntityKind::kVariableTemplate:
      return Error(name.token, Concat(Quoted(name.name), " needs template arguments"));
    default:
      return Error(name.token, Concat(Quoted(name.name),
                                      entity.may_qualify() ? " is not a value"
                                                           : " is a function, and must be called"));
  }
}

const Expr* Checker::UseVariable(VariableInfo& variable, TokenId token) {
  if (!Prepare(variable, token)) return error_;
  if (variable.function != nullptr && variable.function != context_.function &&
      !context_.unevaluated) {
    // A local struct's method may use a constant.
    const bool is_constant = variable.Has(kConst) && variable.initializer != nullptr &&
                             variable.initializer->kind == ExprKind::kConstant;
    if (is_constant) return variable.initializer;
    return Error(token, Concat(Quoted(variable.name), " belongs to another function"));
  }
  // `int x = x` reads what was there before, so x needs storage.
  if (variable.progress == Progress::kStarted && !context_.unevaluated) variable.written = true;
  variable.last_use = token;
  if (!context_.unevaluated && !variable.is_set && variable.early_read == TokenId::kNone)
    variable.early_read = token;
  Expr* use = NewExpr(ExprKind::kVariable, variable.type, token);
  use->variable = &variable;
  use->is_place = true;
  use->writable = variable.storage != Storage::kExternal && !variable.Has(kConst) &&
                  !variable.type->Is(TypeKind::kString);
  return use;
}

// `this`, as the owner of a member if one is given.
const Expr* Checker::ImplicitObject(const Type* owner, const Term& name) {
  const FunctionInfo* function = context_.function;
  const Type* type = function != nullptr ? function->this_type : nullptr;
  if (owner == nullptr) owner = type;
  if (type == nullptr || (type != owner && StepToBase(type, owner) == nullptr)) {
    if (owner != nullptr && context_.unevaluated)
      return NewExpr(ExprKind::kThis, owner, name.token);
    return Error(name.token, owner == nullptr ? "only a method that is not static has 'this'"
                                              : Concat(Quoted(name.name), " needs an object of ",
                                                       Quoted(owner)));
  }
  Expr* object = NewExpr(ExprKind::kThis, type, name.token);
  object->is_place = true;
  object->writable = !function->const_this;
  return BuildConversion(object, owner, name.token);
}

std::optional<int64_t> Checker::FoldInteger(const Expr* expression) {
  const Type* type = expression->type;
  if (!type->one_number() || IsFloat(type->basic)) return std::nullopt;
  if (IsLiteralConstant(expression)) return static_cast<int64_t>(expression->literal_bits);
  const std::optional<core::ConstId> constant =
      expression->kind == ExprKind::kConstant ? expression->constant : fold_(*Concrete(expression));
  if (!constant) return std::nullopt;
  return program_.module.constants[*constant].as_int();
}

std::optional<int64_t> Checker::ConstantInteger(const Expr* expression, std::string_view what) {
  const std::optional<int64_t> value = FoldInteger(expression);
  if (!value && !Failed(expression)) {
    Error(expression->token, Concat(what, " must be a constant integer"));
  }
  return value;
}

}  // namespace umber::hlsl::reader
