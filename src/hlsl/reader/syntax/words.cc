#include "hlsl/reader/syntax/words.h"

#include <string_view>

namespace umber::hlsl {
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
    {"center", Keyword::kSoftModifier, kNoEffect},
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
    {"inline", Keyword::kModifier, kNoEffect},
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
    {"shared", Keyword::kSoftModifier, kNoEffect},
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
}

Modifiers Words::ModifiersOf(Symbol symbol) const {
  return kRows[words_[Index(symbol)].row].modifiers;
}

// Most names have one role wherever they are declared, and then need no search.
uint8_t Words::Find(Symbol owner, const Word& word) const {
  constexpr int kMaxSearched = 256;
  uint8_t roles = 0;
  uint32_t next = word.anywhere == kValueRole || word.anywhere == kTypeRole ? 0 : word.last_member;
  for (int i = 0; i < kMaxSearched && next != 0; ++i, next = members_[next - 1].previous) {
    if (members_[next - 1].owner == owner) roles |= members_[next - 1].roles;
  }
  // A variable or function hides a type of its name.
  return (roles & kValueRole) != 0 ? roles & ~kTypeRole : roles;
}

uint8_t Words::RolesIn(Symbol owner, Symbol symbol) const {
  const Word& word = words_[Index(symbol)];
  const uint8_t roles = Find(owner, word);
  return roles != 0 ? roles : word.anywhere;
}

uint8_t Words::Roles(Symbol symbol) const {
  const Word& word = words_[Index(symbol)];
  if (word.local != 0) return word.local;
  for (size_t i = owners_.size(); i-- != 0;) {
    if (const uint8_t roles = Find(owners_[i], word)) return roles;
  }
  return word.anywhere;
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
  members_.push_back({owners_.back(), roles, word.last_member});
  word.last_member = static_cast<uint32_t>(members_.size());
}

void Words::CloseScope(size_t mark) {
  for (; hidden_.size() > mark; hidden_.pop_back()) {
    words_[Index(hidden_.back().symbol)].local = hidden_.back().roles;
  }
}

}  // namespace umber::hlsl
