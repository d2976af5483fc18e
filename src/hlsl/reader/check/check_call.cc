// Calls of functions, methods, operators and intrinsics.
#include <algorithm>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {

const Expr* Checker::CheckCall(const Term& term) {
  const Term& callee = *term.base;
  if (callee.kind == TermKind::kMember) return CheckMethodCall(callee, term.items);
  if (IsType(callee.kind)) {
    return CheckConstructor(ResolveType(callee).type, term.items, term.token);
  }
  if (callee.kind != TermKind::kName) return CallValue(CheckExpression(callee), term.items);

  Scope* qualifier = nullptr;
  const Entity* found = names_.FindName(callee, /*types_only=*/false, &qualifier);
  if (found == nullptr || found->is_callable()) {
    return CheckNamedCall(callee, found, qualifier, term.items);
  }
  const Entity& entity = templates_.ApplyIfAsked(*found, callee);
  if (entity.kind == EntityKind::kType)
    return CheckConstructor(entity.type, term.items, term.token);
  // A variable that cannot be called does not hide an intrinsic.
  const Expr* value = ValueOf(entity, callee);
  if (!value->type->Is(TypeKind::kRecord) && !Failed(value) && callee.IsPlainName() &&
      names_.IntrinsicNamed(callee.name) != nullptr) {
    return CheckNamedCall(callee, names_.IntrinsicNamed(callee.name), nullptr, term.items);
  }
  return CallValue(value, term.items);
}

std::optional<Exprs> Checker::CheckArguments(Terms terms, bool opens_blocks) {
  const std::span<const Expr*> arguments = arena_.NewArray<const Expr*>(terms.size());
  bool failed = false;
  for (size_t i = 0; i < terms.size(); ++i) {
    arguments[i] = CheckExpression(*terms[i]);
    if (opens_blocks) arguments[i] = Contents(arguments[i]);
    failed = failed || Failed(arguments[i]);
  }
  return failed ? std::nullopt : std::optional<Exprs>(arguments);
}

const Expr* Checker::CallValue(const Expr* value, Terms terms) {
  const std::optional<Exprs> arguments = CheckArguments(terms);
  if (Failed(value) || !arguments) return error_;
  if (value->type->Is(TypeKind::kRecord))
    return CallOperator("()", value->token, value, *arguments);
  return Error(value->token, Concat("a value of type ", Quoted(value->type), " cannot be called"));
}

const Expr* Checker::CheckMethodCall(const Term& member, Terms terms) {
  const Term& name = *member.items[0];
  const Expr* object = Contents(CheckExpression(*member.base));
  if (Failed(object)) return error_;
  const Entity* method = nullptr;
  const IntrinsicRow* intrinsic = FindMethod(object->type, symbols_[name.name]);
  if (intrinsic == nullptr) {
    method = names_.FindMember(object->type, name);
    if (method == nullptr) return error_;
    if (!method->is_function()) return CallValue(MemberOf(object, name), terms);
  }
  std::vector<TemplateArgument> template_arguments;
  if (!templates_.ResolveArguments(name.items, template_arguments)) return error_;
  const std::optional<Exprs> arguments =
      CheckArguments(terms, /*opens_blocks=*/intrinsic != nullptr);
  if (!arguments) return error_;
  const CallSite call{name, template_arguments, object, *arguments};
  return intrinsic != nullptr ? CallIntrinsic(call, intrinsic) : CallBest(call, {&method, 1});
}

// `found` is what ordinary lookup gives, if anything.
const Expr* Checker::CheckNamedCall(const Term& name, const Entity* found, Scope* qualifier,
                                    Terms terms) {
  std::vector<TemplateArgument> template_arguments;
  if (!templates_.ResolveArguments(name.items, template_arguments)) return error_;
  const std::optional<Exprs> arguments = CheckArguments(terms);
  if (!arguments) return error_;
  return CallNamed({name, template_arguments, nullptr, *arguments}, found, qualifier);
}

