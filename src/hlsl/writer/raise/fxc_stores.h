// FXC cannot store through a dynamic index into a vector, a matrix, or an array inside a struct.
// A vector is replaced whole, a matrix gets a branch for each column, and an array is changed in a
// copy. Workgroup memory always gets branches, since other invocations may own the other
// components.
//
//   Store (Access %v, %i), %x   =>   %hit = Equal (Splat %i), vec3<u32>(0u, 1u, 2u)
//                                    Store %v, (Select %hit, (Splat %x), (Load %v))
#ifndef UMBER_HLSL_WRITER_RAISE_FXC_STORES_H_
#define UMBER_HLSL_WRITER_RAISE_FXC_STORES_H_

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

void RewriteStoresForFxc(core::PassContext& context);

inline constexpr core::Pass kFxcStores = {
    .name = "FxcStores",
    .triggers = {core::Op::kAccess},
    .forbids = {core::Op::kAccessGuarded, core::Trait::kPartArgument, core::Trait::kStorageStore},
    .run = RewriteStoresForFxc,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_FXC_STORES_H_
