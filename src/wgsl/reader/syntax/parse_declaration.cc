// Directives and declarations.
#include "base/concat.h"
#include "wgsl/reader/limits.h"
#include "wgsl/reader/syntax/parser.h"

namespace umber::wgsl::reader {

using enum TokenKind;

bool Parser::ParseDirective() {
  const TokenKind directive = next_++->kind();
  if (directive == kDiagnostic) {
    return ParseDiagnosticControl(/*directive=*/true) && Expect(kSemicolon, "after the directive");
  }
  do {
    uint32_t index = 0;
    const auto refuse_if = [&](bool is_unavailable, std::string_view name) {
      if (!is_unavailable) return;
      diagnostics_.Error(SpanOf(next_[-1]), Concat("this device does not have '", name, "'"));
    };
    if (directive == kRequires) {
      if (!ExpectOneOf(kLanguageFeatureNames, "a language feature", index)) return false;
      refuse_if(syntax_.unavailable.features.Has(static_cast<LanguageFeature>(index)),
                kLanguageFeatureNames[index]);
      continue;
    }
    const bool lacks_last = syntax_.unavailable.extensions.Has(Extension::kBindingArrays);
    const std::span names(kExtensionNames, std::size(kExtensionNames) - lacks_last);
    if (!ExpectOneOf(names, "an extension", index)) return false;
    const auto extension = static_cast<Extension>(index);
    refuse_if(syntax_.unavailable.extensions.Has(extension), kExtensionNames[index]);
    syntax_.extensions.Add(extension);
    if (extension == Extension::kSubgroupSizeControl) {
      refuse_if(syntax_.unavailable.extensions.Has(Extension::kSubgroups), "subgroups");
      syntax_.extensions.Add(Extension::kSubgroups);
    }
  } while (Accept(kComma) && kind() != kSemicolon);
  return Expect(kSemicolon, "after the directive");
}

bool Parser::ParseDeclaration(Declaration& declaration) {
  if (!ParseAttributes()) return false;
  const TokenKind keyword = kind();
  if (keyword != kFn) {
    const Place otherwise = keyword == kOverride ? Place::kOverride : Place::kNowhere;
    PlaceAttributes(keyword == kVar ? Place::kGlobalVariable : otherwise);
  }

  Token name = *next_;
  bool parsed = false;
  switch (keyword) {
    case kFn: parsed = ParseFunction(name); break;
    case kStruct: parsed = ParseStruct(name); break;
    case kVar: parsed = ParseVariableOrValue(NodeKind::kVar, name); break;
    case kConst: parsed = ParseVariableOrValue(NodeKind::kConst, name); break;
    case kOverride: parsed = ParseVariableOrValue(NodeKind::kOverride, name); break;
    case kConstAssert: parsed = ParseConstAssert(); break;
    case kAlias:
      ++next_;
      parsed = ExpectName("a name for the type", name) &&
               Expect(kEqual, "after the alias's name") && ParseType();
      if (parsed) Add(NodeKind::kAlias, SpanOf(name), Index(name.symbol()));
      break;
    case kLet: return Fail(SpanOf(name), "'let' is allowed only in a function; use 'const' here");
    case kEnable:
    case kRequires:
    case kDiagnostic: return Fail(SpanOf(name), "a directive must come before all declarations");
    default: return Expected("a declaration");
  }
  if (!parsed) return false;

  declaration.kind = keyword == kFn ? NodeKind::kFunction : syntax_.nodes.back().kind;
  declaration.name = keyword == kConstAssert ? Symbol::kNone : name.symbol();
  declaration.span = SpanOf(name);
  return keyword == kFn || keyword == kStruct || Expect(kSemicolon, "after the declaration");
}

bool Parser::ParseVariableOrValue(NodeKind declared, Token& name) {
  ++next_;
  uint8_t parts = 0;
  if (declared == NodeKind::kVar && kind() == kOpenTemplate) {
    const SourceOffset begin = next_++->begin();
    uint32_t count = 0;
    if (!ParseList(kCloseTemplate, Use::kTemplateArgument, count)) return false;
    if (count > 2)
      return Fail(SpanFrom(begin), "'var' takes an address space and an access mode, at most");
    parts = count == 2 ? kHasSpace | kHasAccess : kHasSpace;
  }
  if (!ExpectName("a name", name)) return false;
  if (Accept(kColon)) {
    parts |= kHasType;
    if (!ParseType()) return false;
  }
  if (kind() == kEqual || declared == NodeKind::kLet || declared == NodeKind::kConst) {
    parts |= kHasInitializer;
    if (!Expect(kEqual, "and an initializer") || !ParseValue()) return false;
  }
  Add(declared, SpanOf(name), Index(name.symbol()), parts);
  return true;
}

bool Parser::ParseStruct(Token& name) {
  ++next_;
  if (!ExpectName("a name for the struct", name) || !Expect(kOpenBrace, "before the members")) {
    return false;
  }
  if (kind() == kCloseBrace) return Fail(SpanOf(name), "a struct must have at least one member");
  do {
    Token member = *next_;
    if (!ParseAttributesOf(Place::kStructMember) || !ExpectName("a member's name", member) ||
        !Expect(kColon, "and the member's type") || !ParseType()) {
      return false;
    }
    Add(NodeKind::kStructMember, SpanOf(member), Index(member.symbol()));
  } while (Accept(kComma) && kind() != kCloseBrace);
  Add(NodeKind::kStruct, SpanOf(name), Index(name.symbol()));
  return Accept(kCloseBrace) || Expected("',' or '}' after the member");
}

bool Parser::ParseFunction(Token& name) {
  const OpenFilters function_filters = PlaceAttributes(Place::kFunction);
  ++next_;
  if (!ExpectName("a name for the function", name)) return false;
  Add(NodeKind::kFunction, SpanOf(name), Index(name.symbol()));
  parameters_.clear();
  OpenFilters body_filters;
  if (!ParseFunctionSignature() || !OpenBlock(body_filters)) return false;

  // Parameters are not visible in the signature, and share a scope with the body.
  scopes_.BeginFunction();
  const uint32_t outer = scopes_.Enter();
  for (const Token parameter : parameters_) DeclareLocal(parameter);
  ParseStatements();
  scopes_.Leave(outer);
  Add(NodeKind::kFunctionEnd, SpanOf(*next_));
  if (!CloseBlock(body_filters)) return false;
  CloseFilters(function_filters);
  return true;
}

bool Parser::ParseFunctionSignature() {
  if (!Expect(kOpenParen, "before the parameters")) return false;
  while (kind() != kCloseParen) {
    Token name = *next_;
    if (!ParseAttributesOf(Place::kParameter) || !ExpectName("a parameter's name", name) ||
        !Expect(kColon, "and the parameter's type") || !ParseType()) {
      return false;
    }
    if (parameters_.size() == kMaxParameters) {
      return Fail(SpanOf(name),
                  Concat("a function can have at most ", kMaxParameters, " parameters"));
    }
    parameters_.push_back(name);
    Add(NodeKind::kParameter, SpanOf(name), Index(name.symbol()));
    if (!Accept(kComma)) break;
  }
  if (!Accept(kCloseParen)) return Expected("',' or ')' after the parameter");

  const bool returns = Accept(kArrow);
  if (returns && !(ParseAttributesOf(Place::kReturnType) && ParseType())) return false;
  Add(NodeKind::kFunctionBody, SpanOf(*next_), 0, returns ? kHasType : 0);
  return true;
}

bool Parser::ParseConstAssert() {
  const SourceOffset begin = next_++->begin();
  if (!ParseValue()) return false;
  Add(NodeKind::kConstAssert, {begin, expression_end_});
  return true;
}

void Parser::DeclareLocal(Token name) {
  if (const Scopes::Local* earlier = scopes_.FindInCurrentScope(name.symbol())) {
    diagnostics_
        .Error(SpanOf(name),
               Concat("'", symbols_[name.symbol()], "' is already declared in this scope"))
        .Note(earlier->span, "it was first declared here");
  }
  scopes_.Declare(name.symbol(), SpanOf(name));
}

}  // namespace umber::wgsl::reader
