// The one constant evaluator, for readers and for override substitution. It gives a value and a
// status, and each language decides what the status means.
#ifndef UMBER_CORE_CONSTANT_EVALUATE_H_
#define UMBER_CORE_CONSTANT_EVALUATE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/constant/constants.h"
#include "core/ir/features.h"

namespace umber::core {

class Module;

enum class EvalStatus : uint8_t {
  kOk,
  kOverflow,          // The result, or a step towards it, is not finite or does not fit its type.
  kDivisionByZero,    // Of integers.
  kShiftTooFar,       // By at least the bit width.
  kShiftOverflow,     // A left shift lost bits or changed the sign.
  kOutOfDomain,       // An argument is outside the function's domain.
  kEmptyRange,        // clamp's low is above its high, or smoothstep's edges are equal.
  kBitsOutOfRange,    // A bit field's offset and count pass the bit width.
  kExponentTooLarge,  // Of ldexp.
  kIndexOutOfRange,
};

struct Evaluated {
  ConstId value;  // Always of the type asked for. On failure, what hardware would give, or zero.
  EvalStatus status = EvalStatus::kOk;
};

// Whether Evaluate accepts the operation. It accepts no guarded one: pass the raw form.
bool CanEvaluate(Op op);

// Applies `op` to operands of the types that ops.h gives it, abstract ones included. Where an
// instruction has literal operands (kExtract, kSwizzle), these are u32 constants. Concrete integer
// addition, subtraction, multiplication and negation wrap.
Evaluated Evaluate(Module& module, Op op, TypeId type, std::span<const ConstId> operands);

// Converts each scalar of a scalar, vector, matrix, array or result struct to the scalar in the
// same place in `type`, as kConvert does. An AbstractInt that does not fit is an overflow.
Evaluated ConvertConstant(Module& module, ConstId value, TypeId type);

// The operations for which CheckKnownOperands can fail.
inline constexpr Features kChecksOperands = {Op::kDiv,   Op::kRem,         Op::kShl,
                                             Op::kShr,   Op::kLdexp,       Op::kSmoothstep,
                                             Op::kClamp, Op::kExtractBits, Op::kInsertBits};

// The faults that the known operands make certain, whatever the others are: a zero divisor, a
// shift that is too far, an empty range, bits out of range, an exponent that is too large.
EvalStatus CheckKnownOperands(const Module& module, Op op, TypeId type,
                              std::span<const std::optional<ConstId>> operands);

// The end of a range that has none.
inline constexpr int64_t kNoLimit = INT64_MAX;

// A diagnostic's message for a number that is not in `low <= number < end`.
std::string DescribeOutOfRange(std::string_view what, int64_t number, int64_t low, int64_t end);

// A diagnostic's message for a status other than kOk, with the known operands' values.
std::string DescribeFailure(const Module& module, EvalStatus status, Op op, TypeId type,
                            std::span<const std::optional<ConstId>> operands);

}  // namespace umber::core

#endif  // UMBER_CORE_CONSTANT_EVALUATE_H_
