// Finds places, and reads and writes them.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/transform/by_parts.h"
#include "hlsl/reader/lower/constant_folder.h"
#include "hlsl/reader/lower/function_lowering.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"
#include "hlsl/reader/lower/leaves.h"

namespace umber::hlsl::reader {
namespace {

using Kind = Place::Kind;

constexpr uint32_t kAllComponentsInOrder = 0x3210;

bool AreConsecutive(uint32_t components, uint32_t count) {
  for (uint32_t i = 1; i < count; ++i) {
    if (ComponentAt(components, i) != ComponentAt(components, 0) + i) return false;
  }
  return true;
}

// An index that is out of range picks the last part, since what it reads is undefined.
uint32_t Clamped(const FoldingBuilder& b, Value index, uint32_t count) {
  return static_cast<uint32_t>(std::min<uint64_t>(b.constants()[index.constant()].bits, count - 1));
}

Value FollowPath(FoldingBuilder& b, Value value, std::span<const Value> path) {
  absl::InlinedVector<Value, 8> extract = {value};
  TypeId type = b.TypeOf(value);
  const auto flush = [&] {
    if (extract.size() > 1) extract = {b.Add(Op::kExtract, type, extract)};
    return extract[0];
  };
  for (const Value index : path) {
    const core::Type whole = b.types()[type];
    if (index.is_constant() && whole.count != 0) {
      extract.push_back(Value::Literal(Clamped(b, index, whole.count)));
      type = b.types().Part(type, extract.back().literal());
    } else {
      extract = {b.Add(Op::kIndex, whole.element, {flush(), index})};
      type = whole.element;
    }
  }
  return flush();
}

// The place of all the scalars that a swizzle picks from.
Place Unswizzled(Place place) {
  place.type = place.swizzled;
  place.swizzled = nullptr;
  place.picked = {};
  return place;
}

}  // namespace

Place FunctionLowering::Locate(const Expr& expression) {
  Place place;
  LocateInto(expression, place);
  return place;
}

void FunctionLowering::LocateInto(const Expr& expression, Place& place) {
  switch (expression.kind) {
    case ExprKind::kVariable: return LocateVariable(*expression.variable, place);
    case ExprKind::kThis:
      if (folding()) break;
      place = {HoldsPointer(this_) ? Kind::kMemory : Kind::kValue, expression.type, this_};
      return;
    case ExprKind::kField:
      LocateInto(expression.operand(0), place);
      return SelectField(place, *expression.field);
    case ExprKind::kSwizzle:
      LocateInto(expression.operand(0), place);
      return SelectComponents(place, expression.components, expression.type);
    case ExprKind::kIndex:
      LocateInto(expression.operand(0), place);
      SelectElement(place, Evaluate(expression.operand(1)));
      place.type = expression.type;
      return;
    case ExprKind::kContents:
      if (folding()) break;
      return LocateContents(expression, place);
    case ExprKind::kSubscript:
      if (folding()) break;
      return LocateSubscript(*this, expression, place);
    case ExprKind::kAssign:
    case ExprKind::kUpdate: Assign(expression, place); return;
    case ExprKind::kComma:
      Discard(expression.operand(0));
      return LocateInto(expression.operand(1), place);
    case ExprKind::kIntrinsic: return Intrinsic(expression, place);
    case ExprKind::kCall:
      if (IsReturnedQuery(expression) && !folding()) return LocateReturnedQuery(expression, place);
      place = Place::OfValue(LowerCall(expression), expression.type);
      return;
    default: place = Place::OfValue(Evaluate(expression), expression.type); return;
  }
  LocateUnknown(expression, place);
}

void FunctionLowering::LocateUnknown(const Expr& expression, Place& place) {
  place = Place::OfValue(Unknown(TypeOf(expression.type)), expression.type);
}

void FunctionLowering::Initialize(const Variable& variable) {
  const Value value = Evaluate(*variable.initializer);
  Place place;
  LocateVariable(variable, place);
  Store(place, value);
}

void FunctionLowering::LocateVariable(const Variable& variable, Place& place) {
  Value root;
  if (folding()) {
    root = folder_->KnownValue(variable);
    if (!root) root = Unknown(TypeOf(variable.type));
  } else if (IsLocal(variable.storage)) {
    // Its own initializer may name it.
    if (!locals_[variable.index]) Bind(variable, {});
    root = locals_[variable.index];
  } else if (variable.storage == Storage::kExternal && !IsSpirvVariable(variable)) {
    root = module_.globals().Use(variable, builder_);
    if (root.is_global()) Annotate(variable, root);
  } else {
    root = module_.UseStatic(variable).value;
    Annotate(variable, root);
  }
  place = {.kind = HoldsPointer(root) ? Kind::kMemory : Kind::kValue,
           .type = variable.type,
           .root = root,
           .precise = variable.Has(kPrecise)};
}

void FunctionLowering::LocateContents(const Expr& expression, Place& place) {
  FoldingBuilder& b = builder_;
  LocateInto(expression.operand(0), place);
  // A block that is a push constant or a shader record has no handle.
  if (place.kind != Kind::kMemory || !IsBufferSpace(SpaceOf(b.TypeOf(place.root)))) {
    place = Place::At(b.ContentsOf(Load(place)), nullptr);
  }
  place.type = expression.type;
}

void FunctionLowering::PushIndex(Place& place, Value index) {
  if (place.index_count == Place::kMaxPath) {
    if (place.kind == Kind::kMemory) {
      place.root = builder_.Access(place.root, place.path());
    } else {
      place.root = LoadWhole(place, nullptr);
      place.kind = Kind::kValue;
    }
    place.index_count = 0;
  }
  place.indices[place.index_count++] = index;
}

void FunctionLowering::SelectField(Place& place, const Field& field) {
  const FieldSlot slot = module_.types().SlotOf(place.type, field);
  PushIndex(place, builder_.U32(slot.member));
  place.type = field.type;
  place.bit_offset = static_cast<uint8_t>(slot.bit_offset);
  place.bit_width = field.bit_width;
  place.precise |= field.Has(kPrecise);
}

void FunctionLowering::SelectElement(Place& place, Value index) {
  FoldingBuilder& b = builder_;
  if (b.TypeOf(index) != core::kI32) index = b.Convert(core::kU32, index);
  const Type* whole = place.type;
  if (!whole->numeric()) {
    // The index may be in code that never runs, but must still be valid there.
    if (index.is_constant() && b.constants()[index.constant()].as_int() < 0) index = b.U32(0);
    PushIndex(place, index);
    place.type = whole->element;
    return;
  }
  const bool is_matrix = whole->Is(TypeKind::kMatrix);
  const uint32_t count = is_matrix ? whole->rows : whole->count;
  place.type = is_matrix ? VectorType(whole->basic, whole->count) : ScalarType(whole->basic);
  if (count == 1) return;
  if (place.swizzled == nullptr) {
    PushIndex(place, index.is_constant() ? b.U32(Clamped(b, index, count)) : index);
  } else if (index.is_constant()) {
    const Type* component = std::exchange(place.type, whole);
    SelectComponents(place, Clamped(b, index, count), component);
  } else {
    place.picked = index;
    // Components that are not picked read as the first.
    for (uint32_t i = count; i < 4; ++i) {
      place.components = (place.components & ~(15U << 4 * i)) | ComponentAt(place.components, 0)
                                                                    << 4 * i;
    }
  }
}

// One component, or all in order, need no swizzle.
void FunctionLowering::SelectComponents(Place& place, uint32_t components, const Type* type) {
  const uint32_t count = type->count;
  if (place.type->scalar_count() == 1) {
    if (count > 1) place = Place::OfValue(builder_.Splat(TypeOf(type), Load(place)), type);
    place.type = type;
    return;
  }
  if (place.swizzled != nullptr) {
    uint32_t composed = 0;
    for (uint32_t i = 0; i < count; ++i)
      composed |= ComponentAt(place.components, ComponentAt(components, i)) << 4 * i;
    components = composed;
    place = Unswizzled(place);
  }
  const Type* whole = std::exchange(place.type, type);
  uint32_t width = whole->scalar_count();
  if (whole->has_rows()) {
    width = whole->count;
    const uint32_t row = ComponentAt(components, 0) / width;
    uint32_t columns = 0;
    for (uint32_t i = 0; i < count; ++i) {
      if (ComponentAt(components, i) / width != row) {
        place.swizzled = whole;
        place.components = components;
        return;
      }
      columns |= ComponentAt(components, i) % width << 4 * i;
    }
    PushIndex(place, builder_.U32(row));
    whole = VectorType(whole->basic, width);
    components = columns;
  }
  if (count == 1) return PushIndex(place, builder_.U32(ComponentAt(components, 0)));
  if (count == width && ((components ^ kAllComponentsInOrder) & ((1U << 4 * count) - 1)) == 0)
    return;
  place.swizzled = whole;
  place.components = components;
}

Value FunctionLowering::PointerTo(const Place& place) {
  if (place.kind != Kind::kMemory || !place.whole()) return {};
  return builder_.Access(place.root, place.path());
}

Value FunctionLowering::Load(const Place& place) {
  if (place.swizzled != nullptr) return LoadComponents(place);
  if (place.type->Is(Object::kRayQuery) && !folding()) {
    reporter().NotImplemented(token_, "copying a ray query");
  }
  if (place.bit_width == 0) return LoadWhole(place, place.type);
  return builder_.ReadBits(LoadWhole(place, nullptr), {place.bit_offset, place.bit_width},
                           place.type);
}

// What the root and the path name. With no type, it keeps its layout.
Value FunctionLowering::LoadWhole(const Place& place, const Type* type) {
  FoldingBuilder& b = builder_;
  if (place.kind == Kind::kMemory) {
    const Value pointer = b.Access(place.root, place.path());
    const Space space = SpaceOf(b.TypeOf(pointer));
    const bool plain =
        type == nullptr || IsOwnMemory(space) || IsOneOf(space, Space::kWorkgroup, Space::kHandle);
    return plain ? b.Load(pointer) : LoadAs(pointer, TypeOf(type));
  }
  const Value root = place.kind == Kind::kValue ? place.root : LoadTexel(*this, place);
  return place.index_count == 0 ? root : FollowPath(b, root, place.path());
}

Value FunctionLowering::LoadAs(Value pointer, TypeId type) {
  FoldingBuilder& b = builder_;
  const TypeId stored = Pointee(b.TypeOf(pointer));
  const core::Type info = b.types()[stored];
  if (stored == type || !info.aggregate()) return ChangeLayout(b.Load(pointer), type);
  if (!Spend(info.kind == core::TypeKind::kArray ? 1 : info.count)) return Unknown(type);
  // Once the loop over a short array is unrolled, only the elements that are used are read.
  constexpr uint32_t kMaxUnrolled = 32;
  return BuildByParts(
      b, type,
      [&](Value index) { return LoadAs(b.Access(pointer, index), PartTypeAt(b, type, index)); },
      info.count <= kMaxUnrolled ? core::kPreferFlat : 0);
}

Value FunctionLowering::LoadComponents(const Place& place) {
  FoldingBuilder& b = builder_;
  const Type* whole = place.swizzled;
  const uint32_t count = place.picked ? 4 : place.type->count;
  const TypeId type = VectorType(ScalarOf(whole->basic), count);
  const Value all = LoadWhole(place, whole);
  absl::InlinedVector<Value, 8> operands;
  if (!whole->has_rows()) operands.push_back(all);
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t component = ComponentAt(place.components, i);
    const Value path[] = {b.U32(component / whole->count), b.U32(component % whole->count)};
    operands.push_back(whole->has_rows() ? FollowPath(b, all, path) : Value::Literal(component));
  }
  const Value components = b.Add(whole->has_rows() ? Op::kConstruct : Op::kSwizzle, type, operands);
  return place.picked ? FollowPath(b, components, {&place.picked, 1}) : components;
}

