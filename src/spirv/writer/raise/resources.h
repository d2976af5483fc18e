// The passes that settle how each resource is declared, and which variable each use names.
#ifndef UMBER_SPIRV_WRITER_RAISE_RESOURCES_H_
#define UMBER_SPIRV_WRITER_RAISE_RESOURCES_H_

#include "core/pass/pipeline.h"
#include "core/transform/direct_variable_access.h"
#include "spirv/writer/common_names.h"

namespace umber::spirv::writer {

// In HLSL a format, or being combined with a sampler, belongs to a variable. In SPIR-V it belongs
// to a type, so this changes the types of such textures once each use names its variable.
//
//   global @t: texture<sampled, 2d, f32> combined       global @t: texture<combined, 2d, f32>
//   TextureSample texture: %t, sampler: %s, ...    =>   TextureSample texture: %t, ...
void ApplyTextureAttributes(core::PassContext& context);

inline constexpr core::Pass kTextureAttributes = {
    .name = "TextureAttributes",
    .triggers = core::Features::With(core::ops::kTexture),
    .forbids = {core::Trait::kIndirectHandle},
    .run = ApplyTextureAttributes,
};

// Vulkan orders one invocation's access against another's only in memory that is coherent.
// Direct3D needs no such mark within a thread group, or on a rasterizer-ordered view, so this pass
// adds it to what a device barrier or the interlock must order.
//
//   global @data: ptr<handle, ...>   =>   global @data: ptr<handle, ...> coherent workgroup
void MakeCoherent(core::PassContext& context);

inline constexpr core::Pass kMakeCoherent = {
    .name = "MakeCoherent",
    .triggers = {Op::kBarrier, Op::kBeginInterlock},
    .run = MakeCoherent,
};

// Marks the textures whose descriptors hold an immutable sampler. MapBindings then lets a sampler
// have the same slot, and ExternalTextures reads such a texture through its own sampler.
//
//   global @photo group 0 binding 3   =>   global @photo group 0 binding 3 combined
void MarkStaticSamplers(core::PassContext& context);

inline constexpr core::Pass kStaticSamplers = {
    .name = "StaticSamplers",
    .run = MarkStaticSamplers,
    .is_enabled =
        [](const core::PassContext& context) {
          return !context.options.spirv.static_sampler_textures.empty();
        },
};

// Has each function load the elements of WGSL's binding arrays itself, since SPIR-V must say where
// a handle is used that its index is not uniform. Legalize does the same for HLSL.
//
//   Call @blur, (Load (Access @maps, %i))   =>   Call @blur.1, %i
bool HasBindingArrays(const core::Module& module);

inline constexpr core::Pass kBindingArrays = {
    .name = "BindingArrays",
    .run = [](core::PassContext& context) { SpecializeCalls(context, {.handles = true}); },
    .is_needed = HasBindingArrays,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_RESOURCES_H_
