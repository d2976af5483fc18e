// Matches a call's argument types against overloads.
#ifndef UMBER_WGSL_READER_BUILTINS_MATCHER_H_
#define UMBER_WGSL_READER_BUILTINS_MATCHER_H_

#include <array>
#include <cstdint>
#include <span>

#include "wgsl/reader/builtins/builtin_table.h"
#include "wgsl/reader/check/expression_builder.h"

namespace umber::wgsl::reader {

// What the arguments so far have settled of one overload's variables.
class Binding {
 public:
  // T may only be one of `allowed`.
  Binding(const core::Types& types, const Overload& overload, ScalarSet allowed)
      : types_(types), overload_(overload), t_(overload.t & allowed) {}

  // Changes nothing if the argument does not fit.
  [[nodiscard]] bool Accept(Pattern pattern, TypeId argument);

  ScalarSet t() const { return t_; }
  uint32_t n() const { return n_; }  // 0 while it is open.

 private:
  bool AcceptNumeric(Pattern pattern, TypeId argument);
  bool AcceptOpaque(Form form, TypeId argument);

  const core::Types& types_;
  const Overload& overload_;
  ScalarSet t_;
  uint32_t n_ = 0;
};

struct Match {
  const Overload* overload = nullptr;  // Null if none fits.
  TypeId result = core::kVoid;
  std::array<TypeId, kMaxBuiltinParameters> parameters = {};  // What each argument converts to.
};

// The first overload that takes the arguments.
Match MatchOverload(core::Module& module, std::span<const Overload> overloads,
                    std::span<const Operand> arguments);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_BUILTINS_MATCHER_H_
