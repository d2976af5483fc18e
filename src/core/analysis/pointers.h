// Where pointers and handles come from.
#ifndef UMBER_CORE_ANALYSIS_POINTERS_H_
#define UMBER_CORE_ANALYSIS_POINTERS_H_

#include "core/ir/function.h"

namespace umber::core {

// What a chain of accesses starts from: a Var, a parameter, a global, or what opens a buffer.
inline Value RootOf(const Body& body, Value pointer) {
  while (pointer.is_local() && (body.op(pointer.local()) == Op::kAccess ||
                                body.op(pointer.local()) == Op::kAccessGuarded)) {
    pointer = body[pointer.local()].base();
  }
  return pointer;
}

// The Var that a pointer leads into, or absent.
inline Value LocalVariableOf(const Body& body, Value pointer) {
  const Value root = RootOf(body, pointer);
  return root.is_local() && body.op(root.local()) == Op::kVar ? root : Value();
}

// The global that a handle was loaded from, or that a pointer leads into, even through a buffer's
// handle. Absent if there is none.
inline Value GlobalOf(const Body& body, Value value) {
  constexpr Features kSteps = {Op::kLoad, Op::kLet, Op::kBufferContents, Op::kBufferCounter};
  for (value = RootOf(body, value); value.is_local() && kSteps.Has(body.op(value.local()));) {
    value = RootOf(body, body[value.local()].operand());
  }
  return value.is_global() ? value : Value();
}

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_POINTERS_H_
