#include "core/transform/legalize/facts.h"

#include <algorithm>
#include <iterator>

#include "absl/container/inlined_vector.h"

namespace umber::core {
namespace {

// Nothing is kept of the parts of a longer array of numbers.
constexpr uint32_t kMaxNumberParts = 1024;
// Of one global. Beyond this many, a use indexes it and does not branch.
constexpr uint32_t kMaxListedElements = 16;
// Looking at a part costs this fraction of adding an instruction.
constexpr uint32_t kPartsPerUnit = 16;

}  // namespace

Fact Facts::Intern(Entry entry) {
  uint64_t hash = HashMix(index_.seed(), Index(entry.type));
  for (const Fact part : entry.parts) hash = HashMix(hash, Index(part));
  for (const Source source : entry.sources) {
    hash = HashMix(hash, uint64_t{Index(source.global)} << 32 | source.index);
  }
  const uint32_t known = index_.Find(hash, [&](uint32_t id) {
    const Entry& other = entries_[id];
    return other.type == entry.type && other.may_be_unset == entry.may_be_unset &&
           std::ranges::equal(other.parts, entry.parts) &&
           std::ranges::equal(other.sources, entry.sources);
  });
  if (known != InternIndex::kAbsent) return Fact{known};
  const auto id = static_cast<uint32_t>(entries_.size());
  index_.Insert(hash, id);
  entry.sources = arena_.Copy(entry.sources);
  entry.parts = arena_.Copy(entry.parts);
  entry.has_any_index =
      std::ranges::count(entry.sources, kAnyIndex, &Source::index) != 0 ||
      std::ranges::any_of(entry.parts, [&](Fact part) { return EntryOf(part).has_any_index; });
  entry.materialized = {};
  entry.scattered = Fact::kNothing;
  entries_.push_back(entry);
  return Fact{id};
}

Fact Facts::Of(TypeId type, Source first) {
  const bool is_view = module_.types[type].kind == TypeKind::kArray;
  if (is_view && first.index >= kAnyIndex) return AnyOf(type, first.global);
  return Intern(
      {is_view ? Kind::kView : Kind::kResource, first.index < kAnyIndex, type, {&first, 1}});
}

Fact Facts::OfParts(TypeId type, std::span<const Fact> parts) {
  if (std::ranges::all_of(parts, [](Fact part) { return part == Fact::kNothing; })) {
    return Fact::kNothing;
  }
  if (std::ranges::all_of(parts, [](Fact part) { return AsConstant(part).has_value(); })) {
    absl::InlinedVector<ConstId, 8> constants;
    for (const Fact part : parts) constants.push_back(*AsConstant(part));
    return Of(module_.constants.Composite(type, constants));
  }
  const bool exact = std::ranges::all_of(parts, [&](Fact part) { return IsExact(part); });
  return Intern({Kind::kParts, exact, type, {}, parts});
}

template <typename Make>
Fact Facts::Build(TypeId type, Make make) {
  const uint32_t count = module_.types[type].count;
  if (count > kMaxNumberParts && !HasResources(type)) return Fact::kNothing;
  if (!Spend(count / kPartsPerUnit + (module_.types[type].depth > 4))) return Fact::kNothing;
  absl::InlinedVector<Fact, 16> parts(count);
  for (uint32_t i = 0; i < count; ++i) parts[i] = make(i);
  return OfParts(type, parts);
}

Fact Facts::AnyOf(TypeId type, GlobalId global) {
  const Fact element = Of(module_.types[type].element, {global, kAnyIndex});
  return Build(type, [&](uint32_t) { return element; });
}

uint32_t Facts::ResourceCount(TypeId type) const {
  uint32_t count = 1;
  for (; module_.types[type].kind == TypeKind::kArray; type = module_.types[type].element) {
    count *= module_.types[type].count;
  }
  return count;
}

Fact Facts::Part(Fact whole, uint32_t index) {
  if (const std::optional<ConstId> constant = AsConstant(whole)) {
    const uint32_t count = module_.types[module_.constants.TypeOf(*constant)].count;
    if (index == kAnyIndex) return Fact::kNothing;
    return Of(module_.constants.Element(*constant, std::min(index, count - 1)));
  }
  const Entry entry = EntryOf(whole);
  if (entry.kind == Kind::kView) {
    const TypeId element = module_.types[entry.type].element;
    const Source first = entry.sources[0];
    if (index != kAnyIndex) index = first.index + index * ResourceCount(element);
    return Of(element, {first.global, index});
  }
  if (entry.parts.empty()) return Fact::kNothing;
  if (index != kAnyIndex) return entry.parts[std::min<size_t>(index, entry.parts.size() - 1)];
  Fact any = entry.parts[0];
  if (!Spend(entry.parts.size() / kPartsPerUnit)) return any;
  for (const Fact part : entry.parts.subspan(1)) any = Join(any, part, /*in_array=*/true);
  return Scatter(any);
}

Fact Facts::WithPart(Fact whole, TypeId type, std::span<const uint32_t> path, Fact part) {
  if (path.empty()) return part;
  if (whole == Fact::kNothing && part == Fact::kNothing) return whole;
  const auto updated = [&](uint32_t i) {
    return WithPart(Part(whole, i), module_.types.Part(type, i), path.subspan(1), part);
  };
  if (path[0] == kAnyIndex) {
    return Build(type,
                 [&](uint32_t i) { return Join(Part(whole, i), updated(i), /*in_array=*/true); });
  }
  const Fact changed = updated(path[0]);
  if (changed == Part(whole, path[0])) return whole;
  return Build(type, [&](uint32_t i) { return i == path[0] ? changed : Part(whole, i); });
}

Fact Facts::JoinResources(Entry a, const Entry& b) {
  absl::InlinedVector<Source, 8> all;
  std::ranges::set_union(a.sources, b.sources, std::back_inserter(all));
  if (!Spend(all.size() / kPartsPerUnit)) return Fact::kNothing;
  absl::InlinedVector<Source, 8> kept;
  for (auto first = all.begin(); first != all.end();) {
    const GlobalId global = first->global;
    const auto end = std::find_if(first, all.end(), [&](Source s) { return s.global != global; });
    const bool has_unknown = std::prev(end)->index >= kAnyIndex;
    if (static_cast<size_t>(end - first) > (has_unknown ? 1 : kMaxListedElements)) {
      kept.push_back({global, kScatteredIndex});
    } else {
      kept.insert(kept.end(), first, end);
    }
    first = end;
  }
  a.sources = kept;
  a.exact &= kept.size() == 1 && b.exact;
  a.may_be_unset |= b.may_be_unset;
  return Intern(a);
}

Fact Facts::Scatter(Fact fact) {
  Entry entry = EntryOf(fact);
  if (!entry.has_any_index) return fact;
  if (entry.scattered != Fact::kNothing) return entry.scattered;
  absl::InlinedVector<Source, 8> sources(entry.sources.begin(), entry.sources.end());
  for (Source& source : sources) {
    if (source.index == kAnyIndex) source.index = kScatteredIndex;
  }
  entry.sources = sources;
  const Fact result = entry.kind == Kind::kParts
                          ? Build(entry.type, [&](uint32_t i) { return Scatter(entry.parts[i]); })
                          : Intern(entry);
  return entries_[Index(fact)].scattered = result;
}

Fact Facts::Join(Fact a, Fact b, bool in_array) {
  if (a == b) return a;
  if (a == Fact::kNothing) std::swap(a, b);
  const std::optional<ConstId> constant = AsConstant(a);
  Entry entry = EntryOf(a);
  const TypeId type = constant ? module_.constants.TypeOf(*constant) : entry.type;
  if (b == Fact::kNothing && entry.kind == Kind::kResource && !in_array) {
    entry.may_be_unset = true;
    return Intern(entry);
  }
  if (b == Fact::kNothing && entry.kind != Kind::kParts) return constant ? b : a;
  if (entry.kind == Kind::kResource) return JoinResources(entry, EntryOf(b));
  const Type info = module_.types[type];
  if (info.kind == TypeKind::kScalar) return Fact::kNothing;
  if (info.kind == TypeKind::kArray && info.count == 0) {
    context_.diagnostics.Error(
        Span::At(location),
        "choosing between unbounded arrays of resources at run time is not implemented");
    return a;
  }
  return Build(type, [&](uint32_t i) {
    const Fact first = Part(a, i);
    return Join(first, Part(b, i), in_array || info.kind == TypeKind::kArray);
  });
}

ConstId Facts::Materialize(Fact fact) {
  if (const std::optional<ConstId> constant = AsConstant(fact)) return *constant;
  const Entry entry = EntryOf(fact);
  if (entry.materialized) return entry.materialized.constant();
  Constants& constants = module_.constants;
  const TypeId type = WithTags(entry.type);
  const uint32_t count = module_.types[type].count;
  absl::InlinedVector<ConstId, 8> parts;
  if (entry.kind == Kind::kResource) {
    parts = {constants.U32(Index(entry.sources[0].global)), constants.U32(entry.sources[0].index)};
  } else {
    if (!Spend(count)) return constants.Zero(type);
    for (uint32_t i = 0; i < count; ++i) {
      const Fact part = Part(fact, i);
      if (!IsExact(part)) return constants.Zero(type);  // The budget has run out.
      parts.push_back(Materialize(part));
    }
  }
  const ConstId result = constants.Composite(type, parts);
  entries_[Index(fact)].materialized = result;
  return result;
}

TypeId Facts::WithTags(TypeId type) {
  if (!HasResources(type) || SpaceOf(type) == Space::kHandle) return type;
  if (IsPointer(type)) return WithPointee(type, WithTags(Pointee(type)));
  Types& types = module_.types;
  const Type info = types[type];
  if (!info.aggregate()) return kTag;
  if (with_tags_.size() <= Index(type)) with_tags_.resize(types.size());
  if (with_tags_[Index(type)] != kVoid) return with_tags_[Index(type)];

  TypeId result = kVoid;
  if (info.kind == TypeKind::kArray) {
    // An unbounded array is only ever known as a view, so its tags are never read.
    result = types.Array(WithTags(info.element), std::max(info.count, 1U), /*stride=*/0);
  } else {
    const Struct original = types.StructOf(type);
    std::vector<Member> members(original.members.begin(), original.members.end());
    for (Member& member : members) member.type = WithTags(member.type);
    result = types.AddStruct({original.name, members}, /*size=*/0, /*align=*/0);
  }
  return with_tags_[Index(type)] = result;
}

}  // namespace umber::core
