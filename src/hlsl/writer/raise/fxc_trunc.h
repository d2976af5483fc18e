// FXC folds `trunc` of a constant through an integer, which turns 6e9 into -2147483648.
//
//   %y = Trunc %x   =>   %y = Select (Less %x, 0f), (Ceil %x), (Floor %x)
#ifndef UMBER_HLSL_WRITER_RAISE_FXC_TRUNC_H_
#define UMBER_HLSL_WRITER_RAISE_FXC_TRUNC_H_

#include "core/pass/pipeline.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

inline core::Replacement TruncateBySign(core::Rewriter& b, const core::Instruction& trunc) {
  if (!IsForFxc(b.options())) return core::kKeep;
  const core::Value x = trunc.operand();
  return b.Add(core::Op::kSelect, trunc.type,
               {b.Binary(core::Op::kLess, x, b.Zero(trunc.type)), b.Unary(core::Op::kCeil, x),
                b.Unary(core::Op::kFloor, x)});
}

inline constexpr core::Pass kFxcTrunc = {
    .name = "FxcTrunc",
    .triggers = {core::Op::kTrunc},
    .forbids = {core::Op::kModf},
    .rule = TruncateBySign,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FXC_TRUNC_H_
