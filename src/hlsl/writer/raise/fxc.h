// The passes that avoid what FXC refuses or miscompiles.
#ifndef UMBER_HLSL_WRITER_RAISE_FXC_H_
#define UMBER_HLSL_WRITER_RAISE_FXC_H_

#include "core/pass/pipeline.h"
#include "core/transform/switches.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

inline bool TargetsFxc(const core::PassContext& context) { return IsForFxc(context.options); }

// FXC folds `trunc` of a constant through an integer, which turns 6e9 into -2147483648.
//
//   %y = Trunc %x   =>   %y = Select (Less %x, 0f), (Ceil %x), (Floor %x)
inline Replacement TruncateBySign(Rewriter& b, const Instruction& trunc) {
  const Value x = trunc.operand();
  return b.Add(
      Op::kSelect, trunc.type,
      {b.Binary(Op::kLess, x, b.Zero(trunc.type)), b.Unary(Op::kCeil, x), b.Unary(Op::kFloor, x)});
}

inline constexpr core::Pass kFxcTrunc = {
    .name = "FxcTrunc",
    .triggers = {Op::kTrunc},
    .forbids = {Op::kModf},
    .rule = TruncateBySign,
    .is_enabled = TargetsFxc,
};

// FXC keeps an array variable in temporary registers, of which it has 4,096, but a constant one in
// a buffer. So a large table that is never written is read from its constant, whether the source
// has it in a `let` or in a variable.
//
//   %p = Access @table, %i
//   %x = Load %p             =>   %x = Index array<i32, 4096>(...), %i
void MakeTablesConstant(core::PassContext& context);

inline constexpr core::Pass kFxcTables = {
    .name = "FxcTables",
    .triggers = {Op::kAccess, Op::kIndex},
    .forbids = {Op::kAccessGuarded},
    .adds = {core::Trait::kCompositeIndex},
    .run = MakeTablesConstant,
    .is_enabled = TargetsFxc,
};

// FXC tries to unroll a loop that takes a gradient and may run a varying number of times, and fails
// if it cannot. So each loop that takes one, itself or through a call, is marked `[loop]`.
//
//   Loop                      Loop [prefer_branch]
//     %d = Dpdx %x       =>     %d = Dpdx %x
void KeepGradientLoops(core::PassContext& context);

inline constexpr core::Pass kFxcLoops = {
    .name = "FxcLoops",
    .triggers = {Op::kLoop},
    .forbids = {Op::kLoopGuarded},
    .run = KeepGradientLoops,
    .is_enabled = TargetsFxc,
};

// FXC cannot store through a dynamic index into a vector, a matrix, or an array inside a struct.
// A vector is replaced whole, a matrix gets a branch for each column, and an array is changed in a
// copy. Workgroup memory always gets branches, since other invocations may own the other
// components.
//
//   Store (Access %v, %i), %x   =>   %hit = Equal (Splat %i), vec3<u32>(0u, 1u, 2u)
//                                    Store %v, (Select %hit, (Splat %x), (Load %v))
void RewriteIndexedStores(core::PassContext& context);

inline constexpr core::Pass kFxcStores = {
    .name = "FxcStores",
    .triggers = {Op::kAccess},
    .forbids = {Op::kAccessGuarded, core::Trait::kPartArgument, core::Trait::kStorageStore},
    .run = RewriteIndexedStores,
    .is_enabled = TargetsFxc,
};

// FXC refuses `continue` in a switch, and miscompiles a switch that has only a default.
inline constexpr core::Pass kFxcSwitches = {
    .name = "FxcSwitches",
    .triggers = {Op::kSwitch},
    .forbids = {Op::kLoopGuarded},
    .run =
        [](core::PassContext& context) { RewriteSwitches(context, core::LoneCase::kBecomesLoop); },
    .is_enabled = TargetsFxc,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FXC_H_
