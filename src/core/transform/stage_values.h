// Moves values between the types that a source declares for a stage, and those that a target has.
#ifndef UMBER_CORE_TRANSFORM_STAGE_VALUES_H_
#define UMBER_CORE_TRANSFORM_STAGE_VALUES_H_

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "core/ir/builder.h"

namespace umber::core {

// Where taking a value apart stops.
enum class Grain : uint8_t { kScalars, kVectors, kMatrices };

using Parts = absl::InlinedVector<Value, 16>;

// Appends the value's parts, in order.
void TakeApart(Builder& b, Value value, Grain grain, Parts& parts);
// The reverse. `next` gives each part, which is then converted, or else is absent for zero.
Value PutTogether(Builder& b, TypeId type, Grain grain, absl::FunctionRef<Value()> next);

// The first scalars of the value, converted, and then zeros.
Value Reshape(Builder& b, Value value, TypeId to);

// Calls the function of an entry point in IoForm::kParameters. `load` is asked for each input in
// order, and those that are members of one parameter are gathered into its struct.
Value CallWithInputs(Builder& b, const EntryPoint& entry_point,
                     absl::FunctionRef<Value(const StageValue&)> load);

// Moves a fragment's position from a sample to its pixel's centre. Depth and 1/w are linear across
// the framebuffer, so they move along their derivatives, which every invocation must take.
Value MoveToCenter(Builder& b, Value sample, bool only_xy = false);

// Direct3D gives a fragment's w, and the IR its reciprocal. This turns either into the other.
Value WithReciprocalW(Builder& b, Value position);

inline Value AddBuiltinInput(Builder& b, Builtin builtin, TypeId type = kU32) {
  return b.Add(Op::kBuiltinInput, type, {Value::Literal(Index(builtin))});
}

constexpr bool IsStageSpace(Space space) {
  return space == Space::kInput || space == Space::kOutput;
}

inline bool IsStageVariable(const Module& module, Value value) {
  return value.is_global() && IsStageSpace(SpaceOf(module.globals[value.global()].type));
}

// Whether an input makes a fragment shader run once for each sample.
constexpr bool RunsForSamples(const IoAttributes& input) {
  return input.builtin == Builtin::kSampleIndex || input.sampling == Sampling::kSample;
}

constexpr bool IsDistance(Builtin builtin) {
  return builtin == Builtin::kClipDistances || builtin == Builtin::kCullDistances;
}

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_STAGE_VALUES_H_
