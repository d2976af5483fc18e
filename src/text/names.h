// Chooses the names in a text writer's output. A declaration keeps its source name where it can,
// and otherwise gets a number: `name_N`. No name ever hides another, so a use of a name can move
// anywhere within its scope.
#ifndef UMBER_TEXT_NAMES_H_
#define UMBER_TEXT_NAMES_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/id_table.h"
#include "base/symbols.h"
#include "text/buffer.h"

namespace umber::text {

// A name is printed as its stem, and then `_number` unless that is zero. A temporary has no stem.
struct Name {
  Name() = default;
  explicit Name(std::string_view stem, uint32_t number = 0)
      : stem(stem.data()), stem_size(static_cast<uint32_t>(stem.size())), number(number) {}

  explicit operator bool() const { return (stem_size | number) != 0; }

  const char* stem = nullptr;
  uint32_t stem_size = 0;
  uint32_t number = 0;
};

inline Buffer& operator<<(Buffer& out, Name name) {
  if (name.stem_size != 0) out << std::string_view(name.stem, name.stem_size);
  return name.number != 0 ? out << '_' << name.number : out;
}

// What a target language makes of a word.
enum class Reservation : uint8_t {
  kNone,
  kPredeclared,  // It is a built-in function or constant. Only a struct's member may have the name.
  kKeyword,      // It is a keyword or a type. Nothing may have the name.
  kUnusable,     // A number after it would not help, as where its prefix is reserved.
};

class Names {
 public:
  using ReservationOf = Reservation (*)(std::string_view word);

  // With `rename_all`, only the entry point keeps its name.
  Names(Symbols& symbols, ReservationOf reservation_of, bool rename_all);

  // The source's names may have letters beyond ASCII.
  void set_allows_unicode(bool allows) { allows_unicode_ = allows; }
  // While this is set, each name but an entry point's is as short as can be.
  void set_shortens(bool shortens) { shortens_ = shortens; }

  // Takes a name at file scope that the caller knows to be free and valid.
  Name AddExactly(Symbol name);
  // These add names at file scope. `fallback` is a literal that replaces an unusable name.
  Name AddEntryPoint(Symbol wanted);
  Name AddGlobal(Symbol wanted, std::string_view fallback);
  Name AddStruct(Symbol wanted);

  void BeginStruct();
  Name AddMember(Symbol wanted);

  void BeginFunction();
  Name AddLocal(Symbol wanted) {
    return wanted == Symbol::kNone ? AddTemporary() : AddNamed(wanted);
  }
  Name AddTemporary() {
    if (shortens_) return AddShortLocal();
    ++temporaries_;
    while (!exact_numbers_.empty() && exact_numbers_.contains(temporaries_)) ++temporaries_;
    return Name({}, temporaries_);
  }
  // EndScope frees the names that were added since the BeginScope that gave `scope`.
  uint32_t BeginScope() const { return static_cast<uint32_t>(locals_.size()); }
  void EndScope(uint32_t scope);

 private:
  enum Flag : uint16_t {
    kExamined = 1 << 0,
    kUnusable = 1 << 1,  // It cannot be used even with a number.
    kKeyword = 1 << 2,
    kPredeclared = 1 << 3,
    kGlobal = 1 << 4,
    kStruct = 1 << 5,
    kLocal = 1 << 6,  // A local that is in scope has it.
    kWasLocal = 1 << 7,
    kMember = 1 << 8,  // A member of the current struct has it.
  };

  // The last number that was tried after a stem in one function or struct. The next search there
  // starts from it, which keeps the total time linear.
  struct Search {
    uint32_t owner = 0;
    uint32_t number = 0;
  };

  struct State {
    uint16_t flags = 0;
    Search in_file;
    Search in_function;
    Search in_struct;
  };

  struct Choice {
    Name name;
    State* state;
  };

  State& StateOf(Symbol symbol);
  uint16_t Examine(std::string_view text) const;
  bool IsUsable(const State& state) const;
  Symbol UsableOr(Symbol wanted, std::string_view fallback);
  Symbol Numbered(Symbol stem, uint32_t number);
  Choice FindFree(Symbol stem, State& of_stem, Search& search, uint32_t owner, uint16_t taken);
  Name AddToFile(Symbol stem, uint16_t flags);
  Name AddNamed(Symbol wanted);
  Choice FindShort(uint32_t& next, uint16_t taken);
  Name AddShortLocal();

  Symbols& symbols_;
  const ReservationOf reservation_of_;
  const bool rename_all_;
  std::set<uint32_t> exact_numbers_;  // Of the names from AddExactly that look like temporaries.
  bool allows_unicode_ = false;
  bool shortens_ = false;
  IdTable<Symbol, State> states_;
  std::vector<State*> locals_;
  std::vector<State*> members_;
  uint32_t struct_number_ = 0;
  uint32_t function_number_ = 0;
  uint32_t temporaries_ = 0;
  // The numbers of the next short names to try.
  uint32_t next_short_global_ = 0;
  uint32_t next_short_member_ = 0;
};

inline std::string ToString(Name name) {
  Buffer text(name.stem_size);
  return std::string((text << name).From(0));
}

// What an entry point is called in the output. It is the first to choose its name.
inline std::string WrittenName(std::string_view entry_point, Names::ReservationOf reservation_of) {
  Symbols symbols;
  Names names(symbols, reservation_of, /*rename_all=*/false);
  return ToString(names.AddEntryPoint(symbols.Intern(entry_point)));
}

}  // namespace umber::text

#endif  // UMBER_TEXT_NAMES_H_
