// Structs and their layout.
#include <algorithm>

#include "base/concat.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/check/type_rules.h"
#include "wgsl/reader/limits.h"

namespace umber::wgsl::reader {
namespace {

// Members from this position on are found by hashing.
constexpr uint32_t kSearchedMembers = 16;

}  // namespace

uint64_t Checker::MemberHash(uint32_t first_member, Symbol name) const {
  return HashMix(member_index_.seed(), uint64_t{first_member} << 32 | Index(name));
}

// `first_member` is where the struct's members start in `members_`, if it has that many.
std::optional<uint32_t> Checker::FindMember(std::span<const core::Member> members,
                                            uint32_t first_member, Symbol name) const {
  const uint32_t searched = std::min(static_cast<uint32_t>(members.size()), kSearchedMembers);
  for (uint32_t i = 0; i < searched; ++i) {
    if (members[i].name == name) return i;
  }
  const uint32_t found = member_index_.Find(MemberHash(first_member, name), [&](uint32_t i) {
    return i - first_member < members.size() && members_[i].name == name;
  });
  return found != InternIndex::kAbsent ? std::optional(found - first_member) : std::nullopt;
}

std::optional<uint32_t> Checker::FindMember(TypeId type, Symbol name) const {
  const core::Struct declaration = types().StructOf(type);
  const bool is_declared = declaration.result == core::ResultStruct::kNone;
  return FindMember(declaration.members, is_declared ? first_members_[types()[type].detail] : 0,
                    name);
}

// Empty for any type but a struct that the source declares.
std::span<const IoDeclaration> Checker::MembersOf(TypeId id) const {
  const Type type = types()[id];
  if (type.kind != TypeKind::kStruct) return {};
  return std::span(members_).subspan(first_members_[type.detail], type.count);
}

void Checker::CheckStructMember(const Node& node) {
  const Attributes attributes = TakeAttributes();
  const Item type = Pop();
  if (layout_.empty()) {
    struct_ = {.first_member = static_cast<uint32_t>(members_.size())};
    layout_.reserve(kSearchedMembers);
    if (members_.empty()) members_.reserve(kSearchedMembers);
  } else if (types()[layout_.back().type].Has(core::kRuntimeSized)) {
    diagnostics_.Error(members_.back().span, "only the last member can be a runtime-sized array");
    struct_.failed = true;
  }
  if (const std::optional<uint32_t> earlier =
          FindMember(layout_, struct_.first_member, node.symbol())) {
    diagnostics_.Error(node.span, Concat("there is already a member '", Text(node.symbol()), "'"))
        .Note(members_[struct_.first_member + *earlier].span, "it is declared here");
  } else if (layout_.size() >= kSearchedMembers) {
    member_index_.Insert(MemberHash(struct_.first_member, node.symbol()),
                         static_cast<uint32_t>(members_.size()));
  }

  IoDeclaration& member = members_.emplace_back(attributes.io);
  member.name = node.symbol();
  member.type = type.type;
  member.span = node.span;
  layout_.push_back({node.symbol()});
  const bool valid = !type.failed() && !attributes.failed &&
                     CheckMember(builder_, type.type, type.span) &&
                     LayOutMember(member, attributes) && CheckIoAttributes(builder_, member);
  struct_.failed |= !valid;
}

bool Checker::LayOutMember(const IoDeclaration& member, const Attributes& attributes) {
  const Type type = types()[member.type];
  const uint32_t align = attributes.Has(AttributeKind::kAlign) ? attributes.align : type.align;
  const uint32_t size = attributes.Has(AttributeKind::kSize) ? attributes.size : type.size;
  std::string complaint;
  if (align < type.align) {
    complaint = Concat("needs an alignment of at least ", type.align, ", not ", align);
  } else if (attributes.Has(AttributeKind::kSize) && type.Has(core::kRuntimeSized)) {
    complaint = "has no fixed size for '@size' to pad";
  } else if (size < type.size) {
    complaint = Concat("needs a size of at least ", type.size, ", not ", size);
  }
  if (!complaint.empty()) {
    return builder_.Refuse(member.span, Concat(Quote(member.type), " ", complaint));
  }

  const uint64_t offset = core::RoundUp(struct_.end, align);
  layout_.back() = {member.name, member.type, static_cast<uint32_t>(offset)};
  struct_.end = offset + size;
  struct_.align = std::max(struct_.align, align);
  struct_.depth = std::max(struct_.depth, type.depth + 1);
  return true;
}

void Checker::CheckStruct(const Node& node) {
  const uint64_t size = core::RoundUp(struct_.end, struct_.align);
  Item item;
  if (layout_.size() > kMaxStructMembers) {
    diagnostics_.Error(node.span,
                       Concat("a struct can have at most ", kMaxStructMembers, " members"));
  } else if (!struct_.failed && CheckExtent(builder_, size, struct_.depth, node.span) &&
             CheckStructIo(builder_, std::span(members_).subspan(struct_.first_member))) {
    const TypeId type =
        types().AddStruct({node.symbol(), layout_}, static_cast<uint32_t>(size), struct_.align);
    first_members_.resize(types()[type].detail + 1);
    first_members_.back() = struct_.first_member;
    item = TypeItem(type, node.span);
  }
  layout_.clear();
  Declare(node, item);
}

}  // namespace umber::wgsl::reader