const Expr* Checker::CallNamed(const CallSite& call, const Entity* found, Scope* qualifier) {
  const Term& name = call.name;
  if (found != nullptr && found->scope->kind == ScopeKind::kRecord)
    return CallBest(call, {&found, 1});

  // As in DXC, an intrinsic that fits wins over any function of the same name.
  const Entity* intrinsic =
      found != nullptr && found->kind == EntityKind::kIntrinsic ? found : nullptr;
  if (intrinsic == nullptr && (qualifier == nullptr || qualifier == names_.global())) {
    intrinsic = names_.IntrinsicNamed(name.name);
  }
  if (intrinsic != nullptr && (intrinsic == found || !name.has_arguments)) {
    if (!RequireCompleteArguments(call)) return error_;
    const IntrinsicUse use{intrinsic->intrinsic, nullptr, call.template_arguments, call.arguments};
    if (const IntrinsicCall* resolved = ResolveIntrinsic(program_, use)) {
      return BuildIntrinsicCall(call, *resolved);
    }
  }
  const Entities overloads = names_.CollectOverloads(call.name, call.arguments, qualifier);
  if (!overloads.empty()) return CallBest(call, overloads);
  if (intrinsic != nullptr) return CallIntrinsic(call, intrinsic->intrinsic);
  names_.ReportUnknownName(name, qualifier, /*types_only=*/false);
  return error_;
}

// A member of the first operand, or else a function that takes them all.
const Expr* Checker::CallOperator(std::string_view spelling, TokenId token, const Expr* object,
                                  Exprs arguments) {
  const Term name{.kind = TermKind::kName,
                  .token = token,
                  .name = symbols_.Intern(Concat("operator", spelling))};
  if (object->type->Is(TypeKind::kRecord)) {
    Scope* members = names_.MembersOf(object->type, token);
    if (members == nullptr) return error_;
    if (const Entity* method = scopes_.FindIn(*members, {.name = name.name})) {
      return CallBest({name, {}, object, arguments}, {&method, 1});
    }
  }
  std::vector<const Expr*> operands = {object};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  const CallSite call{name, {}, nullptr, operands};
  const Entities overloads = names_.CollectOverloads(call.name, call.arguments, nullptr);
  if (!overloads.empty()) return CallBest(call, overloads);
  return Error(token, Concat(Quoted(object->type), " has no 'operator", spelling, "'"));
}

// Null if the record has no operator that converts it to the type.
const Expr* Checker::CallConversion(const Expr* object, const Type* to, TokenId token) {
  Scope* members = InfoOf(*object->type->record).members;
  if (members == nullptr) return nullptr;
  const Term name{
      .kind = TermKind::kName, .token = token, .name = symbols_.InternStable(kConversionOperator)};
  for (const Entity* method = scopes_.FindIn(*members, {.name = name.name}); method != nullptr;
       method = method->next) {
    work_.CountOverload();
    if (method->kind == EntityKind::kFunction && ResolveSignature(*method->function) &&
        method->function->type == to && method->function->parameters.empty()) {
      return BuildCall({name, {}, object, {}}, *method->function);
    }
  }
  return nullptr;
}

const Expr* Checker::CallBest(const CallSite& call, std::span<const Entity* const> overloads) {
  FunctionInfo* function = overloads_.Resolve(call, overloads);
  return function != nullptr ? BuildCall(call, *function) : error_;
}

const Expr* Checker::BuildCall(const CallSite& call, FunctionInfo& function) {
  const TokenId token = call.name.token;
  const size_t first = function.this_type != nullptr ? 1 : 0;
  const std::span<const Expr*> operands =
      arena_.NewArray<const Expr*>(first + function.parameters.size());
  if (function.this_type != nullptr) {
    operands[0] = call.object != nullptr ? BuildConversion(call.object, function.this_type, token)
                                         : ImplicitObject(function.this_type, call.name);
    if (operands[0]->writable && !function.const_this) RequireWritable(operands[0]);
  }
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const Variable& parameter = *function.parameters[i];
    if (!RequireComplete(parameter.type, token)) return error_;
    const Expr*& operand = operands[first + i];
    const Type* type = parameter.type;
    if (i >= call.arguments.size()) {
      const ContextChange change(*this);
      context_.scope = function.declaration.scope;
      context_.function = nullptr;
      operand = CheckInitializer(*function.DefaultArgument(i), type);
    } else if (parameter.Has(kOut)) {
      const Expr* argument = call.arguments[i];
      if (function.owner->record != nullptr) argument = WithoutConst(argument);
      operand = PassPlace(argument, type, parameter.Has(kIn));
    } else if (parameter.Has(kGroupShared)) {
      operand = call.arguments[i];
      if (!parameter.Has(kConst) && !RequireWritable(operand)) return error_;
    } else {
      operand = type->unsized() ? call.arguments[i] : Convert(call.arguments[i], type);
      // Inline SPIR-V may write through a reference.
      if (operand->writable && parameter.Has(AttributeKind::kExtReference))
        RequireWritable(operand);
    }
  }
  if (std::ranges::any_of(operands, [](const Expr* operand) { return Failed(operand); }) ||
      (function.type->Is(TypeKind::kRecord) && !RequireComplete(function.type, token))) {
    return error_;
  }
  Request(function, token);
  Expr* result = NewExpr(ExprKind::kCall, function.type, token);
  result->operands = operands;
  result->function = &function;
  // A static method's object is still evaluated.
  if (call.object == nullptr || first != 0 || call.object->kind == ExprKind::kVariable)
    return result;
  return NewExpr(ExprKind::kComma, function.type, token, {call.object, result});
}

