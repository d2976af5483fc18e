// A variable is interpolated in one way. So where the fields in an array of structs may differ in
// that, each scalar or vector gets a variable of its own, at the location that it has in the array.
#include <algorithm>

#include "base/concat.h"
#include "hlsl/reader/lower/interface/signature.h"

namespace umber::hlsl::reader {
namespace {

// It takes time in proportion to the type's scalars, which a signature limits.
bool AnyField(const Type* type, absl::FunctionRef<bool(const Field&)> test) {
  const Type* inner = type->innermost();
  return inner->Is(TypeKind::kRecord) &&
         std::ranges::any_of(inner->record->fields, [&](const Field& field) {
           return LeafCount(field.type) != 0 && (test(field) || AnyField(field.type, test));
         });
}

}  // namespace

// Both sides of an interface split it, so that their types match.
bool Signature::NeedsRows(const Element& element) const {
  using enum SignaturePoint;
  if (!element.io.location ||
      IsOneOf(element.point, kVertexIn, kPixelOut, kMeshVertexOut, kMeshPrimitiveOut)) {
    return false;
  }
  // Direct3D finds the integers in a struct by itself.
  const bool is_for_vulkan = module_.program().abi == Abi::kVulkan;
  return AnyField(element.type, [&](const Field& field) {
    return field.Has(kInterpolations) || (is_for_vulkan && IsDiscrete(field.type));
  });
}

void Signature::SplitIntoRows(Element& element) {
  if (module_.reporter().failed() || !Afford(element)) return;
  module_.reporter().NotInHlsl(
      element.declaration->token,
      "writing the interpolation of fields in an array of structs as HLSL is not implemented");
  Element next = element;
  AddRows(next, element.type, element.modifiers, element.rows);
  element.has_row_variables = true;
}

// `next` has the location and the semantic of the next row.
void Signature::AddRows(Element& next, const Type* type, Modifiers modifiers,
                        std::vector<Element>& rows) {
  if (LeafCount(type) == 0 || module_.reporter().failed()) return;
  if (type->Is(TypeKind::kArray)) {
    for (uint32_t i = 0; i < type->count; ++i) AddRows(next, type->element, modifiers, rows);
  } else if (type->Is(TypeKind::kRecord)) {
    for (const Field& field : type->record->fields) {
      // Neighbouring bit-fields are one integer.
      if (field.bit_width != 0 && module_.types().SlotOf(type, field).bit_offset != 0) continue;
      const Modifiers own = field.modifiers & kInterpolations;
      AddRows(next, field.type, own != 0 ? own : modifiers, rows);
    }
  } else if (type->has_rows()) {
    for (uint32_t i = 0; i < type->rows; ++i)
      AddRows(next, VectorType(type->basic, type->count), modifiers, rows);
  } else {
    Element& row = rows.emplace_back(next);
    row.type = type;
    row.modifiers = modifiers;
    row.io.interpolation = core::Interpolation::kPerspective;
    row.io.sampling = core::Sampling::kCenter;
    ChooseInterpolation(row);

    Symbols& symbols = module_.ir().symbols;
    *next.io.location += CountLocations(type);
    next.io.semantic = symbols.Intern(Concat(next.semantic.name, ++next.semantic.index));
    next.semantic.text = symbols[next.io.semantic];
  }
}

}  // namespace umber::hlsl::reader
