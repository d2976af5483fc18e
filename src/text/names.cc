#include "text/names.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "base/word_reader.h"

namespace umber::text {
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

// What goes before `_N`. C++ and GLSL reserve the names that have two underscores together.
std::string_view BeforeNumber(std::string_view stem) {
  if (stem == "_") return "unnamed";
  return stem.substr(0, stem.size() - (stem.ends_with('_') ? 1 : 0));
}

}  // namespace

Names::Names(Symbols& symbols, ReservationOf reservation_of, bool rename_all)
    : symbols_(symbols), reservation_of_(reservation_of), rename_all_(rename_all) {
  locals_.reserve(64);
  members_.reserve(16);
}

uint16_t Names::Examine(std::string_view text) const {
  // An HLSL source's names include `$Globals` and `operator+`.
  const auto is_plain = [this](uint8_t c) { return kIsPlain[c] || (c >= 0x80 && allows_unicode_); };
  if (text.empty() || text.size() > kLongestStem || text.starts_with("__") ||
      !std::ranges::all_of(text, is_plain)) {
    return kExamined | kUnusable;
  }
  const Reservation reservation = reservation_of_(text);
  if (reservation == Reservation::kUnusable) return kExamined | kUnusable;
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
  char* end = std::ranges::copy(BeforeNumber(symbols_[stem]), text).out;
  *end++ = '_';
  end = std::to_chars(end, std::end(text), number).ptr;
  return symbols_.Intern({text, end});
}

// Finds a name that has none of the `taken` flags: the stem itself, or the stem with a number.
inline Names::Choice Names::FindFree(Symbol stem, State& of_stem, Search& search, uint32_t owner,
                                     uint16_t taken) {
  uint32_t number = 0;
  State* state = &of_stem;
  while ((state->flags & taken) != 0) {
    // A name at file scope stays taken, so every later search can skip its number.
    const bool is_lasting = (state->flags & taken & (kGlobal | kStruct)) != 0;
    if (number != 0 && is_lasting) of_stem.in_file.number = number;
    if (search.owner != owner) search = {owner};
    number = search.number = std::max(search.number, of_stem.in_file.number) + 1;
    state = &StateOf(Numbered(stem, number));
  }
  return {Name(number == 0 ? symbols_[stem] : BeforeNumber(symbols_[stem]), number), state};
}

Name Names::AddToFile(Symbol stem, uint16_t flags) {
  State& of_stem = StateOf(stem);
  const auto [name, state] =
      FindFree(stem, of_stem, of_stem.in_file, 0, kKeyword | kPredeclared | kGlobal | kWasLocal);
  state->flags |= flags;
  return name;
}

// Counts through the words of letters alone, shortest first.
Names::Choice Names::FindShort(uint32_t& next, uint16_t taken) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  while (true) {
    std::string text;
    for (size_t rest = ++next; rest != 0; rest = (rest - 1) / kLetters.size()) {
      text += kLetters[(rest - 1) % kLetters.size()];
    }
    const Symbol symbol = symbols_.Intern(text);
    State& state = StateOf(symbol);
    if ((state.flags & (taken | kUnusable | kKeyword | kPredeclared)) == 0)
      return {Name(symbols_[symbol]), &state};
  }
}

// Each function starts after the names at file scope, so that it need not pass over them again.
Name Names::AddShortLocal() {
  temporaries_ = std::max(temporaries_, next_short_global_);
  const auto [name, state] = FindShort(temporaries_, kGlobal);
  state->flags |= kWasLocal;
  return name;
}

Name Names::AddExactly(Symbol name) {
  const std::string_view text = symbols_[name];
  if (uint32_t number = 0; LooksLikeTemporary(text)) {
    std::from_chars(text.data() + 1, text.data() + text.size(), number);
    exact_numbers_.insert(number);
  }
  StateOf(name).flags |= kGlobal;
  return Name(text);
}

Name Names::AddEntryPoint(Symbol wanted) {
  const bool is_usable = (StateOf(wanted).flags & kUnusable) == 0;
  return AddToFile(is_usable ? wanted : symbols_.InternStable("main"), kGlobal);
}

Name Names::AddGlobal(Symbol wanted, std::string_view fallback) {
  if (!shortens_) return AddToFile(UsableOr(wanted, fallback), kGlobal);
  const auto [name, state] = FindShort(next_short_global_, kGlobal | kWasLocal);
  state->flags |= kGlobal;
  return name;
}

Name Names::AddStruct(Symbol wanted) {
  if (shortens_) return AddGlobal(wanted, {});
  return AddToFile(UsableOr(wanted, "Struct"), kGlobal | kStruct);
}

void Names::BeginStruct() {
  ++struct_number_;
  next_short_member_ = 0;
  for (State* member : members_) member->flags &= ~kMember;
  members_.clear();
}

Name Names::AddMember(Symbol wanted) {
  if (shortens_) return FindShort(next_short_member_, kStruct).name;
  const Symbol stem = UsableOr(wanted, "member");
  State& of_stem = StateOf(stem);
  const auto [name, state] =
      FindFree(stem, of_stem, of_stem.in_struct, struct_number_, kKeyword | kStruct | kMember);
  state->flags |= kMember;
  members_.push_back(state);
  return name;
}

void Names::BeginFunction() {
  ++function_number_;
  temporaries_ = 0;
}

Name Names::AddNamed(Symbol wanted) {
  State& stem = StateOf(wanted);
  if (!IsUsable(stem) || shortens_) return AddTemporary();
  const auto [name, state] = FindFree(wanted, stem, stem.in_function, function_number_,
                                      kKeyword | kPredeclared | kGlobal | kLocal);
  state->flags |= kLocal | kWasLocal;
  locals_.push_back(state);
  return name;
}

void Names::EndScope(uint32_t scope) {
  for (; locals_.size() > scope; locals_.pop_back()) locals_.back()->flags &= ~kLocal;
}

}  // namespace umber::text
