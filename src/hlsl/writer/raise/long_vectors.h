// Shader model 6.9 has vectors of more than four components. For any earlier target they are split.
#ifndef UMBER_HLSL_WRITER_RAISE_LONG_VECTORS_H_
#define UMBER_HLSL_WRITER_RAISE_LONG_VECTORS_H_

#include "core/transform/split_long_vectors.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {

inline constexpr core::Pass kLongVectors = {
    .name = core::kSplitLongVectors.name,
    .triggers = core::kSplitLongVectors.triggers,
    .adds = core::kSplitLongVectors.adds,
    .run = core::SplitLongVectors,
    .is_enabled =
        [](const core::PassContext& context) {
          return !HasShaderModel(context.options, HlslShaderModel::k6_9);
        },
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_LONG_VECTORS_H_
