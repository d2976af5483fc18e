// Keeps the operations on packed bytes that the shader model has an intrinsic for, and writes out
// the others. HLSL's own unsigned clamp takes signed numbers, so it is never used.
//
//   %word = Pack4xU8Clamp %x   =>   %word = Pack4xU8 (Min %x, 255u)
#ifndef UMBER_HLSL_WRITER_RAISE_PACKED_INTRINSICS_H_
#define UMBER_HLSL_WRITER_RAISE_PACKED_INTRINSICS_H_

#include <string_view>

#include "core/pass/pipeline.h"

namespace umber::hlsl::writer {

struct PackedIntrinsic {
  core::Op op;
  HlslShaderModel since;
  std::string_view before;  // What is printed around the operands.
  std::string_view after;
};

// Null for an operation that has none.
const PackedIntrinsic* FindPackedIntrinsic(core::Op op);

core::Replacement FitPackedOperation(core::Rewriter& b, const core::Instruction& call);

inline constexpr core::Features kPackedIntrinsicOps = [] {
  using enum core::Op;
  return core::Features{kDot4I8Packed, kDot4U8Packed, kPack4xI8,  kPack4xI8Clamp,
                        kPack4xU8,     kUnpack4xI8,   kUnpack4xU8};
}();

inline constexpr core::Pass kPackedIntrinsics = {
    .name = "PackedIntrinsics",
    .triggers = kPackedIntrinsicOps | core::Features{core::Op::kPack4xU8Clamp},
    .removes = {core::Op::kPack4xU8Clamp},
    .rule = FitPackedOperation,
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_RAISE_PACKED_INTRINSICS_H_
