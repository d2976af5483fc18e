// Interned names: equal text gives an equal Symbol. Symbols are numbered densely from 1.
#ifndef UMBER_BASE_SYMBOLS_H_
#define UMBER_BASE_SYMBOLS_H_

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "base/id.h"
#include "base/intern_index.h"
#include "base/overlay.h"

namespace umber {

enum class Symbol : uint32_t { kNone };

class Symbols {
 public:
  explicit Symbols(const Symbols* frozen = nullptr);

  // Keeps a copy of the text. Empty text gives Symbol::kNone.
  Symbol Intern(std::string_view text);

  // For text that outlives the table: a literal, or part of a source file. It must not be empty.
  Symbol InternStable(std::string_view text);

  // The text stays valid as long as the table.
  std::string_view operator[](Symbol symbol) const { return texts_[Index(symbol)]; }

  uint32_t size() const { return texts_.size(); }
  void Reserve(uint32_t count);

 private:
  OverlayVector<std::string_view> texts_;
  InternIndex index_;
  Arena arena_;
};

}  // namespace umber

#endif  // UMBER_BASE_SYMBOLS_H_
