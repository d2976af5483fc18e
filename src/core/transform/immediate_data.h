// Moves the shader's immediate data into the main block of the embedder's constants, as words.
// Direct3D cannot index root constants at run time, so such an index picks from a loaded value.
//
//   %p = Access @data, 1u, %i        %v = Bitcast (Load (Access @constants, 1u))
//   %x = Load %p                =>   %x = Index %v, %i
#ifndef UMBER_CORE_TRANSFORM_IMMEDIATE_DATA_H_
#define UMBER_CORE_TRANSFORM_IMMEDIATE_DATA_H_

#include "core/pass/pipeline.h"
#include "core/transform/byte_address.h"
#include "core/transform/embedder_constants.h"

namespace umber::core {

void MoveImmediateData(PassContext& context);

inline constexpr Pass kImmediateData = {
    .name = "ImmediateData",
    .forbids = kForbiddenWhenAddressing,
    .adds = {Trait::kCompositeIndex},
    .run = MoveImmediateData,
    .is_enabled = HasMainBlock,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_IMMEDIATE_DATA_H_
