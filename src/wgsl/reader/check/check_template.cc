// Template lists, which make types from type generators.
#include <algorithm>

#include "base/concat.h"
#include "wgsl/language/type_names.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/check/type_rules.h"

namespace umber::wgsl::reader {
namespace {

using core::kVoid;

struct Generator {
  Predeclared meaning;
  uint8_t min_arguments;
  uint8_t max_arguments;
  std::string_view usage;
  ScalarSet scalars = 0;  // Those that it takes, if its one argument is a scalar.
};

constexpr Generator kGenerators[] = {
    {Predeclared::kVector, 1, 1, "'<f32>', '<f16>', '<i32>', '<u32>' or '<bool>'",
     SetOf(Scalar::kF32, Scalar::kF16, Scalar::kI32, Scalar::kU32, Scalar::kBool)},
    {Predeclared::kMatrix, 1, 1, "'<f32>' or '<f16>'", SetOf(Scalar::kF32, Scalar::kF16)},
    {Predeclared::kArray, 1, 2, "'<type, count>', or '<type>' if it is runtime-sized"},
    {Predeclared::kBindingArray, 1, 2, "'<texture or sampler, count>'"},
    {Predeclared::kAtomic, 1, 1, "'<i32>' or '<u32>'", SetOf(Scalar::kI32, Scalar::kU32)},
    {Predeclared::kPointer, 2, 3, "'<address space, type>' or '<storage, type, access mode>'"},
    {Predeclared::kBuffer, 1, 1, "'<size in bytes>'"},
    {Predeclared::kSampledTexture, 1, 1, "'<f32>', '<i32>' or '<u32>'",
     SetOf(Scalar::kF32, Scalar::kI32, Scalar::kU32)},
    {Predeclared::kStorageTexture, 2, 2, "'<texel format, access mode>'"},
};

const Generator& GeneratorOf(const Item& item) {
  const Generator& generator = kGenerators[Index(item.meaning) - Index(Predeclared::kVector)];
  UMBER_ASSERT(generator.meaning == item.meaning);
  return generator;
}

}  // namespace

void Checker::MakeType(Item& item) {
  if (item.kind == Kind::kType) return;
  if (item.meaning == Predeclared::kBuffer) {
    item = TypeItem(types().Buffer(0), item.span);
  } else if (IsTypeGenerator(item.meaning)) {
    Fail(item, item.span,
         Concat(QuoteSource(item.span), " needs a template list: ", GeneratorOf(item).usage));
  } else {
    FailExpecting(item, "a type");
  }
}

void Checker::CheckTemplate(const Node& node) {
  const std::span<Item> arguments = Top(node.data);
  Item& item = arguments.data()[-1];
  const bool was_evaluating = item.Has(Item::kWasEvaluating);
  if (item.failed() || std::ranges::any_of(arguments, &Item::failed)) {
    item = {};
  } else if (IsTypeGenerator(item.meaning)) {
    item = Instantiate(item, arguments, node.span);
  } else if (item.meaning == Predeclared::kBuiltinFunction && arguments.size() == 1) {
    MakeType(arguments[0]);
    item.type = arguments[0].type;
    item.flags = Item::kHasTemplateType;
    if (arguments[0].failed()) item = {};
  } else {
    Fail(item, node.span,
         Concat(QuoteSource(item.span), " ", Describe(item),
                ", which does not take this template list"));
  }
  // A built-in function keeps the span of its name.
  if (item.kind != Kind::kPredeclared) item.span = node.span;
  builder_.set_evaluating(was_evaluating);
  Drop(node.data);
}

// Each of the functions that this calls returns kVoid after an error.
Item Checker::Instantiate(const Item& generator, std::span<Item> arguments, Span span) {
  const Generator& rule = GeneratorOf(generator);
  if (arguments.size() < rule.min_arguments || arguments.size() > rule.max_arguments) {
    return builder_.Refuse<Item>(span, Concat(QuoteSource(generator.span), " takes ", rule.usage));
  }
  TypeId type = kVoid;
  switch (generator.meaning) {
    case Predeclared::kArray: type = InstantiateArray(arguments, span); break;
    case Predeclared::kBindingArray: type = InstantiateBindingArray(arguments); break;
    case Predeclared::kBuffer: type = InstantiateBuffer(arguments[0]); break;
    case Predeclared::kPointer: type = InstantiatePointer(arguments); break;
    case Predeclared::kStorageTexture:
      type = InstantiateStorageTexture(generator, arguments);
      break;
    default: type = InstantiateNumeric(generator, arguments[0]);
  }
  return type == kVoid ? Item() : TypeItem(type, span);
}

TypeId Checker::InstantiateNumeric(const Item& generator, Item& scalar) {
  MakeType(scalar);
  if (scalar.failed()) return kVoid;
  const Type type = types()[scalar.type];
  if (generator.meaning == Predeclared::kAtomic && scalar.type == core::kVec2U) {
    const bool enabled =
        builder_.RequireExtension(Extension::kWideAtomics, "atomic<vec2<u32>>", generator.span);
    return enabled ? types().Atomic(Scalar::kU64) : kVoid;
  }
  const Generator& rule = GeneratorOf(generator);
  if (type.kind != TypeKind::kScalar || (rule.scalars & SetOf(type.scalar)) == 0) {
    return builder_.Refuse<TypeId>(scalar.span, Concat(QuoteSource(generator.span), " takes ",
                                                       rule.usage, ", not ", Quote(scalar.type)));
  }
  if (generator.meaning == Predeclared::kAtomic) return types().Atomic(type.scalar);
  if (generator.meaning == Predeclared::kSampledTexture) {
    const auto shape = static_cast<TextureShape>(generator.detail);
    return types().Texture({TextureClass::kSampled, shape}, type.scalar);
  }
  return types().WithScalar(TypeId{generator.detail}, type.scalar);
}

TypeId Checker::InstantiateArray(std::span<Item> arguments, Span span) {
  Item& element = arguments[0];
  MakeType(element);
  if (element.failed() || !CheckArray(builder_, element.type, 1, element.span)) return kVoid;
  if (arguments.size() == 1) return types().Array(element.type, 0);

  Item& count = arguments[1];
  if (!CheckCount(count, "an array's count")) return kVoid;
  if (count.value.is_override()) {
    const auto end =
        static_cast<int64_t>(builder_.max_type_bytes() / types().Stride(element.type) + 1);
    if (!builder_.RequireRange(count, 1, end, "this array's count")) return kVoid;
    return types().OverrideSizedArray(element.type, count.value.override_id());
  }
  if (!CheckArray(builder_, element.type, BitsOf(count), span)) return kVoid;
  return types().Array(element.type, BitsOf(count));
}

TypeId Checker::InstantiateBindingArray(std::span<Item> arguments) {
  constexpr int64_t kMaxBindings = 1 << 20;
  constexpr std::string_view kWhat = "a binding array's count";
  Item& element = arguments[0];
  MakeType(element);
  if (element.failed()) return kVoid;
  const Type type = types()[element.type];
  if (!type.Has(core::kHasHandle) || type.aggregate() || type.external_texture()) {
    return builder_.Refuse<TypeId>(
        element.span, Concat("a binding array of ", Quote(element.type), " is not implemented"));
  }
  if (arguments.size() == 1) return types().Array(element.type, 0, /*stride=*/0);
  Item& count = arguments[1];
  if (!CheckCount(count, kWhat) || !RequirePhase(count, /*allow_override=*/false, kWhat) ||
      !builder_.RequireRange(count, 1, kMaxBindings + 1, kWhat)) {
    return kVoid;
  }
  return types().Array(element.type, BitsOf(count), /*stride=*/0);
}

TypeId Checker::InstantiateBuffer(Item& size) {
  if (!CheckCount(size, "a buffer's size")) return kVoid;
  const bool has_f16 = builder_.extensions().Has(Extension::kF16);
  const Value low_bits = builder_.Apply(
      Op::kAnd, size.type, {size.value, ir().Number(size.type, has_f16 ? 1 : 3)}, size.span);
  const Value is_whole =
      builder_.Apply(Op::kEqual, core::kBool, {low_bits, ir().Zero(size.type)}, size.span);
  if (!builder_.Require(
          is_whole, size.span,
          has_f16 ? "a buffer's size must be even" : "a buffer's size must be a multiple of 4")) {
    return kVoid;
  }
  if (size.value.is_override()) return types().OverrideSizedBuffer(size.value.override_id());
  return types().Buffer(BitsOf(size));
}

bool Checker::ExpectEnumerant(Item& item, Predeclared meaning) {
  if (item.meaning == meaning) return true;
  FailExpecting(item, meaning == Predeclared::kSpace    ? "an address space"
                      : meaning == Predeclared::kAccess ? "an access mode"
                                                        : "a texel format");
  return false;
}

// `access` is null where none is written.
std::optional<Access> Checker::CheckAccessMode(Space space, Item* access) {
  if (access == nullptr) {
    const bool writable =
        space == Space::kFunction || space == Space::kPrivate || space == Space::kWorkgroup;
    return writable ? Access::kReadWrite : Access::kRead;
  }
  if (!ExpectEnumerant(*access, Predeclared::kAccess)) return std::nullopt;
  const auto mode = static_cast<Access>(access->detail);
  if (space == Space::kStorage && CanRead(mode)) return mode;
  return builder_.Refuse<std::optional<Access>>(
      access->span, space == Space::kStorage ? "a storage buffer is 'read' or 'read_write'"
                                             : Concat("the '", SpaceName(space),
                                                      "' address space takes no access mode"));
}

TypeId Checker::InstantiatePointer(std::span<Item> arguments) {
  Item& pointee = arguments[1];
  if (!ExpectEnumerant(arguments[0], Predeclared::kSpace)) return kVoid;
  MakeType(pointee);
  const auto space = static_cast<Space>(arguments[0].detail);
  const std::optional<Access> access =
      CheckAccessMode(space, arguments.size() == 3 ? &arguments[2] : nullptr);
  if (pointee.failed() || !access) return kVoid;
  if (IsPointer(pointee.type)) {
    return builder_.Refuse<TypeId>(pointee.span, "a pointer cannot point to a pointer");
  }
  const TypeId pointer = PointerType(space, pointee.type, *access);
  return CheckPointerType(builder_, pointer, pointee.span) ? pointer : kVoid;
}

TypeId Checker::InstantiateStorageTexture(const Item& generator, std::span<Item> arguments) {
  if (!ExpectEnumerant(arguments[0], Predeclared::kTexelFormat) ||
      !ExpectEnumerant(arguments[1], Predeclared::kAccess)) {
    return kVoid;
  }
  const core::TextureType texture = {TextureClass::kStorage,
                                     static_cast<TextureShape>(generator.detail),
                                     static_cast<core::TexelFormat>(arguments[0].detail),
                                     static_cast<Access>(arguments[1].detail)};
  if (CanRead(texture.access)) {
    RequireFeature(LanguageFeature::kReadableStorageTextures, "a storage texture that can be read",
                   arguments[1].span);
  }
  return types().Texture(texture, ChannelScalar(texture.format));
}

}  // namespace umber::wgsl::reader
