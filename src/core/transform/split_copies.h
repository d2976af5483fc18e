// Two passes that turn a Load or Store of a whole composite into one for each part.
//
//                                %a = Extract %value, 0
//                                %p = Access @buffer, 0u
//   Store @buffer, %value   =>   Store %p, %a    ... and so on
//
// PreservePadding splits the stores whose bytes a driver might otherwise copy along with their
// padding. SplitBufferCopies splits every struct and array in a buffer, for SPIR-V, where the types
// in buffers are not those of values.
//
// A large composite gets a helper function, and a long array a loop.
#ifndef UMBER_CORE_TRANSFORM_SPLIT_COPIES_H_
#define UMBER_CORE_TRANSFORM_SPLIT_COPIES_H_

#include "core/pass/pipeline.h"

namespace umber::core {

Replacement PreservePadding(Rewriter& b, const Instruction& store);
Replacement SplitBufferCopy(Rewriter& b, const Instruction& copy);

inline constexpr Features kAddedBySplitting = {Trait::kSharedPointerParameter, Trait::kPartArgument,
                                               Trait::kCompositeIndex};

inline constexpr Pass kPreservePadding = {
    .name = "PreservePadding",
    .triggers = {Trait::kPaddedStorageStore},
    .also_sees = {Op::kStore},
    .removes = {Trait::kPaddedStorageStore},
    .adds = kAddedBySplitting | Features{Trait::kAggregateBufferCopy},
    .rule = PreservePadding,
};

inline constexpr Pass kSplitBufferCopies = {
    .name = "SplitBufferCopies",
    .triggers = {Trait::kAggregateBufferCopy},
    .also_sees = {Op::kLoad, Op::kStore},
    .forbids = {Trait::kPaddedStorageStore},
    .removes = {Trait::kAggregateBufferCopy},
    .adds = kAddedBySplitting,
    .rule = SplitBufferCopy,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_SPLIT_COPIES_H_
