#include "hlsl/writer/raise/interlocked.h"

#include "absl/container/inlined_vector.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

using core::Op;
using core::Value;

Value AddInterlocked(core::Builder& b, const core::Instruction& atomic,
                     std::initializer_list<Value> place) {
  // In the order of the core's atomics.
  constexpr Op kInterlocked[] = {
      kInterlockedOr,
      kInterlockedExchange,
      kInterlockedAdd,
      kInterlockedAdd,
      kInterlockedMax,
      kInterlockedMin,
      kInterlockedAnd,
      kInterlockedOr,
      kInterlockedXor,
      kInterlockedExchange,
      kInterlockedCompareExchange,
  };
  static_assert(std::size(kInterlocked) ==
                Index(Op::kAtomicCompareExchange) - Index(Op::kAtomicLoad) + 1);

  const core::TypeId type =
      atomic.op == Op::kAtomicLoad ? atomic.type : b.TypeOf(atomic.stored_value());
  absl::InlinedVector<Value, 4> operands = place;
  operands.insert(operands.end(), atomic.operands.begin() + 1, atomic.operands.end());
  if (atomic.op == Op::kAtomicLoad) operands.push_back(b.Zero(type));
  if (atomic.op == Op::kAtomicSub)
    operands.back() = b.Binary(Op::kSub, b.Zero(type), operands.back());

  const Value old = b.Add(kInterlocked[Index(atomic.op) - Index(Op::kAtomicLoad)], type, operands);
  if (atomic.op != Op::kAtomicCompareExchange) return old;
  return b.Add(Op::kConstruct, atomic.type, {old, b.Binary(Op::kEqual, old, atomic.argument(1))});
}

core::Replacement LowerWorkgroupAtomic(core::Rewriter& b, const core::Instruction& atomic) {
  return AddInterlocked(b, atomic, {atomic.pointer()});
}

}  // namespace umber::hlsl::writer
