// The registers that Direct3D binds resources to.
#ifndef UMBER_HLSL_WRITER_REGISTERS_H_
#define UMBER_HLSL_WRITER_REGISTERS_H_

#include <optional>

#include "core/ir/module.h"
#include "core/pass/pass_context.h"
#include "umber/options.h"

namespace umber::hlsl::writer {

// One of b, s, t and u. Direct3D numbers each class of registers apart.
char RegisterClassOf(const core::Types& types, const core::Global& resource);

// Shader model 5.0 has one register space, and few registers in it. For WGSL on Direct3D 11, this
// gives the options with a binding map that lists every resource. One that had no row takes the
// lowest free registers of its class, in order of group and binding. Otherwise it is absent.
std::optional<GenerateOptions> WithDirect3d11Registers(const core::Module& frozen,
                                                       const GenerateOptions& options);

// Gives the embedder's constants Direct3D's default registers, for whatever the options do not
// place: b0 for immediate data, b1 for the values of a draw or a dispatch, and b2 for buffers'
// sizes. Direct3D 11 has no space for them, so there they are b13, b12 and b11. It changes no code:
// later passes load from these blocks.
void AddDefaultBlocks(core::PassContext& context);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_REGISTERS_H_
