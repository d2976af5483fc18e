// Variables of every kind.
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

Storage StorageOf(Modifiers modifiers, bool is_local) {
  if (is_local) return (modifiers & kStatic) != 0 ? Storage::kStaticLocal : Storage::kLocal;
  if ((modifiers & kGroupShared) != 0) return Storage::kGroupShared;
  return (modifiers & kStatic) != 0 ? Storage::kStatic : Storage::kExternal;
}

}  // namespace

void Checker::CheckVariable(const Decl& decl) {
  if (decl.name != nullptr && decl.name->base != nullptr) return CheckStaticMemberDefinition(decl);
  const ScopeKind place = context_.scope->kind;
  if (place == ScopeKind::kRecord && (decl.modifiers & kStatic) != 0 && decl.name != nullptr) {
    VariableInfo* member = NewLazyVariable({&decl, context_.scope});
    DeclareVariable(*member, decl.token);
    CheckModifiers(decl, kOnStaticMember, nullptr);
    // One with no initializer may be of the type that is still being defined.
    if (!context_.scope->in_instance && decl.value != nullptr) Prepare(*member, decl.token);
    return;
  }

  const bool is_deduced = decl.type->kind == TermKind::kAuto && decl.value != nullptr;
  const Expr* deduced = is_deduced ? Concrete(CheckExpression(*decl.value)) : nullptr;
  const Storage storage = StorageOf(decl.modifiers, place == ScopeKind::kLocal);
  const bool may_specialize = IsOneOf(storage, Storage::kLocal, Storage::kGroupShared) &&
                              decl.value == nullptr && context_.record == nullptr;
  specializable_ = may_specialize ? decl.type : nullptr;
  const QualifiedType type = is_deduced ? QualifiedType{deduced->type} : ResolveType(*decl.type);
  specializable_ = nullptr;
  // A buffer block's resources and statics are globals like any others.
  if (place == ScopeKind::kRecord ||
      (context_.record != nullptr && storage == Storage::kExternal && !HasResources(type.type))) {
    return CheckField(decl, type);
  }
  // DXC leaves room in a block for a groupshared variable that is declared there.
  if (context_.record != nullptr && storage == Storage::kGroupShared) {
    AddField({{.token = decl.token, .type = type.type}});
  }

  VariableInfo* variable = arena_.New(VariableInfo{});
  variable->storage = storage;
  SetType(*variable, decl, type);
  if (decl.bit_width != nullptr) Error(decl.token, "only a member can be a bit-field");
  if (storage == Storage::kLocal) {
    variable->function = context_.function;
    variable->index = context_.function->variable_count++;
  }
  // The initializer sees the variable, but must not be taken for its constant value.
  DeclareVariable(*variable, decl.token);
  variable->progress = Progress::kStarted;
  if (is_deduced) {
    variable->initializer = Failed(deduced) ? nullptr : deduced;
  } else {
    Initialize(*variable, decl);
  }
  variable->progress = Progress::kDone;
  if (storage == Storage::kLocal && decl.value == nullptr && variable->type->numeric() &&
      variable->attributes.empty()) {
    unset_locals_.push_back(variable);
  }

  if (storage != Storage::kLocal) AddGlobal(*variable);
  if (place != ScopeKind::kLocal) return CheckGlobal(*variable);
  if (variable->Has(kReference)) Error(decl.token, "a local reference is not implemented");
  AddStmt(StmtKind::kDeclare, decl.token)->variable = variable;
}

void Checker::CheckGlobalVariable(const Decl& decl) {
  const Footprint before = TakeFootprint();
  CheckVariable(decl);
  if (!program_.globals.empty() && program_.globals.back()->token == decl.token)
    Mutable(*program_.globals.back()).inert_probes = InertProbes(before);
}

void Checker::SetType(VariableInfo& variable, const Decl& decl, QualifiedType type) {
  variable.name = decl.symbol();
  variable.token = decl.token;
  variable.type = RequireValueType(type.type, decl.token) ? type.type : ErrorType();
  variable.modifiers = WithMatrixOrder(type.type, type.modifiers | decl.modifiers, decl.token);
  const ScopeKind scope = context_.scope->kind;
  const Site site = scope == ScopeKind::kLocal ? kOnLocal : kOnGlobal;
  variable.attributes = CheckAttributes(decl.attributes, site);
  if (scope != ScopeKind::kRecord) CheckModifiers(decl, site, type.type);
}

