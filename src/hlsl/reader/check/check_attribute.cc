// Attributes, semantics, registers and packoffset.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

using Form = AttributeSyntax::Form;

using enum ArgumentKind;

struct ArgumentForms {
  uint32_t least;
  uint32_t most;
  ArgumentKind first;
  ArgumentKind rest;
};

constexpr uint32_t kAnyNumber = 1 << 30;
constexpr ArgumentForms Exactly(uint32_t count, ArgumentKind kind) {
  return {count, count, kind, kind};
}
constexpr ArgumentForms Optional(ArgumentKind kind) { return {0, 1, kind, kind}; }
// An integer, and then up to `count` others.
constexpr ArgumentForms IntegerThen(ArgumentKind kind, uint32_t count) {
  return {1, 1 + count, kInteger, kind};
}
constexpr ArgumentForms kNoArguments = Exactly(0, kInteger);

struct AttributeRow {
  std::string_view name;
  ArgumentForms arguments;
  Sites sites;
};

constexpr AttributeRow kAttributes[] = {
#define UMBER_ROW(enumerator, name, arguments, sites) {name, arguments, sites},
    UMBER_HLSL_ATTRIBUTES(UMBER_ROW)
#undef UMBER_ROW
};

std::string DescribeCount(const ArgumentForms& forms) {
  if (forms.most > kAnyNumber) return Concat("at least ", forms.least);
  return forms.least == forms.most ? Concat(forms.least) : Concat(forms.least, " to ", forms.most);
}

std::string Lower(std::string_view text) {
  return absl::AsciiStrToLower({text.data(), text.size()});
}

// The number that is all the rest of a name.
std::optional<int64_t> NumberAfter(const std::string& name, size_t prefix) {
  uint32_t number = 0;
  return absl::SimpleAtoi(name.substr(prefix), &number) ? std::optional(number) : std::nullopt;
}

}  // namespace

std::span<const Attribute> Checker::CheckSomeAttributes(AttributeList list, Site site) {
  work_.CountSteps(list.size());
  const std::span<Attribute> attributes = arena_.NewArray<Attribute>(list.size());
  size_t count = 0;
  bool has_register_for_stage = false;
  for (const AttributeSyntax& syntax : list) {
    std::optional<Attribute> attribute;
    if (syntax.form == Form::kBracketed) {
      attribute = CheckBracketed(syntax, site);
    } else if (syntax.form == Form::kSemantic) {
      const AttributeArgument* text = arena_.New(AttributeArgument{.text = symbols_[syntax.name]});
      attribute = {AttributeKind::kSemantic, syntax.token, {text, 1}};
    } else if (syntax.form == Form::kPackOffset) {
      attribute = CheckPackOffset(syntax);
    } else {
      bool names_stage = false;
      attribute = CheckRegister(syntax, names_stage);
      if (attribute && names_stage && !has_register_for_stage) {
        has_register_for_stage = true;
        const auto is_register = [](const Attribute& a) {
          return a.kind == AttributeKind::kRegister;
        };
        count = std::remove_if(attributes.data(), attributes.data() + count, is_register) -
                attributes.data();
      }
      if (has_register_for_stage && !names_stage) continue;
    }
    if (attribute) attributes[count++] = *attribute;
  }
  return attributes.first(count);
}

std::optional<Attribute> Checker::CheckBracketed(const AttributeSyntax& syntax, Site site) {
  std::string name = Lower(symbols_[syntax.name]);
  if (syntax.scope != Symbol::kNone) name = Concat(symbols_[syntax.scope], "::", name);
  const auto* row = std::ranges::find(kAttributes, name, &AttributeRow::name);
  if (row == std::end(kAttributes)) {
    Warning(syntax.token, Warn::kUnknownAttributes,
            Concat("unknown attribute '", name, "' is ignored"));
    return std::nullopt;
  }
  const auto kind = static_cast<AttributeKind>(row - kAttributes);
  if ((row->sites & site) == 0) {
    std::string message = Concat("'", name, "' belongs on ", DescribeSites(row->sites));
    if (kind == AttributeKind::kUnroll || kind == AttributeKind::kLoop ||
        syntax.scope != Symbol::kNone) {
      Error(syntax.token, message + "; move it there, or remove it");
    } else {
      Warning(syntax.token, Warn::kIgnoredAttributes, message + ", and is ignored here");
    }
    return std::nullopt;
  }

  const ArgumentForms& forms = row->arguments;
  const size_t given = syntax.arguments.size();
  if (given < forms.least || given > forms.most) {
    Error(syntax.token,
          kind == AttributeKind::kLoop
              ? "'loop' takes no count; write [loop], or [unroll(n)] to unroll n times"
              : Concat("'", name, "' is given ", given, " arguments, but takes ",
                       DescribeCount(forms)));
    return std::nullopt;
  }
  const std::span<AttributeArgument> arguments = arena_.NewArray<AttributeArgument>(given);
  for (size_t i = 0; i < given; ++i) {
    const std::optional<AttributeArgument> argument =
        CheckAttributeArgument(*syntax.arguments[i], i == 0 ? forms.first : forms.rest);
    if (!argument) return std::nullopt;
    arguments[i] = *argument;
  }
  // Direct3D ignores Vulkan's attributes. Inline SPIR-V is refused where it is used.
  if (program_.abi == Abi::kDirect3d && name.starts_with("vk::") && !name.starts_with("vk::ext_"))
    return std::nullopt;
  return Attribute{kind, syntax.token, arguments};
}

