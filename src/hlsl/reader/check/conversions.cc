#include "hlsl/reader/check/conversions.h"

#include <algorithm>

#include "hlsl/reader/limits.h"
#include "hlsl/reader/program/types.h"

namespace umber::hlsl::reader {
namespace {

// From best to worst, as DXC orders them.
enum class Rank : uint8_t {
  kUnusualTarget,  // Only breaks ties, in favour of the plain 32-bit types.
  kReshape,
  kSplat,  // Or from a signed integer to any wider one.
  kWidening,
  kToSigned,  // Of the same width.
  kOtherSignChange,
  kNarrowing,      // Or from float to integer to bool.
  kToHigherClass,  // The other way.
  kTruncation,
};

constexpr Cost CostOf(Rank rank) { return Cost{1} << 6 * Index(rank); }

constexpr int ClassOf(Basic basic) {
  if (basic == Basic::kBool) return 0;
  return IsFloat(basic) ? 2 : 1;
}

Cost IntegerCost(Basic from, Basic to) {
  const uint32_t from_bytes = ByteSize(ScalarOf(from));
  const uint32_t to_bytes = ByteSize(ScalarOf(to));
  const bool keeps_sign = IsUnsigned(from) == IsUnsigned(to);
  if (keeps_sign ? to < from : to_bytes < from_bytes) {
    const Cost for_sign = CostOf(IsUnsigned(to) ? Rank::kOtherSignChange : Rank::kReshape);
    return CostOf(Rank::kNarrowing) + (keeps_sign ? 0 : for_sign);
  }
  if (!IsUnsigned(from) && (keeps_sign || to_bytes > from_bytes)) return CostOf(Rank::kSplat);
  if (keeps_sign) return CostOf(Rank::kWidening);
  return CostOf(IsUnsigned(from) && to_bytes == from_bytes ? Rank::kToSigned
                                                           : Rank::kOtherSignChange);
}

Cost ScalarCost(Basic from, Basic to) {
  if (from == to) return 0;
  Cost tie = 2 * CostOf(Rank::kUnusualTarget);
  if (to == Basic::kInt || to == Basic::kFloat) tie = 0;
  if (to == Basic::kUint) tie = CostOf(Rank::kUnusualTarget);
  if (ClassOf(from) != ClassOf(to)) {
    return tie + CostOf(from < to ? Rank::kToHigherClass : Rank::kNarrowing);
  }
  if (IsLiteral(from)) return tie;
  if (IsInteger(from)) return tie + IntegerCost(from, to);
  return tie + CostOf(from < to ? Rank::kWidening : Rank::kNarrowing);
}

// A vector, or a matrix of one row or one column.
bool IsLinear(const Type& type) { return type.rows == 1 || type.count == 1; }

std::optional<Cost> ShapeCost(const Type& from, const Type& to) {
  const uint32_t have = from.scalar_count();
  const uint32_t want = to.scalar_count();
  const bool same_kind = from.kind == to.kind || from.Is(TypeKind::kEnum);
  if (have == 1 && want == 1) return same_kind ? 0 : CostOf(Rank::kReshape);
  if (have == 1) return CostOf(Rank::kSplat);
  if (want == 1) return CostOf(Rank::kTruncation);
  if (same_kind) {
    if (to.rows > from.rows || to.count > from.count) return std::nullopt;
    return have == want ? 0 : CostOf(Rank::kTruncation);
  }
  if (have == want) return CostOf(Rank::kReshape);
  if (have > want && IsLinear(from) && IsLinear(to)) return CostOf(Rank::kTruncation);
  return std::nullopt;
}

std::optional<Cost> ObjectCost(const Type& from, const Type& to) {
  if (!to.Is(TypeKind::kObject)) return std::nullopt;
  const bool fits_heap =
      from.Is(IsSampler(to.object) ? Object::kHeapSampler : Object::kHeapResource);
  if (fits_heap && IsResource(to.object)) return CostOf(Rank::kReshape);
  // Either heap will serve, since in Vulkan they may be one.
  if ((from.Is(Object::kHeapSampler) || from.Is(Object::kHeapResource)) && IsResource(to.object))
    return CostOf(Rank::kTruncation);
  // Only `unorm`, a matrix's order or a count of samples differs.
  const bool is_same = from.object == to.object && from.element == to.element;
  if (is_same && (IsResource(to.object) || to.Is(Object::kRayQuery))) return CostOf(Rank::kReshape);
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
    return *shape + ScalarCost(from->basic, to->basic) + (from_enum ? CostOf(Rank::kReshape) : 0);
  }
  if (from->Is(TypeKind::kObject)) {
    if (!IsBlock(from->object) || to->Is(TypeKind::kObject)) return ObjectCost(*from, *to);
    const std::optional<Cost> cost = ImplicitCost(from->element, to, version);
    return cost ? std::optional(*cost + CostOf(Rank::kReshape)) : std::nullopt;
  }
  if (const uint32_t distance = DistanceToBase(from, to)) {
    return CostOf(Rank::kWidening) + distance * CostOf(Rank::kUnusualTarget);
  }
  if (!IsAggregate(from) || !IsAggregate(to) || LeafCount(from) != LeafCount(to)) {
    return std::nullopt;
  }
  const bool of_numbers = from->innermost()->numeric() && to->innermost()->numeric();
  if ((version < 2021 || of_numbers) && LeavesFit(from, to)) return CostOf(Rank::kNarrowing);
  return std::nullopt;
}

bool CanCast(const Type* from, const Type* to) {
  if (from == to || to->Is(TypeKind::kVoid)) return true;
  if (from->numeric() && to->numeric()) return ShapeCost(*from, *to).has_value();
  if (from->Is(TypeKind::kObject) && IsBlock(from->object) && !to->Is(TypeKind::kObject)) {
    return CanCast(from->element, to);
  }
  if (from->Is(TypeKind::kObject) && ObjectCost(*from, *to)) return true;
  // A buffer pointer is an address.
  if (from->Is(Object::kBufferPointer) && to->numeric()) return to->scalar_count() == 1;
  if (to->Is(Object::kBufferPointer) && from->numeric()) return from->scalar_count() == 1;
  if (StepToBase(from, to) != nullptr) return true;
  if (!(from->numeric() || IsAggregate(from)) || !(to->numeric() || IsAggregate(to))) return false;
  return (from->numeric() && from->scalar_count() == 1) || LeavesFit(from, to);
}

const Field* StepToBase(const Type* derived, const Type* base) {
  if (!derived->Is(TypeKind::kRecord) || !base->Is(TypeKind::kRecord)) return nullptr;
  for (const Field& field : derived->record->fields) {
    if (!field.is_base) break;
    if (field.type == base || StepToBase(field.type, base) != nullptr) return &field;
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
  if (ShapeCost(*b, *a)) return a;
  return ShapeCost(*a, *b) ? b : nullptr;
}

}  // namespace umber::hlsl::reader
