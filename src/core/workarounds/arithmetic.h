// Workarounds that write one operation on numbers in terms of others. Each is a rule.
#ifndef UMBER_CORE_WORKAROUNDS_ARITHMETIC_H_
#define UMBER_CORE_WORKAROUNDS_ARITHMETIC_H_

#include "core/pass/rewriter.h"

namespace umber::core {

//   Reflect %i, %n   =>   Sub %i, (Scale %n, (Mul 2f, (Dot %n, %i)))
Replacement ExpandReflect(Rewriter& b, const Instruction& call);
//   Distance %a, %b   =>   Abs (Sub %a, %b)
Replacement ExpandScalarLength(Rewriter& b, const Instruction& call);
//   Negate %x   =>   Bitcast (Xor (Bitcast %x), 0x80000000)
Replacement ChangeSignBit(Rewriter& b, const Instruction& call);
//   Saturate %x   =>   Min (Max %x, 0h), 1h
Replacement ExpandHalfSaturate(Rewriter& b, const Instruction& call);
//   Min %a, %b   =>   Construct (Min %a.x, %b.x), (Min %a.y, %b.y)
Replacement ApplyByComponents(Rewriter& b, const Instruction& call);
//   SubgroupBroadcast %h, 1u   =>   Convert (SubgroupBroadcast (Convert %h), 1u)
Replacement BroadcastAsFloat(Rewriter& b, const Instruction& call);
//   SubgroupMin (SubgroupMax %x)   =>   SubgroupMax %x
Replacement CollapseSubgroupMinMax(Rewriter& b, const Instruction& call);
//   FirstLeadingBit %x   =>   Sub (CountOneBits (%x with every lower bit set)), 1u
Replacement SearchByCounting(Rewriter& b, const Instruction& call);
//   Add %i, %j   =>   Bitcast (Add (Bitcast %i), (Bitcast %j))
Replacement ComputeUnsigned(Rewriter& b, const Instruction& call);
//   Equal %u, 0u   =>   Less %u, 1u
Replacement CompareWithOne(Rewriter& b, const Instruction& comparison);

}  // namespace umber::core

#endif  // UMBER_CORE_WORKAROUNDS_ARITHMETIC_H_
