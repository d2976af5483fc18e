registers_in_use.wgsl:2:36: error: 'limit' has the slot of the embedder's constants: group 0, binding 1
@group(0) @binding(1) var<uniform> limit: u32;
                                   ^^^^^
registers_in_use.wgsl:3:36: error: 'too_large' is larger than the 65536 bytes of an HLSL constant buffer
@group(0) @binding(2) var<uniform> too_large: array<vec4u, 4097>;
                                   ^^^^^^^^^
