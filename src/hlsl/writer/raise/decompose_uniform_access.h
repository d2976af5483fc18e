// Reads uniform variables from rows of four uints, since a `cbuffer` cannot have
// every layout. A buffer that is reached through a handle keeps its type.
//
//   %p = Access @lights, %i, 1u        %row = Add (Mul %i, 2u), 1u
//   %color = Load %p              =>   %color = ConstantLoad @lights, %row, 0
#ifndef UMBER_HLSL_WRITER_RAISE_DECOMPOSE_UNIFORM_ACCESS_H_
#define UMBER_HLSL_WRITER_RAISE_DECOMPOSE_UNIFORM_ACCESS_H_

#include "core/pass/pipeline.h"
#include "core/transform/byte_address.h"

namespace umber::hlsl::writer {

core::Replacement DecomposeUniformAccess(core::Rewriter& b, const core::Instruction& load);

inline constexpr core::Pass kDecomposeUniformAccess = {
    .name = "DecomposeUniformAccess",
    .triggers = {core::Op::kLoad},
    .forbids = core::kForbiddenWhenAddressing,
    .rule = DecomposeUniformAccess,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_DECOMPOSE_UNIFORM_ACCESS_H_
