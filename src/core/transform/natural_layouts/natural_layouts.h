// Gives buffers and workgroup variables the types that WebGPU's rules allow, and keeps every scalar
// at its offset. Afterwards only a struct's members can have gaps between them, a matrix is
// column-major, and whatever has an atomic operation has an atomic type.
//
//   a row-major matrix                =>   its transpose
//   an array with a wide stride       =>   an array of structs that have that size
//   a vector that is not aligned      =>   an array of its components, or a member for each
//   a number that is used atomically  =>   an atomic, whose loads and stores are atomic too
//
// A uniform buffer that no such type describes becomes an array of words. Values that are loaded
// keep their old types, whose layouts mean nothing outside a buffer.
#ifndef UMBER_CORE_TRANSFORM_NATURAL_LAYOUTS_NATURAL_LAYOUTS_H_
#define UMBER_CORE_TRANSFORM_NATURAL_LAYOUTS_NATURAL_LAYOUTS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

// It follows PlainBuffers, and leaves what that pass leaves.
void MakeLayoutsNatural(PassContext& context);

inline constexpr Pass kNaturalLayouts = {
    .name = "NaturalLayouts",
    .adds = {Op::kCopyLogical, Trait::kCompositeIndex, Trait::kStorageStore,
             Trait::kPaddedStorageStore, Trait::kAggregateBufferCopy},
    .run = MakeLayoutsNatural,
    .is_needed = [](const Module& module) { return !module.original().follows_webgpu_rules; },
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_NATURAL_LAYOUTS_NATURAL_LAYOUTS_H_
