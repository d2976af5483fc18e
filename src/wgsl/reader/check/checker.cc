// The walk over the tree, and what every kind of node needs.
#include "wgsl/reader/check/checker.h"

#include <algorithm>
#include <utility>

#include "base/compiler.h"
#include "base/concat.h"
#include "wgsl/language/severity_map.h"
#include "wgsl/reader/builtins/builtin_call.h"
#include "wgsl/reader/language_features.h"

namespace umber::wgsl::reader {

Checker::Checker(const SourceFile& file, const Syntax& syntax, core::Module& module,
                 Diagnostics& diagnostics, UnreachableCode unreachable)
    : text_(file.text),
      syntax_(syntax),
      module_(module),
      diagnostics_(diagnostics),
      order_(OrderDeclarations(syntax, module.symbols, diagnostics)),
      builder_(module, function_, diagnostics, syntax.extensions, syntax.limits.type_bytes),
      control_(builder_.ir(), unreachable),
      aliases_(module, budget_, diagnostics),
      declared_(syntax.declarations.size()),
      uses_(syntax.declarations.size()) {
  stack_.reserve(24);
  locals_.reserve(24);
  pending_access_.reserve(16);
  operands_.reserve(16);
  values_.reserve(16);
}

void Checker::CheckModule() {
  for (const uint32_t index : order_.sorted) CheckDeclaration(index);
  CheckOverrideIds();
  std::ranges::sort(module_.entry_points, {},
                    [](const core::EntryPoint& entry_point) { return entry_point.span.begin; });
  module_.IndexEntryPoints();
  ResolveStaticUse(syntax_, order_, uses_, builder_.deferred(), module_, budget_, diagnostics_);
}

void Checker::WarnOfUnreachableCode() {
  const std::span<const SourceOffset> starts = control_.unreachable_starts();
  if (starts.empty()) return;
  const SeverityMap severities(syntax_.filters, DiagnosticRule::kUnreachableCode,
                               Severity::kWarning);
  for (const SourceOffset start : starts) {
    // Another implementation would accept the module, so this is never an error.
    if (const std::optional<Severity> severity = severities.At(start))
      diagnostics_.Report(std::min(*severity, Severity::kWarning), Span::At(start),
                          "this code cannot be reached");
  }
}

void Checker::CheckDeclaration(uint32_t index) {
  current_ = index;
  pending_access_.clear();
  uses_[index].first_deferred = static_cast<uint32_t>(builder_.deferred().size());
  for (const Node& node : syntax_.NodesOf(syntax_.declarations[index])) {
    CheckNode(node);
    if (node.use != Use::kAsIs) ApplyUse(node.use, top());
  }
  UMBER_ASSERT(stack_.empty());
  uses_[index].end_deferred = static_cast<uint32_t>(builder_.deferred().size());
}

UMBER_ALWAYS_INLINE inline void Checker::CheckNode(const Node& node) {
  ir().set_location(node.span.begin);
  switch (node.kind) {
    case NodeKind::kError: stack_.emplace_back().span = node.span; return;
    case NodeKind::kLiteral: {
      const ConstId value{node.data};
      return stack_.push_back({{module_.constants.TypeOf(value), value, node.span}, Kind::kValue});
    }
    case NodeKind::kLocal: return CheckLocal(node);
    case NodeKind::kName: return CheckName(node);
    case NodeKind::kTemplate: return CheckTemplate(node);
    case NodeKind::kCall: return CheckCall(node);
    case NodeKind::kIndex: return CheckIndex(node);
    case NodeKind::kMember: return CheckMemberAccess(node);
    case NodeKind::kUnary: return CheckUnary(node);
    case NodeKind::kAddressOf: return CheckAddressOf(node);
    case NodeKind::kIndirection: return CheckIndirection(node);
    case NodeKind::kBinary: return CheckBinary(node);
    case NodeKind::kShortCircuitBegin: return CheckShortCircuitBegin(node);
    case NodeKind::kShortCircuitEnd: return CheckShortCircuitEnd(node);

    case NodeKind::kAttribute: return CheckAttribute(node);
    case NodeKind::kVar: return CheckVar(node);
    case NodeKind::kLet: return CheckLet(node);
    case NodeKind::kConst: return CheckConst(node);
    case NodeKind::kOverride: return CheckOverride(node);
    case NodeKind::kAlias: return Declare(node, Pop());
    case NodeKind::kStructMember: return CheckStructMember(node);
    case NodeKind::kStruct: return CheckStruct(node);
    case NodeKind::kFunction: return CheckFunction(node);
    case NodeKind::kParameter: return CheckParameter(node);
    case NodeKind::kFunctionBody: return CheckFunctionBody(node);
    case NodeKind::kFunctionEnd: return CheckFunctionEnd(node);
    case NodeKind::kConstAssert: return CheckConstAssert(node);

    case NodeKind::kAssign: return CheckAssign(node);
    case NodeKind::kCompoundBegin: return CheckCompoundBegin();
    case NodeKind::kCompoundAssign: return CheckCompoundAssign(node);
    case NodeKind::kIncrement: return CheckIncrement(node);
    case NodeKind::kPhonyAssign: return stack_.clear();  // Any value will do.
    case NodeKind::kCallStatement: return CheckCallStatement();
    case NodeKind::kReturn: return CheckReturn(node);
    case NodeKind::kDiscard: return CheckDiscard(node);
    case NodeKind::kBreak: return control_.Break();
    case NodeKind::kContinue: return control_.Continue();
    case NodeKind::kBreakIf: return control_.ConditionalBreak(Op::kBreakIf, PopCondition());
    case NodeKind::kIf: return control_.If(PopCondition());
    case NodeKind::kElse: return control_.Else();
    case NodeKind::kEndIf: return control_.EndIf();
    case NodeKind::kLoop: return control_.Loop(node.detail);
    case NodeKind::kWhile: return control_.ConditionalBreak(Op::kWhile, PopCondition());
    case NodeKind::kContinuing: return control_.Continuing();
    case NodeKind::kEndLoop: return CheckEndLoop(node);
    case NodeKind::kSwitch: return CheckSwitch();
    case NodeKind::kCase: return CheckCase(node);
    case NodeKind::kEndSwitch: return CheckEndSwitch(node);
  }
  UMBER_ASSUME_UNREACHABLE();
}

UMBER_ALWAYS_INLINE inline void Checker::ApplyUse(Use use, Item& item) {
  if (use == Use::kValue) return MakeValue(item);
  if (use == Use::kType) return MakeType(item);
  if (use == Use::kTarget) return MakeTarget(item);
  if (item.kind == Kind::kReference) Load(item);  // A template argument.
}

void Checker::Fail(Item& item, Span span, std::string message) {
  diagnostics_.Error(span, std::move(message));
  item = {{.span = item.span}};
}

void Checker::FailExpecting(Item& item, std::string_view wanted) {
  if (item.failed()) return;
  Fail(item, item.span,
       Concat("expected ", wanted, ", but ", QuoteSource(item.span), " ", Describe(item)));
}

std::string Checker::Describe(const Item& item) const {
  switch (item.kind) {
    case Kind::kValue: return Concat("is a value of type ", Quote(item.type));
    case Kind::kReference: return Concat("is a variable of type ", Quote(Pointee(item.type)));
    case Kind::kFunction: return "is a function";
    case Kind::kNothing: return "returns nothing";
    default: break;
  }
  switch (item.meaning) {
    case Predeclared::kBuiltinFunction: return "is a built-in function";
    case Predeclared::kSpace: return "is an address space";
    case Predeclared::kAccess: return "is an access mode";
    case Predeclared::kTexelFormat: return "is a texel format";
    default: return "is a type";
  }
}

std::string Checker::QuoteSource(Span span) const {
  constexpr size_t kMaxLength = 40;
  const std::string_view text = text_.substr(span.begin, span.end - span.begin);
  const bool is_plain = std::ranges::none_of(text, [](char c) { return c >= 0 && c < ' '; });
  return is_plain && text.size() <= kMaxLength ? Concat("'", text, "'") : "this";
}

bool Checker::ConvertTo(Item& item, TypeId type, std::string_view what) {
  if (item.failed()) return false;
  if (item.type == type) return true;
  if (!builder_.CanConvert(item.type, type)) {
    Fail(item, item.span, Concat(what, " must be ", Quote(type), ", not ", Quote(item.type)));
    return false;
  }
  if (builder_.Convert(item, type)) return true;
  item.kind = Kind::kError;
  return false;
}

bool Checker::RequirePhase(Item& item, bool allow_override, std::string_view what) {
  if (item.failed()) return false;
  if (item.value.is_constant() || (allow_override && item.value.is_override())) return true;
  Fail(item, item.span,
       Concat(what, " must be ",
              allow_override ? "a const- or override-expression" : "a const-expression", ", but ",
              QuoteSource(item.span),
              item.value.is_override() ? " depends on an override" : " is known only at run time"));
  return false;
}

void Checker::RequireFeature(LanguageFeature feature, std::string_view what, Span span) {
  if (!Lacks(feature)) return;
  diagnostics_.Error(
      span, Concat(what, " needs the language feature '", kLanguageFeatureNames[Index(feature)],
                   "', which this device does not have"));
}

void Checker::CheckUniformLayout(TypeId pointer, Span span) {
  if (!Lacks(LanguageFeature::kStandardUniformLayout) || SpaceOf(pointer) != Space::kUniform ||
      !budget_.Spend(types().size() + members_.size() - core::kFixedTypeCount, diagnostics_, span,
                     "checking layouts")) {
    return;
  }
  const std::string fault = FindTightUniformLayout(module_, Pointee(pointer));
  if (fault.empty()) return;
  RequireFeature(LanguageFeature::kStandardUniformLayout, Concat("in a uniform buffer, ", fault),
                 span);
}

void Checker::RestrictStages(uint8_t allowed, std::string_view what, Span span) {
  for (uint32_t stage = 0; stage < core::kWebGpuStageCount; ++stage) {
    DeclarationUse::Obstacle& obstacle = uses_[current_].obstacles[stage];
    const bool forbidden = (allowed & StageBit(static_cast<Stage>(stage))) == 0;
    if (forbidden && obstacle.what.empty()) obstacle = {what, span};
  }
}

}  // namespace umber::wgsl::reader
