#include "hlsl/reader/program/conversion_rules.h"

#include <algorithm>

#include "hlsl/reader/limits.h"
#include "hlsl/reader/program/types.h"

namespace umber::hlsl::reader {
namespace {

// From best to worst. DXC thinks of a conversion in two halves: up from the argument's type to
// the type that it has in common with the parameter's, and down from there.
enum class Rank : uint8_t {
  kInexact,  // Another shape, a literal or a base. DXC counts nothing for it.
  kSplat,
  kWidening,
  kSignChangeDown,
  kSignChangeUp,
  kConversionDown,
  kConversionUp,
  kTruncation,
};

constexpr Cost CostOf(Rank rank) { return Cost{1} << 7 * Index(rank); }

// The integers whose width and sign are all that there is to them.
constexpr bool IsPlainInteger(Basic basic) {
  return IsInteger(basic) && !IsLiteral(basic) && !IsMinimumPrecision(basic) && !IsPacked(basic);
}

constexpr bool DifferOnlyInSign(Basic a, Basic b) {
  return IsPlainInteger(a) && IsPlainInteger(b) && BitWidth(ScalarOf(a)) == BitWidth(ScalarOf(b));
}

Basic MeetingPoint(Basic from, Basic to) {
  const Basic common = CommonBasic(from, to);
  if (IsLiteral(common)) return IsFloat(common) ? Basic::kFloat : Basic::kInt;
  if (IsPacked(common)) return Basic::kUint;
  const bool adapts = IsLiteral(from) || from == Basic::kBool || to == Basic::kBool;
  return common == Basic::kHalf && !adapts ? Basic::kFloat : common;
}

Cost CostUp(Basic from, Basic common) {
  if (from == common) return 0;
  const bool is_alike = IsFloat(from) == IsFloat(common) && from != Basic::kBool && !IsPacked(from);
  if (!is_alike) return CostOf(Rank::kConversionUp);
  if (IsLiteral(from)) return IsMinimumPrecision(common) ? CostOf(Rank::kConversionUp) : 0;
  if (DifferOnlyInSign(from, common)) return CostOf(Rank::kSignChangeUp);
  const bool widens = !IsMinimumPrecision(from) || IsUnsigned(from) == IsUnsigned(common);
  return CostOf(widens ? Rank::kWidening : Rank::kConversionUp);
}

Cost ScalarCost(const Type& from, Basic to) {
  // An enum meets any number in that number's type.
  if (from.Is(TypeKind::kEnum)) {
    return CostOf(Rank::kConversionUp) + (to == Basic::kBool ? CostOf(Rank::kConversionDown) : 0);
  }
  if (from.basic == to) return 0;
  const Basic common = MeetingPoint(from.basic, to);
  const Rank down = DifferOnlyInSign(common, to) ? Rank::kSignChangeDown : Rank::kConversionDown;
  return CostUp(from.basic, common) + (common == to ? 0 : CostOf(down));
}

// Whether one numeric type's scalars can fill another, by a splat or a truncation if need be.
bool ShapeConverts(const Type& from, const Type& to) {
  if (from.scalar_count() == 1 || to.scalar_count() == 1) return true;
  if (from.kind == to.kind) return from.rows >= to.rows && from.count >= to.count;
  return from.scalar_count() == to.scalar_count() ||
         (!from.has_rows() && !to.has_rows() && from.scalar_count() > to.scalar_count());
}

std::optional<Cost> ShapeCost(const Type& from, const Type& to) {
  if (!ShapeConverts(from, to)) return std::nullopt;
  if (from.scalar_count() == to.scalar_count()) return 0;
  return CostOf(from.scalar_count() == 1 ? Rank::kSplat : Rank::kTruncation);
}

std::optional<Cost> ObjectCost(const Type& from, const Type& to) {
  if (!to.Is(TypeKind::kObject)) return std::nullopt;
  const bool fits_heap =
      from.Is(IsSampler(to.object) ? Object::kHeapSampler : Object::kHeapResource);
  if (fits_heap && IsResource(to.object)) return CostOf(Rank::kInexact);
  // Either heap will serve, since in Vulkan they may be one.
  if ((from.Is(Object::kHeapSampler) || from.Is(Object::kHeapResource)) && IsResource(to.object))
    return CostOf(Rank::kTruncation);
  // Only `unorm`, a matrix's order or a count of samples differs.
  const bool is_same = from.object == to.object && from.element == to.element;
  if (is_same && (IsResource(to.object) || to.Is(Object::kRayQuery))) return CostOf(Rank::kInexact);
  return std::nullopt;
}

// Whether the first leaves of one type can fill the other. An object fills only its like.
bool LeavesFit(const Type* from, const Type* to) {
  const uint32_t count = LeafCount(to);
  if (LeafCount(from) < count) return false;
  if (!HasObjects(from) && !HasObjects(to)) return true;
  for (uint32_t i = 0; i < count; ++i) {
    const Type* have = LeafAt(from, i);
    const Type* want = LeafAt(to, i);
    if (i == kMaxComparedLeaves || (have != want && !(have->numeric() && want->numeric())))
      return false;
  }
  return true;
}

bool IsAggregate(const Type* type) {
  return type->Is(TypeKind::kRecord) || (type->Is(TypeKind::kArray) && type->count != 0);
}

uint32_t DistanceToBase(const Type* derived, const Type* base) {
  uint32_t distance = 0;
  for (const Field* step = StepToBase(derived, base); step != nullptr; ++distance) {
    step = StepToBase(step->type, base);
  }
  return distance;
}

}  // namespace

std::optional<Cost> ImplicitCost(const Type* from, const Type* to, uint32_t version) {
  if (from == to) return 0;
  if (from->numeric() && to->numeric()) {
    const bool from_enum = from->Is(TypeKind::kEnum);
    if (to->Is(TypeKind::kEnum) || (from_enum && from->enumeration->scoped)) return std::nullopt;
    const std::optional<Cost> shape = ShapeCost(*from, *to);
    if (!shape) return std::nullopt;
    const Cost cost = *shape + ScalarCost(*from, to->basic);
    return cost != 0 ? cost : CostOf(Rank::kInexact);
  }
  if (from->Is(TypeKind::kObject)) {
    if (!IsBlock(from->object) || to->Is(TypeKind::kObject)) return ObjectCost(*from, *to);
    const std::optional<Cost> cost = ImplicitCost(from->element, to, version);
    return cost ? std::optional(*cost + CostOf(Rank::kInexact)) : std::nullopt;
  }
  if (const uint32_t distance = DistanceToBase(from, to)) {
    const Cost sliced = LeafCount(to) < LeafCount(from) ? CostOf(Rank::kTruncation) : 0;
    return sliced + distance * CostOf(Rank::kInexact);
  }
  if (!IsAggregate(from) || !IsAggregate(to) || LeafCount(from) != LeafCount(to)) {
    return std::nullopt;
  }
  const bool of_numbers = from->innermost()->numeric() && to->innermost()->numeric();
  if ((version < 2021 || of_numbers) && LeavesFit(from, to)) return CostOf(Rank::kConversionDown);
  return std::nullopt;
}

bool CanCast(const Type* from, const Type* to) {
  if (from == to || to->Is(TypeKind::kVoid)) return true;
  if (from->numeric() && to->numeric()) return ShapeConverts(*from, *to);
  if (from->Is(TypeKind::kObject) && IsBlock(from->object) && !to->Is(TypeKind::kObject)) {
    return CanCast(from->element, to);
  }
  if (from->Is(TypeKind::kObject) && ObjectCost(*from, *to)) return true;
  // A buffer pointer is an address.
  if (from->Is(Object::kBufferPointer) && to->numeric()) return to->scalar_count() == 1;
  if (to->Is(Object::kBufferPointer) && from->numeric()) return from->scalar_count() == 1;
  if (StepToBase(from, to) != nullptr) return true;
  if (!(from->numeric() || IsAggregate(from)) || !(to->numeric() || IsAggregate(to))) return false;
  return from->one_number() || LeavesFit(from, to);
}

const Field* StepToBase(const Type* derived, const Type* base) {
  if (!derived->Is(TypeKind::kRecord) || !base->Is(TypeKind::kRecord)) return nullptr;
  for (const Field* field = derived->record->first_inherited; field != nullptr;
       field = field->next_inherited) {
    if (field->type == base || StepToBase(field->type, base) != nullptr) return field;
  }
  return nullptr;
}

const Type* LeafAt(const Type* type, uint32_t position) {
  while (true) {
    if (type->Is(TypeKind::kArray)) {
      type = type->innermost();
      position %= std::max(LeafCount(type), 1U);
    }
    if (!type->Is(TypeKind::kRecord)) break;
    const std::span<const Field> fields = type->record->fields;
    const Field& field = std::ranges::upper_bound(fields, position, {}, &Field::first_leaf)[-1];
    position -= field.first_leaf;
    type = field.type;
  }
  return type->numeric() ? ScalarType(type->basic) : type;
}

const Type* CommonShape(const Type* a, const Type* b) {
  const bool a_is_single = a->scalar_count() == 1;
  if (b->scalar_count() == 1) {
    return a_is_single && !a->Is(TypeKind::kVector) && !a->Is(TypeKind::kMatrix) ? b : a;
  }
  if (a_is_single) return b;
  if (ShapeConverts(*b, *a)) return a;
  return ShapeConverts(*a, *b) ? b : nullptr;
}

}  // namespace umber::hlsl::reader
