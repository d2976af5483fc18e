#include "hlsl/reader/lower/leaves.h"

namespace umber::hlsl::reader {
namespace {

bool IsLongArray(const Type* type) {
  return type->Is(TypeKind::kArray) && type->count > kMaxUnrolledElements;
}

bool IsComponents(const Type* type) { return type->numeric() && !type->has_rows(); }

// In the IR, except that a record's parts are its fields.
uint32_t PartCount(const Type* type) {
  if (type->Is(TypeKind::kRecord)) return static_cast<uint32_t>(type->record->fields.size());
  return type->has_rows() ? type->rows : type->scalar_count();
}

bool HaveOneShape(const Type* a, const Type* b) {
  if (!a->numeric() || !b->numeric()) return a == b;
  return a->has_rows() == b->has_rows() && PartCount(a) == PartCount(b) &&
         a->scalar_count() == b->scalar_count();
}

}  // namespace

const Type* PartType(const Type* type, uint32_t index) {
  if (type->Is(TypeKind::kRecord)) return type->record->fields[index].type;
  if (type->Is(TypeKind::kArray)) return type->element;
  return type->has_rows() ? VectorType(type->basic, type->count) : ScalarType(type->basic);
}

// The first piece that is whole and has leaves.
Leaves::Piece& Leaves::Next() {
  while (true) {
    Piece& piece = pieces_.back();
    if (!piece.open) {
      if (!piece.type->aggregate() || LeafCount(piece.type) > 0) return piece;
      pieces_.pop_back();
      continue;
    }
    const Piece part = PartOf(piece, piece.taken++);
    if (piece.taken == PartCount(piece.type)) pieces_.pop_back();
    pieces_.push_back(part);
  }
}

Leaves::Piece Leaves::PartOf(const Piece& whole, uint32_t index) {
  if (!whole.type->Is(TypeKind::kRecord)) {
    return {b_.Extract(whole.value, index), PartType(whole.type, index)};
  }
  Place place = Place::OfValue(whole.value, whole.type);
  f_.SelectField(place, whole.type->record->fields[index]);
  return {f_.Load(place), place.type};
}

Value Leaves::Take(const Type* type) {
  if (type->aggregate() && LeafCount(type) == 0) return b_.Zero(f_.TypeOf(type));
  while (true) {
    Piece& next = Next();
    if (HaveOneShape(next.type, type)) return TakeWhole(type);
    if (!next.type->aggregate()) break;
    if (IsLongArray(type) && LeafCount(next.type) == LeafCount(type)) {
      // It may be, or hold, an array that a loop can convert.
      const bool is_as_long = IsLongArray(next.type) && next.type->count == type->count;
      if (is_as_long && !next.value.is_constant()) return TakeWhole(type);
    } else if (type->aggregate() && LeafCount(next.type) <= LeafCount(type)) {
      break;
    }
    next.open = true;
  }
  if (type->aggregate() || type->has_rows()) return TakeParts(type);
  return type->numeric() ? TakeComponents(type) : TakeWhole(type);
}

Value Leaves::TakeWhole(const Type* type) {
  const Piece piece = pieces_.back();
  pieces_.pop_back();
  if (piece.type->numeric() && type->numeric()) {
    return b_.ConvertScalars(ScalarOf(type->basic), piece.value);
  }
  return f_.Convert(piece.value, piece.type, type);
}

Value Leaves::TakeParts(const Type* type) {
  const uint32_t count = PartCount(type);
  if (!f_.Spend(count)) return f_.Unknown(f_.TypeOf(type));
  absl::InlinedVector<Value, 16> parts;
  for (uint32_t i = 0; i < count; ++i) parts.push_back(Take(PartType(type, i)));
  if (type->Is(TypeKind::kRecord)) return f_.BuildRecord(type, parts);
  return b_.Add(Op::kConstruct, f_.TypeOf(type), parts);
}

Value Leaves::TakeComponents(const Type* type) {
  if (type->count > 4 && !f_.Spend(type->count)) return f_.Unknown(f_.TypeOf(type));
  absl::InlinedVector<Value, 4> parts;
  for (uint32_t needed = type->scalar_count(); needed > 0;) {
    Piece& next = Next();
    if (next.type->Is(TypeKind::kObject)) {
      parts.push_back(TakeWhole(ScalarType(type->basic)));
      --needed;
    } else if (IsComponents(next.type) && next.type->scalar_count() <= needed) {
      needed -= next.type->scalar_count();
      parts.push_back(TakeWhole(type));
    } else {
      next.open = true;
    }
  }
  return parts.size() == 1 ? parts[0] : b_.Add(Op::kConstruct, f_.TypeOf(type), parts);
}

}  // namespace umber::hlsl::reader
