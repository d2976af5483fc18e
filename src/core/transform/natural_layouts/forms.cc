// This recurses over types, whose depth the readers limit. Each `align` is the most that the place
// of a value allows.
#include "core/transform/natural_layouts/forms.h"

#include <algorithm>
#include <numeric>

#include "base/concat.h"

namespace umber::core {
namespace {

using Kind = Form::Kind;

constexpr uint32_t kUniformRow = 16;  // What a uniform buffer aligns arrays and structs to.
constexpr uint32_t kLargestAlign = 32;
constexpr uint32_t kAnyRoom = ~uint32_t{0};

uint32_t AlignAt(uint32_t align, uint32_t offset) { return std::gcd(align, offset); }

}  // namespace

const Form* Forms::OfVariable(TypeId type) {
  return Of(type, kLargestAlign, atomics_.contains({kVoid, 0}));
}

const Form* Forms::Of(TypeId type, uint32_t align, bool is_atomic) {
  const std::tuple key = {type, align, is_atomic};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  const Form* form = Choose(type, align, is_atomic);
  return known_[key] = form;
}

// A type's size is a multiple of its alignment, so a lower alignment may let it fit.
const Form* Forms::Within(TypeId type, uint32_t align, uint32_t room, bool is_atomic) {
  for (; align != 0; align /= 2) {
    const Form* form = Of(type, align, is_atomic);
    if (form == nullptr || !has_layout() || types_[form->type].size <= room) return form;
  }
  return nullptr;
}

const Form* Forms::Choose(TypeId id, uint32_t align, bool is_atomic) {
  const Type type = types_[id];
  if (type.kind == TypeKind::kStruct) return AsStruct(id, align);
  if (type.kind == TypeKind::kArray) return AsElements(id, align, is_atomic);
  if (type.kind == TypeKind::kMatrix) {
    if (type.Has(kHasRowMajor)) return AsRows(type, align, is_atomic);
    const TypeId natural = MatrixType(type.scalar, type.count, types_[type.element].count);
    if (id != natural || !IsFloat(type.scalar)) return AsElements(id, align, is_atomic);
  }
  const bool is_aligned = !has_layout() || type.align <= align;
  if (is_aligned && !is_atomic) return Keep({Kind::kSame, id});
  if (type.kind == TypeKind::kVector || type.kind == TypeKind::kMatrix) {
    return AsElements(id, align, is_atomic);
  }
  if (!is_aligned) return nullptr;
  return Keep({Kind::kAtomic, types_.Atomic(IsSigned(type.scalar) ? Scalar::kI32 : Scalar::kU32)});
}

const Form* Forms::AsElements(TypeId id, uint32_t align, bool is_atomic) {
  const Type type = types_[id];
  if (has_layout() && type.stride == 0) return Keep({Kind::kNothing});
  if (space_ == Space::kUniform && type.stride % kUniformRow != 0) return nullptr;
  if (has_layout()) align = AlignAt(align, type.stride);
  const Form* part = Within(type.element, align, type.stride, is_atomic);
  if (part == nullptr) return nullptr;
  if (part->kind == Kind::kNothing) return part;

  TypeId element = part->type;
  const bool is_padded = has_layout() && types_.Stride(element) != type.stride;
  if (is_padded) {
    TypeId& padded = padded_[{element, type.stride}];
    const Member value = {module_.symbols.InternStable("value"), element};
    if (padded == kVoid) {
      padded = types_.AddStruct({module_.symbols.InternStable("Padded"), {&value, 1}}, type.stride,
                                types_[element].align);
    }
    element = padded;
  }
  if (type.kind == TypeKind::kArray && element == type.element) return Keep({Kind::kSame, id});
  const TypeId array = type.Has(kOverrideSized)
                           ? types_.OverrideSizedArray(element, type.count_override())
                           : types_.Array(element, type.count);
  return Keep({Kind::kElements, array, is_padded, {{part}}});
}

const Form* Forms::AsRows(const Type& matrix, uint32_t align, bool is_atomic) {
  const TypeId transpose = types_.Matrix(matrix.scalar, types_[matrix.element].count, matrix.count,
                                         matrix.stride, /*row_major=*/false);
  const Form* rows = Of(transpose, align, is_atomic);
  return rows != nullptr ? Keep({Kind::kRows, rows->type, false, {{rows}}}) : nullptr;
}

bool Forms::AddMember(const Member& member, uint32_t align, uint32_t room, bool is_atomic,
                      std::vector<Member>& members, Form::Part& part) {
  part.member = static_cast<uint32_t>(members.size());
  if (has_layout()) align = AlignAt(align, member.offset);
  const Type type = types_[member.type];
  // These spaces have no packed arrays. They are never written, so no pointer to a vector is
  // needed.
  if (type.kind == TypeKind::kVector && type.align > align &&
      (space_ == Space::kUniform || space_ == Space::kImmediate)) {
    for (uint32_t i = 0; i < type.count; ++i) {
      const std::string name =
          Concat(module_.symbols[member.name], "_", std::string_view("xyzw").substr(i, 1));
      members.push_back(
          {module_.symbols.Intern(name), type.element, member.offset + i * type.stride});
    }
    part.form = Keep({Kind::kSpread, member.type});
    return type.stride <= align;
  }
  part.form = Within(member.type, align, room, is_atomic);
  if (part.form == nullptr) return false;
  if (part.form->kind == Kind::kNothing) return true;
  members.push_back({member.name, part.form->type, member.offset});
  const Type chosen = types_[part.form->type];
  return space_ != Space::kUniform || !chosen.aggregate() ||
         (member.offset % kUniformRow == 0 && RoundUp(chosen.size, kUniformRow) <= room);
}

const Form* Forms::AsStruct(TypeId id, uint32_t align) {
  const Type type = types_[id];
  const Struct old = types_.StructOf(id);
  std::vector<uint32_t> order(old.members.size());
  std::iota(order.begin(), order.end(), 0);
  if (has_layout()) {
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return old.members[i].offset; });
  }

  Form form = {Kind::kStruct, kVoid, false, std::vector<Form::Part>(order.size())};
  std::vector<Member> members;
  bool is_same = true;
  for (uint32_t i = 0; i < order.size(); ++i) {
    const Member& member = old.members[order[i]];
    const uint32_t room =
        i + 1 < order.size() ? old.members[order[i + 1]].offset - member.offset : kAnyRoom;
    Form::Part& part = form.parts[order[i]];
    if (!AddMember(member, align, room, atomics_.contains({id, order[i]}), members, part)) {
      return nullptr;
    }
    is_same &= part.form->kind == Kind::kSame && order[i] == i;
  }
  if (!has_layout()) {
    if (is_same) return Keep({Kind::kSame, id});
    form.type = types_.AddPackedStruct(old.name, members);
    return Keep(std::move(form));
  }
  if (members.empty()) return Keep({Kind::kNothing});

  uint32_t needed = 1;
  for (const Member& member : members) needed = std::max(needed, types_[member.type].align);
  const uint32_t end = members.back().offset + types_[members.back().type].size;
  // Nothing can stand before a struct's first member.
  const bool starts_late = members[0].offset != 0;
  if (is_same && !starts_late && type.align >= needed && align % type.align == 0 &&
      type.size >= end && type.size % type.align == 0) {
    return Keep({Kind::kSame, id});
  }
  if (starts_late) {
    const Scalar filler = members[0].offset % 4 == 0 ? Scalar::kU32 : Scalar::kF16;
    if (ByteSize(filler) > align) return nullptr;
    needed = std::max(needed, ByteSize(filler));
    members.insert(members.begin(), {module_.symbols.InternStable("padding"), ScalarType(filler)});
    for (Form::Part& part : form.parts) ++part.member;
  }
  // Taking a whole row where that is free lets an array of these do without padding.
  if (align % kUniformRow == 0 && type.align == kUniformRow) needed = std::max(needed, kUniformRow);
  form.type =
      types_.AddStruct({old.name, members}, static_cast<uint32_t>(RoundUp(end, needed)), needed);
  return Keep(std::move(form));
}

}  // namespace umber::core
