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

core::Replacement PolyfillBuiltin(core::Rewriter& b, const core::Instruction& call);

inline constexpr core::Features kMissingBuiltins = [] {
  using enum core::Op;
  return core::Features{
      kDegrees,         kRadians,          kQuantizeToF16,     kPack2x16Float,
      kUnpack2x16Float, kFirstLeadingBit,  kFirstTrailingBit,  kAtomicCompareExchange,
      kSubgroupBallot,  kSubgroupAllEqual, kSubgroupCountBits, kSubgroupExclusiveCountBits,
      kQuadSwapX,       kQuadSwapY,        kQuadSwapDiagonal};
}();

// These stay for the types that Metal has them for.
inline constexpr core::Features kPartialBuiltins = [] {
  using enum core::Op;
  return core::Features{kRem,
                        kClamp,
                        kSign,
                        kTanh,
                        kDot,
                        kLength,
                        kDistance,
                        kNormalize,
                        kFaceForward,
                        kReflect,
                        kRefract,
                        kTranspose,
                        kSubgroupBroadcast,
                        kSubgroupBroadcastFirst,
                        kSubgroupShuffle,
                        kQuadBroadcast};
}();

inline constexpr core::Pass kBuiltinPolyfills = {
    .name = "MslBuiltinPolyfills",
    .triggers = kMissingBuiltins | kPartialBuiltins,
    .forbids = {core::Op::kRemGuarded, core::Op::kDiscard},
    .removes = kMissingBuiltins,
    .adds = {core::Op::kBuiltinInput, kCompareExchange, kBallot, kQuadShuffleXor, kFmod},
    .rule = PolyfillBuiltin,
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_BUILTIN_POLYFILLS_H_
