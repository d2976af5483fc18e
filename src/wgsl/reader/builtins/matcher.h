// Matches a call's argument types against overloads.
#ifndef UMBER_WGSL_READER_BUILTINS_MATCHER_H_
#define UMBER_WGSL_READER_BUILTINS_MATCHER_H_

#include <array>
#include <cstdint>
#include <span>

#include "core/ir/module.h"
#include "wgsl/reader/builtins/signature.h"

namespace umber::wgsl::reader::matcher {

using core::kScalarCount;
using core::kVoid;
using core::Module;
using core::TypeId;
using core::Types;

// A language's implicit conversions between scalars.
struct Conversions {
  // What each scalar converts to, itself included.
  std::array<ScalarSet, kScalarCount> targets;
  // Where several would do, the first of these is chosen.
  std::span<const Scalar> preference;

  // kNone if there is no candidate.
  Scalar Best(ScalarSet candidates) const;
};

// What the arguments so far have settled of one overload's variables.
class Binding {
 public:
  // T may only be one of `allowed`.
  Binding(const Types& types, const Conversions& conversions, const Overload& overload,
          ScalarSet allowed)
      : types_(types), conversions_(conversions), overload_(overload), t_(overload.t & allowed) {}

  // Changes nothing if the argument does not fit.
  [[nodiscard]] bool Accept(Pattern pattern, TypeId argument);

  ScalarSet t() const { return t_; }
  uint32_t n() const { return n_; }  // 0 while it is open.

 private:
  bool AcceptNumeric(Pattern pattern, TypeId argument);
  bool AcceptOpaque(Form form, TypeId argument);

  const Types& types_;
  const Conversions& conversions_;
  const Overload& overload_;
  ScalarSet t_;
  uint32_t n_ = 0;
};

struct Match {
  const Overload* overload = nullptr;  // Null if none fits.
  TypeId result = kVoid;
  std::array<TypeId, kMaxParameters> parameters = {};  // What each argument converts to.
};

// The first overload that takes the arguments, with a T that is one of `allowed`.
Match MatchOverload(Module& module, const Conversions& conversions,
                    std::span<const Overload> overloads, std::span<const TypeId> arguments,
                    ScalarSet allowed);

}  // namespace umber::wgsl::reader::matcher

#endif  // UMBER_WGSL_READER_BUILTINS_MATCHER_H_
