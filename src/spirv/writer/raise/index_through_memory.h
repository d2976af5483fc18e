// SPIR-V picks an element of an array or matrix value only by a literal, so a value with any other
// index is stored once, where it is defined. A constant gets a private variable.
//
//   %a = Call @f              %a = Call @f
//   ...                       %v = Var %a
//   %x = Index %a, %i   =>    ...
//                             %x = Load (Access %v, %i)
#ifndef UMBER_SPIRV_WRITER_RAISE_INDEX_THROUGH_MEMORY_H_
#define UMBER_SPIRV_WRITER_RAISE_INDEX_THROUGH_MEMORY_H_

#include "core/pass/pipeline.h"
#include "spirv/writer/common_names.h"

namespace umber::spirv::writer {

void IndexThroughMemory(core::PassContext& context);

inline constexpr core::Pass kIndexThroughMemory = {
    .name = "IndexThroughMemory",
    .triggers = {core::Trait::kCompositeIndex},
    .forbids = {Op::kIndexGuarded},
    .removes = {core::Trait::kCompositeIndex},
    .run = IndexThroughMemory,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_INDEX_THROUGH_MEMORY_H_
