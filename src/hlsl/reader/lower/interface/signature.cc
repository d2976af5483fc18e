// Flattens parameters into elements, and checks each.
#include "hlsl/reader/lower/interface/signature.h"

#include <algorithm>
#include <tuple>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"

namespace umber::hlsl::reader {
namespace {

constexpr uint32_t kMaxElements = 4096;
constexpr uint32_t kMaxElementScalars = 1 << 16;

// What the built-in needs and the type is not, or null.
const char* FindTypeFault(const SystemValue& meaning, const Type* type, SignaturePoint point) {
  const Type* inner = type->innermost();
  if (!inner->numeric()) return "a number";
  const bool is_float = ScalarOf(inner->basic) == Scalar::kF32;
  const bool is_scalar = type->one_number();
  switch (meaning.accepts) {
    case Accepts::kNumbers: break;
    case Accepts::kIntegers: return IsInteger(inner->basic) ? nullptr : "an integer";
    case Accepts::kFloats: return IsFloat(inner->basic) ? nullptr : "made of floats";
    case Accepts::kFloat: return is_scalar && is_float ? nullptr : "a float";
    case Accepts::kBool: return is_scalar && type->basic == Basic::kBool ? nullptr : "a bool";
    case Accepts::kUint: return is_scalar && type->basic == Basic::kUint ? nullptr : "a uint";
    case Accepts::kFloat4:
      if (point != SignaturePoint::kVertexOut) break;
      return type->Is(TypeKind::kVector) && type->count == 4 && is_float ? nullptr : "a float4";
  }
  return LeafCount(type) <= 4 ? nullptr : "at most four scalars";
}

// One semantic stands for several of Vulkan's built-ins.
Builtin Specialize(Builtin builtin, const Element& element, bool is_input) {
  if (builtin == Builtin::kPosition && is_input && element.point != SignaturePoint::kPixelIn) {
    return Builtin::kVertexPosition;
  }
  if (builtin == Builtin::kShadingRate && !is_input) return Builtin::kPrimitiveShadingRate;
  if (builtin == Builtin::kBarycentrics && (element.modifiers & kNoPerspective) != 0) {
    return Builtin::kLinearBarycentrics;
  }
  return builtin;
}

core::Rate RateOf(const Element& element) {
  if (element.point == SignaturePoint::kMeshPrimitiveOut) return core::Rate::kPrimitive;
  const Builtin builtin = element.io.builtin;
  const bool is_constant = builtin == Builtin::kNone || builtin == Builtin::kOuterTessellation ||
                           builtin == Builtin::kInnerTessellation;
  const bool in_patch =
      element.point == SignaturePoint::kPatchOut || element.point == SignaturePoint::kDomainIn;
  return is_constant && in_patch ? core::Rate::kPatch : core::Rate::kDefault;
}

uint32_t CountElements(const Type* type) {
  if (!type->Is(TypeKind::kRecord)) return 1;
  uint32_t count = 0;
  for (const Field& field : type->record->fields) {
    if (LeafCount(field.type) != 0) count += CountElements(field.type);
  }
  return count;
}

}  // namespace

uint32_t CountLocations(const Type* type, bool wide_takes_two) {
  uint64_t count = 0;
  if (type->Is(TypeKind::kArray)) {
    count = uint64_t{type->count} * CountLocations(type->element, wide_takes_two);
  } else if (type->Is(TypeKind::kRecord)) {
    for (const Field& field : type->record->fields) {
      if (LeafCount(field.type) != 0) count += CountLocations(field.type, wide_takes_two);
    }
  } else {
    const bool is_matrix = type->has_rows();
    const uint32_t components = is_matrix ? type->count : type->scalar_count();
    const bool is_wide = wide_takes_two && components > 2 && ByteSize(ScalarOf(type->basic)) == 8;
    count = (is_matrix ? type->rows : 1U) << (is_wide ? 1 : 0);
  }
  return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
}

bool IsDiscrete(const Type* type) {
  const Type* inner = type->innermost();
  return inner->numeric() && (!IsFloat(inner->basic) || inner->basic == Basic::kDouble);
}

// What the structs around a field say of it.
struct Signature::Inherited {
  SignaturePoint point;
  uint32_t vertices;
  std::optional<uint8_t> stream;
  Modifiers interpolation = 0;
  bool is_precise = false;
  // It overrules the fields' own, and its index goes up with each.
  Semantic semantic = {};
};

ElementRange Signature::Add(const Declaration& declaration, const Type* type, SignaturePoint point,
                            uint32_t vertices, std::optional<uint8_t> stream) {
  const auto first = static_cast<uint32_t>(elements_.size());
  if (elements_.empty()) elements_.reserve(8);
  if (uint64_t{LeafCount(type)} * std::max(vertices, 1U) > kMaxElementScalars) {
    module_.reporter().Error(
        declaration.token,
        Concat("at most ", kMaxElementScalars, " scalars can pass between stages in one value"));
  } else {
    Inherited inherited = {point, vertices, stream};
    Flatten(declaration, type, inherited);
  }
  return {type, first, static_cast<uint32_t>(elements_.size()) - first, vertices};
}

void Signature::Flatten(const Declaration& declaration, const Type* type, Inherited& inherited) {
  if (type->innermost()->Is(TypeKind::kRecord) && LeafCount(type) == 0) return;
  const Modifiers outer_interpolation = inherited.interpolation;
  if (declaration.Has(kInterpolations)) {
    inherited.interpolation = declaration.modifiers & kInterpolations;
  }
  const bool outer_is_precise = inherited.is_precise;
  inherited.is_precise |= declaration.Has(kPrecise);
  const Attribute* own = declaration.Find(AttributeKind::kSemantic);
  const bool starts_semantic = own != nullptr && inherited.semantic.text.empty();
  if (starts_semantic) inherited.semantic = ParseSemantic(own->arguments[0].text);

  if (!type->Is(TypeKind::kRecord)) {
    AddElement(declaration, type, inherited);
  } else {
    for (const Field& field : type->record->fields) Flatten(field, field.type, inherited);
  }
  inherited.interpolation = outer_interpolation;
  inherited.is_precise = outer_is_precise;
  if (starts_semantic) inherited.semantic = {};
}

void Signature::Error(const Element& element, std::string_view what) {
  const std::string_view name = module_.ir().symbols[element.declaration->name];
  module_.reporter().Error(element.declaration->token, Concat("'", name, "' ", what));
}

void Signature::AddElement(const Declaration& declaration, const Type* type, Inherited& inherited) {
  Element element = {.declaration = &declaration,
                     .type = type,
                     .modifiers = inherited.interpolation,
                     .point = inherited.point,
                     .semantic = inherited.semantic,
                     .vertices = inherited.vertices,
                     .io = {.stream = inherited.stream}};
  if (elements_.size() >= kMaxElements) {
    if (!module_.reporter().failed())
      Error(element, Concat("is past the limit of ", kMaxElements, " inputs or outputs"));
    return;
  }
  if (HasObjects(type) || LeafCount(type) == 0 || type->innermost()->count > 4) {
    return Error(element, "has a type that cannot pass between stages");
  }
  if (!Interpret(element)) return;
  ChooseInterpolation(element);
  element.io.relaxed_precision = IsMinimumPrecision(type->innermost()->basic);
  element.io.invariant = inherited.is_precise && space_ == Space::kOutput;

  Symbols& symbols = module_.ir().symbols;
  Semantic& semantic = element.semantic;
  if (!semantic.text.empty()) {
    if (semantic.index != ParseSemantic(semantic.text).index) {
      semantic.text = symbols[symbols.Intern(Concat(semantic.name, semantic.index))];
    }
    element.io.semantic = symbols.Intern(semantic.text);
    inherited.semantic.index += CountLocations(type, /*wide_takes_two=*/false);
  }
  elements_.push_back(element);
}

// Finds what the element means, and returns whether it may be where it is.
bool Signature::Interpret(Element& element) {
  const Program& program = module_.program();
  const Declaration& declaration = *element.declaration;

  const auto fail = [&](std::string_view what) {
    Error(element, what);
    return false;
  };

  std::string_view label = element.semantic.text;
  if (const Attribute* named = declaration.Find(AttributeKind::kBuiltin)) {
    if (label.empty())
      module_.reporter().NotInHlsl(declaration.token,
                                   "for HLSL output, this built-in needs a semantic too");
    label = named->arguments[0].text;
    element.meaning = FindVulkanBuiltin(label);
    if (element.meaning == nullptr)
      return fail(Concat("names '", label, "', which is no built-in"));
    if (declaration.Has(AttributeKind::kLocation)) {
      return fail("is a built-in, and cannot have a location");
    }
  } else if (label.empty()) {
    return fail("needs a semantic");
  } else {
    element.meaning = &FindSystemValue(element.semantic.name);
  }

  const SystemValue& meaning = *element.meaning;
  if (!Contains(meaning.as_builtin | meaning.as_location, element.point)) {
    return fail(Concat("has '", label, "', which is not allowed on ",
                       kPointDescriptions[Index(element.point)]));
  }
  if (program.profile.minor < meaning.minor_model) {
    return fail(Concat("has '", label, "', which needs shader model 6.", meaning.minor_model));
  }
  if (Contains(meaning.as_builtin, element.point)) {
    if (const char* wanted = FindTypeFault(meaning, element.type, element.point)) {
      return fail(Concat("has '", label, "', so it must be ", wanted));
    }
    element.io.builtin = Specialize(meaning.builtin, element, space_ == Space::kInput);
    element.io.depth_mode = meaning.depth_mode;
  }
  element.io.rate = RateOf(element);
  return true;
}

void Signature::ChooseInterpolation(Element& element) {
  core::IoAttributes& io = element.io;
  const Modifiers modifiers = element.modifiers;
  if (element.point == SignaturePoint::kPixelIn && io.builtin == Builtin::kNone &&
      IsDiscrete(element.type) && (modifiers & ~kNoInterpolation) != 0) {
    Error(element, "cannot be interpolated, since it is not a float");
  }
  if ((modifiers & kNoInterpolation) != 0) io.interpolation = core::Interpolation::kFlat;
  if ((modifiers & kNoPerspective) != 0) io.interpolation = core::Interpolation::kLinear;
  if ((modifiers & kCentroid) != 0) io.sampling = core::Sampling::kCentroid;
  if ((modifiers & kSample) != 0) io.sampling = core::Sampling::kSample;
}

void Signature::CheckDistinct() {
  // A hull shader's two functions share their inputs, and its two kinds of output are apart.
  const auto key = [](const Element* element) {
    const bool in_patch =
        element->io.rate == core::Rate::kPatch || element->point == SignaturePoint::kPatchIn;
    const bool by_builtin = element->io.builtin != Builtin::kNone &&
                            !IsDistance(element->io.builtin) &&
                            element->meaning->builtin != Builtin::kBarycentrics;
    const std::string_view text = by_builtin ? std::string_view() : element->semantic.text;
    return std::tuple(text.size(), text, element->io.builtin, in_patch, element->io.stream);
  };
  absl::InlinedVector<const Element*, 32> sorted;
  for (const Element& element : elements_) sorted.push_back(&element);
  std::ranges::sort(sorted, {}, [&](const Element* e) { return std::pair(key(e), e); });
  for (size_t i = 1; i < sorted.size(); ++i) {
    if (key(sorted[i]) != key(sorted[i - 1])) continue;
    Error(*sorted[i], Concat("repeats the semantic '", sorted[i - 1]->semantic.text, "'"));
    module_.reporter().Note(sorted[i - 1]->declaration->token, "it is first used here");
  }
}

void Signature::Close(bool alphabetical) {
  if (elements_.size() > 1) CheckDistinct();
  if (elements_.empty()) return;
  AssignLocations(alphabetical);
  for (Element& element : elements_) {
    if (NeedsRows(element)) SplitIntoRows(element);
  }
  PlaceDistances(Builtin::kClipDistances);
  PlaceDistances(Builtin::kCullDistances);
}

bool Signature::Has(Builtin builtin) const {
  return std::ranges::any_of(elements_, [&](const Element& e) { return e.io.builtin == builtin; });
}

ElementRange Signature::FieldRange(ElementRange whole, uint32_t member) const {
  ElementRange range = {nullptr, whole.first, 0, whole.vertices};
  for (const Field& field : whole.type->record->fields) {
    const uint32_t position = module_.types().SlotOf(whole.type, field).member;
    if (position > member) break;
    const uint32_t count = LeafCount(field.type) != 0 ? CountElements(field.type) : 0;
    (position < member ? range.first : range.count) += count;
    range.type = field.type;
  }
  return range;
}

}  // namespace umber::hlsl::reader
