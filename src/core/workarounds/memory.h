// Workarounds that change how values are kept in memory, or taken from it.
#ifndef UMBER_CORE_WORKAROUNDS_MEMORY_H_
#define UMBER_CORE_WORKAROUNDS_MEMORY_H_

#include "core/pass/rewriter.h"

namespace umber::core {

//   Call @f, %matrix   =>   Call @f, (Var %matrix)   (which starts: Load %parameter)
void PassMatricesByPointer(PassContext& context);
//   Load (Access @tile, %i, 1u)   =>   Bitcast (Load (Access @tile, %i * 2u + 1u))
void TurnWorkgroupIntoWords(PassContext& context);
//   AtomicStore @count, %x   =>   AtomicExchange @count, %x
Replacement StoreByExchange(Rewriter& b, const Instruction& store);

}  // namespace umber::core

#endif  // UMBER_CORE_WORKAROUNDS_MEMORY_H_
