// Writes out the functions that Metal lacks, has for only some types, or leaves undefined where the
// IR does not.
//
//   %n = FirstLeadingBit %x   =>   %n = Sub 31u, (CountLeadingZeros %x)
//   %y = Clamp %i, %a, %b     =>   %y = Min (Max %i, %a), %b
#ifndef UMBER_MSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
#define UMBER_MSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_

#include "core/pass/pipeline.h"
#include "msl/writer/dialect.h"

namespace umber::msl::writer {

Replacement PolyfillBuiltin(Rewriter& b, const Instruction& call);

inline constexpr core::Features kMissingBuiltins = {
    Op::kDegrees,           Op::kRadians,
    Op::kQuantizeToF16,     Op::kPack2x16Float,
    Op::kUnpack2x16Float,   Op::kFirstLeadingBit,
    Op::kFirstTrailingBit,  Op::kAtomicCompareExchange,
    Op::kSubgroupBallot,    Op::kSubgroupAllEqual,
    Op::kSubgroupCountBits, Op::kSubgroupExclusiveCountBits,
    Op::kQuadSwapX,         Op::kQuadSwapY,
    Op::kQuadSwapDiagonal};

// These stay for the types that Metal has them for.
inline constexpr core::Features kPartialBuiltins = {Op::kRem,
                                                    Op::kClamp,
                                                    Op::kSign,
                                                    Op::kTanh,
                                                    Op::kDot,
                                                    Op::kLength,
                                                    Op::kDistance,
                                                    Op::kNormalize,
                                                    Op::kFaceForward,
                                                    Op::kReflect,
                                                    Op::kRefract,
                                                    Op::kTranspose,
                                                    Op::kSubgroupBroadcast,
                                                    Op::kSubgroupBroadcastFirst,
                                                    Op::kSubgroupShuffle,
                                                    Op::kQuadBroadcast};

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "MslBuiltinPolyfills",
    .triggers = kMissingBuiltins | kPartialBuiltins,
    .forbids = {Op::kRemGuarded, Op::kDiscard},
    .removes = kMissingBuiltins,
    .adds = {Op::kBuiltinInput, kCompareExchange, kBallot, kQuadShuffleXor, kFmod},
    .rule = PolyfillBuiltin,
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
