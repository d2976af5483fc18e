// Chooses the names in HLSL output. A declaration keeps its source name where it can, and is
// otherwise `name_N`. No name ever hides another, so a use may move within its scope.
#ifndef UMBER_HLSL_WRITER_NAMES_H_
#define UMBER_HLSL_WRITER_NAMES_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/id_table.h"
#include "base/symbols.h"
#include "hlsl/writer/text_buffer.h"

namespace umber::hlsl::writer {

// `stem`, then `_number` unless that is zero. A temporary has no stem.
struct Name {
  Name() = default;
  explicit Name(std::string_view stem, uint32_t number = 0)
      : stem(stem.data()), stem_size(static_cast<uint32_t>(stem.size())), number(number) {}

  explicit operator bool() const { return (stem_size | number) != 0; }

  const char* stem = nullptr;
  uint32_t stem_size = 0;
  uint32_t number = 0;
};

inline TextBuffer& operator<<(TextBuffer& out, Name name) {
  if (name.stem_size != 0) out << std::string_view(name.stem, name.stem_size);
  return name.number != 0 ? out << '_' << name.number : out;
}

class Names {
 public:
  Names(Symbols& symbols, bool rename_all);

  // At file scope. `fallback` is a literal that stands in for a name that cannot be used.
  Name AddEntryPoint(Symbol wanted);
  Name AddGlobal(Symbol wanted, std::string_view fallback);
  Name AddStruct(Symbol wanted);

  void BeginStruct() { ++struct_number_; }
  Name AddMember(Symbol wanted);

  void BeginFunction();
  Name AddLocal(Symbol wanted) {
    return wanted == Symbol::kNone ? AddTemporary() : AddNamed(wanted);
  }
  Name AddTemporary() { return Name({}, ++temporaries_); }
  // EndScope frees the names that were added since the BeginScope that gave `scope`.
  uint32_t BeginScope() const { return static_cast<uint32_t>(locals_.size()); }
  void EndScope(uint32_t scope);

 private:
  enum Flag : uint8_t {
    kExamined = 1 << 0,
    kUnusable = 1 << 1,  // Not even with a number.
    kKeyword = 1 << 2,
    kPredeclared = 1 << 3,
    kGlobal = 1 << 4,
    kStruct = 1 << 5,
    kLocal = 1 << 6,  // Is in scope.
    kWasLocal = 1 << 7,
  };

  struct State {
    uint8_t flags = 0;
    // The last numbers tried after this stem, which keep the search for a free name linear.
    uint32_t global_number = 0;
    uint32_t local_number = 0;   // In `function`.
    uint32_t member_number = 0;  // In `last_struct`.
    uint32_t function = 0;
    uint32_t last_struct = 0;  // The last in which a member took this name, or tried to.
  };

  State& StateOf(Symbol symbol);
  static uint8_t Examine(std::string_view text);
  bool IsUsable(const State& state) const;
  Symbol UsableOr(Symbol wanted, std::string_view fallback);
  Symbol Numbered(Symbol stem, uint32_t number);
  Name AddToFile(Symbol stem, uint8_t flags);
  Name AddNamed(Symbol wanted);

  Symbols& symbols_;
  const bool rename_all_;
  IdTable<Symbol, State> states_;
  std::vector<State*> locals_;
  uint32_t struct_number_ = 0;
  uint32_t function_number_ = 0;
  uint32_t temporaries_ = 0;
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_NAMES_H_
