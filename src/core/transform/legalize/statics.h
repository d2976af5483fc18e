// The private variables that hold resources. Legalize follows them all as one variable, whose type
// is a tree of structs with a leaf for each. Facts share their unchanged parts, so what a call
// knows of the statics is one fact, and a write costs the depth of the tree.
#ifndef UMBER_CORE_TRANSFORM_LEGALIZE_STATICS_H_
#define UMBER_CORE_TRANSFORM_LEGALIZE_STATICS_H_

#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/transform/legalize/facts.h"

namespace umber::core {

// A followed variable's slot, and then the indices of a part of it.
using VariablePart = absl::InlinedVector<uint32_t, 8>;

class Statics {
 public:
  // In a function that uses statics, they are the first variable.
  static constexpr uint32_t kSlot = 0;

  // Gives each of the variables its type with tags.
  Statics(Module& module, Facts& facts);

  TypeId type() const { return type_; }
  bool Contains(GlobalId global) const;
  VariablePart Locate(GlobalId global) const;

 private:
  std::vector<GlobalId> globals_;  // In order.
  TypeId type_ = kVoid;
  uint32_t levels_ = 0;
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_LEGALIZE_STATICS_H_