void FunctionLowering::Store(const Place& place, Value value) {
  FoldingBuilder& b = builder_;
  if (place.precise) MarkPrecise(value);
  if (place.kind == Kind::kValue) {
    if (reporter().failed()) return;
    reporter().Error(token_, "this writes to a value that is not in a variable");
    return;
  }
  if (place.kind == Kind::kTexel) return StoreTexelPart(place, value);
  if (place.swizzled != nullptr) return StoreComponents(place, value);
  const Value pointer = b.Access(place.root, place.path());
  if (!CanWrite(AccessOf(b.TypeOf(pointer)))) {
    reporter().Error(token_, "this writes to memory that is read-only");
    return;
  }
  if (place.bit_width != 0) {
    value = b.WriteBits(b.Load(pointer), {place.bit_offset, place.bit_width}, value);
  }
  StoreAt(pointer, value);
}

void FunctionLowering::StoreAt(Value pointer, Value value) {
  FoldingBuilder& b = builder_;
  const TypeId stored = Pointee(b.TypeOf(pointer));
  if (stored == b.TypeOf(value)) return b.Store(pointer, value);
  const core::Type info = b.types()[stored];
  if (!info.aggregate()) return b.Store(pointer, ChangeLayout(value, stored));
  if (!Spend(info.kind == core::TypeKind::kArray ? 1 : info.count)) return;
  ForEachPart(b, value, [&](Value index, Value part) { StoreAt(b.Access(pointer, index), part); });
}

