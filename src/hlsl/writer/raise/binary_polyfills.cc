#include "hlsl/writer/raise/binary_polyfills.h"

namespace umber::hlsl::writer {

using core::Op;

core::Replacement PolyfillBinary(core::Rewriter& b, const core::Instruction& remainder) {
  const core::Scalar scalar = b.types()[remainder.type].scalar;
  if (IsUnsigned(scalar) || b.module().from_hlsl()) return core::kKeep;
  core::Value quotient = b.AddAs(Op::kDiv, remainder);
  if (IsFloat(scalar)) quotient = b.Unary(Op::kTrunc, quotient);
  return b.Binary(Op::kSub, remainder.lhs(), b.Binary(Op::kMul, remainder.rhs(), quotient));
}

}  // namespace umber::hlsl::writer
