// FXC refuses `continue` in a switch, and miscompiles a switch that has only a default.
#ifndef UMBER_HLSL_WRITER_RAISE_FXC_SWITCHES_H_
#define UMBER_HLSL_WRITER_RAISE_FXC_SWITCHES_H_

#include "core/transform/rewrite_switches.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

inline constexpr core::Pass kFxcSwitches = {
    .name = "FxcSwitches",
    .triggers = {core::Op::kSwitch},
    .forbids = {core::Op::kLoopGuarded},
    .run =
        [](core::PassContext& context) {
          if (IsForFxc(context.options)) RewriteSwitches(context, core::LoneCase::kBecomesLoop);
        },
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FXC_SWITCHES_H_
