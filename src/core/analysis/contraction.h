// Which instructions a compiler may fuse or reorder, unless they are precise.
#ifndef UMBER_CORE_ANALYSIS_CONTRACTION_H_
#define UMBER_CORE_ANALYSIS_CONTRACTION_H_

#include "core/ir/module.h"

namespace umber::core {

// Arithmetic, and the functions that a writer or a driver may expand into arithmetic.
inline constexpr Features kContractible = {
    Op::kNegate,      Op::kAdd,     Op::kSub,       Op::kMul,       Op::kDiv,
    Op::kRem,         Op::kScale,   Op::kMatrixMul, Op::kMatrixAdd, Op::kMatrixSub,
    Op::kDeterminant, Op::kCross,   Op::kDegrees,   Op::kDistance,  Op::kDot,
    Op::kFaceForward, Op::kFma,     Op::kLength,    Op::kMix,       Op::kNormalize,
    Op::kRadians,     Op::kReflect, Op::kRefract,   Op::kSmoothstep};

inline bool IsContractible(const Module& module, const Instruction& instruction) {
  return kContractible.Has(instruction.op) && IsFloat(module.types[instruction.type].scalar);
}

}  // namespace umber::core

#endif  // UMBER_CORE_ANALYSIS_CONTRACTION_H_
