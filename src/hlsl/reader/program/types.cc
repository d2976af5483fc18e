#include "hlsl/reader/program/types.h"

#include <algorithm>

#include "base/concat.h"
#include "hlsl/reader/program/declaration.h"

namespace umber::hlsl::reader {
namespace {

constexpr std::string_view kBasicNames[] = {
#define UMBER_ROW(enumerator, name, scalar) name,
    UMBER_HLSL_BASICS(UMBER_ROW)
#undef UMBER_ROW
};

// Nested templates can make a name exponentially long.
constexpr size_t kMaxNameLength = 200;

constexpr std::array<Type, kFixedTypeCount> DescribeFixedTypes() {
  std::array<Type, kFixedTypeCount> types = {
      {{TypeKind::kError}, {TypeKind::kVoid}, {TypeKind::kString}}};
  uint32_t next = kFirstNumericType;
  for (uint32_t i = 0; i < kBasicCount; ++i) {
    const auto basic = static_cast<Basic>(i);
    types[next++] = {TypeKind::kScalar, basic};
    for (uint8_t rows = 0; rows <= 4; ++rows) {
      for (uint32_t count = 1; count <= 4; ++count) {
        types[next++] = {.kind = rows == 0 ? TypeKind::kVector : TypeKind::kMatrix,
                         .basic = basic,
                         .rows = std::max<uint8_t>(rows, 1),
                         .count = count};
      }
    }
  }
  for (uint32_t i = 0; i < kFixedTypeCount; ++i) types[i].id = i;
  return types;
}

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
  const std::string_view basic = kBasicNames[Index(type->basic)];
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

constinit const std::array<Type, kFixedTypeCount> kFixedTypes = DescribeFixedTypes();

const Type* Types::Vector(Basic basic, uint32_t components) {
  if (components <= 4) return VectorType(basic, components);
  return Intern({.kind = TypeKind::kVector, .basic = basic, .count = components});
}

const Type* Types::Array(const Type* element, uint32_t count) {
  return Intern({.kind = TypeKind::kArray, .count = count, .element = element});
}

const Type* Types::SpecializedArray(const Type* element, core::OverrideId count,
                                    uint32_t default_count) {
  return Add({.kind = TypeKind::kArray,
              .count = default_count,
              .specialized_count = Index(count) + 1,
              .element = element});
}

const Type* Types::ObjectOf(Object object, std::span<const TemplateArgument> arguments) {
  Type type{.kind = TypeKind::kObject, .object = object, .count = 0, .arguments = arguments};
  if (!arguments.empty() && !arguments[0].is_value) type.element = arguments[0].type;
  const auto number = std::ranges::find(arguments, true, &TemplateArgument::is_value);
  if (number != arguments.end()) type.count = static_cast<uint32_t>(number->value);
  return Intern(type);
}

const Type* Types::WithBasic(const Type* shape, Basic basic) {
  if (shape->Is(TypeKind::kMatrix)) return MatrixType(basic, shape->rows, shape->count);
  return shape->Is(TypeKind::kVector) ? Vector(basic, shape->count) : ScalarType(basic);
}

const Type* Types::AddRecord(const Record* record) {
  return Add({.kind = TypeKind::kRecord, .record = record});
}

const Type* Types::AddEnum(const Enum* enumeration, Basic underlying) {
  return Add({.kind = TypeKind::kEnum, .basic = underlying, .enumeration = enumeration});
}

const Type* Types::Intern(Type type) {
  uint64_t hash = HashMix(index_.seed(), uint64_t{type.count} << 32 | Index(type.object) << 16 |
                                             Index(type.basic) << 8 | Index(type.kind));
  if (type.element != nullptr) hash = HashMix(hash, type.element->id);
  for (const TemplateArgument& argument : type.arguments) {
    hash = HashMix(HashMix(hash, argument.type->id), argument.value);
  }
  const uint32_t known = index_.Find(hash, [&](uint32_t position) {
    const Type& other = *types_[position];
    return other.kind == type.kind && other.basic == type.basic && other.object == type.object &&
           other.count == type.count && other.element == type.element &&
           std::ranges::equal(other.arguments, type.arguments);
  });
  if (known != InternIndex::kAbsent) return types_[known];
  index_.Insert(hash, static_cast<uint32_t>(types_.size()));
  type.arguments = arena_.Copy(type.arguments);
  return Add(type);
}

const Type* Types::Add(Type type) {
  type.id = size();
  return types_.emplace_back(arena_.New(type));
}

uint32_t LeafCount(const Type* type) {
  constexpr uint64_t kMax = UINT32_MAX;
  uint64_t count = 1;
  for (; type->Is(TypeKind::kArray); type = type->element) {
    count = std::min(count * type->count, kMax);
  }
  if (type->numeric()) count *= type->scalar_count();
  if (type->Is(TypeKind::kRecord)) count *= type->record->leaf_count;
  return static_cast<uint32_t>(std::min(count, kMax));
}

bool HasObjects(const Type* type) {
  type = type->innermost();
  return type->Is(TypeKind::kRecord) ? type->record->has_objects : type->Is(TypeKind::kObject);
}

bool HasResources(const Type* type) {
  type = type->innermost();
  if (type->Is(TypeKind::kRecord)) return type->record->has_resources;
  return type->Is(TypeKind::kObject) && IsResource(type->object);
}

bool HasData(const Type* type) {
  type = type->innermost();
  return type->Is(TypeKind::kRecord) ? type->record->has_data : !HasResources(type);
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
