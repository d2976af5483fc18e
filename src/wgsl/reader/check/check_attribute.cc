// Attributes' arguments. The declaration that follows takes the results.
#include <bit>

#include "base/concat.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/language_features.h"

namespace umber::wgsl::reader {

void Checker::CheckAttribute(const Node& node) {
  const auto kind = static_cast<AttributeKind>(node.detail);
  const uint32_t errors = diagnostics_.error_count();
  attributes_.written |= 1U << Index(kind);
  core::IoAttributes& io = attributes_.io.attributes;
  const auto enumerants = std::bit_cast<Enumerants>(node.data);
  switch (kind) {
    case AttributeKind::kBuiltin:
      io.builtin = static_cast<Builtin>(enumerants.first);
      io.depth_mode = static_cast<core::DepthMode>(enumerants.second);
      if (const std::optional<LanguageFeature> feature = FeatureOf(io)) {
        RequireFeature(*feature, "this built-in value", node.span);
      }
      return;
    case AttributeKind::kInterpolate:
      io.interpolation = static_cast<core::Interpolation>(enumerants.first);
      io.sampling = static_cast<core::Sampling>(enumerants.second);
      attributes_.io.has_interpolate = true;
      return;
    case AttributeKind::kInvariant: io.invariant = true; break;
    case AttributeKind::kAlign:
      attributes_.align = CheckAttributeNumber("an alignment", 1);
      if (std::popcount(attributes_.align) <= 1) break;
      Fail(top(), top().span,
           Concat("an alignment must be a power of two, but is ", attributes_.align));
      break;
    case AttributeKind::kSize: attributes_.size = CheckAttributeNumber("a size", 1); break;
    case AttributeKind::kId:
      attributes_.id = CheckAttributeNumber("an override's id", 0, 1 << 16);
      break;
    case AttributeKind::kGroup:
      attributes_.binding.group = CheckAttributeNumber("a group", 0);
      break;
    case AttributeKind::kBinding:
      attributes_.binding.binding = CheckAttributeNumber("a binding", 0);
      break;
    case AttributeKind::kLocation: io.location = CheckAttributeNumber("a location", 0); break;
    case AttributeKind::kBlendSrc:
      if (!builder_.RequireExtension(Extension::kDualSourceBlending, "@blend_src", node.span))
        break;
      io.blend_source = static_cast<uint8_t>(CheckAttributeNumber("a blend source", 0, 2));
      break;
    case AttributeKind::kWorkgroupSize: CheckWorkgroupSize(Top(node.data)); break;
    case AttributeKind::kSubgroupSize:
      if (!builder_.RequireExtension(Extension::kSubgroupSizeControl, "@subgroup_size", node.span))
        break;
      CheckSubgroupSize(top());
      break;
    default: break;
  }
  attributes_.failed |= diagnostics_.error_count() != errors;
  for (const Item& argument : Top(node.data)) attributes_.failed |= argument.failed();
  Drop(node.data);
}

bool Checker::ExpectInteger(Item& item, std::string_view what) {
  if (item.failed()) return false;
  if (item.type == core::kAbstractInt || item.type == core::kU32 || item.type == core::kI32)
    return true;
  Fail(item, item.span, Concat(what, " must be an 'i32' or a 'u32', not ", Quote(item.type)));
  return false;
}

// Makes it concrete, and requires `low <= item < end`.
bool Checker::CheckEarlyInteger(Item& item, bool allow_override, std::string_view what, int64_t low,
                                int64_t end) {
  return RequirePhase(item, allow_override, what) && ExpectInteger(item, what) &&
         builder_.Concretize(item) && builder_.RequireRange(item, low, end, what);
}

bool Checker::CheckCount(Item& count, std::string_view what) {
  MakeValue(count);
  return CheckEarlyInteger(count, /*allow_override=*/true, what, 1, kNoLimit);
}

// Zero after an error.
uint32_t Checker::CheckAttributeNumber(std::string_view what, int64_t low, int64_t end) {
  return CheckEarlyInteger(top(), /*allow_override=*/false, what, low, end) ? BitsOf(top()) : 0;
}

void Checker::CheckWorkgroupSize(std::span<Item> arguments) {
  constexpr std::string_view kWhat = "a workgroup's size";
  TypeId type = core::kAbstractInt;
  for (Item& argument : arguments) {
    if (!RequirePhase(argument, /*allow_override=*/true, kWhat) || !ExpectInteger(argument, kWhat))
      return;
    if (type == core::kAbstractInt) type = argument.type;
  }
  type = builder_.ConcreteType(type);
  attributes_.workgroup_size.fill(ir().Number(type, 1));
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (ConvertTo(arguments[i], type, "each dimension of this workgroup") &&
        builder_.RequireRange(arguments[i], 1, kNoLimit, kWhat)) {
      attributes_.workgroup_size[i] = arguments[i].value;
    }
  }
}

void Checker::CheckSubgroupSize(Item& argument) {
  if (!CheckCount(argument, "a subgroup's size")) return;
  const Span span = argument.span;
  const Value ones = builder_.Apply(Op::kCountOneBits, argument.type, {argument.value}, span);
  const Value is_power =
      builder_.Apply(Op::kEqual, core::kBool, {ones, ir().Number(argument.type, 1)}, span);
  if (builder_.Require(is_power, span, "a subgroup's size must be a power of two")) {
    attributes_.subgroup_size = argument.value;
  }
}

}  // namespace umber::wgsl::reader