std::optional<AttributeArgument> Checker::CheckAttributeArgument(const Term& term,
                                                                 ArgumentKind kind) {
  const Expr* value = Concrete(CheckExpression(term));
  if (Failed(value)) return std::nullopt;
  if (kind == kString) {
    while (value->kind == ExprKind::kVariable && value->variable->initializer != nullptr) {
      value = value->variable->initializer;
    }
    if (value->kind == ExprKind::kString) return AttributeArgument{.text = symbols_[value->text]};
    Error(term.token, "this argument must be a string");
    return std::nullopt;
  }
  if (kind == kScalar) {
    if (value->type->one_number()) {
      return AttributeArgument{.expression = value};
    }
    Error(term.token, "this argument must be a scalar");
    return std::nullopt;
  }
  const std::optional<int64_t> number = ConstantInteger(value, "this argument");
  if (!number) return std::nullopt;
  return AttributeArgument{.number = *number, .expression = value};
}

// register([stage,] t0[offset], space0). Nothing if it is for another stage.
std::optional<Attribute> Checker::CheckRegister(const AttributeSyntax& syntax, bool& names_stage) {
  const std::span<AttributeArgument> parts = arena_.NewArray<AttributeArgument>(3);
  for (AttributeArgument& part : parts) part.number = -1;
  for (const Term* term : syntax.arguments) {
    std::optional<int64_t> offset = 0;
    if (term->kind == TermKind::kIndex && !term->items.empty()) {
      offset = ConstantInteger(CheckExpression(*term->items[0]), "a register's offset");
      term = term->base;
    }
    const std::string word = term->IsPlainName() ? Lower(symbols_[term->name]) : "?";
    const std::string_view prefix = std::string_view{word}.substr(0, word.find('_'));
    const auto* stage = std::ranges::find(kProfileStages, prefix, &ProfileStage::prefix);
    if (stage != std::end(kProfileStages)) {
      ++state_.effects;
      if (stage->kind != program_.profile.kind) return std::nullopt;
      names_stage = true;
      continue;
    }
    const bool is_space = word.starts_with("space");
    const std::optional<int64_t> number = NumberAfter(word, is_space ? 5 : 1);
    if (!offset) return std::nullopt;
    if (!number || std::string_view("bcistu").find(word[0]) == std::string_view::npos) {
      Error(term->token, "expected a register such as 't0', or a space such as 'space1'");
      return std::nullopt;
    }
    if (!is_space) parts[0].number = static_cast<unsigned char>(word[0]);
    parts[is_space ? 2 : 1].number = *number + *offset;
  }
  return Attribute{AttributeKind::kRegister, syntax.token, parts};
}

// packoffset(c0.y)
std::optional<Attribute> Checker::CheckPackOffset(const AttributeSyntax& syntax) {
  const Term* row = syntax.arguments.size() == 1 ? syntax.arguments[0] : nullptr;
  size_t component = 0;
  if (row != nullptr && row->kind == TermKind::kMember) {
    const std::string_view letter = symbols_[row->items[0]->name];
    component =
        letter.size() == 1 ? std::string_view("xyzwrgba").find(letter) : std::string_view::npos;
    row = row->base;
  }
  const std::string word = row != nullptr && row->IsPlainName() ? Lower(symbols_[row->name]) : "?";
  const std::optional<int64_t> number = word == "c" ? 0 : NumberAfter(word, 1);
  if (word[0] != 'c' || !number || component == std::string_view::npos) {
    Error(syntax.token, "expected an offset such as 'packoffset(c1.y)'");
    return std::nullopt;
  }
  const int64_t bytes = 16 * *number + 4 * static_cast<int64_t>(component % 4);
  return Attribute{AttributeKind::kPackOffset,
                   syntax.token,
                   {arena_.New(AttributeArgument{.number = bytes}), 1}};
}

}  // namespace umber::hlsl::reader
