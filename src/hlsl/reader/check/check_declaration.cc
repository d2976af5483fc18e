// Declarations in general, and namespaces, aliases, enums and assertions.
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {

void Checker::CheckDeclaration(const Decl& decl) {
  const Step step(*this, decl.token);
  if (!step) return;
  switch (decl.header != nullptr ? DeclKind::kTemplateParameter : decl.kind) {
    case DeclKind::kVariable:
      context_.scope->kind == ScopeKind::kNamespace ? CheckGlobalVariable(decl)
                                                    : CheckVariable(decl);
      break;
    case DeclKind::kFunction: CheckFunction(decl); break;
    case DeclKind::kRecord: CheckRecord(decl); break;
    case DeclKind::kEnum: CheckEnum(decl); break;
    case DeclKind::kAlias: CheckAlias(decl); break;
    case DeclKind::kNamespace: CheckNamespace(decl); break;
    case DeclKind::kNamespaceAlias:
    case DeclKind::kUsingNamespace:
    case DeclKind::kUsing: CheckUsing(decl); break;
    case DeclKind::kConstantBlock:
    case DeclKind::kTextureBlock: CheckBufferBlock(decl); break;
    case DeclKind::kAssertion: CheckAssertion(decl); break;
    case DeclKind::kInstantiation:
      // Instances are made where they are used, so an explicit one need only exist.
      for (const Decl* member : decl.members)
        names_.ResolveName(*member->name, /*types_only=*/false);
      break;
    default: templates_.CheckTemplate(decl);
  }
  if (context_.scope->kind == ScopeKind::kNamespace) CheckBodies(pending_methods_);
}

void Checker::CheckNamespace(const Decl& decl) {
  const ContextChange change(*this);
  // A name with no namespace is as good as global.
  if (decl.name != nullptr) context_.scope = names_.OpenNamespace(*decl.name);
  for (const Decl* member : decl.members) CheckDeclaration(*member);
}

void Checker::CheckUsing(const Decl& decl) {
  const Term& target = decl.kind == DeclKind::kNamespaceAlias ? *decl.type : *decl.name;
  const Entity* found = target.kind == TermKind::kName
                            ? names_.FindName(target, /*types_only=*/decl.kind != DeclKind::kUsing)
                            : nullptr;
  if (found == nullptr || found->kind == EntityKind::kError) return;
  if ((found->kind == EntityKind::kNamespace) == (decl.kind == DeclKind::kUsing)) {
    Error(target.token, Concat(Quoted(target.name), decl.kind == DeclKind::kUsing
                                                        ? " is a namespace; write 'using namespace'"
                                                        : " is not a namespace"));
    return;
  }
  if (decl.kind == DeclKind::kUsingNamespace) return scopes_.Link(*context_.scope, found->inner);
  if (found->scope == context_.scope && decl.kind == DeclKind::kUsing) return;
  // A base's field is found through the base anyway.
  if (found->kind == EntityKind::kField) return;
  do {
    Entity copy = *found;
    copy.name = decl.symbol();
    copy.token = decl.token;
    copy.next = nullptr;
    const Entity* known = scopes_.FindOwn(*context_.scope, copy.name);
    if (known == nullptr || known->kind != copy.kind || known->inner != copy.inner)
      names_.Declare(copy);
    found = found->is_function() ? found->next : nullptr;
  } while (found != nullptr && found->is_function());
}

void Checker::NoteAliasAttributes(const Decl& decl, const Type* type) {
  const std::span<const Attribute> attributes = CheckAttributes(decl.attributes, kOnType);
  if (attributes.empty()) return;
  program_.annotated_aliases.push_back({.type = type, .attributes = attributes});
  ++state_.effects;
}

void Checker::CheckAlias(const Decl& decl) {
  if (decl.name == nullptr) {
    Error(decl.token, "a typedef needs a name");
    return;
  }
  const QualifiedType type = ResolveType(*decl.type);
  CheckModifiers(decl, kOnType, type.type);
  NoteAliasAttributes(decl, type.type);
  const Modifiers modifiers = (type.modifiers | decl.modifiers) & (kTypeModifiers | kReference);
  const Entity* known = scopes_.FindOwn(*context_.scope, decl.symbol());
  if (known != nullptr && known->kind == EntityKind::kType && known->type == type.type) return;
  names_.DeclareType(decl.symbol(), decl.token, {type.type, modifiers});
}

void Checker::CheckEnum(const Decl& decl) {
  const Type* fixed = decl.type != nullptr ? ResolveType(*decl.type).type : nullptr;
  if (fixed != nullptr && (!fixed->Is(TypeKind::kScalar) || IsFloat(fixed->basic))) {
    if (!Failed(fixed)) Error(decl.type->token, "an enum's type must be an integer");
    fixed = nullptr;
  }
  EnumInfo* info = arena_.New(EnumInfo{});
  info->name = decl.is_unnamed ? Symbol::kNone : decl.symbol();
  info->token = decl.token;
  info->scoped = decl.is_scoped;
  info->members = scopes_.New(ScopeKind::kEnum, context_.scope);

  // Until the enum is whole, its enumerators are plain integers.
  const Basic basic = fixed != nullptr ? fixed->basic : Basic::kInt;
  std::vector<std::pair<Entity*, int64_t>> enumerators;
  {
    const ContextChange change(*this);
    context_.scope = info->members;
    int64_t value = 0;
    for (const Decl* member : decl.members) {
      if (member->value != nullptr) {
        value = ConstantInteger(CheckExpression(*member->value), "an enumerator").value_or(0);
      }
      const Expr* constant = NewInteger(basic, value, member->token);
      enumerators.emplace_back(names_.Declare({.kind = EntityKind::kValue,
                                               .name = member->symbol(),
                                               .token = member->token,
                                               .value = constant}),
                               value);
      value = static_cast<int64_t>(static_cast<uint64_t>(value) + 1);
    }
  }

  Entity* known = scopes_.FindOwn(*context_.scope, decl.symbol());
  const bool completes = known != nullptr && known->kind == EntityKind::kType &&
                         known->type->Is(TypeKind::kEnum) && known->type->basic == basic &&
                         names_.ScopeOf(*known, decl.token)->filter == 0;
  if (completes) {
    info->type = known->type;
    scopes_.Link(*names_.ScopeOf(*known, decl.token), info->members);
  } else {
    info->type = types_.AddEnum(info, basic);
    names_.DeclareType(decl.symbol(), decl.token, {info->type});
  }
  const std::span<int64_t> values = arena_.NewArray<int64_t>(enumerators.size());
  auto& declared = const_cast<EnumInfo&>(InfoOf(*info->type->enumeration));
  declared.values = values;
  size_t count = 0;
  for (const auto& [entity, value] : enumerators) {
    Expr* constant = NewInteger(basic, value, entity->token);
    constant->type = info->type;
    values[count] = program_.module.constants[constant->constant].as_int();
    declared.has_negatives |= values[count++] < 0;
    entity->value = constant;
    if (!decl.is_scoped) names_.Declare(*entity);
  }
}

void Checker::CheckAssertion(const Decl& decl) {
  const std::optional<int64_t> holds = ConstantInteger(CheckCondition(*decl.value), "an assertion");
  if (!holds || *holds != 0) return;
  Error(decl.token, decl.name != nullptr
                        ? Concat("static assertion failed: ", symbols_[decl.symbol()])
                        : "static assertion failed");
}

}  // namespace umber::hlsl::reader
