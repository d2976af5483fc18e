#include "hlsl/reader/syntax/words.h"

#include <string_view>

namespace umber::hlsl::reader {
namespace {

struct Row {
  std::string_view text;
  Keyword keyword;
  Modifiers modifiers = 0;
};

constexpr Row kRows[] = {
    {"_Static_assert", Keyword::kAssert},
    {"__decltype", Keyword::kDecltype},
    {"auto", Keyword::kAuto},
    {"break", Keyword::kBreak},
    {"case", Keyword::kCase},
    {"cbuffer", Keyword::kCbuffer},
    {"center", Keyword::kSoftModifier, kLinear},
    {"centroid", Keyword::kSoftModifier, kCentroid},
    {"class", Keyword::kClass},
    {"column_major", Keyword::kModifier, kColumnMajor},
    {"const", Keyword::kModifier, kConst},
    {"constexpr", Keyword::kSoftModifier, kConst},
    {"continue", Keyword::kContinue},
    {"decltype", Keyword::kDecltype},
    {"default", Keyword::kDefault},
    {"discard", Keyword::kDiscard},
    {"do", Keyword::kDo},
    {"else", Keyword::kElse},
    {"enum", Keyword::kEnum},
    {"export", Keyword::kModifier, kExport},
    {"extern", Keyword::kModifier, kExtern},
    {"false", Keyword::kFalse},
    {"for", Keyword::kFor},
    {"globallycoherent", Keyword::kSoftModifier, kGloballyCoherent},
    {"goto", Keyword::kReserved},
    {"groupshared", Keyword::kModifier, kGroupShared},
    {"if", Keyword::kIf},
    {"in", Keyword::kModifier, kIn},
    {"indices", Keyword::kSoftModifier, kIndices},
    {"inline", Keyword::kModifier, kInline},
    {"inout", Keyword::kModifier, kIn | kOut},
    {"interface", Keyword::kClass},
    {"line", Keyword::kSoftModifier, kLine},
    {"lineadj", Keyword::kSoftModifier, kLineAdjacency},
    {"linear", Keyword::kSoftModifier, kLinear},
    {"namespace", Keyword::kNamespace},
    {"nointerpolation", Keyword::kModifier, kNoInterpolation},
    {"noperspective", Keyword::kModifier, kNoPerspective},
    {"operator", Keyword::kOperator},
    {"out", Keyword::kModifier, kOut},
    {"payload", Keyword::kSoftModifier, kPayload},
    {"point", Keyword::kSoftModifier, kPoint},
    {"precise", Keyword::kSoftModifier, kPrecise},
    {"primitives", Keyword::kSoftModifier, kPrimitives},
    {"reordercoherent", Keyword::kSoftModifier, kReorderCoherent},
    {"return", Keyword::kReturn},
    {"row_major", Keyword::kModifier, kRowMajor},
    {"sample", Keyword::kSoftModifier, kSample},
    {"shared", Keyword::kSoftModifier, kExtern},
    {"sizeof", Keyword::kSizeOf},
    {"snorm", Keyword::kModifier, kSnorm},
    {"static", Keyword::kModifier, kStatic},
    {"static_assert", Keyword::kAssert},
    {"struct", Keyword::kClass},
    {"switch", Keyword::kSwitch},
    {"tbuffer", Keyword::kTbuffer},
    {"template", Keyword::kTemplate},
    {"this", Keyword::kThis},
    {"triangle", Keyword::kSoftModifier, kTriangle},
    {"triangleadj", Keyword::kSoftModifier, kTriangleAdjacency},
    {"true", Keyword::kTrue},
    {"typedef", Keyword::kTypedef},
    {"typename", Keyword::kTypename},
    {"uniform", Keyword::kModifier, kUniform},
    {"union", Keyword::kReserved},
    {"unorm", Keyword::kModifier, kUnorm},
    {"unsigned", Keyword::kUnsigned},
    {"using", Keyword::kUsing},
    {"vertices", Keyword::kSoftModifier, kVertices},
    {"virtual", Keyword::kReserved},
    {"volatile", Keyword::kModifier, kVolatile},
    {"while", Keyword::kWhile},
};

constexpr std::string_view kMethodTemplates[] = {"Load", "Store"};

}  // namespace

Words::Words(Symbols& symbols) {
  words_.resize(symbols.size() + std::size(kRows) + std::size(kMethodTemplates));
  for (const Row& row : kRows) {
    words_[Index(symbols.InternStable(row.text))] = {row.keyword,
                                                     static_cast<uint8_t>(&row - kRows)};
  }
  for (const std::string_view name : kMethodTemplates) {
    words_[Index(symbols.InternStable(name))].anywhere = kValueRole | kTemplateRole;
  }
  Enter(Symbol::kNone);
}

Modifiers Words::ModifiersOf(Symbol symbol) const {
  return kRows[words_[Index(symbol)].row].modifiers;
}

// The roles under the owner of the highest rank above 0, or else those anywhere.
template <typename Rank>
uint8_t Words::Find(const Word& word, Rank rank) const {
  constexpr int kMaxSearched = 256;
  // Most names have one role wherever they are declared, and then need no search.
  if (word.anywhere == kValueRole || word.anywhere == kTypeRole) return word.anywhere;
  uint8_t roles = 0;
  uint32_t highest = 1;
  uint32_t next = word.last_member;
  for (int i = 0; i < kMaxSearched && next != 0; ++i, next = members_[next - 1].previous) {
    const Member& member = members_[next - 1];
    const uint32_t own = rank(member.owner);
    if (own < highest) continue;
    roles = own == highest ? roles | member.roles : member.roles;
    highest = own;
  }
  if (roles == 0) return word.anywhere;
  // A variable or function hides a type of its name.
  return (roles & kValueRole) != 0 ? roles & ~kTypeRole : roles;
}

uint8_t Words::RolesIn(Symbol owner, Symbol symbol) const {
  return Find(words_[Index(symbol)], [&](Symbol other) { return other == owner ? 1U : 0U; });
}

uint8_t Words::Roles(Symbol symbol) const {
  const Word& word = words_[Index(symbol)];
  if (word.local != 0) return word.local;
  return Find(word, [&](Symbol owner) { return words_[Index(owner)].depth; });
}

void Words::Enter(Symbol owner) {
  uint32_t& depth = words_[Index(owner)].depth;
  owners_.push_back({owner, depth});
  depth = static_cast<uint32_t>(owners_.size());
}

void Words::Leave(size_t count) {
  for (; count != 0; --count, owners_.pop_back()) {
    words_[Index(owners_.back().symbol)].depth = owners_.back().outer_depth;
  }
}

void Words::Declare(Symbol symbol, uint8_t roles, bool local) {
  if (Index(symbol) >= words_.size()) words_.resize(Index(symbol) + 1);
  Word& word = words_[Index(symbol)];
  if (local || word.local != 0) {
    hidden_.push_back({symbol, word.local});
    word.local = local ? roles : 0;
  }
  if (local) return;
  word.anywhere |= roles;
  members_.push_back({owners_.back().symbol, roles, word.last_member});
  word.last_member = static_cast<uint32_t>(members_.size());
}

void Words::CloseScope(size_t mark) {
  for (; hidden_.size() > mark; hidden_.pop_back()) {
    words_[Index(hidden_.back().symbol)].local = hidden_.back().roles;
  }
}

}  // namespace umber::hlsl::reader
