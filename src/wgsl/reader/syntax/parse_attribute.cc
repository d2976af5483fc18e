// Attributes, and the diagnostic filters that they and directives set.
#include <algorithm>
#include <bit>
#include <utility>

#include "base/concat.h"
#include "base/name_suggester.h"
#include "core/ir/entry_point.h"
#include "wgsl/reader/syntax/parser.h"

namespace umber::wgsl::reader {
namespace {

using enum TokenKind;
using Attribute = AttributeKind;

template <typename... Kinds>
constexpr uint32_t SetOf(Kinds... kinds) {
  return ((1U << Index(kinds)) | ... | 0);
}

constexpr uint32_t kWithoutArguments =
    SetOf(Attribute::kCompute, Attribute::kFragment, Attribute::kVertex, Attribute::kInvariant,
          Attribute::kMustUse);
constexpr uint32_t kStageIo = SetOf(Attribute::kBuiltin, Attribute::kLocation,
                                    Attribute::kInterpolate, Attribute::kInvariant);

struct PlaceRule {
  std::string_view name;
  uint32_t allowed;
};

// In the order of Parser::Place.
constexpr PlaceRule kPlaces[] = {
    {"here", 0},
    {"on a variable", SetOf(Attribute::kGroup, Attribute::kBinding)},
    {"on an override", SetOf(Attribute::kId)},
    {"on a struct's member",
     kStageIo | SetOf(Attribute::kAlign, Attribute::kSize, Attribute::kBlendSrc)},
    {"on a function",
     SetOf(Attribute::kCompute, Attribute::kFragment, Attribute::kVertex, Attribute::kMustUse,
           Attribute::kWorkgroupSize, Attribute::kSubgroupSize, Attribute::kDiagnostic)},
    {"on a parameter", kStageIo},
    {"on a return type", kStageIo},
    {"on a statement", SetOf(Attribute::kDiagnostic)},
};

// In the order of Severity, then `off`.
constexpr std::string_view kSeverityNames[] = {"info", "warning", "error", "off"};

}  // namespace

bool Parser::ParseAttributeList() {
  uint32_t seen = 0;
  while (kind() == kAt) {
    if (!ParseAttribute()) return false;
    const WrittenAttribute& attribute = attributes_.back();
    if ((seen & SetOf(attribute.kind)) != 0 && attribute.kind != Attribute::kDiagnostic) {
      diagnostics_.Error(attribute.span,
                         Concat("'@", kAttributeNames[Index(attribute.kind)], "' is given twice"));
    }
    seen |= SetOf(attribute.kind);
  }
  return true;
}

bool Parser::ParseAttribute() {
  const SourceOffset begin = next_++->begin();
  if (kind() == kConst) return Fail(SpanOf(*next_), "only built-in functions can be '@const'");
  uint32_t index = 0;
  if (!ExpectOneOf(kAttributeNames, "an attribute", index)) return false;
  const auto attribute = static_cast<Attribute>(index);

  uint32_t data = 0;
  if (attribute == Attribute::kDiagnostic) {
    if (!ParseDiagnosticControl(/*directive=*/false)) return false;
  } else if ((SetOf(attribute) & kWithoutArguments) != 0) {
    if (kind() == kOpenParen) {
      return Fail(SpanOf(*next_), Concat("'@", kAttributeNames[index], "' takes no arguments"));
    }
  } else if (!Expect(kOpenParen, "and the attribute's arguments")) {
    return false;
  } else if (attribute == Attribute::kBuiltin || attribute == Attribute::kInterpolate) {
    Enumerants arguments = {};
    const bool parsed = attribute == Attribute::kBuiltin ? ParseBuiltinArguments(arguments)
                                                         : ParseInterpolateArguments(arguments);
    if (!parsed || !Expect(kCloseParen, "after the attribute's arguments")) return false;
    data = std::bit_cast<uint32_t>(arguments);
  } else if (!ParseAttributeExpressions(attribute, data)) {
    return false;
  }

  attributes_.push_back({attribute, SpanFrom(begin)});
  if (attribute != Attribute::kDiagnostic) Add(NodeKind::kAttribute, SpanFrom(begin), data, index);
  return true;
}

bool Parser::ParseAttributeExpressions(Attribute attribute, uint32_t& count) {
  const SourceOffset begin = next_[-1].begin();
  if (!ParseList(kCloseParen, Use::kValue, count)) return false;
  const bool takes_three = attribute == Attribute::kWorkgroupSize;
  if (count >= 1 && count <= (takes_three ? 3 : 1)) return true;
  return Fail(SpanFrom(begin), Concat("'@", kAttributeNames[Index(attribute)], "' takes ",
                                      takes_three ? "one to three arguments" : "one argument"));
}

bool Parser::ParseBuiltinArguments(Enumerants& arguments) {
  // Neither table's first entry can be written.
  uint32_t index = 0;
  if (!ExpectOneOf(std::span(core::kBuiltinNames).subspan(1, core::kWebGpuBuiltinCount),
                   "a built-in value", index))
    return false;
  arguments.first = static_cast<uint16_t>(index + 1);
  if (!Accept(kComma) || kind() == kCloseParen) return true;

  if (arguments.first != Index(core::Builtin::kFragDepth)) {
    return Fail(SpanOf(*next_), "only 'frag_depth' takes a second argument");
  }
  if (!ExpectOneOf(std::span(core::kDepthModeNames).subspan(1), "a depth mode", index))
    return false;
  arguments.second = static_cast<uint16_t>(index + 1);
  Accept(kComma);
  return true;
}

bool Parser::ParseInterpolateArguments(Enumerants& arguments) {
  uint32_t type = 0;
  if (!ExpectOneOf(core::kInterpolationNames, "an interpolation type", type)) return false;
  const bool flat = type == Index(core::Interpolation::kFlat);
  uint32_t sampling = Index(flat ? core::Sampling::kFirst : core::Sampling::kCenter);
  if (Accept(kComma) && kind() != kCloseParen) {
    if (!ExpectOneOf(core::kSamplingNames, "an interpolation sampling", sampling)) return false;
    if (flat != (sampling >= Index(core::Sampling::kFirst))) {
      diagnostics_.Error(SpanOf(next_[-1]),
                         Concat("'", core::kInterpolationNames[type], "' interpolation takes ",
                                flat ? "'first' or 'either'" : "'center', 'centroid' or 'sample'"));
    }
    Accept(kComma);
  }
  arguments = {static_cast<uint16_t>(type), static_cast<uint16_t>(sampling)};
  return true;
}

bool Parser::ParseDiagnosticControl(bool directive) {
  uint32_t severity = 0;
  Token rule = *next_;
  if (!Expect(kOpenParen, "after 'diagnostic'") ||
      !ExpectOneOf(kSeverityNames, "a severity", severity) ||
      !Expect(kComma, "and a rule's name") || !ExpectName("a rule's name", rule)) {
    return false;
  }
  DiagnosticControl control = {std::nullopt, rule.symbol(), Symbol::kNone, SpanOf(rule)};
  if (severity <= Index(Severity::kError)) control.severity = static_cast<Severity>(severity);
  if (Accept(kDot)) {
    Token subrule = *next_;
    if (!ExpectName("the rest of the rule's name", subrule)) return false;
    control.subrule = subrule.symbol();
    control.span = SpanFrom(rule.begin());
  }
  control.may_repeat = directive;
  controls_.push_back(control);
  Accept(kComma);
  return Expect(kCloseParen, "after the rule's name");
}

Parser::OpenFilters Parser::PlaceWrittenAttributes(Place place) {
  const PlaceRule& rule = kPlaces[Index(place)];
  for (const WrittenAttribute& attribute : attributes_) {
    if ((SetOf(attribute.kind) & rule.allowed) != 0) continue;
    diagnostics_.Error(attribute.span, Concat("'@", kAttributeNames[Index(attribute.kind)],
                                              "' is not allowed ", rule.name));
    well_formed_ = false;
  }
  const SourceOffset begin = attributes_.front().span.begin;
  attributes_.clear();
  return controls_.empty() ? OpenFilters() : OpenFiltersAt(begin);
}

// Turns the pending controls into filters, which reach the end of the file until they are closed.
Parser::OpenFilters Parser::OpenFiltersAt(SourceOffset begin) {
  const auto rule_of = [](const DiagnosticControl& c) { return std::pair(c.rule, c.subrule); };
  std::ranges::stable_sort(controls_, {}, rule_of);

  const auto first = static_cast<uint32_t>(syntax_.filters.size());
  const DiagnosticControl* previous = nullptr;
  for (const DiagnosticControl& control : controls_) {
    const DiagnosticControl* twin = std::exchange(previous, &control);
    if (twin != nullptr && rule_of(*twin) == rule_of(control)) {
      if (control.may_repeat && control.severity == twin->severity) continue;
      diagnostics_.Error(control.span, "this rule already has a severity here")
          .Note(twin->span, "it was set here");
      continue;
    }
    const std::string_view name = symbols_[control.rule];
    const auto end = static_cast<SourceOffset>(text_.size());
    // Any other rule with two parts belongs to some other implementation.
    if (name == "chromium" && symbols_[control.subrule] == "unreachable_code")
      syntax_.filters.push_back({{begin, end}, DiagnosticRule::kUnreachableCode, control.severity});
    if (control.subrule != Symbol::kNone) continue;
    const auto* known = std::ranges::find(kDiagnosticRuleNames, name);
    if (known == std::end(kDiagnosticRuleNames)) {
      diagnostics_.Report(Severity::kWarning, control.span,
                          Concat("'", name, "' is not a diagnostic rule",
                                 NameSuggester(name).Consider(kDiagnosticRuleNames).Hint()));
      continue;
    }
    const auto rule = static_cast<DiagnosticRule>(known - std::begin(kDiagnosticRuleNames));
    syntax_.filters.push_back({{begin, end}, rule, control.severity});
  }
  controls_.clear();
  return {first, static_cast<uint32_t>(syntax_.filters.size())};
}

void Parser::CloseFilters(OpenFilters filters) {
  for (uint32_t i = filters.first; i < filters.end; ++i) {
    syntax_.filters[i].range.end = SpanOf(next_[-1]).end;
  }
}

}  // namespace umber::wgsl::reader