void FunctionLowering::StoreComponents(const Place& place, Value value) {
  FoldingBuilder& b = builder_;
  const Place whole = Unswizzled(place);
  const uint32_t width = whole.type->has_rows() ? whole.type->count : whole.type->scalar_count();
  const auto store_scalar = [&](Value index, Value scalar) {
    Place target = whole;
    if (whole.type->has_rows()) {
      PushIndex(target, b.Binary(Op::kDiv, index, b.U32(width)));
      index = b.Binary(Op::kRem, index, b.U32(width));
    }
    PushIndex(target, index);
    target.type = ScalarType(whole.type->basic);
    Store(target, scalar);
  };
  if (place.picked) {
    Value components[4];
    for (uint32_t i = 0; i < 4; ++i) components[i] = b.U32(ComponentAt(place.components, i));
    const Value table = b.Add(Op::kConstruct, VectorType(Scalar::kU32, 4), components);
    return store_scalar(FollowPath(b, table, {&place.picked, 1}), value);
  }

  // Where no other invocation can see the components that stay, one store can write them all.
  const uint32_t count = place.type->count;
  const bool is_own = IsOwnMemory(SpaceOf(b.TypeOf(place.root)));
  if (is_own && !whole.type->has_rows() && AreConsecutive(place.components, count)) {
    const Value pointer = PointerTo(whole);
    const Value old = b.Load(pointer);
    const uint32_t first = ComponentAt(place.components, 0);
    absl::InlinedVector<Value, 4> parts;
    for (uint32_t i = 0; i < width; i += i == first ? count : 1) {
      parts.push_back(i == first ? value : b.Extract(old, i));
    }
    return b.Store(pointer, b.Add(Op::kConstruct, b.TypeOf(old), parts));
  }
  for (uint32_t i = 0; i < count; ++i) {
    store_scalar(b.U32(ComponentAt(place.components, i)), b.Extract(value, i));
  }
}

// A texel is written whole, so a part of one is changed in a copy.
void FunctionLowering::StoreTexelPart(const Place& place, Value value) {
  if (place.index_count > 0 || !place.whole()) {
    const Value texel = LoadTexel(*this, place);
    Place copy = place;
    copy.kind = Kind::kMemory;
    copy.root = builder_.Var(builder_.TypeOf(texel), texel);
    Store(copy, value);
    value = builder_.Load(copy.root);
  }
  StoreTexel(*this, place, value);
}

}  // namespace umber::hlsl::reader
