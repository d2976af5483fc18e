// Members, swizzles, indices, pointers and loads. The steps into a reference wait in
// `pending_access_`, so that a whole chain becomes one instruction.

#include "base/concat.h"
#include "base/name_suggester.h"
#include "wgsl/reader/check/checker.h"

namespace umber::wgsl::reader {
namespace {

// The component in the low two bits, and above them which set of letters it is from. Zero if
// neither.
constexpr uint32_t SwizzleCode(char letter) {
  constexpr uint32_t kPosition = 4;
  constexpr uint32_t kColor = 8;
  switch (letter) {
    case 'x': return kPosition;
    case 'y': return kPosition | 1;
    case 'z': return kPosition | 2;
    case 'w': return kPosition | 3;
    case 'r': return kColor;
    case 'g': return kColor | 1;
    case 'b': return kColor | 2;
    case 'a': return kColor | 3;
    default: return 0;
  }
}

// Adds each component as a literal. Returns what is wrong with the letters, if anything.
std::string_view ReadSwizzle(std::string_view letters, uint32_t component_count,
                             Value* components) {
  const uint32_t set = SwizzleCode(letters[0]) & ~3U;
  if (letters.size() > 4) return "a swizzle has one to four of the letters 'xyzw' or 'rgba'";
  for (const char letter : letters) {
    const uint32_t code = SwizzleCode(letter);
    if (code == 0) return "a swizzle has one to four of the letters 'xyzw' or 'rgba'";
    if ((code & ~3U) != set) return "a swizzle cannot mix 'xyzw' with 'rgba'";
    if ((code & 3) >= component_count) return "the vector is too short";
    *components++ = Value::Literal(code & 3);
  }
  return "";
}

Span NameAtEnd(Span span, std::string_view name) {
  return {span.end - static_cast<uint32_t>(name.size()), span.end};
}

}  // namespace

// A pointer can stand for the reference that it leads to.
inline bool Checker::ExpectComposite(Item& base) {
  if (base.kind == Kind::kValue && IsPointer(base.type)) {
    RequireFeature(LanguageFeature::kPointerCompositeAccess,
                   "reaching through a pointer without '*'", base.span);
    base.kind = Kind::kReference;
  }
  if (base.kind == Kind::kReference || base.kind == Kind::kValue) return true;
  FailExpecting(base, "a value");
  return false;
}

void Checker::CheckMemberAccess(const Node& node) {
  Item& base = top();
  if (!ExpectComposite(base)) return;
  const TypeKind kind = types()[Pointee(base.type)].kind;
  if (kind == TypeKind::kVector) {
    SelectComponents(base, node);
  } else if (kind == TypeKind::kStruct) {
    SelectMember(base, node);
  } else {
    Fail(base, NameAtEnd(node.span, Text(node.symbol())),
         Concat(Quote(Pointee(base.type)), " has no members"));
  }
  base.span = node.span;
}

void Checker::SelectMember(Item& base, const Node& node) {
  const TypeId type = Pointee(base.type);
  if (const std::optional<uint32_t> member = FindMember(type, node.symbol())) {
    return SelectKnownPart(base, *member, types().Part(type, *member), node.span);
  }
  const std::string_view name = Text(node.symbol());
  NameSuggester suggester(name);
  if (diagnostics_.error_count() < Diagnostics::kMaxKept) {
    for (const core::Member& member : types().Members(type)) suggester.Consider(Text(member.name));
  }
  Fail(base, NameAtEnd(node.span, name),
       Concat(Quote(type), " has no member '", name, "'", suggester.Hint()));
}

void Checker::SelectComponents(Item& base, const Node& node) {
  const Type vector = types()[Pointee(base.type)];
  const std::string_view letters = Text(node.symbol());
  Value operands[5];
  const std::string_view fault = ReadSwizzle(letters, vector.count, operands + 1);
  if (!fault.empty()) {
    return Fail(base, NameAtEnd(node.span, letters),
                Concat(Quote(Pointee(base.type)), " has no component '", letters, "': ", fault));
  }
  if (letters.size() == 1) {
    base.flags |= Item::kVectorComponent;
    return SelectKnownPart(base, operands[1].literal(), vector.element, node.span);
  }

  if (base.kind == Kind::kReference) {
    const Value root = base.root;
    Load(base);
    base.flags = Item::kSwizzledReference;
    base.root = root;
  }
  operands[0] = base.value;
  base.type = VectorType(vector.scalar, static_cast<uint32_t>(letters.size()));
  base.value =
      builder_.Apply(Op::kSwizzle, base.type, std::span(operands, letters.size() + 1), node.span);
}

// Steps to a part that is known to exist.
void Checker::SelectKnownPart(Item& base, uint32_t index, TypeId part, Span span) {
  if (base.kind == Kind::kReference) return ExtendAccess(base, ir().U32(index), part);
  base.type = part;
  base.value = base.value.is_constant()
                   ? module_.constants.Element(base.value.constant(), index)
                   : builder_.Apply(Op::kExtract, part, {base.value, Value::Literal(index)}, span);
}

void Checker::CheckIndex(const Node& node) {
  Item index = Pop();
  Item& base = top();
  if (!ExpectComposite(base)) return;
  const TypeKind kind = types()[Pointee(base.type)].kind;
  if (kind != TypeKind::kArray && kind != TypeKind::kVector && kind != TypeKind::kMatrix) {
    return Fail(base, base.span, Concat(Quote(Pointee(base.type)), " cannot be indexed"));
  }
  if (!ExpectInteger(index, "an index") || !builder_.Concretize(index) ||
      (!index.value.is_constant() && !builder_.Concretize(base)) ||
      !CheckIndexRange(types()[Pointee(base.type)], index)) {
    base = {{.span = node.span}};
    return;
  }

  const Type type = types()[Pointee(base.type)];
  const uint64_t position =
      index.value.is_constant() ? module_.constants[index.value.constant()].bits : ~uint64_t{0};
  if (kind == TypeKind::kVector) base.flags |= Item::kVectorComponent;
  if (position < type.count) {
    SelectKnownPart(base, static_cast<uint32_t>(position), type.element, node.span);
  } else if (base.kind == Kind::kReference) {
    base.flags |= Item::kNeedsGuard;
    ExtendAccess(base, builder_.AtRunTime(index.value), type.element);
  } else {
    base.value = builder_.Apply(Op::kIndex, type.element, {base.value, index.value}, node.span);
    base.type = type.element;
    if (!base.value) base.kind = Kind::kError;
  }
  base.span = node.span;
}

bool Checker::CheckIndexRange(const Type& base, const Item& index) {
  if (!IsEarly(index.value)) return true;
  if (base.Has(core::kOverrideSized)) {
    builder_.DeferRangeCheck(index, 0, base.count_override(), "the index");
  }
  return builder_.RequireRange(index, 0, base.count != 0 ? base.count : kNoLimit, "the index");
}

void Checker::ExtendAccess(Item& reference, Value index, TypeId part) {
  if (reference.detail == 0) {
    pending_access_.push_back(reference.value);
    reference.detail = static_cast<uint32_t>(pending_access_.size());
  }
  pending_access_.push_back(index);
  reference.type = WithPointee(reference.type, part);
}

void Checker::FinishAccess(Item& reference) {
  if (reference.detail == 0) return;
  const uint32_t start = std::exchange(reference.detail, 0) - 1;
  const Op op = reference.Has(Item::kNeedsGuard) ? Op::kAccessGuarded : Op::kAccess;
  ir().set_location(reference.span.begin);
  reference.value = ir().Add(op, reference.type, std::span(pending_access_).subspan(start));
  reference.flags &= ~Item::kNeedsGuard;
  pending_access_.erase(pending_access_.begin() + start, pending_access_.end());
}

void Checker::Load(Item& reference) {
  const TypeId type = Pointee(reference.type);
  core::Flags flags = 0;
  if (SpaceOf(reference.type) == Space::kHandle) {
    if (types()[type].aggregate())
      return Fail(reference, reference.span, "a binding array can only be indexed");
    // The uniformity analysis is not asked, so any run-time index may differ between invocations.
    if (reference.Has(Item::kNeedsGuard)) flags = core::kNonUniform;
  } else if (!IsFixed(type) && !types()[type].constructible()) {
    return Fail(reference, reference.span,
                Concat("a whole ", Quote(type), " cannot be read; ",
                       types()[type].kind == TypeKind::kAtomic
                           ? "use 'atomicLoad(&...)'"
                           : "take its address with '&', or read a part"));
  }
  FinishAccess(reference);
  if (flags != 0) ir().AddFlags(reference.value.local(), flags);
  if (CanWrite(AccessOf(reference.type))) aliases_.NoteAccess(reference.root, Access::kRead);
  ir().set_location(reference.span.begin);
  reference =
      ValueItem({type, ir().Add(Op::kLoad, type, {reference.value}, flags), reference.span});
}

void Checker::CheckAddressOf(const Node& node) {
  Item& item = top();
  if (item.kind != Kind::kReference)
    return FailExpecting(item, "a variable, or a part of one, after '&'");
  if (item.Has(Item::kVectorComponent)) {
    return Fail(item, node.span, "a vector's component has no address");
  }
  if (SpaceOf(item.type) == Space::kHandle) {
    return Fail(item, node.span, "a texture or a sampler has no address; pass it as it is");
  }
  FinishAccess(item);
  item.kind = Kind::kValue;
  item.span = node.span;
}

void Checker::CheckIndirection(const Node& node) {
  Item& item = top();
  if (item.kind != Kind::kValue || !IsPointer(item.type))
    return FailExpecting(item, "a pointer after '*'");
  item.kind = Kind::kReference;
  item.span = node.span;
}

}  // namespace umber::wgsl::reader
