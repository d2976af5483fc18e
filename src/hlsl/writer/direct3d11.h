// Shader model 5.0 has one register space, and few registers in it.
#ifndef UMBER_HLSL_WRITER_DIRECT3D11_H_
#define UMBER_HLSL_WRITER_DIRECT3D11_H_

#include <optional>

#include "core/ir/module.h"
#include "umber/options.h"

namespace umber::hlsl::writer {

// For WGSL on Direct3D 11, the options with a binding map that lists every resource. One that had
// no row takes the lowest free registers of its class, in order of group and binding. Otherwise
// absent.
std::optional<GenerateOptions> WithDirect3d11Registers(const core::Module& frozen,
                                                       const GenerateOptions& options);

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_DIRECT3D11_H_
