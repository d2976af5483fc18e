// Ways to visit or build a composite one part at a time, in code whose size does not grow with an
// array's length.
#ifndef UMBER_CORE_TRANSFORM_BY_PARTS_H_
#define UMBER_CORE_TRANSFORM_BY_PARTS_H_

#include "absl/functional/function_ref.h"
#include "core/ir/builder.h"

namespace umber::core {

// The callbacks get each part's index as a u32: a constant, or the counter of a loop.

// A value of `type` whose parts `make` gives. If that takes a loop, `hint` is its flags.
Value BuildByParts(Builder& b, TypeId type, absl::FunctionRef<Value(Value index)> make,
                   Flags hint = 0);

void ForEachPart(Builder& b, Value composite,
                 absl::FunctionRef<void(Value index, Value part)> visit);

// The part of a value at such an index.
Value PartAt(Builder& b, Value composite, Value index);
TypeId PartTypeAt(const Builder& b, TypeId composite, Value index);

// An Extract that sees through what built the composite.
Value SimplifiedPart(Builder& b, Value composite, uint32_t index);

// The first one, two or three components of a longer vector.
Value FirstComponents(Builder& b, Value vector, uint32_t count);

// The instruction's result, from `op` on each component or column of its operands.
Value ApplyByParts(Builder& b, Op op, const Instruction& instruction);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_BY_PARTS_H_
