// Reads uniform and immediate data from rows of four uints, since a `cbuffer` packs its members
// differently from WGSL.
//
//   %p = Access @lights, %i, 1u        %row = Add (Mul %i, 2u), 1u
//   %color = Load %p              =>   %color = ConstantLoad @lights, %row, 0
#ifndef UMBER_HLSL_WRITER_RAISE_DECOMPOSE_UNIFORM_ACCESS_H_
#define UMBER_HLSL_WRITER_RAISE_DECOMPOSE_UNIFORM_ACCESS_H_

#include "core/pass/pipeline.h"
#include "hlsl/writer/raise/buffer_address.h"

namespace umber::hlsl::writer {

core::Replacement DecomposeUniformAccess(core::Rewriter& b, const core::Instruction& load);

inline constexpr core::Pass kDecomposeUniformAccess = {
    .name = "DecomposeUniformAccess",
    .triggers = {core::Op::kLoad},
    .forbids = kForbiddenWhenAddressing,
    .rule = DecomposeUniformAccess,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_DECOMPOSE_UNIFORM_ACCESS_H_
