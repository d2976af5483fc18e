#include "absl/container/inlined_vector.h"
#include "core/transform/polyfill_tools.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/memory.h"

namespace umber::hlsl::writer {

namespace {

Op InterlockedFor(Op atomic) {
  switch (atomic) {
    case Op::kAtomicAdd:
    case Op::kAtomicSub: return kInterlockedAdd;
    case Op::kAtomicAnd: return kInterlockedAnd;
    case Op::kAtomicCompareExchange: return kInterlockedCompareExchange;
    case Op::kAtomicStore:
    case Op::kAtomicExchange: return kInterlockedExchange;
    case Op::kAtomicMax: return kInterlockedMax;
    case Op::kAtomicMin: return kInterlockedMin;
    case Op::kAtomicLoad:
    case Op::kAtomicOr: return kInterlockedOr;
    case Op::kAtomicXor: return kInterlockedXor;
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace

Value AddInterlocked(Builder& b, const Instruction& atomic, std::initializer_list<Value> place) {
  const TypeId type = atomic.op == Op::kAtomicLoad ? atomic.type : b.TypeOf(atomic.stored_value());
  absl::InlinedVector<Value, 4> operands = place;
  operands.insert(operands.end(), atomic.operands.begin() + 1, atomic.operands.end());
  if (atomic.op == Op::kAtomicLoad) operands.push_back(b.Zero(type));
  if (atomic.op == Op::kAtomicSub)
    operands.back() = b.Binary(Op::kSub, b.Zero(type), operands.back());

  const Value old = b.Add(InterlockedFor(atomic.op), type, operands);
  return atomic.op == Op::kAtomicCompareExchange ? ExchangeResult(b, atomic, old) : old;
}

Replacement LowerWorkgroupAtomic(Rewriter& b, const Instruction& atomic) {
  // In shader model 5.0, FXC refuses an atomic operation on a variable that nothing has assigned.
  if (atomic.op == Op::kAtomicStore && IsForDirect3d11(b.options()) &&
      atomic.stored_value() == b.Zero(b.TypeOf(atomic.stored_value()))) {
    return b.Add(kElementStore, core::kVoid, atomic.operands);
  }
  return AddInterlocked(b, atomic, {atomic.pointer()});
}

}  // namespace umber::hlsl::writer
