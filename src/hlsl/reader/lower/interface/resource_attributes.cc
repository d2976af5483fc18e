#include "hlsl/reader/lower/interface/resource_attributes.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/concat.h"
#include "hlsl/reader/lower/interface/ir_types.h"

namespace umber::hlsl::reader {
namespace {

// An attribute's name for a format is the IR's with another ending, as `rg16f` is `rg16float`.
std::optional<core::TexelFormat> FindFormat(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kEndings[] = {
      {"", "unorm"}, {"snorm", "snorm"}, {"f", "float"}, {"i", "sint"}, {"ui", "uint"}};
  if (name == "unknown") return core::TexelFormat::kUnknown;
  if (name == "r11g11b10f") return core::TexelFormat::kRg11B10Ufloat;
  const std::string_view channels = name.substr(0, name.find_last_of("0123456789") + 1);
  for (const auto& [ending, in_ir] : kEndings) {
    // SPIR-V has no format that starts with blue.
    if (name.substr(channels.size()) != ending || !name.starts_with('r')) continue;
    const auto* found = std::ranges::find(core::kTexelFormatNames, Concat(channels, in_ir));
    if (found != std::end(core::kTexelFormatNames))
      return static_cast<core::TexelFormat>(found - core::kTexelFormatNames);
  }
  return std::nullopt;
}

std::optional<core::TexelFormat> FormatIn(Program& program, const Attribute& attribute,
                                          const Type* texture) {
  const std::string_view text = attribute.arguments[0].text;
  const auto format = FindFormat(absl::AsciiStrToLower(std::string(text)));
  if (!format) {
    program.reporter.Error(attribute.token, Concat("'", text, "' is not an image format"));
    return std::nullopt;
  }
  const Type* texel = texture->element;
  if (format != core::TexelFormat::kUnknown && texel->numeric() &&
      ChannelScalar(*format) != SampledScalar(ScalarOf(texel->basic))) {
    program.reporter.Error(attribute.token, Concat("the format '", text, "' does not hold '",
                                                   NameOf(texel, program.module.symbols), "'"));
  }
  return format;
}

bool IsObjectIn(const Type* type, std::initializer_list<ObjectFamily> families) {
  type = type->innermost();
  return type->Is(TypeKind::kObject) && std::ranges::count(families, FamilyOf(type->object)) != 0;
}

// What is wrong with the variable's having this attribute, or null.
const char* FindFault(const Variable& variable, AttributeKind kind) {
  using enum ObjectFamily;
  const Type* type = variable.type;
  const bool is_block = type->Is(Object::kConstantBuffer);
  const bool has_binding = variable.Has(AttributeKind::kBinding);
  switch (kind) {
    case AttributeKind::kBinding:
      return HasObjects(type) ? nullptr : "a member of $Globals cannot have its own binding";
    case AttributeKind::kCounterBinding:
      return IsObjectIn(type, {kStructured, kQueue}) && IsUnorderedAccess(type->innermost()->object)
                 ? nullptr
                 : "only a writable structured buffer has a counter";
    case AttributeKind::kLocation: return "only a stage's input or output has a location";
    case AttributeKind::kPushConstant:
      if (has_binding) return "a push constant has no binding";
      return is_block || type->Is(TypeKind::kRecord) ? nullptr : "a push constant must be a struct";
    case AttributeKind::kShaderRecordNv:
    case AttributeKind::kShaderRecordExt:
      if (has_binding) return "a shader record has no binding";
      return is_block ? nullptr : "a shader record must be a 'cbuffer' or a 'ConstantBuffer'";
    case AttributeKind::kInputAttachmentIndex:
      if (!IsObjectIn(type, {kSubpass})) {
        return "only a subpass input has an attachment index";
      }
      if (variable.storage != Storage::kExternal) return "a subpass input cannot be static";
      return type->innermost()->element->numeric() ? nullptr
                                                   : "a subpass input cannot hold a struct";
    case AttributeKind::kImageFormat:
      return IsObjectIn(type, {kTexture, kCombinedTexture})
                 ? nullptr
                 : "only a texture or a typed buffer has a format";
    case AttributeKind::kCombinedImageSampler:
      return IsObjectIn(type, {kSampler, kTexture}) && !IsUnorderedAccess(type->innermost()->object)
                 ? nullptr
                 : "only a texture and a sampler can be combined";
    case AttributeKind::kConstantId:
      if (variable.storage != Storage::kExternal)
        return "a specialization constant cannot be static";
      if (!type->Is(TypeKind::kScalar) || ByteSize(ScalarOf(type->basic)) > 4) {
        return "a specialization constant must be a bool, or a number of at most 32 bits";
      }
      return variable.initializer != nullptr ? nullptr
                                             : "a specialization constant needs a default value";
    default: return nullptr;
  }
}

// As in `float`, `v4float`, `mat3v4float` or a struct's own name.
std::string ElementName(const Type* type, const Symbols& symbols) {
  if (type->Is(TypeKind::kRecord)) return std::string(symbols[type->record->name]);
  if (!type->numeric()) return {};
  const std::string scalar = NameOf(ScalarType(type->basic), symbols);
  if (type->has_rows()) return Concat("mat", type->rows, "v", type->count, scalar);
  return type->scalar_count() == 1 ? scalar : Concat("v", type->scalar_count(), scalar);
}

// As -fspv-reflect names a resource's type. Samplers have no name.
Symbol UserTypeOf(Program& program, const Type* object) {
  Symbols& symbols = program.module.symbols;
  if (IsSampler(object->object)) return Symbol::kNone;
  std::string_view name = kObjects[Index(object->object)].name;
  if (name.starts_with("vk::")) name.remove_prefix(4);
  std::string text = absl::AsciiStrToLower(std::string(name));
  if (!object->arguments.empty())
    text += Concat(":", absl::StrReplaceAll(NameOf(object->arguments, symbols), {{", ", ","}}));
  return symbols.Intern(text);
}

}  // namespace

void CheckExternalAttributes(Program& program, const Variable& variable) {
  for (const Attribute& attribute : variable.attributes) {
    const bool needs_external = attribute.kind == AttributeKind::kConstantId ||
                                attribute.kind == AttributeKind::kInputAttachmentIndex;
    if (variable.storage != Storage::kExternal && !needs_external) continue;
    if (const char* fault = FindFault(variable, attribute.kind)) {
      program.reporter.Error(attribute.token, fault);
    } else if (attribute.kind == AttributeKind::kImageFormat &&
               variable.type->Is(TypeKind::kObject)) {
      // Like DXC, this checks an array only once it is used.
      FormatIn(program, attribute, variable.type);
    }
  }
}

Symbol BlockName(Program& program, std::string_view kind, const Type* element) {
  Symbols& symbols = program.module.symbols;
  if (element == nullptr) return symbols.Intern(Concat("type.", kind));
  return symbols.Intern(Concat("type.", kind, ".", ElementName(element, symbols)));
}

core::ResourceAttributes DescribeResourceType(Program& program, const Type* type) {
  core::ResourceAttributes resource = {.ordered = IsRasterizerOrdered(type->object)};
  if (IsBuffer(type->object)) {
    resource.block_name = BlockName(program, kObjects[Index(type->object)].name, type->element);
  }
  return resource;
}

core::ResourceAttributes DescribeResource(Program& program, const Declaration& declaration,
                                          const Type* type) {
  core::ResourceAttributes resource = DescribeResourceType(program, type);
  if (declaration.Has(kGloballyCoherent)) resource.coherence = core::Coherence::kDevice;
  if (program.options.vulkan.reflect) resource.user_type = UserTypeOf(program, type);

  for (const Attribute& attribute : declaration.attributes) {
    if (attribute.kind == AttributeKind::kCombinedImageSampler) {
      resource.combined = true;
    } else if (attribute.kind == AttributeKind::kInputAttachmentIndex) {
      resource.input_attachment = attribute.Word(0);
    } else if (attribute.kind == AttributeKind::kImageFormat && IsTexture(type->object)) {
      resource.format = FormatIn(program, attribute, type);
    }
  }
  return resource;
}

}  // namespace umber::hlsl::reader
