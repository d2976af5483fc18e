// The names that a function's parameters and statements declare, as the parser meets them.
#ifndef UMBER_WGSL_READER_SYNTAX_SCOPES_H_
#define UMBER_WGSL_READER_SYNTAX_SCOPES_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "base/source.h"
#include "base/symbols.h"

namespace umber::wgsl::reader {

class Scopes {
 public:
  struct Local {
    Symbol name;
    uint32_t number;
    Span span;
    // A `continue` that can reach the current continuing block without passing this declaration.
    SourceOffset skipped_by = kNoOffset;
    uint32_t shadowed = 0;  // The name's entry in `innermost_` before this.
  };

  explicit Scopes(size_t symbol_count) : innermost_(symbol_count) { visible_.reserve(32); }

  void BeginFunction() { declared_ = 0; }

  // Returns what Leave needs.
  uint32_t Enter() { return std::exchange(scope_start_, visible_count()); }
  void Leave(uint32_t outer_start) {
    for (; visible_count() > scope_start_; visible_.pop_back()) {
      innermost_[Index(visible_.back().name)] = visible_.back().shadowed;
    }
    scope_start_ = outer_start;
  }

  const Local* Find(Symbol name) const {
    const uint32_t entry = innermost_[Index(name)];
    return entry != 0 ? &visible_[entry - 1] : nullptr;
  }
  const Local* FindInCurrentScope(Symbol name) const {
    return innermost_[Index(name)] > scope_start_ ? Find(name) : nullptr;
  }

  void Declare(Symbol name, Span span) {
    visible_.push_back({name, declared_++, span, kNoOffset, innermost_[Index(name)]});
    innermost_[Index(name)] = visible_count();
  }

  // Marks the current scope's locals that are declared after a `continue`.
  void MarkSkippedBy(SourceOffset continue_statement) {
    for (uint32_t i = scope_start_; i < visible_count(); ++i) {
      if (visible_[i].span.begin > continue_statement) visible_[i].skipped_by = continue_statement;
    }
  }

 private:
  uint32_t visible_count() const { return static_cast<uint32_t>(visible_.size()); }

  std::vector<Local> visible_;
  std::vector<uint32_t> innermost_;  // By Symbol: a place in `visible_` plus one, or zero.
  uint32_t scope_start_ = 0;
  uint32_t declared_ = 0;
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_SYNTAX_SCOPES_H_
