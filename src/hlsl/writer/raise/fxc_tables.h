// FXC keeps an array variable in temporary registers, of which it has 4,096, but a constant one in
// a buffer. So a large table that is never written is read from its constant, whether the source
// has it in a `let` or in a variable.
//
//   %p = Access @table, %i
//   %x = Load %p             =>   %x = Index array<i32, 4096>(...), %i
#ifndef UMBER_HLSL_WRITER_RAISE_FXC_TABLES_H_
#define UMBER_HLSL_WRITER_RAISE_FXC_TABLES_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

void MakeTablesConstantForFxc(core::PassContext& context);

inline constexpr core::Pass kFxcTables = {
    .name = "FxcTables",
    .triggers = {core::Op::kAccess, core::Op::kIndex},
    .forbids = {core::Op::kAccessGuarded},
    .adds = {core::Trait::kCompositeIndex},
    .run = MakeTablesConstantForFxc,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FXC_TABLES_H_
