// Functions' signatures and bodies.
#include <algorithm>

#include "hlsl/reader/check/checker.h"
#include "hlsl/reader/check/flow.h"

namespace umber::hlsl::reader {

bool SameParameters(const Function& a, const Function& b) {
  return a.const_this == b.const_this &&
         std::ranges::equal(a.parameters, b.parameters, [](const Variable* x, const Variable* y) {
           return x->type == y->type &&
                  ((x->modifiers ^ y->modifiers) & (kIn | kOut | kGroupShared)) == 0;
         });
}

FunctionInfo* Checker::NewFunction(Source source, Scope* owner) {
  const Decl& decl = *source.decl;
  FunctionInfo* function = arena_.New(FunctionInfo{});
  function->name = decl.symbol();
  function->token = decl.token;
  function->declaration = source;
  function->with_defaults = &decl;
  if (decl.body != nullptr) function->definition = source;
  function->owner = owner;
  function->is_global = owner == names_.global();
  if (owner->record != nullptr && (decl.modifiers & kStatic) == 0) {
    function->this_type = owner->record->type;
  }
  function->const_this = decl.is_const_method;
  return function;
}

void Checker::CheckFunction(const Decl& decl) {
  const Footprint before = TakeFootprint();
  const bool is_qualified = decl.name->base != nullptr || decl.name->is_global;
  Scope* owner = is_qualified ? names_.ResolveQualifier(*decl.name) : context_.scope;
  if (owner == nullptr) return;
  if (decl.name->has_arguments) {
    Error(decl.token, "a specialization needs 'template <>' before it");
    return;
  }
  if (owner->kind == ScopeKind::kLocal && decl.body != nullptr) {
    Error(decl.token, "a function cannot be defined inside another");
    return;
  }
  // One that is declared inside another belongs to the namespace.
  const ContextChange change(*this);
  if (owner->kind == ScopeKind::kLocal) {
    context_.scope = owner = EnclosingNamespace(owner);
    ++state_.effects;
  }
  FunctionInfo* function = NewFunction({&decl, owner}, owner);
  const Entity entity{.kind = EntityKind::kFunction,
                      .name = function->name,
                      .token = decl.token,
                      .function = function};
  if (owner->in_instance && !is_qualified) {
    names_.Declare(entity);
    return;
  }

  const bool is_valid = ResolveSignature(*function);
  if (FunctionInfo* earlier = is_valid ? FindRedeclared(*function, *owner) : nullptr) {
    if (std::ranges::any_of(decl.members, &Decl::value)) earlier->with_defaults = &decl;
    if (earlier->type != function->type) {
      Error(decl.token,
            Concat(Quoted(function->name), " is declared to return ", Quoted(earlier->type)));
      Note(earlier->token, "that declaration is here");
    } else if (decl.body != nullptr) {
      Define(*earlier, {&decl, owner});
    }
    return;
  }
  if (is_qualified) {
    if (is_valid)
      Error(decl.token, Concat("no declaration of ", Quoted(function->name), " matches this"));
    return;
  }
  names_.Declare(entity);
  if (!is_valid) return;
  List(*function);
  function->definition = {};
  if (decl.body == nullptr) return;
  Define(*function, {&decl, owner});
  // A library has these without naming them.
  if (function->Has(kExport) || function->Has(AttributeKind::kShader)) return;
  function->inert_probes = InertProbes(before);
}

FunctionInfo* Checker::FindRedeclared(const FunctionInfo& function, Scope& owner) {
  for (const Entity* other = scopes_.FindOwn(owner, function.name); other != nullptr;
       other = other->next) {
    work_.CountOverload();
    if (other->kind != EntityKind::kFunction || other->function->owner != &owner) continue;
    if (ResolveSignature(*other->function) && SameParameters(*other->function, function)) {
      const bool is_conversion = symbols_[function.name] == kConversionOperator;
      if (!is_conversion || other->function->type == function.type) return other->function;
    }
  }
  return nullptr;
}

// For a function that is not a template's, or is an explicit specialization.
void Checker::Define(FunctionInfo& function, Source definition) {
  if (function.declaration.scope->in_instance && function.body == nullptr) {
    if (function.queued) std::erase(pending_instances_, &function);
  } else if (function.definition.decl != nullptr) {
    Error(definition.decl->token, Concat(Quoted(function.name), " is already defined"));
    Note(function.definition.decl->token, "the first definition is here");
    return;
  }
  function.definition = definition;
  function.queued = true;
  List(function);
  pending_methods_.push_back(&function);
}

// Does the work once. While substituting, it is done again if it fails.
bool Checker::ResolveSignature(FunctionInfo& function) {
  if (function.signature != Progress::kNotStarted) return function.signature == Progress::kDone;
  const bool may_fail = function.pattern != nullptr;
  if (function.declaration.scope->in_instance) ++state_.effects;
  const ContextChange change(*this, {.scope = function.declaration.scope,
                                     .instantiation = context_.instantiation,
                                     .substituting = may_fail});
  function.signature = Progress::kStarted;
  const bool is_valid = ResolveSignature(function, *function.declaration.decl);
  const Progress failure = may_fail ? Progress::kNotStarted : Progress::kFailed;
  function.signature = is_valid ? Progress::kDone : failure;
  return is_valid;
}

// Sets the result and the parameters, whose types need not be complete.
bool Checker::ResolveSignature(FunctionInfo& function, const Decl& decl) {
  const QualifiedType result = ResolveType(*decl.type);
  if (Failed(result.type)) return false;
  if (result.type->unsized()) {
    Error(decl.token, "an array that a function returns needs a size");
    return false;
  }
  function.type = result.type;
  function.modifiers = WithMatrixOrder(result.type, result.modifiers | decl.modifiers, decl.token);

  const std::span<const Variable*> parameters =
      arena_.NewArray<const Variable*>(decl.members.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Decl& syntax = *decl.members[i];
    const QualifiedType type = ResolveType(*syntax.type);
    if (type.type->Is(TypeKind::kVoid)) Error(syntax.token, "a parameter cannot be 'void'");
    if (type.type->Is(TypeKind::kVoid) || Failed(type.type)) return false;

    VariableInfo* parameter = arena_.New(VariableInfo{});
    parameter->name = syntax.symbol();
    parameter->token = syntax.token;
    parameter->type = type.type;
    parameter->modifiers =
        WithMatrixOrder(type.type, type.modifiers | syntax.modifiers, syntax.token);
    if (parameter->Has(kReference) && !parameter->Has(kConst)) parameter->modifiers |= kIn | kOut;
    if (!parameter->Has(kOut)) parameter->modifiers |= kIn;
    parameter->attributes = CheckAttributes(syntax.attributes, kOnParameter);
    CheckModifiers(syntax, kOnParameter, type.type);
    if (parameter->Has(kGroupShared) &&
        (function.Has(kExport) || parameter->Has(AttributeKind::kSemantic))) {
      Error(syntax.token, "only a call within the shader can pass a 'groupshared' parameter");
    }
    parameter->storage = Storage::kParameter;
    parameter->written = parameter->Has(kOut);
    parameter->index = static_cast<uint32_t>(i);
    parameter->function = &function;
    parameters[i] = parameter;
  }
  function.parameters = parameters;
  function.variable_count = static_cast<uint32_t>(parameters.size());
  const Site site = function.owner->record != nullptr ? kOnMethod : kOnFunction;
  function.attributes = CheckAttributes(decl.attributes, site);
  CheckModifiers(decl, site, result.type);
  return true;
}

void Checker::List(FunctionInfo& function) {
  if (function.listed) return;
  function.listed = true;
  function.index = static_cast<uint32_t>(program_.functions.size());
  program_.functions.push_back(&function);
}

// Notes a call, for which an instance needs its body.
void Checker::Request(FunctionInfo& function, TokenId use) {
  List(function);
  if (function.queued || context_.unevaluated || !function.declaration.scope->in_instance) return;
  function.queued = true;
  ++state_.effects;
  function.requested_by =
      InstanceContext(nullptr, use, function.name, function.template_arguments).instantiation;
  uint32_t depth = 0;
  for (const Instantiation* step = function.requested_by; step != nullptr; step = step->outer)
    ++depth;
  if (depth > kMaxCheckDepth) return GiveUp(use);
  pending_instances_.push_back(&function);
}

void Checker::CheckBodies(std::vector<FunctionInfo*>& functions) {
  // A body may add to the list.
  for (size_t i = 0; i < functions.size() && !work_.exhausted(); ++i) {
    if (functions[i]->definition.decl == nullptr) templates_.FindDefinition(*functions[i]);
    const Footprint before = TakeFootprint();
    if (functions[i]->definition.decl != nullptr) CheckBody(*functions[i]);
    functions[i]->inert_probes = InertProbes(before, functions[i]->inert_probes);
    if (&functions != &pending_methods_) CheckBodies(pending_methods_);
  }
  functions.clear();
}

void Checker::CheckBody(FunctionInfo& function) {
  const auto [decl, scope] = function.definition;
  StmtList body;
  const ContextChange change(*this, {.scope = scope,
                                     .instantiation = function.requested_by,
                                     .function = &function,
                                     .block = &body});
  if (decl != function.declaration.decl) {
    // The definition names the parameters, but may leave the attributes to the declaration.
    const Function declared = function;
    if (!ResolveSignature(function, *decl)) return;
    function.token = decl->token;
    function.modifiers |= declared.modifiers & (kExport | kPrecise);
    if (function.attributes.empty()) function.attributes = declared.attributes;
  }
  if (!function.type->Is(TypeKind::kVoid) && !RequireComplete(function.type, decl->token)) return;

  context_.scope = scopes_.New(ScopeKind::kLocal, scope);
  for (const Variable* parameter : function.parameters) {
    if (!RequireComplete(parameter->type, parameter->token)) return;
    if (parameter->name != Symbol::kNone) DeclareVariable(Mutable(*parameter), parameter->token);
  }
  const Faults before = CountFaults();
  const size_t first_unset = unset_locals_.size();
  CheckItems(*decl->body);
  function.body =
      arena_.New(Stmt{.kind = StmtKind::kBlock, .token = decl->body->token, .body = body.first()});
  if (CountFaults().errors == before.errors && !state_.gave_up)
    WarnOfUnsetVariables(function, first_unset);
  unset_locals_.resize(first_unset);
  const bool may_lack_value = !function.type->Is(TypeKind::kVoid) && !HasReturn(body.first());
  if (!may_lack_value && bad_indices_ == before.bad_indices) return;
  if (CheckFlow(function.body, nullptr, before) && may_lack_value) {
    Warning(function.token, Warn::kReturnType,
            Concat(Quoted(function.name), " can end without returning a value"));
  }
}

Checker::Faults Checker::CountFaults() const {
  return {static_cast<uint32_t>(program_.reporter.diagnostics().error_count()), bad_indices_};
}

// Reports the indices out of range that can be reached in a body or an initializer, and returns
// whether its end can be. What has had errors since `before` is too incomplete to tell.
bool Checker::CheckFlow(const Stmt* body, const Expr* initializer, Faults before) {
  if (CountFaults().errors != before.errors || state_.gave_up) return false;
  const auto fold = [&](const Expr& expression) { return FoldInteger(&expression); };
  const auto report = [&](const Expr& element, bool is_narrowed) {
    ReportArrayIndex(element, is_narrowed);
  };
  const bool has_indices = bad_indices_ != before.bad_indices;
  Flow flow(work_, fold, has_indices ? std::optional<Flow::IndexVisitor>(report) : std::nullopt);
  flow.WalkExpression(initializer);
  return flow.WalkList(body) && RequireWorkLeft(TokenId::kNone);
}

}  // namespace umber::hlsl::reader