bool Checker::RequireCompleteArguments(const CallSite& call) {
  return std::ranges::all_of(call.template_arguments, [&](const TemplateArgument& argument) {
    return !argument.type->Is(TypeKind::kRecord) || RequireComplete(argument.type, call.name.token);
  });
}

const Expr* Checker::CallIntrinsic(const CallSite& call, const IntrinsicRow* first_overload) {
  if (!RequireCompleteArguments(call)) return error_;
  const Type* object = call.object != nullptr ? call.object->type : nullptr;
  const IntrinsicUse use{first_overload, object, call.template_arguments, call.arguments};
  const IntrinsicCall* resolved = ResolveIntrinsic(program_, use);
  if (resolved != nullptr) return BuildIntrinsicCall(call, *resolved);
  return context_.substituting ? error_ : Error(call.name.token, DescribeMismatch(program_, use));
}

const Expr* Checker::BuildIntrinsicCall(const CallSite& call, const IntrinsicCall& intrinsic) {
  const size_t first = call.object != nullptr ? 1 : 0;
  const std::span<const Expr*> operands =
      arena_.NewArray<const Expr*>(first + call.arguments.size());
  if (call.object != nullptr) {
    operands[0] = call.object;
    const bool has_state = !IsResource(call.object->type->object);
    if (has_state && call.object->writable) RequireWritable(call.object);
  }
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Expr* argument = call.arguments[i];
    const IntrinsicParameter& parameter = intrinsic.parameters[i];
    if (parameter.passing == Passing::kIn) {
      argument = Convert(argument, parameter.type);
    } else if (parameter.passing != Passing::kPlace) {
      argument = PassPlace(argument, parameter.type, parameter.passing == Passing::kInOut);
    } else if (!RequireWritable(argument)) {
      return error_;
    }
    if (Failed(argument)) return error_;
    operands[first + i] = argument;
  }
  if (intrinsic.result->Is(TypeKind::kRecord) &&
      !RequireComplete(intrinsic.result, call.name.token)) {
    return error_;
  }
  Expr* result = NewExpr(ExprKind::kIntrinsic, intrinsic.result, call.name.token);
  result->operands = operands;
  result->intrinsic = &intrinsic;
  result->is_place = result->writable = intrinsic.result_is_place;
  return result;
}

// DXC lets a method's `out` parameter take a constant or a call's result. A local constant then
// changes, and the method writes to a copy of anything else.
const Expr* Checker::WithoutConst(const Expr* argument) {
  if (argument->writable || (!argument->is_place && WholeOf(*argument).kind != ExprKind::kCall)) {
    return argument;
  }
  const Expr& whole = WholeOf(*argument);
  const bool is_local = whole.kind == ExprKind::kVariable && IsLocal(whole.variable->storage);
  if (whole.is_place && !is_local) {
    Warning(argument->token, Warn::kIgnoredQualifiers,
            "this is read-only, so the method's writes to it are lost");
  }
  Expr* place = arena_.New(*argument);
  place->is_place = place->writable = true;
  return place;
}

// The argument for an `out` or `inout` parameter.
const Expr* Checker::PassPlace(const Expr* argument, const Type* type, bool reads) {
  if (StepToBase(argument->type, type) != nullptr) {
    argument = BuildConversion(argument, type, argument->token);
  }
  // DXC lets a global resource stand here.
  if (!argument->writable && argument->is_place && HasObjects(type) && argument->type == type) {
    return argument;
  }
  // Traits pass temporaries here to ask whether a call is possible.
  if (!context_.unevaluated && !RequireWritable(argument)) return error_;
  if (type->unsized() || (ImplicitCost(type, argument->type, version_) &&
                          (!reads || ImplicitCost(argument->type, type, version_)))) {
    return argument;
  }
  return Error(argument->token, Concat("cannot pass ", Quoted(argument->type), " as '",
                                       reads ? "inout " : "out ", NameOf(type, symbols_), "'"));
}

}  // namespace umber::hlsl::reader
