#include "core/transform/polyfill_tools.h"
#include "glsl/writer/raise/builtin_polyfills.h"

namespace umber::glsl::writer {
namespace {

// A minimum or a maximum that takes the memory to have another sign. It tries until no other
// invocation has come between.
Value CompareAndSwapInLoop(Builder& b, const Instruction& atomic, TypeId held) {
  const Value guess = b.Name(b.Var(held, b.Zero(held)), "guess");
  b.Add(Op::kLoop);
  const Value old = b.Load(guess);
  const Op choice = atomic.op == Op::kAtomicMin ? Op::kMin : Op::kMax;
  const Value chosen = b.Binary(choice, b.Bitcast(atomic.type, old), atomic.stored_value());
  const Value seen = b.Add(kAtomicCompSwap, held, {atomic.pointer(), old, b.Bitcast(held, chosen)});
  b.Add(Op::kWhile, core::kVoid, {b.Binary(Op::kNotEqual, seen, old)});
  b.Store(guess, seen);
  b.Add(Op::kEndLoop);
  return b.Bitcast(atomic.type, b.Load(guess));
}

}  // namespace

Replacement LowerAtomic(Rewriter& b, const Instruction& atomic) {
  const Value pointer = atomic.pointer();
  const TypeId held = ScalarType(b.types()[Pointee(b.TypeOf(pointer))].scalar);
  if (atomic.op == Op::kAtomicLoad) return b.Add(Op::kAtomicOr, held, {pointer, b.Zero(held)});
  const TypeId type = b.TypeOf(atomic.stored_value());
  if (b.types()[type].size != 4) {
    b.context().diagnostics.Error(Span::At(b.location()),
                                  NoEquivalent("an atomic operation of this width", b.options()));
    return kKeep;
  }
  const bool orders = atomic.op == Op::kAtomicMin || atomic.op == Op::kAtomicMax;
  if (type != held && orders) return CompareAndSwapInLoop(b, atomic, held);
  if (type == held && !kAtomics.removes.Has(atomic.op)) return kKeep;

  const Value value = b.Bitcast(held, atomic.stored_value());
  switch (atomic.op) {
    case Op::kAtomicStore: b.Add(Op::kAtomicExchange, held, {pointer, value}); return kDone;
    case Op::kAtomicSub:
      return b.Bitcast(
          type, b.Add(Op::kAtomicAdd, held, {pointer, b.Binary(Op::kSub, b.Zero(held), value)}));
    case Op::kAtomicCompareExchange: {
      const Value old =
          b.Add(kAtomicCompSwap, held, {pointer, b.Bitcast(held, atomic.argument(1)), value});
      return ExchangeResult(b, atomic, b.Bitcast(type, old));
    }
    default: return b.Bitcast(type, b.Add(atomic.op, held, {pointer, value}));
  }
}

}  // namespace umber::glsl::writer
