// Shorthand for the rules that write a built-in function in terms of simpler operations.
#ifndef UMBER_CORE_TRANSFORM_POLYFILL_TOOLS_H_
#define UMBER_CORE_TRANSFORM_POLYFILL_TOOLS_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "core/pass/rewriter.h"

namespace umber::core {

// The type that has a value's shape and another scalar.
inline TypeId ShapedLike(Builder& b, Value value, Scalar scalar) {
  return b.types().WithScalar(b.TypeOf(value), scalar);
}

// Adds an operation whose right side is a number in each component.
inline Value WithNumber(Builder& b, Op op, Value lhs, double number) {
  const bool shifts = op == Op::kShl || op == Op::kShr;
  return b.Binary(op, lhs,
                  b.Number(shifts ? ShapedLike(b, lhs, Scalar::kU32) : b.TypeOf(lhs), number));
}

// What a Dot gives, of scalars or vectors.
inline Value SumOfProducts(Builder& b, const Instruction& dot) {
  const Value products = b.Binary(Op::kMul, dot.lhs(), dot.rhs());
  if (b.TypeOf(products) == dot.type) return products;
  Value sum = b.Extract(products, 0);
  for (uint32_t i = 1; i < b.types()[b.TypeOf(products)].count; ++i) {
    sum = b.Binary(Op::kAdd, sum, b.Extract(products, i));
  }
  return sum;
}

// A negative number's leading bit is its first zero, which this makes its first one.
inline Value InvertIfNegative(Builder& b, Value x) {
  const Scalar scalar = b.types()[b.TypeOf(x)].scalar;
  if (!IsSigned(scalar)) return x;
  return b.Binary(Op::kXor, x, WithNumber(b, Op::kShr, x, BitWidth(scalar) - 1));
}

// A geometric function of scalars, as one of vectors whose second components are zero.
inline Value InPlane(Builder& b, const Instruction& call) {
  const TypeId plane = VectorType(b.types()[call.type].scalar, 2);
  Value operands[3];
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const bool is_ratio = call.op == Op::kRefract && i == 2;
    operands[i] = is_ratio ? call.operands[i]
                           : b.Add(Op::kConstruct, plane, {call.operands[i], b.Zero(call.type)});
  }
  return b.Extract(b.Add(call.op, plane, std::span(operands, call.operands.size())), 0);
}

// What SubgroupCountBits or its exclusive form gives.
inline Value CountTrue(Builder& b, const Instruction& call) {
  const Op sum = call.op == Op::kSubgroupCountBits ? Op::kSubgroupAdd : Op::kSubgroupExclusiveAdd;
  return b.Unary(sum, b.Convert(kU32, call.operand()));
}

// What an AtomicCompareExchange that cannot fail spuriously gives, if it found `old`.
inline Value ExchangeResult(Builder& b, const Instruction& atomic, Value old) {
  return b.Add(Op::kConstruct, atomic.type, {old, b.Binary(Op::kEqual, old, atomic.argument(1))});
}

// The components of a vector that share one word equally, lowest first.
struct PackedFields {
  uint32_t count;
  uint32_t bits = 32 / count;

  TypeId Type(Scalar scalar) const { return VectorType(scalar, count); }
  uint32_t Largest(bool is_signed) const { return (1U << (bits - is_signed)) - 1; }

  // Gives, for each component, the number of bits below it or above it.
  Value Distances(Builder& b, bool above) const {
    std::array<ConstId, 4> distances;
    for (uint32_t i = 0; i < count; ++i) {
      distances[i] = b.constants().U32(bits * (above ? count - 1 - i : i));
    }
    return b.constants().Composite(Type(Scalar::kU32), std::span(distances).first(count));
  }

  // The uints must fit their fields.
  Value Join(Builder& b, Value uints) const {
    const Value placed = b.Binary(Op::kShl, uints, Distances(b, false));
    Value word = b.Extract(placed, 0);
    for (uint32_t i = 1; i < count; ++i) word = b.Binary(Op::kOr, word, b.Extract(placed, i));
    return word;
  }

  Value Split(Builder& b, Value word, Scalar integer) const {
    const Value top = b.Binary(Op::kShl, b.Splat(Type(Scalar::kU32), word), Distances(b, true));
    return WithNumber(b, Op::kShr, b.Bitcast(Type(integer), top), 32 - bits);
  }
};

// Calls the one helper of this name for the call's types, whose body `expand` builds.
inline Value CallHelper(Rewriter& b, const Instruction& call, std::string_view name,
                        Value (*expand)(Builder&, const Instruction&)) {
  const FunctionId helper =
      b.context().Helper({name, call.type, b.TypeOf(call.operand())}, call.type, [&](Builder& in) {
        Value parameters[4];
        for (size_t i = 0; i < call.operands.size(); ++i) {
          parameters[i] = in.Param(b.TypeOf(call.operands[i]));
        }
        in.Return(expand(in, {call.op, 0, call.type, std::span(parameters, call.operands.size())}));
      });
  return b.Call(helper, call.operands);
}

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_POLYFILL_TOOLS_H_
