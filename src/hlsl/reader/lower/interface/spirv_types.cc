// The IR types of vk::SpirvType and its kin.
#include <algorithm>
#include <bit>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/constant/evaluate.h"
#include "core/ir/module.h"
#include "hlsl/reader/lower/interface/ir_types.h"

namespace umber::hlsl::reader {
namespace {

using core::SpirvTypeOperand;
using Kind = SpirvTypeOperand::Kind;

constexpr int64_t kMaxOpcode = 0xffff;
constexpr int64_t kMaxSize = 1 << 24;

bool IsIntegralConstant(const Type* type) {
  if (type == nullptr || !type->Is(Object::kIntegralConstant)) return false;
  const std::span<const TemplateArgument> arguments = type->arguments;
  return arguments.size() == 2 && !arguments[0].is_value && arguments[1].is_value &&
         type->element->one_number() && !IsFloat(type->element->basic);
}

}  // namespace

void IrTypes::DefineExtType(int64_t id, TypeId type) { ext_types_.emplace_back(id, type); }

TypeId IrTypes::NoteAnnotations(TypeId record, std::span<const Field> fields) {
  const auto is_inline = [](const Attribute& attribute) {
    using enum AttributeKind;
    return IsOneOf(attribute.kind, kExtCapability, kExtExtension, kExtDecorate, kExtDecorateId,
                   kExtDecorateString);
  };
  for (const Field& field : fields) {
    if (std::ranges::none_of(field.attributes, is_inline)) continue;
    const std::span<const core::Member> members = program_.module.types.Members(record);
    const auto member = std::ranges::find(members, field.name, &core::Member::name);
    if (member != members.end())
      annotated_.push_back(
          {record, static_cast<uint32_t>(member - members.begin()), field.attributes});
  }
  return record;
}

TypeId IrTypes::InlineType(const Type* type, TokenId token) {
  const auto refuse = [&](std::string message) {
    program_.reporter.Error(token, std::move(message));
    return core::kU32;
  };
  program_.reporter.NotInHlsl(token, "inline SPIR-V cannot be written as HLSL");
  if (type->Is(Object::kExtResultId)) return ValueType(type->element, token);
  if (type->Is(Object::kExtType)) {
    for (const auto& [id, defined] : ext_types_) {
      if (id == type->count) return defined;
    }
    return refuse(Concat("'vk::ext_type<", type->count, ">' is used before a call defines it"));
  }

  // The opcode, and then perhaps the size and the alignment.
  const size_t first = type->Is(Object::kSpirvType) ? 3 : 1;
  const std::span<const TemplateArgument> arguments = type->arguments;
  const auto is_number = [&](size_t i, int64_t most) {
    return i < arguments.size() && arguments[i].is_value && arguments[i].value >= 0 &&
           arguments[i].value <= most;
  };
  if (!is_number(0, kMaxOpcode)) return refuse("an inline SPIR-V type must start with an opcode");
  if (first == 3 && !(is_number(1, kMaxSize) && is_number(2, kMaxSize) &&
                      std::has_single_bit(static_cast<uint64_t>(arguments[2].value)))) {
    return refuse("'vk::SpirvType' needs a size, and an alignment that is a power of two");
  }

  core::Module& module = program_.module;
  absl::InlinedVector<SpirvTypeOperand, 8> operands;
  for (const TemplateArgument& argument : arguments.subspan(first)) {
    const Type* operand = argument.type;
    if (argument.is_value)
      return refuse("a number in an inline SPIR-V type must be a 'vk::integral_constant'");
    if (operand->Is(Object::kLiteral)) {
      if (!IsIntegralConstant(operand->element))
        return refuse("'vk::Literal' needs a 'vk::integral_constant'");
      const auto bits = static_cast<uint64_t>(operand->element->arguments[1].value);
      operands.push_back({Kind::kWord, static_cast<uint32_t>(bits)});
      if (BitWidth(ScalarOf(operand->element->element->basic)) == 64)
        operands.push_back({Kind::kWord, static_cast<uint32_t>(bits >> 32)});
    } else if (IsIntegralConstant(operand)) {
      const ConstId wide = module.constants.Int(Scalar::kI64, operand->arguments[1].value);
      operands.push_back(
          {Kind::kConstant,
           Index(ConvertConstant(module, wide, ValueType(operand->element, token)).value)});
    } else {
      operands.push_back({Kind::kType, Index(ValueType(operand, token))});
    }
  }
  const auto number = [&](size_t i) {
    return i < first ? static_cast<uint32_t>(arguments[i].value) : 0;
  };
  return module.types.AddSpirv(number(0), operands, number(1), number(2));
}

}  // namespace umber::hlsl::reader
