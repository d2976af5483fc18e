#include "hlsl/writer/names.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/word_reader.h"
#include "hlsl/writer/reserved_words.h"

namespace umber::hlsl::writer {
namespace {

// A name can be printed more often than the source wrote it, so its size has a limit.
constexpr size_t kLongestStem = 200;
constexpr size_t kLongestSuffix = 11;

constexpr std::array<bool, 256> kIsPlain = [] {
  std::array<bool, 256> plain = {};
  for (char c = 0; c < 127; ++c) plain[c] = IsInWord(c);
  return plain;
}();

bool LooksLikeTemporary(std::string_view text) {
  return text[0] == '_' && text.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

}  // namespace

Names::Names(Symbols& symbols, bool rename_all) : symbols_(symbols), rename_all_(rename_all) {
  locals_.reserve(64);
}

uint8_t Names::Examine(std::string_view text) {
  // An HLSL source's names include `$Globals` and `operator+`.
  const auto is_plain = [](char c) { return kIsPlain[static_cast<uint8_t>(c)]; };
  if (text.empty() || text.size() > kLongestStem || text.starts_with("__") ||
      !std::ranges::all_of(text, is_plain)) {
    return kExamined | kUnusable;
  }
  const Reservation reservation = ReservationOf(text);
  if (reservation == Reservation::kKeyword) return kExamined | kKeyword;
  const bool is_taken = reservation == Reservation::kPredeclared || LooksLikeTemporary(text);
  return is_taken ? kExamined | kPredeclared : kExamined;
}

inline Names::State& Names::StateOf(Symbol symbol) {
  State& state = states_[symbol];
  if (state.flags == 0) state.flags = Examine(symbols_[symbol]);
  return state;
}

inline bool Names::IsUsable(const State& state) const {
  return !rename_all_ && (state.flags & kUnusable) == 0;
}

Symbol Names::UsableOr(Symbol wanted, std::string_view fallback) {
  return IsUsable(StateOf(wanted)) ? wanted : symbols_.InternStable(fallback);
}

Symbol Names::Numbered(Symbol stem, uint32_t number) {
  char text[kLongestStem + kLongestSuffix];
  char* end = std::ranges::copy(symbols_[stem], text).out;
  *end++ = '_';
  end = std::to_chars(end, std::end(text), number).ptr;
  return symbols_.Intern({text, end});
}

Name Names::AddToFile(Symbol stem, uint8_t flags) {
  constexpr uint8_t kTaken = kKeyword | kPredeclared | kGlobal | kWasLocal;
  State& counts = StateOf(stem);
  State* state = &counts;
  uint32_t number = 0;
  while ((state->flags & kTaken) != 0) {
    number = ++counts.global_number;
    state = &StateOf(Numbered(stem, number));
  }
  state->flags |= flags;
  return Name(symbols_[stem], number);
}

Name Names::AddEntryPoint(Symbol wanted) {
  const bool is_usable = (StateOf(wanted).flags & kUnusable) == 0;
  return AddToFile(is_usable ? wanted : symbols_.InternStable("main"), kGlobal);
}

Name Names::AddGlobal(Symbol wanted, std::string_view fallback) {
  return AddToFile(UsableOr(wanted, fallback), kGlobal);
}

Name Names::AddStruct(Symbol wanted) {
  return AddToFile(UsableOr(wanted, "Struct"), kGlobal | kStruct);
}

Name Names::AddMember(Symbol wanted) {
  const Symbol stem = UsableOr(wanted, "member");
  State& counts = StateOf(stem);
  if (counts.last_struct != struct_number_) counts.member_number = 0;
  uint32_t number = 0;
  for (State* state = &counts;; state = &StateOf(Numbered(stem, number))) {
    const bool is_free =
        (state->flags & (kKeyword | kStruct)) == 0 && state->last_struct != struct_number_;
    state->last_struct = struct_number_;
    if (is_free) return Name(symbols_[stem], number);
    const bool is_type = (state->flags & kStruct) != 0;
    if (number != 0 && is_type) counts.global_number = number;
    number = counts.member_number = std::max(counts.member_number, counts.global_number) + 1;
  }
}

void Names::BeginFunction() {
  ++function_number_;
  temporaries_ = 0;
}

Name Names::AddNamed(Symbol wanted) {
  State& stem = StateOf(wanted);
  if (!IsUsable(stem)) return AddTemporary();
  constexpr uint8_t kTaken = kKeyword | kPredeclared | kGlobal | kLocal;
  uint32_t number = 0;
  State* state = &stem;
  while ((state->flags & kTaken) != 0) {
    if (number != 0 && (state->flags & kGlobal) != 0) stem.global_number = number;
    if (stem.function != function_number_) stem.local_number = 0;
    stem.function = function_number_;
    number = stem.local_number = std::max(stem.local_number, stem.global_number) + 1;
    state = &StateOf(Numbered(wanted, number));
  }
  state->flags |= kLocal | kWasLocal;
  locals_.push_back(state);
  return Name(symbols_[wanted], number);
}

void Names::EndScope(uint32_t scope) {
  for (; locals_.size() > scope; locals_.pop_back()) locals_.back()->flags &= ~kLocal;
}

}  // namespace umber::hlsl::writer
