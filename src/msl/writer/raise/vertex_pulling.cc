#include <algorithm>
#include <optional>

#include "base/concat.h"
#include "core/ir/simplify.h"
#include "core/transform/polyfill_tools.h"
#include "core/transform/stage_values.h"
#include "msl/writer/bindings.h"
#include "msl/writer/dialect.h"
#include "msl/writer/raise/shader_io.h"

namespace umber::msl::writer {
namespace {

using core::kF32;

struct VertexFormat {
  std::string_view name;
  Scalar scalar;  // Of what is stored.
  uint32_t bits;
  bool is_normalized = false;
  uint32_t count = 0;  // Zero if the name may be followed by `x2`, `x3` or `x4`.
  bool is_bgra = false;
};

constexpr VertexFormat kVertexFormats[] = {
    {"uint8", Scalar::kU32, 8},
    {"sint8", Scalar::kI32, 8},
    {"unorm8", Scalar::kU32, 8, true},
    {"snorm8", Scalar::kI32, 8, true},
    {"uint16", Scalar::kU32, 16},
    {"sint16", Scalar::kI32, 16},
    {"unorm16", Scalar::kU32, 16, true},
    {"snorm16", Scalar::kI32, 16, true},
    {"float16", Scalar::kF32, 16},
    {"uint32", Scalar::kU32, 32},
    {"sint32", Scalar::kI32, 32},
    {"float32", Scalar::kF32, 32},
    {"unorm10-10-10-2", Scalar::kU32, 10, true, 4},
    {"snorm10-10-10-2", Scalar::kI32, 10, true, 4},
    {"unorm8x4-bgra", Scalar::kU32, 8, true, 4, true},
};

std::optional<VertexFormat> FindFormat(std::string_view name) {
  for (VertexFormat format : kVertexFormats) {
    if (!name.starts_with(format.name)) continue;
    const std::string_view rest = name.substr(format.name.size());
    const bool has_count = format.count == 0 && (rest == "x2" || rest == "x3" || rest == "x4");
    if (!rest.empty() && !has_count) continue;
    if (format.count == 0) format.count = has_count ? rest[1] - '0' : 1;
    return format;
  }
  return std::nullopt;
}

// What is wrong with reading the input so, or nothing.
std::string FindFault(const MslVertexAttribute& attribute,
                      const std::optional<VertexFormat>& format, const core::Type& type) {
  if (!format) return Concat("'", attribute.format, "' is not a vertex format");
  const bool gives_floats = format->is_normalized || IsFloat(format->scalar);
  if (gives_floats ? !IsFloat(type.scalar)
                   : !IsInteger(type.scalar) || IsSigned(type.scalar) != IsSigned(format->scalar)) {
    return Concat("the format '", attribute.format, "' does not suit its type");
  }
  const uint32_t align = format->count * format->bits > 16 ? 4 : format->count * format->bits / 8;
  if (attribute.offset % align != 0) return Concat("its offset must be a multiple of ", align);
  return attribute.stride % 4 != 0 ? "its stride must be a multiple of 4" : "";
}

// A component, from the word that holds it at this bit.
Value Decode(Builder& b, const VertexFormat& format, Value word, uint32_t shift) {
  const uint32_t bits = std::min(format.bits, 32 - shift);
  if (bits == 32) return b.Bitcast(ScalarType(format.scalar), word);
  if (IsFloat(format.scalar))
    return b.Extract(b.Add(Op::kUnpack2x16Float, core::kVec2F, {word}), shift / bits);
  const TypeId integer = ScalarType(format.scalar);
  const Value field =
      b.Add(Op::kExtractBits, integer, {b.Bitcast(integer, word), b.U32(shift), b.U32(bits)});
  if (!format.is_normalized) return field;
  const bool is_signed = IsSigned(format.scalar);
  const Value unit =
      WithNumber(b, Op::kDiv, b.Convert(kF32, field), (1U << (bits - is_signed)) - 1);
  return is_signed ? WithNumber(b, Op::kMax, unit, -1) : unit;
}

}  // namespace

Value PullAttribute(core::PassContext& context, Builder& b, const core::Global& input) {
  const TypeId wanted = Pointee(input.type);
  const core::Type type = b.types()[wanted];
  const std::vector<MslVertexAttribute>& attributes = context.options.msl.vertex_attributes;
  const auto attribute =
      std::ranges::find(attributes, *input.io.location, &MslVertexAttribute::location);
  const bool is_listed = attribute != attributes.end();
  const std::optional<VertexFormat> format =
      is_listed ? FindFormat(attribute->format) : std::nullopt;
  const std::string fault =
      is_listed ? FindFault(*attribute, format, type) : "no vertex attribute has that location";
  if (!fault.empty()) {
    context.diagnostics.Error(
        input.span, Concat("cannot pull the input at location ", *input.io.location, ": ", fault));
    return b.Zero(wanted);
  }

  const Value buffer =
      FixedBuffer(b.module(), "vertex_buffer", Space::kStorage, attribute->buffer, input.span);
  const Builtin counter = attribute->per_instance ? Builtin::kInstanceIndex : Builtin::kVertexIndex;
  const Value element = AddBuiltinInput(b, counter);
  const Value first = AddSimplified(b, Op::kMul, kU32, {element, b.U32(attribute->stride / 4)});
  Value words[4];
  Value components[4];
  for (uint32_t i = 0; i < type.count; ++i) {
    if (i >= format->count) {
      components[i] = b.Number(ScalarType(type.scalar), i == 3 ? 1 : 0);
      continue;
    }
    const uint32_t stored = format->is_bgra && i != 3 ? 2 - i : i;
    const uint32_t bit = attribute->offset % 4 * 8 + stored * format->bits;
    Value& word = words[bit / 32];
    if (!word) {
      const Value index =
          AddSimplified(b, Op::kAdd, kU32, {first, b.U32(attribute->offset / 4 + bit / 32)});
      word =
          b.Load(b.Add(Op::kAccessGuarded, WithPointee(b.TypeOf(buffer), kU32), {buffer, index}));
    }
    components[i] = b.Convert(ScalarType(type.scalar), Decode(b, *format, word, bit % 32));
  }
  return type.count == 1 ? components[0]
                         : b.Add(Op::kConstruct, wanted, std::span(components, type.count));
}

}  // namespace umber::msl::writer