void Checker::Initialize(VariableInfo& variable, const Decl& decl) {
  if (Failed(variable.type)) return;
  if (decl.value != nullptr) {
    const Faults before = CountFaults();
    const Expr* value = CheckInitializer(*decl.value, variable.type);
    if (bad_indices_ != before.bad_indices && variable.storage == Storage::kStatic) {
      CheckFlow(nullptr, value, before);
    }
    if (Failed(value) && (variable.Has(kConst) || variable.type->unsized())) {
      variable.type = ErrorType();
    }
    variable.initializer = Failed(value) ? nullptr : value;
  } else if (variable.type->Is(TypeKind::kString)) {
    Error(decl.token, "a string needs an initializer");
  } else if (variable.type->unsized() && variable.storage != Storage::kExternal &&
             variable.source.decl == nullptr) {
    variable.type = TypeError(decl.token, "this array needs a size or an initializer");
  }
}

void Checker::CheckGlobal(const VariableInfo& variable) {
  if (variable.storage == Storage::kGroupShared && variable.initializer != nullptr) {
    Warning(variable.token, Warn::kIgnoredAttributes,
            "groupshared memory starts with no value, so this initializer is ignored");
  }
  if (variable.storage != Storage::kExternal) return;
  if (HasLongVectors(variable.type)) {
    Error(variable.token,
          "a global with a vector of more than four components must be 'static' or 'groupshared'");
  }
  const bool uses_initializer =
      variable.Has(AttributeKind::kConstantId) || variable.type->Is(TypeKind::kString);
  if (variable.initializer != nullptr && !uses_initializer) {
    Warning(variable.token, Warn::kIgnoredAttributes,
            Concat("the application sets ", Quoted(variable.name),
                   ", so its initializer is ignored; write 'static' to use it"));
  }
}

void Checker::DeclareVariable(VariableInfo& variable, TokenId token) {
  names_.Declare({.kind = EntityKind::kVariable,
                  .name = variable.name,
                  .token = token,
                  .variable = &variable});
}

void Checker::AddGlobal(VariableInfo& variable) {
  variable.index = static_cast<uint32_t>(program_.globals.size());
  program_.globals.push_back(&variable);
  const bool matters_only_if_used =
      IsOneOf(variable.storage, Storage::kStatic, Storage::kStaticLocal) &&
      variable.source.decl == nullptr && variable.attributes.empty();
  if (!matters_only_if_used) ++state_.effects;
}

// A static member, or an instance of a variable template.
VariableInfo* Checker::NewLazyVariable(Source source) {
  VariableInfo* variable = arena_.New(VariableInfo{});
  variable->name = source.decl->symbol();
  variable->type = ErrorType();
  variable->storage =
      (source.decl->modifiers & kGroupShared) != 0 ? Storage::kGroupShared : Storage::kStatic;
  variable->source = source;
  variable->progress = Progress::kNotStarted;
  return variable;
}

// Gives a lazy variable its type and initializer. Returns whether it has a type.
bool Checker::Prepare(VariableInfo& variable, TokenId use) {
  if (variable.progress != Progress::kNotStarted) return !Failed(variable.type);
  const Step step(*this, use);
  if (!step) return false;
  const auto [decl, scope] = variable.source;
  const ContextChange change(*this);
  if (scope->in_instance) context_ = InstanceContext(scope, use, variable.name, {});
  context_.scope = scope;
  variable.progress = Progress::kStarted;
  SetType(variable, *decl, ResolveType(*decl->type));
  Initialize(variable, *decl);
  if (decl->value == nullptr && scope->in_instance) {
    const Source outside = templates_.FindOutsideMember(*scope, variable.name, nullptr);
    if (outside.decl != nullptr) {
      context_.scope = outside.scope;
      Initialize(variable, *outside.decl);
    } else {
      uninitialized_members_.push_back(&variable);
    }
  }
  variable.progress = Progress::kDone;
  AddGlobal(variable);
  return !Failed(variable.type);
}

void Checker::CheckStaticMemberDefinition(const Decl& decl) {
  const Entity& entity = names_.ResolveName(*decl.name, /*types_only=*/false);
  if (entity.kind == EntityKind::kError) return;
  if (entity.kind != EntityKind::kVariable || entity.variable->source.decl == nullptr) {
    Error(decl.token, Concat(Quoted(decl.symbol()), " is not a static member"));
    return;
  }
  VariableInfo& member = *entity.variable;
  if (!Prepare(member, decl.token) || decl.value == nullptr) return;
  const ContextChange change(*this);
  context_.scope = member.source.scope;
  const Type* type = ResolveType(*decl.type).type;
  if (member.type->unsized() || type->unsized() ? type->element != member.type->element
                                                : type != member.type) {
    if (!Failed(type)) {
      Error(decl.token, Concat(Quoted(member.name), " is declared as ", Quoted(member.type)));
    }
    return;
  }
  member.progress = Progress::kStarted;
  Initialize(member, decl);
  member.progress = Progress::kDone;
  // Statics start in the order of their definitions. A copy that nothing uses keeps the old place.
  VariableInfo* unused = arena_.New(member);
  unused->initializer = nullptr;
  program_.globals[member.index] = unused;
  AddGlobal(member);
}

}  // namespace umber::hlsl::reader
