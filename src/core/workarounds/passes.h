// The rewrites that the table of workarounds names. Each group of them has a file of its own.
#ifndef UMBER_CORE_WORKAROUNDS_PASSES_H_
#define UMBER_CORE_WORKAROUNDS_PASSES_H_

#include "core/pass/pass_context.h"
#include "core/pass/rewriter.h"

namespace umber::core {

// arithmetic.cc writes one operation on numbers in terms of others.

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

// control_flow.cc wraps code in a loop that runs once, so that a Break can stand for the jump that
// the driver must not see.

//   Switch %s          Loop
//   Case 1u, 2u          If (%s == 1u || %s == 2u)
//     ...         =>       ...
//                          Break
void WriteSwitchesAsIfs(PassContext& context);

//                      %result = Var
//   If %c              Loop
//     Return %x   =>     If %c
//                          Store %result, %x
//                          Break
void MergeReturns(PassContext& context);

// memory.cc changes how values are kept in memory, or taken from it.

//   Call @f, %matrix   =>   Call @f, (Var %matrix)   (which starts: Load %parameter)
void PassMatricesByPointer(PassContext& context);
//   Load (Access @tile, %i, 1u)   =>   Bitcast (Load (Access @tile, %i * 2u + 1u))
void TurnWorkgroupIntoWords(PassContext& context);
//   AtomicStore @count, %x   =>   AtomicExchange @count, %x
Replacement StoreByExchange(Rewriter& b, const Instruction& store);

// sampling.cc replaces a comparing sample by a comparing gather. A gather reads level 0 and does
// not filter, so these give other results than the sampler would for other levels and filters.
Replacement Compare2dByGather(Rewriter& b, const Instruction& sample);
Replacement CompareCubeArrayByGather(Rewriter& b, const Instruction& sample);

}  // namespace umber::core

#endif  // UMBER_CORE_WORKAROUNDS_PASSES_H_
