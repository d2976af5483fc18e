// Declarations. Each function leaves what it declares on `decls_`.
#include <utility>

#include "base/concat.h"
#include "hlsl/reader/syntax/parser.h"

namespace umber::hlsl::reader {
namespace {

// Effects and ray tracing subobjects configure Direct3D, and are no part of a shader.
constexpr std::string_view kIgnoredDeclarations[] = {
    "BlendState",
    "DepthStencilState",
    "GlobalRootSignature",
    "LocalRootSignature",
    "ProceduralPrimitiveHitGroup",
    "RasterizerState",
    "RaytracingPipelineConfig",
    "RaytracingPipelineConfig1",
    "RaytracingShaderConfig",
    "StateObjectConfig",
    "SubobjectToExportsAssociation",
    "Technique",
    "TriangleHitGroup",
    "technique",
    "technique10",
    "technique11",
};

}  // namespace

Decl* Parser::NewDecl(DeclKind kind) { return arena_.New(Decl{.kind = kind, .token = here()}); }

void Parser::Declare(const Decl& decl, uint8_t role) {
  if (decl.name == nullptr) return;
  const bool has_parameters = decl.header != nullptr;
  words_.Declare(decl.symbol(), has_parameters ? role | kTemplateRole : role, in_function_);
}

// With the braces.
Decls Parser::ParseMembers(Place place) {
  const Nesting nesting(*this);
  const size_t first = decls_.size();
  Expect(kOpenBrace);
  while (Before(kCloseBrace)) ParseMember(place);
  return TakeList(decls_, first);
}

// A declaration in a namespace, a class or a buffer block.
void Parser::ParseMember(Place place) {
  inert_ != nullptr ? ParseMemberForCache(place) : ParseDeclaration(place, ParseAttributes());
}

// Passes over what is skipped, and lists what may be.
void Parser::ParseMemberForCache(Place place) {
  std::vector<InertDefinition>& inert = *inert_;
  const TokenId begin = here();
  if (!skipped_.empty() && skipped_.front().begin == begin) {
    const uint32_t end = Index(skipped_.front().end);
    may_reread_ -= std::min<uint64_t>(may_reread_, end - at_.index);  // The most that it took.
    at_ = PositionOf(end);
    skipped_ = skipped_.subspan(1);
    return;
  }
  const size_t first_decl = decls_.size();
  const size_t first_inert = inert.size();
  const size_t declared = words_.declared();
  const uint64_t may_reread = may_reread_;
  ParseDeclaration(place, ParseAttributes());

  if (decls_.size() == first_decl + 1 && words_.declared() == declared + 1 &&
      may_reread - may_reread_ <= Index(here()) - Index(begin)) {
    const Decl& only = *decls_.back();
    const bool is_static = only.kind == DeclKind::kVariable && (only.modifiers & kStatic) != 0 &&
                           place == Place::kNamespace;
    if ((only.body != nullptr || is_static) && only.header == nullptr && only.name->IsPlainName() &&
        tokens_[Index(only.token)].symbol == only.symbol()) {
      inert.push_back({begin, only.token, here()});
    }
  }
  if (place != Place::kNamespace) return;
  // Those within a namespace have their contexts already.
  for (size_t i = inert.size(); i > first_inert && inert[i - 1].context_end == TokenId::kNone;)
    inert[--i].context_end = here();
}

void Parser::ParseDeclaration(Place place, AttributeList attributes) {
  if (Take(kSemicolon)) return;
  switch (keyword()) {
    case Keyword::kTemplate: return ParseTemplate(place, {attributes});
    case Keyword::kUsing: return ParseUsing({attributes});
    case Keyword::kAssert: return ParseAssertion();
    case Keyword::kNamespace:
      if (place != Place::kNamespace) break;
      return ParseNamespace();
    case Keyword::kCbuffer:
    case Keyword::kTbuffer:
      if (place != Place::kNamespace) break;
      return ParseBufferBlock(attributes);
    default:
      if (place == Place::kNamespace && SkipIgnoredDeclaration()) return;
  }
  ParseSpecified(place, {attributes});
}

bool Parser::SkipIgnoredDeclaration() {
  if (!AtName() || words_.RolesAnywhere(symbol()) != 0 || Ahead(2).kind == kOpenParen ||
      !std::ranges::binary_search(kIgnoredDeclarations, text())) {
    return false;
  }
  Advance();
  Take(kIdentifier);
  if (At(kLess)) SkipBalanced(kLess, kGreater);
  Take(kEqual);
  if (!At(kSemicolon)) SkipBalanced(kOpenBrace, kCloseBrace);
  return true;
}

void Parser::ParseTemplate(Place place, Specifiers specifiers) {
  const Nesting nesting(*this);
  if (Ahead(1).kind != kLess) {
    if (place != Place::kNamespace) return Fail("an explicit instantiation cannot be here");
    Decl* instantiation = NewDecl(DeclKind::kInstantiation);
    const size_t first = decls_.size();
    Advance();
    ParseSpecified(place, specifiers);
    instantiation->members = TakeList(decls_, first);
    decls_.push_back(instantiation);
    return;
  }

  const size_t scope = words_.OpenScope();
  while (Take(Keyword::kTemplate)) {
    Deepen();
    const size_t first = decls_.size();
    Expect(kLess);
    ParseAngledList([&] { decls_.push_back(ParseTemplateParameter()); });
    specifiers.header = arena_.New(TemplateHeader{TakeList(decls_, first), specifiers.header});
  }
  specifiers.attributes = ParseAttributes(specifiers.attributes);
  if (keyword() == Keyword::kUsing) {
    ParseUsing(specifiers);
  } else {
    ParseSpecified(place, specifiers);
  }
  words_.CloseScope(scope);
}

const Decl* Parser::ParseTemplateParameter() {
  Decl* parameter = NewDecl(DeclKind::kVariable);
  uint8_t roles = kTypeRole;
  const TokenKind third = Ahead(2).kind;
  const bool says_type = keyword() == Keyword::kTypename || keyword() == Keyword::kClass;
  if (Take(Keyword::kTemplate)) {
    SkipBalanced(kLess, kGreater);
    Advance();
    parameter->kind = DeclKind::kTemplateParameter;
    roles |= kTemplateRole;
  } else if (says_type && Ahead(1).kind != kColonColon &&
             (Ahead(1).kind != kIdentifier || (third != kLess && third != kColonColon))) {
    Advance();
    parameter->kind = DeclKind::kTypeParameter;
  } else {
    parameter->type = ParseType();
    roles = kValueRole;
  }
  if (At(kEllipsis)) Fail("HLSL has no variadic templates");
  if (AtName()) {
    parameter->token = here();
    parameter->name = TakeLeaf(TermKind::kName);
    words_.Declare(parameter->symbol(), roles, /*local=*/true);
  }
  if (Take(kEqual)) parameter->value = ParseTypeOrValue(/*in_angles=*/true);
  return parameter;
}

void Parser::ParseNamespace() {
  Advance();
  Decl* decl = NewDecl(DeclKind::kNamespace);
  if (!At(kOpenBrace)) decl->name = ParseName(NameUse::kDeclared);
  if (decl->name != nullptr && Take(kEqual)) {
    decl->kind = DeclKind::kNamespaceAlias;
    decl->type = ParseName(NameUse::kType);
    Expect(kSemicolon);
  } else {
    words_.Enter(decl->symbol());
    decl->members = ParseMembers(Place::kNamespace);
    words_.Leave(1);
  }
  decls_.push_back(decl);
}

void Parser::ParseUsing(const Specifiers& specifiers) {
  Advance();
  const bool is_directive = Take(Keyword::kNamespace);
  Decl* decl = NewDecl(is_directive ? DeclKind::kUsingNamespace : DeclKind::kUsing);
  Take(Keyword::kTypename);
  decl->name = ParseName(NameUse::kType);
  decl->attributes = ParseAttributes(specifiers.attributes);
  if (!is_directive && Take(kEqual)) {
    decl->kind = DeclKind::kAlias;
    decl->header = specifiers.header;
    decl->type = ParseDimensions(ParseType());
    Declare(*decl, kTypeRole);
  }
  Expect(kSemicolon);
  decls_.push_back(decl);
}

void Parser::ParseBufferBlock(AttributeList attributes) {
  const bool is_constant = keyword() == Keyword::kCbuffer;
  Advance();
  Decl* block = NewDecl(is_constant ? DeclKind::kConstantBlock : DeclKind::kTextureBlock);
  block->attributes = attributes;
  if (AtName()) block->name = ParseName(NameUse::kDeclared);
  ParseAnnotations(*block);
  block->members = ParseMembers(Place::kNamespace);
  decls_.push_back(block);
}

void Parser::ParseAssertion() {
  Decl* assertion = NewDecl(DeclKind::kAssertion);
  Advance();
  Expect(kOpenParen);
  assertion->value = ParseConditional();
  if (Take(kComma)) {
    if (!At(kString)) FailExpecting("a string");
    assertion->name = ParseStrings();
  }
  Expect(kCloseParen);
  Expect(kSemicolon);
  decls_.push_back(assertion);
}

// What starts with a type: variables, a function, typedefs, a struct or an enum.
void Parser::ParseSpecified(Place place, Specifiers specifiers) {
  specifiers.modifiers = ParseModifiers();
  specifiers.is_typedef = Take(Keyword::kTypedef);
  specifiers.attributes = ParseAttributes(specifiers.attributes);
  specifiers.modifiers |= ParseModifiers();

  if (place == Place::kRecord && keyword() == Keyword::kOperator && Ahead(1).kind == kIdentifier) {
    Term* name = NewTerm(TermKind::kName, Advance());
    name->name = symbols_.InternStable(kConversionOperator);
    specifiers.type = ParseType();
    return ParseFunction(specifiers, name);
  }
  const bool defines = keyword() == Keyword::kClass || keyword() == Keyword::kEnum;
  if (defines) {
    specifiers.type = keyword() == Keyword::kClass ? ParseRecord(specifiers) : ParseEnum();
    const bool is_anonymous = place == Place::kRecord && At(kSemicolon) && !decls_.empty() &&
                              decls_.back()->kind == DeclKind::kRecord && decls_.back()->is_unnamed;
    if (is_anonymous) ParseVariable(place, specifiers, nullptr);
    if (Take(kSemicolon)) return;
  } else {
    specifiers.type = ParseSimpleType();
  }
  if (keyword() == Keyword::kModifier) specifiers.modifiers |= ParseModifiers();
  if (place == Place::kRecord && At(kOpenParen)) return Fail("HLSL has no constructors");
  if (At(kAnd) || At(kStar)) return Fail("HLSL has no pointers or references");

  size_t names = 0;
  do {
    CheckAttributeCount(++names * specifiers.attributes.size());
    const bool is_padding = place == Place::kRecord && At(kColon);
    const Term* name = is_padding ? nullptr : ParseName(NameUse::kDeclared);
    if (name != nullptr && name->kind != TermKind::kName) return FailExpecting("a name");
    if (At(kOpenParen) && !specifiers.is_typedef) return ParseFunction(specifiers, name);
    ParseVariable(place, specifiers, name);
  } while (Take(kComma));
  Expect(kSemicolon);
}

void Parser::NameDefinition(Decl& decl) {
  decl.token = here();
  if (AtName() || At(kColonColon)) {
    decl.name = ParseName(NameUse::kType);
    return;
  }
  if (!At(kOpenBrace) && !At(kColon)) FailExpecting("a name or '{'");
  Term* name = NewTerm(TermKind::kName, here());
  name->name = symbols_.Intern(Concat("unnamed ", ++unnamed_count_));
  decl.name = name;
  decl.is_unnamed = true;
}

// Returns the record's name. In `struct S x;` that is all there is.
const Term* Parser::ParseRecord(const Specifiers& specifiers) {
  Advance();
  Decl* record = NewDecl(DeclKind::kRecord);
  record->attributes = ParseAttributes();
  NameDefinition(*record);
  const bool is_definition = At(kOpenBrace) || At(kColon);
  if (!is_definition && !At(kSemicolon)) return Elaborate(record->name);

  record->header = specifiers.header;
  Declare(*record, kTypeRole);
  if (is_definition) {
    const size_t first = terms_.size();
    for (bool more = Take(kColon); more; more = Take(kComma)) {
      if (text() == "public") Advance();
      terms_.push_back(ParseSimpleType());
    }
    record->bases = TakeList(terms_, first);
    record->is_definition = true;
    const size_t scope = words_.OpenScope();
    const bool outer = std::exchange(in_function_, false);
    for (const Term* base : record->bases) words_.Enter(base->name);
    words_.Enter(record->symbol());
    record->members = ParseMembers(Place::kRecord);
    words_.Leave(record->bases.size() + 1);
    in_function_ = outer;
    words_.CloseScope(scope);
  }
  if (At(kSemicolon) && record->attributes.empty()) record->attributes = specifiers.attributes;
  decls_.push_back(record);
  return record->name;
}

const Term* Parser::ParseEnum() {
  Advance();
  Decl* decl = NewDecl(DeclKind::kEnum);
  decl->is_scoped = Take(Keyword::kClass);
  NameDefinition(*decl);
  if (!At(kOpenBrace) && !At(kColon) && !At(kSemicolon)) return decl->name;
  Declare(*decl, kTypeRole);
  if (Take(kColon)) decl->type = ParseType();
  decl->is_definition = Take(kOpenBrace);

  const size_t first = decls_.size();
  while (decl->is_definition && Before(kCloseBrace)) {
    Decl* enumerator = NewDecl(DeclKind::kEnumerator);
    enumerator->name = ParseName(NameUse::kDeclared);
    if (Take(kEqual)) enumerator->value = ParseConditional();
    if (!decl->is_scoped) Declare(*enumerator, kValueRole);
    decls_.push_back(enumerator);
    if (!At(kCloseBrace)) Expect(kComma);
  }
  decl->members = TakeList(decls_, first);
  decls_.push_back(decl);
  return decl->name;
}

// From after the name.
void Parser::ParseVariable(Place place, const Specifiers& specifiers, const Term* name) {
  Decl* decl = NewDecl(specifiers.is_typedef ? DeclKind::kAlias : DeclKind::kVariable);
  if (name != nullptr) decl->token = name->token;
  decl->name = name;
  decl->header = specifiers.header;
  decl->modifiers = specifiers.modifiers;
  decl->type = At(kOpenBracket) ? ParseDimensions(specifiers.type) : specifiers.type;
  decl->attributes = ParseAttributes(specifiers.attributes);
  ParseAnnotations(*decl);
  Declare(*decl, specifiers.is_typedef ? kTypeRole : kValueRole);

  // Effects' annotations and sampler states mean nothing to a shader.
  if (place == Place::kNamespace && At(kLess)) SkipBalanced(kLess, kGreater);
  if (place == Place::kNamespace && At(kOpenBrace)) SkipBalanced(kOpenBrace, kCloseBrace);
  if (Take(kEqual)) {
    if (Ahead(1).kind == kOpenBrace && text() == "sampler_state") {
      Advance();
      SkipBalanced(kOpenBrace, kCloseBrace);
    } else {
      decl->value = ParseInitializer();
    }
  }
  decls_.push_back(decl);
}

void Parser::ParseFunction(const Specifiers& specifiers, const Term* name) {
  Decl* function = NewDecl(DeclKind::kFunction);
  function->token = name->token;
  function->name = name;
  function->header = specifiers.header;
  function->modifiers = specifiers.modifiers;
  function->type = specifiers.type;
  function->attributes = specifiers.attributes;
  Declare(*function, kValueRole);

  const size_t scope = words_.OpenScope();
  const bool outer = std::exchange(in_function_, true);
  const size_t first = decls_.size();
  Expect(kOpenParen);
  if (Ahead(1).kind == kCloseParen && text() == "void") Advance();
  if (!At(kCloseParen)) {
    do {
      decls_.push_back(ParseParameter());
    } while (Take(kComma));
  }
  Expect(kCloseParen);
  function->members = TakeList(decls_, first);
  function->type = ParseDimensions(function->type);
  function->is_const_method = (ParseModifiers() & kConst) != 0;
  ParseAnnotations(*function);
  if (At(kOpenBrace)) {
    function->body = ParseBlock();
  } else {
    Expect(kSemicolon);
  }
  in_function_ = outer;
  words_.CloseScope(scope);
  decls_.push_back(function);
}

const Decl* Parser::ParseParameter() {
  Decl* parameter = NewDecl(DeclKind::kVariable);
  parameter->attributes = ParseAttributes();
  parameter->modifiers = ParseModifiers();
  parameter->attributes = ParseAttributes(parameter->attributes);
  parameter->modifiers |= ParseModifiers();
  parameter->type = ParseSimpleType();
  if (keyword() == Keyword::kModifier) parameter->modifiers |= ParseModifiers();
  if (At(kAnd) || At(kStar)) Fail("HLSL has no pointers or references; use 'inout'");
  if (AtName()) {
    parameter->token = here();
    parameter->name = TakeLeaf(TermKind::kName);
    Declare(*parameter, kValueRole);
  }
  if (At(kOpenBracket)) parameter->type = ParseDimensions(parameter->type);
  ParseAnnotations(*parameter);
  if (Take(kEqual)) parameter->value = ParseInitializer();
  ParseAnnotations(*parameter);
  return parameter;
}

}  // namespace umber::hlsl::reader
