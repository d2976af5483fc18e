// Reads the values that the embedder supplies, for the passes of any writer. Each comes from the
// first of the context's blocks that has it, by constant indices.
//
// A block's variable is made when it is first read. With a slot, it is a uniform buffer of rows of
// four words; without one, it is immediate data, as an array of words.
#ifndef UMBER_CORE_TRANSFORM_EMBEDDER_CONSTANTS_H_
#define UMBER_CORE_TRANSFORM_EMBEDDER_CONSTANTS_H_

#include <cstdint>
#include <optional>

#include "core/pass/pipeline.h"
#include "core/transform/byte_address.h"

namespace umber::core {

// Adds it, if the options gave none. A writer may fill in its defaults until it is first read.
ConstantBlock& MainBlock(PassContext& context);

inline bool HasMainBlock(const PassContext& context) {
  return !context.constant_blocks.empty() && context.constant_blocks.front().is_main;
}

// The shader's own live `var<immediate>`.
std::optional<GlobalId> FindImmediateData(const PassContext& context);

// The first call checks the layout, and declares the variable.
Value VariableOf(PassContext& context, ConstantBlock& block);

// Loads a scalar or vector of 32-bit components from a byte offset within the block's layout.
Value LoadConstant(PassContext& context, Builder& b, ConstantBlock& block, TypeId type,
                   uint32_t offset);

// Each of these two gives its last argument if no block has what it needs.
Value AddDrawOffset(PassContext& context, Builder& b, Builtin builtin, Value index);
Value ClampDepth(PassContext& context, Builder& b, Value depth);

// Each of these is absent if no block has it.
Value LoadWorkgroupCount(PassContext& context, Builder& b);
Value LoadBufferOffset(PassContext& context, Builder& b, GlobalId buffer);

bool HasBufferSizes(const PassContext& context);

// Takes the lengths of runtime-sized arrays from the embedder's constants, for the buffers whose
// sizes are there. Metal cannot ask a buffer for its size, and neither can Direct3D if the buffer
// is a root descriptor or has a dynamic offset.
//
//   %n = ArrayLength (Access @items, 1u)   =>   %bytes = Load (Access @constants, 0u, 2u)
//                                               %n = Div (Sub %bytes, 16u), 8u
void LoadBufferSizes(PassContext& context);

inline constexpr Pass kBufferSizes = {
    .name = "BufferSizes",
    .triggers = {Op::kArrayLength},
    .forbids = kForbiddenWhenAddressing,
    .run = LoadBufferSizes,
    .is_enabled = HasBufferSizes,
};

// Moves the shader's immediate data into the main block of the embedder's constants, as words.
// Direct3D cannot index root constants at run time, so such an index picks from a loaded value.
//
//   %p = Access @data, 1u, %i        %v = Bitcast (Load (Access @constants, 1u))
//   %x = Load %p                =>   %x = Index %v, %i
void MoveImmediateData(PassContext& context);

inline constexpr Pass kImmediateData = {
    .name = "ImmediateData",
    .forbids = kForbiddenWhenAddressing,
    .adds = {Trait::kCompositeIndex},
    .run = MoveImmediateData,
    .is_enabled = HasMainBlock,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_EMBEDDER_CONSTANTS_H_
