// The names of types, as a source writes them.
#include "base/concat.h"
#include "hlsl/reader/program/declaration.h"
#include "hlsl/reader/program/types.h"

namespace umber::hlsl::reader {
namespace {

struct BasicName {
  std::string_view text;
  Basic basic;
};

// In the order of Basic, and then its synonyms.
// clang-format off
constexpr BasicName kBasicNames[] = {
#define UMBER_ROW(enumerator, name, scalar) {name, Basic::k##enumerator},
    UMBER_HLSL_BASICS(UMBER_ROW)
#undef UMBER_ROW
    {"dword", Basic::kUint},
    {"float32_t", Basic::kFloat},
    {"float64_t", Basic::kDouble},
    {"int32_t", Basic::kInt},
    {"uint32_t", Basic::kUint},
};
// clang-format on

// Nested templates can make a name exponentially long.
constexpr size_t kMaxNameLength = 200;

constexpr bool IsDimension(char digit) { return digit >= '1' && digit <= '4'; }

void AppendName(const Type* type, const Symbols& symbols, std::string& text);

void AppendArguments(std::span<const TemplateArgument> arguments, const Symbols& symbols,
                     std::string& text) {
  for (const TemplateArgument& argument : arguments) {
    text += &argument == arguments.data() ? "<" : ", ";
    if (text.size() > kMaxNameLength) {
      text += "...";
      break;
    }
    if ((argument.modifiers & kConst) != 0) text += "const ";
    if (argument.is_value) {
      text += std::to_string(argument.value);
    } else {
      AppendName(argument.type, symbols, text);
    }
  }
  if (!arguments.empty()) text += '>';
}

void AppendName(const Type* type, const Symbols& symbols, std::string& text) {
  const std::string_view basic = kBasicNames[Index(type->basic)].text;
  const auto name_of = [&](const Declaration& declaration) {
    return declaration.name == Symbol::kNone ? "(unnamed)" : symbols[declaration.name];
  };
  switch (type->kind) {
    case TypeKind::kError: text += "(error)"; break;
    case TypeKind::kVoid: text += "void"; break;
    case TypeKind::kString: text += "string"; break;
    case TypeKind::kScalar: text += basic; break;
    case TypeKind::kVector:
      text += type->count <= 4 ? Concat(basic, type->count)
                               : Concat("vector<", basic, ", ", type->count, ">");
      break;
    case TypeKind::kMatrix: text += Concat(basic, type->rows, "x", type->count); break;
    case TypeKind::kEnum: text += name_of(*type->enumeration); break;
    case TypeKind::kArray:
      AppendName(type->innermost(), symbols, text);
      for (; type->Is(TypeKind::kArray); type = type->element) {
        text += type->count == 0 ? "[]" : Concat("[", type->count, "]");
      }
      break;
    case TypeKind::kRecord:
      text += name_of(*type->record);
      AppendArguments(type->record->template_arguments, symbols, text);
      break;
    case TypeKind::kObject:
      text += kObjects[Index(type->object)].name;
      AppendArguments(type->arguments, symbols, text);
      break;
  }
}

}  // namespace

const Type* ParseNumericTypeName(std::string_view name) {
  if (name.empty()) return nullptr;
  for (const auto& [stem, basic] : kBasicNames) {
    if (name[0] != stem[0] || !name.starts_with(stem)) continue;
    const std::string_view shape = name.substr(stem.size());
    if (shape.empty()) return ScalarType(basic);
    if (!IsDimension(shape[0])) continue;
    if (shape.size() == 1) return VectorType(basic, shape[0] - '0');
    if (shape.size() == 3 && shape[1] == 'x' && IsDimension(shape[2])) {
      return MatrixType(basic, shape[0] - '0', shape[2] - '0');
    }
  }
  return nullptr;
}

std::string NameOf(const Type* type, const Symbols& symbols) {
  std::string text;
  AppendName(type, symbols, text);
  return text;
}

std::string NameOf(std::span<const TemplateArgument> arguments, const Symbols& symbols) {
  std::string text;
  AppendArguments(arguments, symbols, text);
  return text;
}

}  // namespace umber::hlsl::reader
