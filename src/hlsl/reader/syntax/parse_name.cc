// Names, template arguments and types.
#include <utility>

#include "base/concat.h"
#include "hlsl/reader/program/types.h"
#include "hlsl/reader/syntax/parser.h"

namespace umber::hlsl::reader {

const Term* Parser::ParseAnyName(NameUse use) {
  const Nesting nesting(*this);
  const Term* qualifier = nullptr;
  bool is_global = Take(kColonColon);
  if (keyword() == Keyword::kDecltype) {
    const TokenId token = Advance();
    Expect(kOpenParen);
    const bool outer = std::exchange(in_angles_, false);
    qualifier = NewTerm(TermKind::kDecltype, token, ParseExpression());
    in_angles_ = outer;
    Expect(kCloseParen);
    if (!Take(kColonColon)) return qualifier;
  }
  while (true) {
    const bool says_template = Take(Keyword::kTemplate);
    Term* name = NewTerm(TermKind::kName, here(), qualifier);
    name->is_global = std::exchange(is_global, false);
    name->name = keyword() == Keyword::kOperator ? ParseOperatorName() : ExpectName();
    if (At(kLess) && (says_template || use == NameUse::kType)) {
      ParseTemplateArguments(*name);
    } else if (At(kLess) && MayBeTemplate(*name, use)) {
      const Position start = BeginAttempt();
      ParseTemplateArguments(*name);
      const bool fits = use == NameUse::kMember ? At(kOpenParen) || At(kColonColon) : !At(kNumber);
      if (!EndAttempt(start, fits)) {
        name->has_arguments = false;
        name->items = {};
      }
    }
    // `T ::f()` could also be a type and then a name, but nobody writes that.
    if (!Take(kColonColon)) return name;
    qualifier = name;
    Deepen();
  }
}

Symbol Parser::ParseOperatorName() {
  Advance();
  if (HasText(at_.kind) || At(kEnd)) {
    FailExpecting("an operator");
    return Symbol::kNone;
  }
  std::string name = Concat("operator", text());
  const TokenKind first = at_.kind;
  Advance();
  if (first == kOpenParen || first == kOpenBracket) {
    const TokenKind close = first == kOpenParen ? kCloseParen : kCloseBracket;
    Expect(close);
    name += Spelling(close);
  }
  const Symbol symbol = symbols_.Intern(name);
  words_.Declare(symbol, kValueRole | kTemplateRole, /*local=*/false);
  return symbol;
}

uint8_t Parser::RolesOf(const Term& name) const {
  if (name.base != nullptr) return words_.RolesIn(name.base->name, name.name);
  return name.is_global ? words_.RolesIn(Symbol::kNone, name.name) : words_.Roles(name.name);
}

// A name that the source has not declared may be a built-in template.
bool Parser::MayBeTemplate(const Term& name, NameUse use) const {
  const uint8_t roles = use == NameUse::kMember ? words_.RolesAnywhere(name.name) : RolesOf(name);
  if ((roles & kTemplateRole) != 0) return true;
  return use == NameUse::kExpression &&
         (roles == 0 || (name.base != nullptr && symbols_[name.base->name] == "vk"));
}

void Parser::ParseTemplateArguments(Term& name) {
  const size_t first = terms_.size();
  Advance();
  ParseAngledList([&] { terms_.push_back(ParseTypeOrValue(/*in_angles=*/true)); });
  name.has_arguments = true;
  name.items = TakeList(terms_, first);
}

const Term* Parser::ParseTypeOrValue(bool in_angles) {
  const bool outer = std::exchange(in_angles_, in_angles);
  const Term* term = nullptr;
  if (AtTypeKeyword()) {
    term = ParsePostfix(ParseType());
    term = ParseBinary(term, 1);
  } else {
    term = in_angles ? ParseConditional() : ParseExpression();
  }
  if (keyword() == Keyword::kModifier) {
    Term* modified = NewTerm(TermKind::kModified, here(), term);
    modified->modifiers = ParseModifiers();
    term = modified;
  }
  in_angles_ = outer;
  return term;
}

// A soft modifier is one only where both a type and a name follow it.
bool Parser::SoftModifierHolds() const {
  if (Ahead(1).kind != kIdentifier) return false;
  const TokenKind third = Ahead(2).kind;
  if (third == kIdentifier || third == kLess || third == kColonColon) return true;
  return (words_.Roles(symbol()) & kTypeRole) == 0;
}

bool Parser::AtTypeKeyword() const {
  return AtModifier() || IsOneOf(keyword(), Keyword::kAuto, Keyword::kClass, Keyword::kDecltype,
                                 Keyword::kEnum, Keyword::kTypename, Keyword::kUnsigned);
}

const Term* Parser::ParseSimpleType() {
  if (AtName()) return ParseName(NameUse::kType);
  if (keyword() == Keyword::kAuto) return NewTerm(TermKind::kAuto, Advance());
  if (keyword() == Keyword::kUnsigned) {
    const TokenId token = Advance();
    const bool has_type = AtName() && ParseNumericTypeName(text());
    return NewTerm(TermKind::kUnsigned, token, has_type ? ParseName(NameUse::kType) : nullptr);
  }
  if (Take(Keyword::kClass)) return Elaborate(ParseName(NameUse::kType));
  if (!Take(Keyword::kTypename)) Take(Keyword::kEnum);
  if (!AtName() && !At(kColonColon) && keyword() != Keyword::kDecltype) FailExpecting("a type");
  return ParseName(NameUse::kType);
}

// `struct S` declares S, if nothing has.
const Term* Parser::Elaborate(const Term* name) {
  if (!name->IsPlainName() || failed_) return name;
  if ((words_.Roles(name->name) & kTypeRole) == 0)
    words_.Declare(name->name, kTypeRole, /*local=*/false);
  return NewTerm(TermKind::kElaborated, name->token, name);
}

const Term* Parser::ParseType() {
  const TokenId token = here();
  Modifiers modifiers = ParseModifiers();
  const Term* type = ParseSimpleType();
  if (keyword() == Keyword::kModifier) modifiers |= ParseModifiers();
  if (modifiers == 0) return type;
  Term* modified = NewTerm(TermKind::kModified, token, type);
  modified->modifiers = modifiers;
  return modified;
}

const Term* Parser::ParseDimensions(const Term* type) {
  const Nesting nesting(*this);
  while (At(kOpenBracket) && Ahead(1).kind != kOpenBracket) {
    Deepen();
    Term* array = NewTerm(TermKind::kIndex, Advance(), type);
    array->items = ParseList(kCloseBracket);
    type = array;
  }
  return type;
}

bool Parser::NamesType(const Term& term) const {
  const Term* name = &term;
  while (name->kind == TermKind::kIndex) name = name->base;
  if (name->kind != TermKind::kName) return IsType(name->kind);
  const uint8_t roles = RolesOf(*name);
  if (roles != 0) return (roles & kTypeRole) != 0;
  const std::string_view text = symbols_[name->name];
  return name->has_arguments || ParseNumericTypeName(text) || text == "void" || text == "vector" ||
         text == "matrix";
}

}  // namespace umber::hlsl::reader
