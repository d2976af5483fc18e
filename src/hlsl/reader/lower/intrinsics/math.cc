// The element-wise functions that are more than one operation.
#include <numbers>

#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

using Values = std::span<const Value>;

// The nearest value of `type` to a number that it may not hold exactly.
Value Rounded(FoldingBuilder& b, TypeId type, double number) {
  return b.Convert(type, b.Number(b.types().WithScalar(type, Scalar::kF64), number));
}

Value MinOrMax(const BuiltinCall& call, Op op, Value x, Value y) {
  const bool is_float = IsFloat(call.b.InfoOf(x).scalar);
  if (is_float && !call.f.program().options.finite_math_only) {
    op = op == Op::kMin ? Op::kMinNumber : Op::kMaxNumber;
  }
  return call.b.Binary(op, x, y);
}

// A normal number's exponent has neither all zeros nor all ones.
Value IsNormal(FoldingBuilder& b, Value x) {
  const bool is_half = b.InfoOf(x).scalar == Scalar::kF16;
  const TypeId bits = b.types().WithScalar(b.TypeOf(x), is_half ? Scalar::kU16 : Scalar::kU32);
  const Value mask = b.Number(bits, is_half ? 0x7c00 : 0x7f800000);
  const Value exponent = b.Binary(Op::kAnd, b.Bitcast(bits, x), mask);
  const Value not_tiny = b.Binary(Op::kNotEqual, exponent, b.Zero(bits));
  return b.Binary(Op::kAnd, not_tiny, b.Binary(Op::kNotEqual, exponent, mask));
}

// Of a scalar or a vector, whose result has this type.
Value LowerRow(const BuiltinCall& call, TypeId type, Values in) {
  FoldingBuilder& b = call.b;
  const Value x = in[0];
  const Scalar scalar = b.InfoOf(x).scalar;
  switch (call.row.action) {
    case Action::kMinOrMax: return MinOrMax(call, call.row.op(), x, in[1]);
    case Action::kMad:
      if (IsFloat(scalar)) return b.Add(Op::kFma, type, in);
      return b.Binary(Op::kAdd, b.Binary(Op::kMul, x, in[1]), in[2]);
    case Action::kSign:
      return b.Convert(type, IsUnsigned(scalar) ? b.Binary(Op::kNotEqual, x, b.Zero(b.TypeOf(x)))
                                                : b.Unary(Op::kSign, x));
    case Action::kReciprocal: return b.Binary(Op::kDiv, b.Number(type, 1), x);
    case Action::kLog10: {
      const Value scale = Rounded(b, type, std::numbers::ln2 / std::numbers::ln10);
      return b.Binary(Op::kMul, b.Unary(Op::kLog2, x), scale);
    }
    case Action::kLdexp: return b.Binary(Op::kMul, x, b.Unary(Op::kExp2, in[1]));
    case Action::kIsFinite:
      return b.Unary(Op::kNot, b.Add(Op::kOr, type,
                                     {b.Add(Op::kIsNan, type, {x}), b.Add(Op::kIsInf, type, {x})}));
    case Action::kIsNormal: return IsNormal(b, x);
    // Vulkan has derivatives only of 32-bit floats.
    case Action::kDerivative:
      return b.Convert(type, b.Unary(call.row.op(), b.ConvertScalars(Scalar::kF32, x)));
    default: UMBER_UNREACHABLE();
  }
}

// frexp or modf, whose second part goes to an argument.
Value Split(const BuiltinCall& call, Op op) {
  const auto result = op == Op::kFrexp ? core::ResultStruct::kFrexp : core::ResultStruct::kModf;
  FoldingBuilder& b = call.b;
  absl::InlinedVector<Value, 4> seconds;
  const Value first = b.ByRows(call.type, {call[0]}, [&](TypeId type, Values in) {
    const Value both = b.Add(op, b.types().Result(result, type, b.module().symbols), in);
    seconds.push_back(b.Convert(type, b.Extract(both, 1)));
    return b.Extract(both, 0);
  });
  call.Write(1, seconds.size() == 1 ? seconds[0] : b.Add(Op::kConstruct, call.type, seconds));
  return first;
}

Value Lit(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const TypeId scalar = b.TypeOf(call[0]);
  const Value zero = b.Zero(scalar);
  const Value one = b.Number(scalar, 1);
  const Value diffuse = MinOrMax(call, Op::kMax, call[0], zero);
  const Value unlit = b.Binary(Op::kLess, MinOrMax(call, Op::kMin, call[0], call[1]), zero);
  const Value specular = b.Select(unlit, zero, b.Binary(Op::kPow, call[1], call[2]));
  return b.Add(Op::kConstruct, call.type, {one, diffuse, specular, one});
}

Value Dst(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const TypeId scalar = b.types()[call.type].element;
  const Value y = b.Add(Op::kMul, scalar, {b.Extract(call[0], 1), b.Extract(call[1], 1)});
  return b.Add(Op::kConstruct, call.type,
               {b.Number(scalar, 1), y, b.Extract(call[0], 2), b.Extract(call[1], 3)});
}

}  // namespace

Value LowerMath(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  switch (call.row.action) {
    case Action::kSinCos: {
      const Value sine = b.ComponentWise(Op::kSin, b.TypeOf(call[0]), {call[0]});
      const Value cosine = b.ComponentWise(Op::kCos, b.TypeOf(call[0]), {call[0]});
      call.Write(1, sine);
      call.Write(2, cosine);
      return {};
    }
    case Action::kSplit: return Split(call, call.row.op());
    case Action::kLit: return Lit(call);
    case Action::kDst: return Dst(call);
    default:
      return b.ByRows(call.type, call.values(),
                      [&](TypeId type, Values in) { return LowerRow(call, type, in); });
  }
}

}  // namespace umber::hlsl::reader
