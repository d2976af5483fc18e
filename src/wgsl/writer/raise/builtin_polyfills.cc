#include "wgsl/writer/raise/builtin_polyfills.h"

#include "core/ir/simplify.h"
#include "core/transform/pass_tools.h"
#include "core/transform/polyfill_tools.h"
#include "core/transform/polyfills.h"
#include "core/transform/stage_values.h"
#include "wgsl/writer/refusal.h"

namespace umber::wgsl::writer {
namespace {

// A compiler may assume that no float is a NaN or an infinity, so this looks at the bits.
Value ClassifyFloat(Builder& b, const Instruction& call) {
  const Value single = b.Convert(ShapedLike(b, call.operand(), Scalar::kF32), call.operand());
  const Value bits = b.Bitcast(ShapedLike(b, single, Scalar::kU32), single);
  const Value magnitude = WithNumber(b, Op::kAnd, bits, 0x7fffffff);
  return WithNumber(b, call.op == Op::kIsNan ? Op::kGreater : Op::kEqual, magnitude, 0x7f800000);
}

// Each of WGSL's barriers waits, and orders one kind of memory.
void AddBarriers(Builder& b, uint32_t flags) {
  const core::Module& module = b.module();
  const bool orders_device = (flags & core::kBarrierDeviceMemory) != 0;
  const bool has_images = AnyGlobal(module, [&](const core::Global& global) {
    const core::Type type = module.types[Pointee(global.type)];
    return type.kind == TypeKind::kTexture && type.texture().access == core::Access::kReadWrite;
  });
  if (orders_device) b.Add(Op::kStorageBarrier);
  if (orders_device && has_images) b.Add(Op::kTextureBarrier);
  if (!orders_device || (flags & core::kBarrierWorkgroupMemory) != 0) b.Add(Op::kWorkgroupBarrier);
}

// Retries an exchange until it succeeds, or finds another value than a guess that it insists on.
// `wanted` gives the new value for an old one. Returns the last value that was seen.
Value ExchangeInLoop(Builder& b, Value pointer, Value guess, absl::FunctionRef<Value(Value)> wanted,
                     bool insists_on_guess) {
  const TypeId type = b.TypeOf(guess);
  const TypeId result =
      b.types().Result(core::ResultStruct::kCompareExchange, type, b.module().symbols);
  const Value seen = b.Name(b.Var(type, guess), "seen");
  b.Add(Op::kLoop);
  const Value expected = insists_on_guess ? guess : b.Load(seen);
  const Value attempt = b.Name(
      b.Add(Op::kAtomicCompareExchange, result, {pointer, expected, wanted(expected)}), "attempt");
  b.Store(seen, b.Extract(attempt, 0));
  Value is_done = b.Extract(attempt, 1);
  if (insists_on_guess) {
    const Value differs = b.Binary(Op::kNotEqual, b.Extract(attempt, 0), guess);
    is_done = b.Binary(Op::kOr, is_done, differs);
  }
  b.If(is_done);
  b.Add(Op::kBreak);
  b.EndIf();
  b.Add(Op::kEndLoop);
  return b.Load(seen);
}

// WGSL's operations have the type of their atomic, and its compare-exchange may fail for no reason.
Replacement FitAtomic(Rewriter& b, const Instruction& atomic) {
  const Value pointer = atomic.pointer();
  const core::Type target = b.types()[Pointee(b.TypeOf(pointer))];
  if (b.module().original().follows_webgpu_rules || atomic.operands.size() == 1) return kKeep;
  const TypeId given = b.TypeOf(atomic.argument(1));
  if (b.types()[given].size != 4) {
    Refuse(b.context().diagnostics, Span::At(b.location()),
           {"an atomic operation that is not of 32 bits", "use a 'uint' or an 'int'"});
    return kKeep;
  }
  const TypeId type = target.element;
  if (target.kind != TypeKind::kAtomic) return kKeep;
  if (given == type && atomic.op != Op::kAtomicCompareExchange) return kKeep;

  const Value operand = b.Bitcast(type, atomic.argument(1));
  if (atomic.op == Op::kAtomicCompareExchange) {
    const Value stored = b.Bitcast(type, atomic.argument(2));
    const Value old = ExchangeInLoop(
        b, pointer, operand, [&](Value) { return stored; }, true);
    return b.Add(Op::kConstruct, atomic.type,
                 {b.Bitcast(given, old), b.Binary(Op::kEqual, old, operand)});
  }
  if (atomic.op != Op::kAtomicMin && atomic.op != Op::kAtomicMax) {
    return b.Bitcast(given, b.Add(atomic.op, type, {pointer, operand}));
  }
  const auto extreme = [&](Value old) {
    const Op op = atomic.op == Op::kAtomicMin ? Op::kMin : Op::kMax;
    return b.Bitcast(type, b.Binary(op, b.Bitcast(given, old), atomic.argument(1)));
  };
  return b.Bitcast(
      given, ExchangeInLoop(b, pointer, b.Add(Op::kAtomicLoad, type, {pointer}), extreme, false));
}

// WGSL moves no bools between invocations, and broadcasts only from a constant one.
Replacement FitSubgroupCall(Builder& b, const Instruction& call) {
  constexpr core::Features kVotes = {Op::kSubgroupAll, Op::kSubgroupAny, Op::kSubgroupElect};
  if (kVotes.Has(call.op) || Is(call.op, core::ops::kPartitioned)) return kKeep;
  const bool broadcasts = call.op == Op::kSubgroupBroadcast || call.op == Op::kQuadBroadcast;
  const bool has_other = call.operands.size() == 2;
  const uint64_t limit = call.op == Op::kQuadBroadcast ? 4 : 128;
  const bool is_constant = has_other && call.rhs().is_constant();
  const bool is_too_far = is_constant && b.constants()[call.rhs().constant()].bits >= limit;
  const bool shuffles = broadcasts && (!is_constant || is_too_far);
  if (b.types()[call.type].scalar != Scalar::kBool && !shuffles && !is_too_far) return kKeep;

  Value operands[2] = {call.operand()};
  if (b.types()[call.type].scalar == Scalar::kBool) {
    operands[0] = b.Convert(ShapedLike(b, operands[0], Scalar::kU32), operands[0]);
  }
  if (has_other) operands[1] = is_too_far ? b.Unary(Op::kLet, call.rhs()) : call.rhs();
  if (shuffles && call.op == Op::kQuadBroadcast) {
    const Value own = AddBuiltinInput(b, Builtin::kSubgroupInvocationId);
    const Value first = WithNumber(b, Op::kAnd, own, ~uint32_t{3});
    operands[1] = b.Binary(Op::kAdd, first, b.AsUnsigned(operands[1]));
  }
  return b.Convert(call.type,
                   b.Add(shuffles ? Op::kSubgroupShuffle : call.op, b.TypeOf(operands[0]),
                         std::span(operands, call.operands.size())));
}

Replacement FitDerivative(Rewriter& b, const Instruction& call) {
  if (b.module().entry_points[0].stage != core::Stage::kFragment &&
      !b.module().original().follows_webgpu_rules) {
    Refuse(b.context().diagnostics, Span::At(b.location()),
           {"a derivative outside a pixel shader", "subtract what 'QuadReadAcrossX' gives"});
  }
  const TypeId single = b.types().WithScalar(call.type, Scalar::kF32);
  if (single == call.type) return kKeep;
  return b.Convert(call.type, b.Unary(call.op, b.Convert(single, call.operand())));
}

}  // namespace

Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call) {
  const core::Type type = b.types()[call.type];
  switch (call.op) {
    case Op::kExtract: {
      // No expression builds the result of a compare-exchange, so its uses take the parts.
      const std::optional<Instruction> whole = b.Match(call.base(), Op::kConstruct);
      const Value part = whole && !IsFixed(whole->type) ? Simplify(b, call) : Value();
      return part ? part : kKeep;
    }
    case Op::kIsNan:
    case Op::kIsInf: return ClassifyFloat(b, call);
    case Op::kBarrier:
      if (b.module().entry_points[0].stage != core::Stage::kCompute) {
        Refuse(b.context().diagnostics, Span::At(b.location()),
               {"a barrier outside a compute shader", "use atomic operations"});
      }
      AddBarriers(b, call.operand().literal());
      return kDone;
    case Op::kNegate:
      return IsUnsigned(type.scalar) ? b.Binary(Op::kSub, b.Zero(call.type), call.operand())
                                     : kKeep;
    case Op::kMatrixConvert:
      if (IsFloat(type.scalar) && IsFloat(b.types()[b.TypeOf(call.operand())].scalar)) return kKeep;
      return Polyfill(b, call);
    case Op::kNormalize:
    case Op::kReflect:
    case Op::kRefract:
    case Op::kFaceForward: return type.count == 1 ? InPlane(b, call) : kKeep;
    case Op::kSubgroupCountBits:
    case Op::kSubgroupExclusiveCountBits: return CountTrue(b, call);
    case Op::kSubgroupAllEqual: {
      const bool is_bool = b.TypeOf(call.operand()) == core::kBool;
      const Value own = is_bool ? b.Convert(kU32, call.operand()) : call.operand();
      return b.Unary(Op::kSubgroupAll,
                     b.Binary(Op::kEqual, own, b.Unary(Op::kSubgroupBroadcastFirst, own)));
    }
    default:
      if (IsAtomicOp(call.op)) return FitAtomic(b, call);
      return IsDerivative(call.op) ? FitDerivative(b, call) : FitSubgroupCall(b, call);
  }
}

}  // namespace umber::wgsl::writer
